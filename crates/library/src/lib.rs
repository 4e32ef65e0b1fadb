//! Every game, searchable: the player's own files, and imported collections in a database. The
//! opening books are kept here too.
//!
//! Everything here blocks, so the app calls it from worker threads.

mod books;
mod completions;
mod conduct;
mod copies;
mod database;
mod dossier;
mod entry;
mod identity;
mod import;
mod imported;
mod index;
mod namesakes;
mod order;
mod own;
mod played;
mod position;
mod query;
mod rebuild;
mod repertoire;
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

pub use books::{BookEdit, BookId, Cover, LibraryFile, News, Saved, Shelf};
pub use database::LibraryError;
pub use dossier::{Dossier, Layout};
pub use entry::{Finish, fold};
use gomoku_store::Folders;
pub use import::{Remark, Report};
pub use imported::{Collection, CollectionId, ImportedId, Removal};
pub use order::{Column, Order};
use own::Own;
pub use position::{Next, Reached, Score, locate};
pub use query::{Query, Scope};
pub use repertoire::Repertoire;
pub use search::{Hit, Hits, Key, PAGE};
pub use selection::Selection;

/// It opens the database for each job and no longer, so it sees what other windows have done, and
/// an idle window holds no file.
pub struct Library {
    folders: Folders,
    own: Own,
}

impl Library {
    /// Touches no file.
    pub fn new(folders: Folders) -> Self {
        Self { own: Own::new(folders.games()), folders }
    }

    pub fn shelf(&self) -> Shelf {
        Shelf(self.folders.books())
    }

    fn open(&self) -> Result<rusqlite::Connection, LibraryError> {
        let mut db = database::open(&self.folders.library())?;
        rebuild::upgrade(&mut db)?;
        Ok(db)
    }
}
