//! The engine's own board, which knows what a stone on each free cell would make.
//!
//! Four terms describe a free cell, for each colour:
//!
//! | Term | What it says |
//! |---|---|
//! | [`Shape`] | What a stone there would make along one line, such as an open three |
//! | [`ShapeCode`] | The shapes along all four lines, as one number |
//! | [`Threat`] | What those four shapes amount to, such as a four-three |
//! | [`LinePattern`] | The exact stones along one line, which the network reads |
//!
//! [`Position`] is where to start.

mod bitboard;
mod cell;
mod cell_set;
mod cell_table;
mod half_line;
mod pattern;
mod position;
mod shape;
mod shape_code;
mod shape_table;
mod square;
mod tactics;
#[cfg(test)]
mod tests;
mod threat;
mod threat_index;

pub use cell::Cell;
pub use cell_set::CellSet;
pub use pattern::{LinePattern, PatternSide};
pub use position::Position;
pub use shape::Shape;
pub use shape_code::ShapeCode;
pub use square::Square;
pub use tactics::Forced;
pub use threat::Threat;
