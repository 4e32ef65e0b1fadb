//! The tools that make the engine stronger, and show that it is.

pub mod bench;
pub mod calibration;
pub mod chart;
pub mod corpus;
pub mod matches;
pub mod selfplay;
pub mod shard;
pub mod train;
#[cfg(feature = "tune")]
pub mod tune;
