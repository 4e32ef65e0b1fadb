//! All the slow work that the app can ask its shell for, as data.
//!
//! A task carries a [`Ticket`](crate::pending::Ticket), whose type is that of its replies. A field
//! named `unsaved` holds this window's recent games, which the disk may not have yet.

mod book;
mod file;
mod library;
mod network;
mod outside_engine;
mod search;
mod system;

pub use book::{BookSource, BookTask, LoadedBook, MergeSource, Merged};
pub use file::{Exported, FileTask, Opened};
pub use library::{
    Backlog, BacklogProgress, ImportJob, ImportProgress, LibraryEdit, LibrarySearch, LibraryTask,
};
pub use network::{HostAddress, HostStatus, NetworkTask};
pub use outside_engine::{EngineReply, OutsideEngineTask, ProcessHandle};
pub use search::SearchTask;
pub use system::{ClipboardError, DialogKind, SystemTask};

/// A piece of slow work, by what the shell needs in order to do it.
#[expect(clippy::large_enum_variant, reason = "it travels in a box")]
#[derive(derive_more::From)]
pub enum Task {
    Search(SearchTask),
    OutsideEngine(OutsideEngineTask),
    File(FileTask),
    System(SystemTask),
    Library(LibraryTask),
    Book(BookTask),
    Network(NetworkTask),
}
