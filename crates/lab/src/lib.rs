//! The tools that make the engine stronger, and show that it is. `gomoku-cli` has a command for
//! each.
//!
//! | To | Start at |
//! |---|---|
//! | Time the search | [`bench`](mod@bench) |
//! | Play two engines against each other | [`matches`](mod@matches) |
//! | Make games to learn from | [`selfplay`], which a [`shard`] stores |
//! | Fit the network to those games | [`train`], which reads a [`corpus`] of shards |
//! | Check the win chances that the engine shows | [`calibration`] |
//! | Draw the results | [`chart`] |
//!
//! With the feature `tune`, the module of that name fits the search's constants.

#![warn(missing_docs, unreachable_pub)]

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
