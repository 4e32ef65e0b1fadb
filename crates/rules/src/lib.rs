//! The rules, written to be plainly right rather than fast.

mod action;
mod board;
mod clock;
mod colour;
mod draft;
mod edit;
mod findings;
mod foul;
mod history;
mod line;
mod note;
mod notes;
mod opening;
mod plain;
mod player;
mod point;
mod reopen;
mod rule;
mod serialization;
mod sign;
mod state;
mod symmetry;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
mod tree;

pub use action::{Action, Step};
pub use board::{Board, Placement, Size, SizeError};
pub use clock::TimeControl;
pub use colour::{ByColour, Colour, Seat};
pub use draft::Draft;
pub use edit::Undo;
pub use findings::{Aim, Findings, Line, Score};
pub use foul::{Foul, FoulKind};
pub use history::Game;
pub use line::Move;
pub use note::{Mark, Note, Property, Value};
pub use opening::{Breach, Duty, Opening, OpeningRule, Procedure, Zone, are_mirrored};
pub use player::{Computer, Level, LevelError, Player, Style};
pub use point::{Direction, Point, PointError, parse_moves};
pub use reopen::Reopening;
pub use rule::Rule;
pub use sign::Sign;
pub use state::{Ending, Illegal, Outcome, State};
pub use symmetry::Symmetry;
pub use tree::{NodeId, Tree};
