//! The words for the app's values, in the user's language.
//!
//! A view asks for them each time that it shows the app, so they follow a change of language at
//! once. The words of an enum are an exhaustive `match`, so a variant without words does not
//! compile. Fixed labels are not here: they stay in the markup, as `@tr`.

mod books;
pub mod course;
mod cursor;
pub mod drills;
pub mod duties;
mod engines;
pub mod exercises;
pub mod export;
pub mod file_errors;
mod games;
pub mod hints;
pub mod ideas;
pub mod library;
pub mod local_game;
mod moves;
pub mod notices;
pub mod online;
mod players;
pub mod purposes;
pub mod reasons;
mod rules;
mod settings;
mod text;
mod time;

pub use books::*;
pub use cursor::*;
pub use engines::*;
pub use games::*;
pub use moves::*;
pub use players::*;
pub use rules::*;
pub use settings::*;
pub use text::*;
pub use time::*;

pub use crate::commentary::{colour, story};
