//! Pictures of a position.

mod raster;
mod svg;
mod text;

pub(super) use raster::{gif, png};
pub(super) use svg::svg;
pub use text::text;
