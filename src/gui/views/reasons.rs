//! The coach's reasons in the UI's own types.

use gomoku_coach::{
    Benefit, Drawback, ForcedWin, MoveComparison, Reason, RowShape, StoneRow, ThreatKind, WinKind,
};
use gomoku_rules::{Colour, FoulKind};
use slint::ToSharedString;

use crate::gui::mirror::{Mirror, mirror};
use crate::gui::ui;

mirror!(ThreatKind, ui::FigureKind { Four, OpenThree });
mirror!(FoulKind, ui::FoulKind { Overline, DoubleFour, DoubleThree });
mirror!(RowShape, ui::RowShape { Two, OpenTwo, Three, OpenThree, Four, OpenFour, Five });

pub fn win_kind(kind: &WinKind) -> ui::WinKind {
    match kind {
        WinKind::Five => ui::WinKind::Five,
        WinKind::OpenFour => ui::WinKind::OpenFour,
        WinKind::DoubleFour => ui::WinKind::DoubleFour,
        WinKind::FourThree => ui::WinKind::FourThree,
        WinKind::DoubleThree => ui::WinKind::DoubleThree,
        WinKind::Trap { .. } => ui::WinKind::Trap,
        WinKind::Fours => ui::WinKind::Fours,
        WinKind::Threats => ui::WinKind::Threats,
    }
}

/// Against a move of `mover`'s. The better move is not named.
pub fn describe(reason: &Reason, mover: Colour) -> ui::Reason {
    let plain = |kind| ui::Reason { kind, colour: (!mover).mirror(), ..Default::default() };
    let win = |kind, win: &ForcedWin| {
        let (colour, first) = (win.winner.mirror(), win.line[0].to_shared_string());
        let mut reason = ui::Reason { colour, first, win: win_kind(&win.kind), ..plain(kind) };
        if let WinKind::Trap { block, foul } = win.kind {
            (reason.second, reason.foul) = (block.to_shared_string(), foul.mirror());
        }
        reason
    };
    match reason {
        Reason::Missed(missed) => win(ui::ReasonKind::Missed, missed),
        Reason::Allows(allowed) => win(ui::ReasonKind::Allows, allowed),
        Reason::Unblocked(threat) => ui::Reason {
            colour: threat.colour.mirror(),
            figure: threat.kind.mirror(),
            first: threat.ends().0.to_shared_string(),
            second: threat.ends().1.to_shared_string(),
            ..plain(ui::ReasonKind::Unblocked)
        },
        Reason::Foul { kind: foul, .. } => {
            ui::Reason { foul: (*foul).mirror(), ..plain(ui::ReasonKind::Foul) }
        }
        Reason::Differs(MoveComparison { drawback, benefit }) => ui::Reason {
            first: drawback
                .iter()
                .filter_map(Drawback::reply)
                .map(String::from)
                .collect::<String>()
                .into(),
            flaw: drawback.as_ref().map(drawback_kind).unwrap_or_default(),
            flaw_rows: rows(drawback.iter().flat_map(Drawback::rows)),
            merit: benefit.as_ref().map(benefit_kind).unwrap_or_default(),
            merit_rows: rows(benefit.iter().flat_map(Benefit::rows)),
            ..plain(ui::ReasonKind::Differs)
        },
        Reason::Preference => plain(ui::ReasonKind::Preference),
    }
}

fn drawback_kind(drawback: &Drawback) -> ui::MoveFlaw {
    match drawback {
        Drawback::WrongEnd(_) => ui::MoveFlaw::WrongEnd,
        Drawback::WastedThreat { .. } => ui::MoveFlaw::Spent,
        Drawback::AllowsFork { .. } => ui::MoveFlaw::Fork,
        Drawback::LosesInitiative { .. } => ui::MoveFlaw::Initiative,
        Drawback::AllowsThreat { .. } => ui::MoveFlaw::Threat,
        Drawback::OnlyClosedRow(_) => ui::MoveFlaw::Cramped,
        Drawback::Isolated => ui::MoveFlaw::Loose,
    }
}

fn benefit_kind(benefit: &Benefit) -> ui::Merit {
    match benefit {
        Benefit::Forks(_) => ui::Merit::Forks,
        Benefit::MakesAndBlocks { .. } => ui::Merit::Both,
        Benefit::Threatens(_) => ui::Merit::Threatens,
        Benefit::Blocks(_) => ui::Merit::Blocks,
        Benefit::Makes(_) => ui::Merit::Makes,
    }
}

fn rows<'a>(mut rows: impl Iterator<Item = &'a StoneRow>) -> ui::Rows {
    let Some(first) = rows.next() else { return ui::Rows::default() };
    let last = rows.next().unwrap_or(first);
    let (from, to) = (last.ends().0.to_shared_string(), last.ends().1.to_shared_string());
    ui::Rows { first: first.shape.mirror(), second: last.shape.mirror(), from, to }
}
