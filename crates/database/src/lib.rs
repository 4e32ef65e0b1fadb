//! Searches all the player's games, imports collections of others', and stores opening books.
//!
//! Start at [`Database`]. It answers the queries of `gomoku-library` from two places: the player's
//! own saved games, which are files, and the imported games in the SQLite file `library.db`.
//! [`BookStore`] keeps the opening books in `books.db`. `docs/storage.md` describes both files.
//!
//! Everything here blocks, so the app calls it from worker threads. Several windows of the app may
//! use the same files at once.

#![warn(missing_docs)]

mod books;
mod collections;
mod compression;
mod edit;
mod error;
mod games;
mod identity;
mod import;
mod index;
mod own_games;
mod played;
mod rebuild;
mod reindex;
mod reporter;
mod schema;
mod search;
mod selection;
mod sqlite;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;
mod upgrade;

pub use books::{BookStore, OpenedRenlib, RenlibFile};
use error::DbResult;
use gomoku_library::LibraryError;
use gomoku_store::Folders;
use own_games::OwnGames;
pub use played::PlayedGame;
use rusqlite::Connection;

/// The library of games, as one thread sees it.
///
/// `library.db` is open only for the length of each call, so it sees what other windows have done,
/// and an idle window holds no file.
///
/// Several methods take `held`: the games that the window has in memory. They may be newer than
/// their files, or have no file yet, and so are used instead of their files.
pub struct Database {
    folders: Folders,
    own_games: OwnGames,
}

impl Database {
    /// Makes the handle, without touching any file.
    pub fn new(folders: Folders) -> Self {
        Self { own_games: OwnGames::new(folders.games()), folders }
    }

    /// Returns the store of opening books.
    pub fn books(&self) -> BookStore {
        BookStore::new(&self.folders)
    }

    /// Looks for changes in the folder of the player's games. Searches see the folder as it was at
    /// the last look.
    pub fn refresh(&mut self) {
        let db = self.open().ok();
        self.own_games.refresh(db.as_ref());
    }

    /// Drops what is remembered of the player's games. Call it when another thread has rebuilt the
    /// index, so that they are written to the new one.
    pub fn forget_own_games(&mut self) {
        self.own_games = OwnGames::new(self.folders.games());
    }

    /// Opens `library.db`, which is made or upgraded if need be.
    fn open(&self) -> Result<Connection, LibraryError> {
        let mut db = schema::open(&self.folders.library())?;
        upgrade::run(&mut db)?;
        Ok(db)
    }

    /// Makes a change in one transaction.
    fn write<T>(&self, change: impl FnOnce(&Connection) -> DbResult<T>) -> Result<T, LibraryError> {
        Ok(sqlite::in_transaction(&mut self.open()?, change)?)
    }
}
