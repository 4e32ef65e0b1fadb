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
pub use draft::GameBuilder;
pub use edit::Undo;
pub use findings::{Findings, Line, Score, SearchGoal};
pub use foul::{Foul, FoulKind};
pub use history::Game;
pub use line::PlayedStep;
pub use note::{Mark, Note, Property, PropertyValue};
pub use opening::{
    Duty, Opening, OpeningError, OpeningRule, Procedure, Waiver, Zone, are_mirrored,
};
pub use player::{Computer, Level, LevelError, Player, Style};
pub use point::{Direction, Point, PointError, parse_moves};
pub use reopen::{Reopened, Reopening};
pub use rule::Rule;
pub use sign::Sign;
pub use state::{ActionError, Ending, Outcome, State};
pub use symmetry::Symmetry;
pub use tree::{NodeId, Tree, WalkedNode};
