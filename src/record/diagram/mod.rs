//! Pictures of a position.

mod text;

pub use text::text;
