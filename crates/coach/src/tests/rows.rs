//! Threats and rows are named as the rules have them.

use gomoku_rules::testing::{board, point};
use gomoku_rules::{Colour, Rule};

use super::points;
use crate::row::rows_through;
use crate::{DirectThreat, RowShape, ThreatKind, direct_threats};

#[test]
fn direct_threats_are_fours_and_real_open_threes() {
    // The three on row 12 is blocked at one end, and that on column o has no room for an open four.
    let board = board("a1 a2 a4 a5 h8 i8 k8 d12 e12 f12 o6 o7 o8", "c12 o4 o10");
    let threat = |kind, stones, completions| DirectThreat {
        kind,
        colour: Colour::Black,
        stones: points(stones),
        points: points(completions),
    };
    let four = threat(ThreatKind::Four, "a1 a2 a4 a5", "a3");
    let open_three = threat(ThreatKind::OpenThree, "h8 i8 k8", "j8");
    assert_eq!(direct_threats(Rule::Freestyle, &board, Colour::Black), [four, open_three]);
}

#[test]
fn a_row_is_named_by_the_room_that_it_has() {
    use RowShape::{Four, OpenThree, OpenTwo, Three, Two};
    for (rule, black, white, shapes_at_h8) in [
        (Rule::Freestyle, "k8 h9", "h10", vec![OpenTwo, Two]),
        (Rule::Freestyle, "g8 i8", "e8 k8", vec![Three]),
        (Rule::Freestyle, "g8 i8", "f8 k8", vec![]),
        (Rule::Freestyle, "e8 g8 i8 k8 h9 h11", "", vec![Four, Four, OpenThree]),
        (Rule::Standard, "e8 f8 g8 j8", "", vec![Four]),
        (Rule::Caro, "e8 f8 g8 i8", "d8 j8", vec![]),
        (Rule::Renju, "f8 g8 i3 i4 i5 i6 i7 i9", "d8", vec![Three, OpenTwo, OpenTwo]),
    ] {
        let rows = rows_through(rule, &board(black, white), point("h8"), Colour::Black);
        let shapes: Vec<_> = rows.iter().map(|row| row.shape).collect();
        assert_eq!(shapes, shapes_at_h8, "{black}");
    }
}
