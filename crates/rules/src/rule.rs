//! What wins, and what is forbidden.

use std::fmt;

use super::{Board, Colour, Direction, Foul, Point, foul};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
pub enum Rule {
    /// Five or more in a row wins.
    #[default]
    Freestyle,
    /// Exactly five wins; a longer row does nothing.
    Standard,
    /// Black needs exactly five and has fouls; White wins with five or more.
    Renju,
    /// Five wins unless a foe stands at each end; six or more always wins.
    Caro,
    /// As Caro, but a longer row does nothing.
    CaroExact,
}

impl Rule {
    pub const ALL: [Self; 5] =
        [Self::Freestyle, Self::Standard, Self::Renju, Self::Caro, Self::CaroExact];

    /// Whether six or more in a row wins for `colour`.
    pub const fn overline_wins(self, colour: Colour) -> bool {
        matches!((self, colour), (Self::Freestyle | Self::Caro, _) | (Self::Renju, Colour::White))
    }

    pub const fn has_fouls(self, colour: Colour) -> bool {
        matches!((self, colour), (Self::Renju, Colour::Black))
    }

    /// Whether a five fails when a foe touches each end. The edge is no foe.
    pub const fn five_can_be_capped(self) -> bool {
        matches!(self, Self::Caro | Self::CaroExact)
    }

    /// Whether a player may choose to pass. Under any rule, one who has no legal move must.
    pub const fn allows_passing(self) -> bool {
        matches!(self, Self::Renju)
    }

    /// The row, end to end, with which a stone of `colour` at `point` wins.
    pub fn winning_row(self, board: &Board, point: Point, colour: Colour) -> Option<Vec<Point>> {
        // Replaying a game asks this of every stone, and counting is cheaper than listing.
        let is_long = |&direction: &Direction| board.row_length(point, direction, colour) >= 5;
        Direction::ALL.into_iter().filter(is_long).find_map(|direction| {
            let row = board.row_through(point, direction, colour);
            let is_foe = |steps| {
                row[0].step(direction, steps).and_then(|end| board.get(end)) == Some(!colour)
            };
            let wins = match row.len() {
                5 => !(self.five_can_be_capped() && is_foe(-1) && is_foe(5)),
                _ => self.overline_wins(colour),
            };
            wins.then_some(row)
        })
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
            Self::Caro => "caro",
            Self::CaroExact => "caro-exact",
        })
    }
}
