//! One module for each format, with its reader and, where it has one, its writer.
//!
//! The same names recur in them:
//!
//! - `find_start` gives the offset of the format's *signature* in a text, which is a start that
//!   shows the format beyond doubt, such as SGF's `(;`.
//! - `resembles` says whether a text looks like a format that has no signature.
//! - `read` reads one game. `read_next` does too, but returns `None` when the file has no more.
//! - `write` writes one game, and notes what it could keep only in part.

pub(crate) mod contest;
pub mod diagram;
pub(crate) mod html;
pub(crate) mod json;
pub(crate) mod moves;
pub(crate) mod playok;
pub(crate) mod pos;
pub(crate) mod psq;
pub mod renlib;
pub(crate) mod rif;
pub mod ron;
pub(crate) mod sav;
pub(crate) mod sgf;
