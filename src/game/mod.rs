//! The rules, written to be plainly right rather than fast.

mod board;
mod colour;
mod draft;
mod edit;
mod foul;
mod history;
mod note;
mod opening;
mod player;
mod point;
mod rule;
mod state;
#[cfg(test)]
pub mod testing;
mod tree;

pub use board::{Board, Size, SizeError};
pub use colour::{ByColour, Colour, Seat};
pub use draft::Draft;
pub use edit::Undo;
pub use foul::{Foul, FoulKind};
pub use history::{Game, Step};
pub use note::{Mark, Note};
pub use opening::Opening;
pub use player::{Computer, Level, LevelError, Player, Style};
pub use point::{Direction, Point, PointError, Symmetry, parse_moves};
pub use rule::Rule;
pub use state::{Action, Ending, Illegal, Outcome, Phase, State};
pub use tree::{NodeId, Tree};
