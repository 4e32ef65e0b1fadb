//! The coach's reasons in the UI's own types.

use slint::ToSharedString;

use crate::coach::{FigureKind, Reason, Win, WinKind};
use crate::game::FoulKind;
use crate::gui::ui;
use crate::store::mirror;

mirror!(FigureKind, ui::FigureKind { Four, OpenThree });
mirror!(FoulKind, ui::FoulKind { Overline, DoubleFour, DoubleThree });

pub fn win_kind(kind: &WinKind) -> ui::WinKind {
    match kind {
        WinKind::Five => ui::WinKind::Five,
        WinKind::OpenFour => ui::WinKind::OpenFour,
        WinKind::DoubleFour => ui::WinKind::DoubleFour,
        WinKind::FourThree => ui::WinKind::FourThree,
        WinKind::DoubleThree => ui::WinKind::DoubleThree,
        WinKind::Trap(..) => ui::WinKind::Trap,
        WinKind::Fours => ui::WinKind::Fours,
        WinKind::Threats => ui::WinKind::Threats,
    }
}

pub fn describe(reason: &Reason) -> ui::Reason {
    let plain = |kind| ui::Reason { kind, ..Default::default() };
    let win = |kind, win: &Win| {
        let (colour, first) = (win.winner.into(), win.line[0].to_shared_string());
        let mut reason = ui::Reason { colour, first, win: win_kind(&win.kind), ..plain(kind) };
        if let WinKind::Trap(block, foul) = win.kind {
            (reason.second, reason.foul) = (block.to_shared_string(), foul.into());
        }
        reason
    };
    match reason {
        Reason::Missed(missed) => win(ui::ReasonKind::Missed, missed),
        Reason::Allows(allowed) => win(ui::ReasonKind::Allows, allowed),
        Reason::Unblocked(figure) => ui::Reason {
            colour: figure.colour.into(),
            figure: figure.kind.into(),
            first: figure.ends().0.to_shared_string(),
            second: figure.ends().1.to_shared_string(),
            ..plain(ui::ReasonKind::Unblocked)
        },
        Reason::Foul(foul, _) => ui::Reason { foul: (*foul).into(), ..plain(ui::ReasonKind::Foul) },
        Reason::Preference => plain(ui::ReasonKind::Preference),
    }
}
