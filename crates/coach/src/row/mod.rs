//! Rows: two or more stones of one colour on one line, which can still become five. A row is named
//! by its shape, such as "open two" or "four". Rows are found by the rules alone, with no search.

mod line_segment;

use std::cmp::Reverse;

use gomoku_rules::{Board, Colour, Direction, Point, Rule, State};
use line_segment::LineSegment;
use serde::{Deserialize, Serialize};

/// The steps from one end of a five to the other.
const SPAN_OF_FIVE: isize = 4;

/// How near a row is to five. The weakest shape sorts first.
///
/// These names are in the files of lessons, so a change to them needs a new version of those.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename = "Shape")]
pub enum RowShape {
    /// One more stone can make a closed three.
    Two,
    /// One more stone can make an open three.
    OpenTwo,
    /// One more stone can make a four, but no open four.
    Three,
    /// One more stone can make an open four.
    OpenThree,
    /// There is one point that makes five.
    Four,
    /// There are two points that make five, so it cannot be blocked.
    OpenFour,
    /// It has won.
    Five,
}

impl RowShape {
    /// Whether the opponent must answer it.
    pub(crate) fn is_forcing(self) -> bool {
        self >= Self::OpenThree
    }

    /// Whether it counts as the `wanted` shape. An open four will do for a four.
    pub(crate) fn will_do_for(self, wanted: Self) -> bool {
        self == wanted || (self == Self::OpenFour && wanted == Self::Four)
    }

    /// The closed shape with as many stones, if this is an open one.
    pub(crate) fn closed(self) -> Option<Self> {
        match self {
            Self::OpenTwo => Some(Self::Two),
            Self::OpenThree => Some(Self::Three),
            Self::OpenFour => Some(Self::Four),
            Self::Two | Self::Three | Self::Four | Self::Five => None,
        }
    }

    /// The shape that has one stone fewer. A two has none, since a single stone is no row.
    fn with_one_stone_fewer(self) -> Option<Self> {
        match self {
            Self::Two | Self::OpenTwo => None,
            Self::Three => Some(Self::Two),
            Self::OpenThree => Some(Self::OpenTwo),
            Self::Four => Some(Self::Three),
            Self::OpenFour => Some(Self::OpenThree),
            Self::Five => Some(Self::Four),
        }
    }
}

/// A row on the board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoneRow {
    /// How near it is to five.
    pub shape: RowShape,
    /// Its stones, in order along their line. There are at least two.
    pub stones: Vec<Point>,
}

impl StoneRow {
    /// Its first stone and its last.
    pub fn ends(&self) -> (Point, Point) {
        (self.stones[0], self.stones[self.stones.len() - 1])
    }

    /// The row that stood here before the stone at `point`. It is `None` if that was a single
    /// stone.
    pub(crate) fn without(&self, point: Point) -> Option<Self> {
        let shape = self.shape.with_one_stone_fewer()?;
        let stones = self.stones.iter().copied().filter(|&stone| stone != point).collect();
        Some(Self { shape, stones })
    }
}

/// The rows that a stone of `colour` at `point` is part of, the strongest first.
///
/// The stone need not be on the board yet, and may be a foul. Three stones that only a foul could
/// make into a four do not count as a three.
pub fn rows_through(rule: Rule, board: &Board, point: Point, colour: Colour) -> Vec<StoneRow> {
    let mut board = board.clone();
    board.set(point, Some(colour));
    let mut rows = Vec::new();
    for direction in Direction::ALL {
        rows.extend(LineSegment::around(rule, &board, point, colour, direction).rows());
    }
    rows.sort_by_key(|row| Reverse(row.shape));
    rows
}

/// The rows that the side to move would make with a stone at `point`, the strongest first.
pub fn rows_made(state: &State, point: Point) -> Vec<StoneRow> {
    rows_through(state.rule(), state.board(), point, state.turn())
}

/// The opponent's rows that the side to move would weaken or end with a stone at `point`, the
/// strongest first. Each has the shape that it has before that stone.
pub fn rows_blocked(state: &State, point: Point) -> Vec<StoneRow> {
    let opponent = !state.turn();
    let mut after = state.board().clone();
    after.set(point, Some(state.turn()));

    let mut blocked = Vec::new();
    for direction in Direction::ALL {
        let rows_along = |board, stone| {
            LineSegment::around(state.rule(), board, stone, opponent, direction).rows()
        };
        let in_reach =
            (-SPAN_OF_FIVE..=SPAN_OF_FIVE).filter_map(|steps| point.step(direction, steps));
        let stones = in_reach.filter(|&stone| state.board().get(stone) == Some(opponent));
        let mut weakened = Vec::new();
        for stone in stones {
            let left = rows_along(&after, stone);
            let is_weakened = |row: &StoneRow| left.iter().all(|rest| rest.shape < row.shape);
            weakened.extend(rows_along(state.board(), stone).into_iter().filter(is_weakened));
        }
        blocked.extend(weakened.into_iter().max_by_key(|row| row.shape));
    }
    blocked.sort_by_key(|row| Reverse(row.shape));
    blocked
}

/// The four or open three that the side to move would make at `point`, the stronger if it makes two.
pub fn threat_made(state: &State, point: Point) -> Option<StoneRow> {
    rows_made(state, point).into_iter().next().filter(|row| row.shape.is_forcing())
}

/// The row of `colour` on the board that holds these `stones`, if there are two or more.
///
/// Its shape may be stronger than a further stone suggests. An open two, say, becomes only a closed
/// three if that stone is far from it.
pub fn standing_row(state: &State, colour: Colour, stones: &[Point]) -> Option<StoneRow> {
    let &[first, _, ..] = stones else { return None };
    let rows = rows_through(state.rule(), state.board(), first, colour);
    rows.into_iter().find(|row| stones.iter().all(|stone| row.stones.contains(stone)))
}

/// The strongest of the [`rows_blocked`], if that is an open two or more.
pub fn plain_row_blocked(state: &State, point: Point) -> Option<StoneRow> {
    rows_blocked(state, point).into_iter().find(|row| row.shape >= RowShape::OpenTwo)
}
