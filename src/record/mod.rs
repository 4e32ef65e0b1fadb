//! Games as they are kept in files. Nothing here opens a file or prints.

use std::time::SystemTime;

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
    /// Who has `colour` where the game stands.
    pub fn player(&self, colour: Colour) -> &Player {
        match self.game.state().seat(colour) {
            Seat::First => &self.first,
            Seat::Second => &self.second,
        }
    }
}
