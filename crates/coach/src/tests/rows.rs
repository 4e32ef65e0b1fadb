//! Threats and rows are named as the rules have them.

use gomoku_engine::splitmix64;
use gomoku_rules::testing::{board, point};
use gomoku_rules::{Board, Colour, Point, Rule, Size};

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
        (Rule::Freestyle, "e8 g8 i8 j8", "", vec![RowShape::OpenFour]),
        (Rule::Freestyle, "e8 g8 j8", "", vec![OpenThree]),
        (Rule::Caro, "f8 g8 i8", "d8", vec![Four]),
        (Rule::Renju, "f8 g8 i3 i4 i5 i6 i7 i9", "d8", vec![Three, OpenTwo, OpenTwo]),
    ] {
        let rows = rows_through(rule, &board(black, white), point("h8"), Colour::Black);
        let shapes: Vec<_> = rows.iter().map(|row| row.shape).collect();
        assert_eq!(shapes, shapes_at_h8, "{black}");
    }
}

/// A board whose middle row is filled by chance, with a black stone at h8.
fn board_with_random_row(mut seed: u64) -> Board {
    const CONTENTS: [Option<Colour>; 8] = {
        let black = Some(Colour::Black);
        [None, None, None, black, black, black, black, Some(Colour::White)]
    };
    let mut board = Board::new(Size::new(15).unwrap());
    for point in board.size().points().filter(|other| other.row() == point("h8").row()) {
        seed = splitmix64(seed);
        board.set(point, CONTENTS[seed as usize % CONTENTS.len()]);
    }
    board.set(point("h8"), Some(Colour::Black));
    board
}

#[test]
fn rows_and_direct_threats_agree_with_each_other_and_with_the_points_that_make_five() {
    let stone = point("h8");
    let mut open_fours = 0;
    for (seed, rule) in (0..4000).zip(Rule::ALL.into_iter().cycle()) {
        let board = board_with_random_row(seed);
        let five_at = |board: &Board, point| rule.winning_row(board, point, Colour::Black);
        // Nobody makes a four or a three where they could have made five.
        let mut before = board.clone();
        before.set(stone, None);
        if board.size().points().any(|point| {
            before.get(point) != Some(Colour::White) && five_at(&before, point).is_some()
        }) {
            continue;
        }
        let five_points = |board: &Board| -> Vec<Point> {
            let free = board.size().points().filter(|&point| board.is_free(point));
            free.filter(|&free| five_at(board, free).is_some_and(|five| five.contains(&stone)))
                .collect()
        };
        let shapes: Vec<_> =
            rows_through(rule, &board, stone, Colour::Black).iter().map(|row| row.shape).collect();
        let mut fours = direct_threats(rule, &board, Colour::Black);
        fours.retain(|threat| threat.stones.contains(&stone));
        let has_open_three = fours.iter().any(|threat| threat.kind == ThreatKind::OpenThree);
        fours.retain(|threat| threat.kind == ThreatKind::Four);
        let case = format!("{rule}, seed {seed}: {shapes:?}, {fours:?}");

        let ways = five_points(&board);
        let rows_of_four = shapes.iter().filter(|&&shape| shape >= RowShape::Four).count();
        assert_eq!(rows_of_four == 0, ways.is_empty(), "{case}");
        assert_eq!(rows_of_four, fours.len(), "{case}");

        let survives_block = |&block: &Point| {
            let mut blocked = board.clone();
            blocked.set(block, Some(Colour::White));
            !five_points(&blocked).is_empty()
        };
        let is_open_four = fours.len() == 1 && ways.len() == 2 && ways.iter().all(survives_block);
        assert_eq!(shapes == [RowShape::OpenFour], is_open_four, "{case}");
        open_fours += usize::from(is_open_four);
        if ways.is_empty() {
            assert_eq!(shapes == [RowShape::OpenThree], has_open_three, "{case}");
        }
    }
    assert!(open_fours > 50, "{open_fours}");
}
