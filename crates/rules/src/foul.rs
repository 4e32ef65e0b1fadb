//! Black's forbidden moves, by the International Rules of Renju.

use std::fmt;

use super::Colour::Black;
use super::{Board, Direction, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum FoulKind {
    Overline,
    DoubleFour,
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

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Foul {
    pub kind: FoulKind,
    /// The stones of each offending line, in order along it, the forbidden point among them.
    pub lines: Vec<Vec<Point>>,
}

/// Why Black may not play the free `point`.
pub(super) fn judge(board: &Board, point: Point) -> Option<Foul> {
    if makes_five(board, point) {
        return None;
    }
    let foul = |kind, lines| Some(Foul { kind, lines });

    let rows = Direction::ALL.map(|direction| board.row_through(point, direction, Black));
    let overlines: Vec<_> = rows.into_iter().filter(|row| row.len() > 5).collect();
    if !overlines.is_empty() {
        return foul(FoulKind::Overline, overlines);
    }

    let after = with_stone(board, point);
    let mut all_fours = Vec::new();
    let mut maybe_threes = Vec::new();
    for direction in Direction::ALL {
        let mut found = fours(&after, point, direction);
        found.dedup();
        if found.is_empty() && stones_near(&after, point, direction) >= 3 {
            maybe_threes.push(direction);
        }
        all_fours.extend(found);
    }
    if all_fours.len() > 1 {
        return foul(FoulKind::DoubleFour, all_fours);
    }
    if maybe_threes.len() < 2 {
        return None;
    }

    let threes: Vec<_> = maybe_threes
        .into_iter()
        .filter_map(|direction| real_three(&after, point, direction))
        .collect();
    foul(FoulKind::DoubleThree, threes).filter(|foul| foul.lines.len() > 1)
}

fn with_stone(board: &Board, point: Point) -> Board {
    let mut after = board.clone();
    after.set(point, Some(Black));
    after
}

fn makes_five(board: &Board, point: Point) -> bool {
    let five = |&direction: &Direction| board.row_through(point, direction, Black).len() == 5;
    Direction::ALL.iter().any(five)
}

fn along(point: Point, direction: Direction, reach: isize) -> impl Iterator<Item = Point> {
    (-reach..=reach).filter_map(move |n| point.step(direction, n))
}

fn stones_near(board: &Board, point: Point, direction: Direction) -> usize {
    along(point, direction, 3).filter(|&near| board.get(near) == Some(Black)).count()
}

/// The fours through `stone`, once for each point that makes exactly five of them. A straight four
/// is therefore listed twice.
fn fours(board: &Board, stone: Point, direction: Direction) -> Vec<Vec<Point>> {
    along(stone, direction, 4)
        .filter(|&gap| board.is_free(gap))
        .filter_map(|gap| {
            let mut row = board.row_through(gap, direction, Black);
            row.retain(|&point| point != gap);
            (row.len() == 4 && row.contains(&stone)).then_some(row)
        })
        .collect()
}

/// The three through `stone`, if a lawful move that is no five turns it into a straight four.
fn real_three(board: &Board, stone: Point, direction: Direction) -> Option<Vec<Point>> {
    along(stone, direction, 3).filter(|&gap| board.is_free(gap)).find_map(|gap| {
        let [four, again] = &fours(&with_stone(board, gap), stone, direction)[..] else {
            return None;
        };
        let straight = four == again && four.contains(&gap);
        (straight && !makes_five(board, gap) && judge(board, gap).is_none())
            .then(|| four.iter().copied().filter(|&point| point != gap).collect())
    })
}

#[cfg(test)]
mod tests {
    use super::FoulKind::*;
    use super::*;
    use crate::testing::{board, point};

    fn kind(black: &str, white: &str, at: &str) -> Option<FoulKind> {
        judge(&board(black, white), point(at)).map(|foul| foul.kind)
    }

    #[test]
    fn a_double_three_names_its_lines() {
        let foul = judge(&board("f8 g8 h9 h11", ""), point("h8")).unwrap();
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
        assert_eq!(kind("f8 g8 h9 h10", "d8", "h8"), Some(DoubleThree));
        assert_eq!(kind("f8 g8 h9 h10 i3 i4 i5 i6 i7", "d8", "h8"), None);
        assert_eq!(kind("f8 g8 h9 h10 i4 i5 i6 i7", "d8", "h8"), None);
    }
}
