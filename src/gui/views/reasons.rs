//! The coach's reasons in the UI's own types.

use gomoku_coach::{Contrast, FigureKind, Flaw, Merit, Reason, Row, Shape, Win, WinKind};
use gomoku_rules::{Colour, FoulKind};
use slint::ToSharedString;

use crate::gui::mirror::{Mirror, mirror};
use crate::gui::ui;

mirror!(FigureKind, ui::FigureKind { Four, OpenThree });
mirror!(FoulKind, ui::FoulKind { Overline, DoubleFour, DoubleThree });
mirror!(Shape, ui::RowShape { Two, OpenTwo, Three, OpenThree, Four, OpenFour, Five });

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

/// Against a move of `mover`'s. The better move is not named.
pub fn describe(reason: &Reason, mover: Colour) -> ui::Reason {
    let plain = |kind| ui::Reason { kind, colour: (!mover).mirror(), ..Default::default() };
    let win = |kind, win: &Win| {
        let (colour, first) = (win.winner.mirror(), win.line[0].to_shared_string());
        let mut reason = ui::Reason { colour, first, win: win_kind(&win.kind), ..plain(kind) };
        if let WinKind::Trap(block, foul) = win.kind {
            (reason.second, reason.foul) = (block.to_shared_string(), foul.mirror());
        }
        reason
    };
    match reason {
        Reason::Missed(missed) => win(ui::ReasonKind::Missed, missed),
        Reason::Allows(allowed) => win(ui::ReasonKind::Allows, allowed),
        Reason::Unblocked(figure) => ui::Reason {
            colour: figure.colour.mirror(),
            figure: figure.kind.mirror(),
            first: figure.ends().0.to_shared_string(),
            second: figure.ends().1.to_shared_string(),
            ..plain(ui::ReasonKind::Unblocked)
        },
        Reason::Foul(foul, _) => {
            ui::Reason { foul: (*foul).mirror(), ..plain(ui::ReasonKind::Foul) }
        }
        Reason::Differs(Contrast { flaw, merit }) => ui::Reason {
            first: flaw.iter().filter_map(Flaw::reply).map(String::from).collect::<String>().into(),
            flaw: flaw.as_ref().map(flaw_kind).unwrap_or_default(),
            flaw_rows: rows(flaw.iter().flat_map(Flaw::rows)),
            merit: merit.as_ref().map(merit_kind).unwrap_or_default(),
            merit_rows: rows(merit.iter().flat_map(Merit::rows)),
            ..plain(ui::ReasonKind::Differs)
        },
        Reason::Preference => plain(ui::ReasonKind::Preference),
    }
}

fn flaw_kind(flaw: &Flaw) -> ui::MoveFlaw {
    match flaw {
        Flaw::WrongEnd(_) => ui::MoveFlaw::WrongEnd,
        Flaw::Spent(..) => ui::MoveFlaw::Spent,
        Flaw::Fork(..) => ui::MoveFlaw::Fork,
        Flaw::Initiative(..) => ui::MoveFlaw::Initiative,
        Flaw::Threat(..) => ui::MoveFlaw::Threat,
        Flaw::Cramped(_) => ui::MoveFlaw::Cramped,
        Flaw::Loose => ui::MoveFlaw::Loose,
    }
}

fn merit_kind(merit: &Merit) -> ui::Merit {
    match merit {
        Merit::Forks(_) => ui::Merit::Forks,
        Merit::Both { .. } => ui::Merit::Both,
        Merit::Threatens(_) => ui::Merit::Threatens,
        Merit::Blocks(_) => ui::Merit::Blocks,
        Merit::Makes(_) => ui::Merit::Makes,
    }
}

fn rows<'a>(mut rows: impl Iterator<Item = &'a Row>) -> ui::Rows {
    let Some(first) = rows.next() else { return ui::Rows::default() };
    let last = rows.next().unwrap_or(first);
    let (from, to) = (last.ends().0.to_shared_string(), last.ends().1.to_shared_string());
    ui::Rows { first: first.shape.mirror(), second: last.shape.mirror(), from, to }
}
