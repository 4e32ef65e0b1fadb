//! Everything that the engine has learned, as one value that the lab can swap.

use std::sync::Arc;

use crate::net::Weights;
use crate::tuning::Tuning;

/// The weights and the search's constants. The default is the built-in ones.
#[derive(Clone)]
pub struct EngineParameters {
    /// What judges positions and moves.
    pub weights: Arc<Weights>,
    /// What shapes the search.
    pub tuning: Tuning,
}

impl Default for EngineParameters {
    fn default() -> Self {
        Self { weights: Weights::built_in(), tuning: Tuning::default() }
    }
}
