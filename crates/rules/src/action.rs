//! What a player can do.

use std::time::Duration;

use super::{Colour, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum Action {
    Place(Point),
    Pass,
    /// Takes this colour, where the opening rule gives the choice.
    Choose(Colour),
    /// Declines to choose a colour, and takes the rule's other option, such as two more stones.
    Waive,
    /// Sets the number of fifth moves to offer.
    Declare(u8),
    Offer(Point),
    /// A player may resign out of turn.
    Resign(Colour),
    /// This colour's time has run out.
    TimeOut(Colour),
    /// Both players agree to a draw.
    Agree,
    /// A record puts stones down or takes them away, and gives this colour the next move. The game
    /// knows which stones; see [`Game::set_up_at`](super::Game::set_up_at).
    SetUp(Colour),
}

/// An action as it was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Step {
    pub action: Action,
    /// How long the player thought, where that is known.
    pub took: Option<Duration>,
}

impl From<Action> for Step {
    fn from(action: Action) -> Self {
        Self { action, took: None }
    }
}

impl Action {
    /// Whether the next stone is of the other colour after it.
    pub fn is_move(self) -> bool {
        matches!(self, Self::Place(_) | Self::Pass)
    }

    /// Whether it ends the game, whatever is on the board.
    pub fn is_ending(self) -> bool {
        matches!(self, Self::Resign(_) | Self::TimeOut(_) | Self::Agree)
    }

    /// `h8` or `pass`, as a list of moves has it.
    pub fn notation(self) -> Option<String> {
        match self {
            Self::Place(point) => Some(point.to_string()),
            Self::Pass => Some("pass".into()),
            _ => None,
        }
    }
}

impl Colour {
    /// The next stone's colour once `action` is done, if it was this one before.
    pub fn after(self, action: Action) -> Self {
        match action {
            Action::SetUp(next) => next,
            _ if action.is_move() => !self,
            _ => self,
        }
    }
}
