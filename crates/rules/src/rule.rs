//! The variants of the game, which differ in what wins and in what is forbidden.
//!
//! An *overline* is six or more stones in a row. A five is *capped* if the opponent has a stone at
//! each end of it.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Board, Colour, Direction, Foul, Point, foul};

/// A variant of five in a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Rule {
    /// Five or more in a row wins.
    #[default]
    Freestyle,
    /// Exactly five wins; a longer row does nothing.
    Standard,
    /// Black needs exactly five and has fouls; White wins with five or more.
    Renju,
    /// Five wins unless the opponent has a stone at each end; six or more always wins.
    Caro,
    /// Exactly five wins, unless the opponent has a stone at each end.
    CaroExact,
}

impl Rule {
    /// Every rule.
    pub const ALL: [Self; 5] =
        [Self::Freestyle, Self::Standard, Self::Renju, Self::Caro, Self::CaroExact];

    /// Whether six or more in a row wins for `colour`.
    pub const fn overline_wins(self, colour: Colour) -> bool {
        match self {
            Self::Freestyle | Self::Caro => true,
            Self::Standard | Self::CaroExact => false,
            Self::Renju => matches!(colour, Colour::White),
        }
    }

    /// Whether some moves are forbidden to `colour`.
    #[inline]
    pub const fn has_fouls(self, colour: Colour) -> bool {
        matches!((self, colour), (Self::Renju, Colour::Black))
    }

    /// Whether a five fails when the opponent has a stone at each end. The edge caps nothing.
    #[inline]
    pub const fn five_can_be_capped(self) -> bool {
        matches!(self, Self::Caro | Self::CaroExact)
    }

    /// Whether a player may choose to pass. Under any rule, one who has no legal move must.
    pub const fn allows_passing(self) -> bool {
        matches!(self, Self::Renju)
    }

    /// The row, end to end, with which a stone of `colour` at `point` wins.
    pub fn winning_row(self, board: &Board, point: Point, colour: Colour) -> Option<Vec<Point>> {
        for direction in Direction::ALL {
            // Replaying a game asks this of every stone, and counting is cheaper than listing.
            if board.row_length(point, direction, colour) < 5 {
                continue;
            }
            let row = board.row_through(point, direction, colour);
            let has_opponent_at = |steps| {
                let stone = row[0].step(direction, steps).and_then(|end| board.get(end));
                stone == Some(!colour)
            };
            // Counted from the first stone of a five, the points just beyond its ends are -1 and 5.
            let is_capped = self.five_can_be_capped() && has_opponent_at(-1) && has_opponent_at(5);
            let wins = if row.len() == 5 { !is_capped } else { self.overline_wins(colour) };
            if wins {
                return Some(row);
            }
        }
        None
    }

    /// The foul that a stone of `colour` would make at `point`. A point that is taken has none.
    pub fn foul(self, board: &Board, point: Point, colour: Colour) -> Option<Foul> {
        if self.has_fouls(colour) && board.is_free(point) {
            foul::of_move(board, point)
        } else {
            None
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Freestyle => "freestyle",
            Self::Standard => "standard",
            Self::Renju => "renju",
            Self::Caro => "caro",
            Self::CaroExact => "caro-exact",
        })
    }
}
