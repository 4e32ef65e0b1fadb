//! From a file's bytes to its games: unpacking it, telling its format, and running that format's
//! reader.
//!
//! A [`Source`] is what the user opened. It holds one decoded file, or several if it is an archive.

mod archive;
mod detect;
mod file;
mod locator;
mod source;

pub use file::ParsedRecord;
pub use source::{Games, Source, read_own_format};
