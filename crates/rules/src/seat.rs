//! The two seats at the board, which tell the players apart while their colours may change.

use std::ops::Not;

use serde::{Deserialize, Serialize};

/// A place at the board. `!seat` is the other one.
///
/// A player keeps a seat for the whole game, while an opening rule may swap the colours.
/// [`State::seat`](crate::State::seat) says who has which.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub enum Seat {
    /// The seat that begins the game, and has Black unless the colours are swapped.
    First,
    /// The seat that has White unless the colours are swapped.
    Second,
}

impl Seat {
    /// The first seat, then the second.
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];
}

impl From<Seat> for u8 {
    fn from(seat: Seat) -> Self {
        seat as Self
    }
}

impl TryFrom<u8> for Seat {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        Self::BOTH.get(usize::from(number)).copied().ok_or("a seat is 0 or 1")
    }
}

impl Not for Seat {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}
