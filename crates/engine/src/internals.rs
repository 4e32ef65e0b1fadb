//! What the lab needs to measure and train the engine. A bot needs none of it.

use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

pub use crate::glance::IntuitivePlayer;
pub use crate::net::Weights;
pub use crate::search::{Tuning, has_plain_win};
pub use crate::simd::Simd;

pub mod board {
    pub use crate::board::*;
}

pub mod net {
    pub use crate::net::*;
}

/// All that the engine has learned. The lab tries others against the built-in ones.
#[derive(Clone)]
pub struct EngineParameters {
    pub weights: Arc<Weights>,
    pub tuning: Tuning,
}

impl Default for EngineParameters {
    fn default() -> Self {
        Self { weights: Weights::built_in(), tuning: Tuning::default() }
    }
}

/// Random numbers that are the same for a seed on every machine.
pub fn seeded(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

/// Searches the openings of the built-in book again, and returns the text of `book.txt`.
pub fn generate_book(
    engine: &mut crate::Engine,
    openings: usize,
    nodes: u64,
    stop: &crate::Stop,
    progress: impl Fn(),
) -> String {
    engine.write_book(openings, nodes, stop, progress).to_string()
}
