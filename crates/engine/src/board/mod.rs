//! The engine's own board, which knows what a stone on each free cell would make.

mod cell;
mod code;
mod lines;
mod pattern;
mod position;
mod shape;
#[cfg(test)]
mod tests;
mod threats;

pub use cell::{Cell, CellSet};
pub use code::{Code, Threat};
pub use pattern::Pattern;
pub use position::Position;
pub use shape::Shape;
pub use threats::Forced;
