//! Games as they are kept in files. Nothing here opens a file or prints.

pub mod diagram;
mod error;
pub mod ron;

use std::time::SystemTime;

pub use error::{Cause, Place, ReadError};

use crate::game::{Colour, Game, Player, Seat};

/// A game with what is known about it. The game stands at its cursor: steps beyond the cursor were
/// taken back, and are kept only for redo.
#[derive(Clone, Debug)]
pub struct Record {
    /// The name that the user gave the game, or empty.
    pub title: String,
    pub started: Option<SystemTime>,
    pub first: Player,
    pub second: Player,
    pub game: Game,
}

impl Record {
    /// A game with no title and no date.
    pub fn new(first: Player, second: Player, game: Game) -> Self {
        Self { title: String::new(), started: None, first, second, game }
    }

    /// Who has `colour` where the game stands.
    pub fn player(&self, colour: Colour) -> &Player {
        match self.game.state().seat(colour) {
            Seat::First => &self.first,
            Seat::Second => &self.second,
        }
    }
}
