//! RenLib's `.lib`: one tree of moves on a 15x15 board, with comments and labels.
//!
//! A library may have millions of nodes. So besides being read and written as a
//! [`Record`](crate::Record), it can be streamed a node at a time, with [`visit`] and a [`Writer`].

mod layout;
mod read;
mod text;
pub mod verdict;
mod write;
mod writer;

pub(crate) use layout::has_signature;
pub use read::{ReadNode, visit};
pub(crate) use read::{is_headerless, read};
pub(crate) use write::write;
pub use writer::{NodeToWrite, Writer};
