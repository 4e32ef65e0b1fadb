//! How promising a move looks from its own cell alone. The lowest levels play by it, and the solver
//! orders its moves by it.
//!
//! A move has five *features*, each with a weight. Their sum is the log-odds that a search would
//! choose the move. The weights come in a block for each [`Pressure`], and a block has five tables:
//!
//! | Table | Indexed by |
//! |---|---|
//! | Our codes | Our shape code on the cell |
//! | Their codes | The opponent's shape code on the cell |
//! | Both threats | Our threat and the opponent's |
//! | Our offsets | Our threat, and the offset from our last move |
//! | Their offsets | The opponent's threat, and the offset from its last move |
//!
//! A *shape code* stands for the four shapes that a stone on the cell would make, one along each
//! line, and a *threat* is what they amount to.

use gomoku_rules::Colour;

use super::boxed_array;
use super::recent_moves::RecentMoves;
use crate::board::{Cell, Position, ShapeCode, Threat};

/// The size of each of the last three tables. There are as many kinds of offset as rows of threats.
const SMALL_TABLE: usize = Threat::ROWS * Threat::ROWS;

// Where each table starts in a block.
const OUR_CODES: usize = 0;
const THEIR_CODES: usize = OUR_CODES + ShapeCode::ROWS;
const BOTH_THREATS: usize = THEIR_CODES + ShapeCode::ROWS;
const OUR_OFFSETS: usize = BOTH_THREATS + SMALL_TABLE;
const THEIR_OFFSETS: usize = OUR_OFFSETS + SMALL_TABLE;

/// What the opponent threatens to make, which changes what a good move looks like.
#[derive(Clone, Copy)]
enum Pressure {
    Nothing,
    DoubleThreat,
    OpenFour,
}

/// Finds the local policy's features for the moves of one position.
pub struct MoveFeatures {
    us: Colour,
    pressure: Pressure,
    recent_moves: RecentMoves,
}

impl MoveFeatures {
    /// The number of features for each of the three degrees of pressure that the opponent can
    /// exert.
    pub const PER_BLOCK: usize = THEIR_OFFSETS + SMALL_TABLE;
    /// The number of features in all.
    pub const COUNT: usize = 3 * Self::PER_BLOCK;

    /// Works out what all the moves of `position` have in common.
    #[inline]
    pub fn new(position: &Position, recent_moves: RecentMoves) -> Self {
        let us = position.to_move();
        let they_can_make = |threat| position.can_make(!us, threat);
        let double_three = they_can_make(Threat::DoubleThree) && !position.rule().has_fouls(!us);
        let pressure = if they_can_make(Threat::OpenFour) {
            Pressure::OpenFour
        } else if they_can_make(Threat::FourThree) || double_three {
            Pressure::DoubleThreat
        } else {
            Pressure::Nothing
        };
        Self { us, pressure, recent_moves }
    }

    /// Takes the view of a player who has not noticed the opponent's threats.
    pub(crate) fn ignore_pressure(&mut self) {
        self.pressure = Pressure::Nothing;
    }

    /// The features of a move on `cell`, each as the index of its weight.
    #[inline]
    pub fn of(&self, position: &Position, cell: Cell) -> [usize; 5] {
        let ours = position.code(self.us, cell);
        let theirs = position.code(!self.us, cell);
        let our_row = ours.threat_row() * Threat::ROWS;
        let their_row = theirs.threat_row() * Threat::ROWS;
        let block = self.pressure as usize * Self::PER_BLOCK;
        [
            block + OUR_CODES + ours.index(),
            block + THEIR_CODES + theirs.index(),
            block + BOTH_THREATS + our_row + theirs.threat_row(),
            block + OUR_OFFSETS + our_row + self.recent_moves.kind_from_ours(cell),
            block + THEIR_OFFSETS + their_row + self.recent_moves.kind_from_theirs(cell),
        ]
    }
}

/// The weight of each feature.
pub(crate) struct LocalPolicy(Box<[i16; MoveFeatures::COUNT]>);

impl LocalPolicy {
    pub(super) fn new(weights: &[i16]) -> Self {
        Self(boxed_array(|feature| weights[feature]))
    }

    /// The score of a move with these features, in units of 1/[`POLICY_ONE`](super::POLICY_ONE).
    #[inline]
    pub(crate) fn score(&self, features: [usize; 5]) -> i32 {
        features.iter().map(|&feature| i32::from(self.0[feature])).sum()
    }
}
