//! Hints, and the warning before a losing move.

use gomoku_engine::Stop;
use gomoku_rules::Rule;
use gomoku_rules::testing::{point, state};

use super::points;
use crate::{ForcedWin, Hint, HintArea, HintIdea, Reason, ThreatKind, WinKind, why_move_loses};

#[test]
fn a_hint_has_an_idea_and_an_area_around_its_move() {
    for (moves, best_move, idea) in [
        ("a1 h8 a2 h9 a3 o1 a4 o3", "a5", HintIdea::Win(WinKind::Five)),
        ("h8 g8 i8 h9 j8 i7 k8", "l8", HintIdea::Block(ThreatKind::Four)),
        // The block is forced, and Black's other line wins.
        ("h8 g8 i8 a1 j8 a3 c5 o1 d5 o3 e5 a15 k8", "l8", HintIdea::Lost),
    ] {
        let hint = Hint::find(&state(Rule::Freestyle, moves), &Stop::default()).unwrap();
        assert_eq!(hint.point, point(best_move));
        assert_eq!(hint.idea, idea);

        let corner = hint.area.bottom_left;
        let columns = corner.column()..corner.column() + HintArea::SIDE;
        let rows = corner.row()..corner.row() + HintArea::SIDE;
        assert!(columns.contains(&hint.point.column()) && rows.contains(&hint.point.row()));
        assert!(columns.end <= 15 && rows.end <= 15);
    }
}

#[test]
fn a_trap_names_the_forbidden_block() {
    let before = state(Rule::Renju, "h8 g5 f6 g4 f7 g3 g2 a1");
    let warning = why_move_loses(&before, point("h7"), &Stop::default());
    let Some(Reason::Allows(ForcedWin { kind: WinKind::Trap { block, .. }, line, .. })) = warning
    else {
        panic!("{warning:?}")
    };
    assert_eq!(block, point("g7"));
    assert_eq!(line, points("g6"));
}

#[test]
fn there_is_no_warning_when_every_move_loses() {
    let lost = state(Rule::Freestyle, "h8 a1 i8 a3 j8 a5 k8");
    assert_eq!(why_move_loses(&lost, point("c3"), &Stop::default()), None);
}
