//! What the readers of all formats share.

mod builder;
pub mod encoding;
mod input;
pub mod other_games;

pub use builder::RecordBuilder;
pub use input::Input;
