//! Every game, searchable: the player's own files, and imported collections in a database.
//!
//! Everything here blocks, so the app calls it from worker threads.

mod database;
mod entry;
mod identity;
mod import;
mod imported;
mod index;
mod own;
mod played;
mod position;
mod query;
mod rebuild;
mod salvage;
mod search;
mod stored;
#[cfg(test)]
pub mod tests;
mod walk;

pub use database::LibraryError;
pub use entry::Finish;
pub use import::{Remark, Report};
pub use imported::{Collection, CollectionId, ImportedId, Removal};
use own::Own;
pub use position::{Next, Reached, Score, locate};
pub use query::{Query, Scope};
pub use search::{Hit, Hits, Key, PAGE};

use crate::store::Folders;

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

    fn open(&self) -> Result<rusqlite::Connection, LibraryError> {
        let mut db = database::open(&self.folders.library())?;
        rebuild::upgrade(&mut db)?;
        Ok(db)
    }
}
