//! Who won a game, and how, in the terms that files use.

use gomoku_rules::{Colour, Outcome};
use serde::{Deserialize, Serialize};

/// The result of a game that is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
// Saved games know this type by the name `Verdict`.
#[serde(rename = "Verdict")]
pub enum GameResult {
    /// This colour has won.
    Win(Colour),
    /// Neither side has won.
    Draw,
}

impl GameResult {
    pub(crate) fn of_outcome(outcome: &Outcome) -> Self {
        match outcome {
            Outcome::Win(winner, _) => Self::Win(*winner),
            Outcome::Draw => Self::Draw,
        }
    }
}

/// How a game was won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WinReason {
    /// The winner made five in a row.
    Five,
    /// Black made a move that Renju forbids.
    Foul,
    /// The loser resigned.
    Resignation,
    /// The loser ran out of time.
    Time,
    /// The loser went away, or never came.
    Forfeit,
}
