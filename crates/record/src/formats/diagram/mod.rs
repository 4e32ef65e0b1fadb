//! Pictures of a position: as [`text`] for a terminal, as SVG, PNG and GIF.
//!
//! Diagrams that are drawn with characters can also be read back into records.

mod caption;
mod drawing;
mod grid;
mod raster;
mod read;
mod svg;
mod text;

pub(crate) use drawing::Drawing;
pub(crate) use grid::find_start;
pub(crate) use raster::{gif, png};
pub(crate) use read::read_next;
pub(crate) use svg::svg;
pub use text::text;
