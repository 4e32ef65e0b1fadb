//! How a game has ended.

use serde::{Deserialize, Serialize};

use crate::{Colour, Point};

/// The end of a game, as the rules see it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    /// This colour has won, in this way.
    Win(Colour, Ending),
    /// The board is full, or both players have passed or agreed to a draw.
    Draw,
}

/// What has decided a game that is won.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// The winner has this row, given end to end.
    Five(Vec<Point>),
    /// The loser has resigned.
    Resignation,
    /// The loser's time has run out.
    Time,
}

impl Outcome {
    /// The colour that has won, or `None` for a draw.
    pub fn winner(&self) -> Option<Colour> {
        match self {
            Self::Win(winner, _) => Some(*winner),
            Self::Draw => None,
        }
    }
}
