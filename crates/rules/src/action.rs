//! What a player can do: place a stone, make one of an opening rule's choices, or end the game.
//!
//! `Choose`, `Waive`, `Declare` and `Offer` occur only under an [opening rule](crate::OpeningRule),
//! which makes the start of a game fair. A *step* is an action with the time that it took.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{Colour, Point};

/// One thing that is done in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Action {
    /// Puts a stone on this point. Its colour is that of [`State::turn`](crate::State::turn).
    Place(Point),
    /// Gives the turn away without placing a stone.
    Pass,
    /// Takes this colour, where the opening rule gives the choice.
    Choose(Colour),
    /// Gives up the right to choose a colour, for the alternative that the opening rule provides.
    /// Under Swap2, the player then adds two stones and the opponent chooses. Under Taraguchi-10,
    /// the player keeps Black and offers ten fifth moves. See [`Waiver`](crate::Waiver).
    Waive,
    /// Sets how many candidates for the game's fifth stone Black must offer.
    Declare(u8),
    /// Offers this point as a candidate for the fifth stone, of which White picks one. It places no
    /// stone, and has nothing to do with offering a draw.
    Offer(Point),
    /// This colour resigns, which a player may do out of turn.
    Resign(Colour),
    /// This colour's time has run out.
    TimeOut(Colour),
    /// Both players agree to a draw.
    Agree,
    /// Puts stones down or takes them away outside the order of play, and gives this colour the
    /// next move. A game's file may do this, but no player may.
    /// [`Game::set_up_at`](crate::Game::set_up_at) says which stones.
    SetUp(Colour),
}

impl Action {
    /// Whether this is a stone or a pass, after which the next stone is of the other colour.
    pub fn is_move(self) -> bool {
        matches!(self, Self::Place(_) | Self::Pass)
    }

    /// Whether this action ends the game, whatever is on the board.
    pub fn is_ending(self) -> bool {
        matches!(self, Self::Resign(_) | Self::TimeOut(_) | Self::Agree)
    }

    /// The point on which this action places a stone. An offer places none.
    pub fn stone(self) -> Option<Point> {
        match self {
            Self::Place(point) => Some(point),
            _ => None,
        }
    }

    /// A move as a list of moves writes it: `h8` or `pass`. Other actions have no notation.
    pub fn notation(self) -> Option<String> {
        match self {
            Self::Place(point) => Some(point.to_string()),
            Self::Pass => Some("pass".into()),
            _ => None,
        }
    }
}

/// An action as it was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    /// What was done.
    pub action: Action,
    /// How long the player thought, where that is known.
    pub took: Option<Duration>,
}

impl From<Action> for Step {
    fn from(action: Action) -> Self {
        Self { action, took: None }
    }
}

impl Colour {
    /// The colour of the next stone after `action`, given that `self` was that colour before it.
    pub fn after(self, action: Action) -> Self {
        match action {
            Action::SetUp(next) => next,
            Action::Place(_) | Action::Pass => !self,
            _ => self,
        }
    }
}
