//! Every game, searchable: the player's own files, and imported collections in a database. The
//! opening books are kept here too.
//!
//! Everything here blocks, so the app calls it from worker threads.

mod books;
mod completions;
mod copies;
mod database;
mod entry;
mod identity;
mod import;
mod imported;
mod index;
mod order;
mod own;
mod played;
mod position;
mod query;
mod rebuild;
mod salvage;
mod search;
mod selection;
mod sharing;
mod stored;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;
mod walk;

pub use books::{BookStore, OpenedRenlib, RenlibFile};
use gomoku_library::*;
use gomoku_store::Folders;
use own::Own;
pub use played::PlayedGame;

/// It opens the database for each job and no longer, so it sees what other windows have done, and
/// an idle window holds no file.
pub struct Database {
    folders: Folders,
    own: Own,
}

impl Database {
    /// Touches no file.
    pub fn new(folders: Folders) -> Self {
        Self { own: Own::new(folders.games()), folders }
    }

    pub fn books(&self) -> BookStore {
        BookStore::new(&self.folders)
    }

    fn open(&self) -> Result<rusqlite::Connection, LibraryError> {
        let mut db = database::open(&self.folders.library())?;
        rebuild::upgrade(&mut db)?;
        Ok(db)
    }
}
