//! How far ahead a player can be expected to see. It is judged from the game itself, so that it
//! suits whoever played it.

use gomoku_rules::Colour;

use crate::accuracy::accuracy;
use crate::judgement::{Advice, Judgement};
use crate::reason::Reason;

/// A player is strong if they keep up this accuracy over at least this many moves.
const STRONG_ACCURACY: u32 = 80;
const TELLING_MOVES: usize = 10;

/// How well a player played a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skill {
    /// They overlooked a four or an open three: their own, or the opponent's.
    Beginner,
    Improver,
    Strong,
}

impl Skill {
    pub fn of(judgements: &[Option<Judgement>], colour: Colour) -> Self {
        let own = judgements.iter().flatten().filter(|judgement| judgement.colour == colour);
        if own.clone().filter_map(|judgement| judgement.advice.as_ref()).any(overlooks_a_threat) {
            return Self::Beginner;
        }
        match accuracy(judgements, colour) {
            Some(STRONG_ACCURACY..) if own.count() >= TELLING_MOVES => Self::Strong,
            _ => Self::Improver,
        }
    }

    /// The longest win that such a player could find, in plies: moves of either side, up to five in
    /// a row. A beginner can find a four-three or a double three.
    pub fn sight_plies(self) -> usize {
        match self {
            Self::Beginner => 5,
            Self::Improver => 7,
            Self::Strong => 13,
        }
    }
}

fn overlooks_a_threat(advice: &Advice) -> bool {
    let misses_own = advice.missed_win().is_some_and(|win| win.is_obvious());
    misses_own || matches!(advice.reason, Reason::Unblocked(_))
}
