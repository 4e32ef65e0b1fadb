//! The biases and mistakes that give a computer player a style and a level.

use gomoku_rules::{Colour, Style};
use serde::{Deserialize, Serialize};

use crate::random::splitmix64;

/// How a player's judgement departs from the engine's best. The default does not depart at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Personality {
    /// What the opponent's shapes are worth, as a percentage of the same shapes of one's own.
    pub defence: u16,
    /// What is added to the score of the player's next move if that makes an open three or more.
    pub aggression: i16,
    /// The most by which a position is misjudged, in the units of
    /// [`Score::Value`](crate::Score::Value).
    pub noise: u16,
    /// Decides which positions are misjudged which way, and the player's other random choices.
    pub seed: u64,
}

impl Personality {
    /// The `defence` of a player who values both sides' shapes alike.
    pub(crate) const NEUTRAL_DEFENCE: u16 = 100;

    /// A number to mix into hash keys, so that the values found under one personality are not taken
    /// for another's. It is zero where the personality leaves values as they are.
    pub(crate) fn hash_salt(self, player: Colour) -> u64 {
        let for_defence = if self.defence == Self::NEUTRAL_DEFENCE {
            0
        } else {
            splitmix64(2 * u64::from(self.defence) + player as u64)
        };
        let for_noise = splitmix64(self.seed).wrapping_mul(self.noise.into());
        for_defence ^ for_noise
    }
}

impl Default for Personality {
    fn default() -> Self {
        Self { defence: Self::NEUTRAL_DEFENCE, aggression: 0, noise: 0, seed: 0 }
    }
}

impl From<Style> for Personality {
    fn from(style: Style) -> Self {
        match style {
            Style::Attacking => Self { defence: 85, aggression: 110, ..Self::default() },
            Style::Balanced => Self::default(),
            Style::Defending => Self { defence: 118, aggression: -110, ..Self::default() },
        }
    }
}
