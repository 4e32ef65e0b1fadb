//! What wins, and what is forbidden.

use std::fmt;

use super::{Board, Colour, Direction, Foul, Point, foul};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Rule {
    /// Five or more in a row wins.
    #[default]
    Freestyle,
    /// Exactly five wins; a longer row does nothing.
    Standard,
    /// Black needs exactly five and has fouls; White wins with five or more.
    Renju,
}

impl Rule {
    pub const ALL: [Self; 3] = [Self::Freestyle, Self::Standard, Self::Renju];

    /// Whether six or more in a row wins for `colour`.
    pub const fn overline_wins(self, colour: Colour) -> bool {
        matches!((self, colour), (Self::Freestyle, _) | (Self::Renju, Colour::White))
    }

    pub const fn has_fouls(self, colour: Colour) -> bool {
        matches!((self, colour), (Self::Renju, Colour::Black))
    }

    /// The row, end to end, with which a stone of `colour` at `point` wins.
    pub fn winning_row(self, board: &Board, point: Point, colour: Colour) -> Option<Vec<Point>> {
        Direction::ALL
            .into_iter()
            .map(|direction| board.row_through(point, direction, colour))
            .find(|row| row.len() == 5 || row.len() > 5 && self.overline_wins(colour))
    }

    /// Why `colour` may not play the free `point`.
    pub fn foul(self, board: &Board, point: Point, colour: Colour) -> Option<Foul> {
        (self.has_fouls(colour) && board.is_free(point))
            .then(|| foul::judge(board, point))
            .flatten()
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Freestyle => "freestyle",
            Self::Standard => "standard",
            Self::Renju => "renju",
        })
    }
}
