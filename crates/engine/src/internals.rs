//! What the lab needs to measure and train the engine. A bot needs none of it, and it changes
//! whenever the engine's design does.

pub use crate::intuition::IntuitivePlayer;
pub use crate::net::Weights;
pub use crate::opening::{balanced_opening, generate_book};
pub use crate::parameters::EngineParameters;
pub use crate::random::seeded_rng;
pub use crate::search::has_shallow_win;
pub use crate::simd::Simd;
#[cfg(feature = "tune")]
pub use crate::tuning::TunableNumber;
pub use crate::tuning::Tuning;

/// The engine's own board, which knows what a stone on each free cell would make.
pub mod board {
    pub use crate::board::{
        Cell, CellSet, Forced, LinePattern, PatternSide, Position, Shape, ShapeCode, Square, Threat,
    };
}

/// The network's inputs and layout, for a trainer to follow.
pub mod net {
    pub use crate::net::{
        Evaluator, MoveFeatures, POLICY_ONE, RecentMoves, WeightSet, WeightsError, layout,
    };
}
