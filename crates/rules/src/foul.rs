//! Black's forbidden moves, by the International Rules of Renju.
//!
//! A *four* is four stones that one more would make exactly five. A *straight four* can be made
//! five at either end, so it cannot be blocked. A *three* is three stones that one more would make
//! a straight four. Black may not make an *overline* of six or more, two fours or two threes with
//! one stone, unless that stone also makes five.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Colour::Black;
use crate::{Board, Direction, Point};

/// The ways in which a move can be forbidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FoulKind {
    /// Six or more in a row.
    Overline,
    /// Two or more fours at once.
    DoubleFour,
    /// Two or more threes at once.
    DoubleThree,
}

impl fmt::Display for FoulKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Overline => "overline",
            Self::DoubleFour => "double four",
            Self::DoubleThree => "double three",
        })
    }
}

/// Why a point is forbidden to Black.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Foul {
    /// Which rule the move would break.
    pub kind: FoulKind,
    /// The stones of each offending line, in order along it, the forbidden point among them.
    pub lines: Vec<Vec<Point>>,
}

/// The foul that Black would make at `point`, which must be free.
pub(crate) fn of_move(board: &Board, point: Point) -> Option<Foul> {
    if makes_five(board, point) {
        return None;
    }

    let overlines: Vec<_> = Direction::ALL
        .into_iter()
        .map(|direction| board.row_through(point, direction, Black))
        .filter(|row| row.len() > 5)
        .collect();
    if !overlines.is_empty() {
        return Some(Foul { kind: FoulKind::Overline, lines: overlines });
    }

    let after = with_black_stone(board, point);
    let mut fours = Vec::new();
    let mut directions_of_possible_threes = Vec::new();
    for direction in Direction::ALL {
        let mut fours_here = fours_through(&after, point, direction);
        // A straight four is listed once for each end that makes it five, but counts as one four.
        fours_here.dedup();
        if fours_here.is_empty() && black_stones_near(&after, point, direction) >= 3 {
            directions_of_possible_threes.push(direction);
        }
        fours.extend(fours_here);
    }
    if fours.len() > 1 {
        return Some(Foul { kind: FoulKind::DoubleFour, lines: fours });
    }

    // Proving a three is recursive and slow, so it is done only where two could be found.
    if directions_of_possible_threes.len() < 2 {
        return None;
    }
    let threes: Vec<_> = directions_of_possible_threes
        .into_iter()
        .filter_map(|direction| three_through(&after, point, direction))
        .collect();
    (threes.len() > 1).then_some(Foul { kind: FoulKind::DoubleThree, lines: threes })
}

fn with_black_stone(board: &Board, point: Point) -> Board {
    let mut after = board.clone();
    after.set(point, Some(Black));
    after
}

fn makes_five(board: &Board, point: Point) -> bool {
    Direction::ALL.into_iter().any(|direction| board.row_length(point, direction, Black) == 5)
}

/// The points along `direction` that are at most `reach` steps from `point`.
fn points_near(point: Point, direction: Direction, reach: isize) -> impl Iterator<Item = Point> {
    (-reach..=reach).filter_map(move |steps| point.step(direction, steps))
}

/// Counts the black stones that could share a three with `point`, its own included.
fn black_stones_near(board: &Board, point: Point, direction: Direction) -> usize {
    points_near(point, direction, 3).filter(|&near| board.get(near) == Some(Black)).count()
}

/// The fours through `stone`, once for each point that makes exactly five of them. A straight four
/// is therefore listed twice.
fn fours_through(board: &Board, stone: Point, direction: Direction) -> Vec<Vec<Point>> {
    let mut fours = Vec::new();
    for gap in points_near(stone, direction, 4).filter(|&gap| board.is_free(gap)) {
        let mut row = board.row_through(gap, direction, Black);
        row.retain(|&point| point != gap);
        if row.len() == 4 && row.contains(&stone) {
            fours.push(row);
        }
    }
    fours
}

/// The three through `stone`. It counts only if the move that makes it a straight four is neither a
/// five nor itself a foul.
fn three_through(board: &Board, stone: Point, direction: Direction) -> Option<Vec<Point>> {
    for gap in points_near(stone, direction, 3).filter(|&gap| board.is_free(gap)) {
        let fours = fours_through(&with_black_stone(board, gap), stone, direction);
        let [four, second_four] = fours.as_slice() else {
            continue;
        };
        // The same four twice over can be made five at two points, and so is straight.
        let is_straight_four = four == second_four && four.contains(&gap);
        if is_straight_four && !makes_five(board, gap) && of_move(board, gap).is_none() {
            return Some(four.iter().copied().filter(|&point| point != gap).collect());
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::FoulKind::*;
    use super::*;
    use crate::testing::{board, point};

    /// The foul that Black would make at `played`, among these black and white stones.
    fn kind(black: &str, white: &str, played: &str) -> Option<FoulKind> {
        of_move(&board(black, white), point(played)).map(|foul| foul.kind)
    }

    #[test]
    fn a_double_three_names_its_lines() {
        let foul = of_move(&board("f8 g8 h9 h11", ""), point("h8")).unwrap();
        assert_eq!(foul.kind, DoubleThree);
        assert_eq!(format!("{:?}", foul.lines), "[[f8, g8, h8], [h8, h9, h11]]");
    }

    #[test]
    fn a_five_outranks_any_foul() {
        assert_eq!(kind("h5 h6 h7 h9 h10", "", "h8"), Some(Overline));
        assert_eq!(kind("h5 h6 h7 h9 h10 d8 e8 f8 g8", "", "h8"), None);
    }

    #[test]
    fn two_fours_may_share_a_line() {
        for black in ["e8 g8 i8 k8", "e8 f8 i8 k8 l8", "d8 e8 f8 j8 k8 l8"] {
            assert_eq!(kind(black, "", "h8"), Some(DoubleFour), "{black}");
        }
    }

    #[test]
    fn a_straight_four_is_one_four_and_may_come_with_a_three() {
        assert_eq!(kind("e8 f8 g8 h9 h10", "", "h8"), None);
    }

    #[test]
    fn a_three_with_no_room_for_a_straight_four_is_false() {
        assert_eq!(kind("f8 g8 h9 h10", "d8 j8", "h8"), None);
        assert_eq!(kind("a8 b8 c9 c10", "", "c8"), None);
    }

    #[test]
    fn a_three_whose_straight_four_is_a_foul_or_a_five_is_false() {
        // White's d8 leaves i8 as the only way to a straight four along row 8. The added stones
        // then make i8 an overline, or a five.
        assert_eq!(kind("f8 g8 h9 h10", "d8", "h8"), Some(DoubleThree));
        assert_eq!(kind("f8 g8 h9 h10 i3 i4 i5 i6 i7", "d8", "h8"), None);
        assert_eq!(kind("f8 g8 h9 h10 i4 i5 i6 i7", "d8", "h8"), None);
    }
}
