//! Pictures of a position. Those that are made of characters can be read too.

mod raster;
pub(super) mod read;
mod svg;
mod text;

pub(super) use raster::{gif, png};
pub(super) use svg::{Drawing, svg};
pub use text::text;
