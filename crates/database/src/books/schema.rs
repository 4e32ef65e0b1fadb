//! The tables of `books.db`, and how the file is opened and made.

use std::path::Path;

use gomoku_book::VERSION;
use gomoku_library::LibraryError;
use rusqlite::{Connection, OpenFlags};

use crate::error::DbResult;
use crate::sqlite::{self, BUSY_TIMEOUT};

pub const PAGE_SIZE: usize = 4096;

/// `books` has each book's metadata, in the column `cover`. `items` has the books' moves and edits,
/// and a second copy of the metadata, so that no one page holds the only one.
const CREATE_TABLES: &str = "
    CREATE TABLE IF NOT EXISTS books (id INTEGER PRIMARY KEY AUTOINCREMENT, cover BLOB NOT NULL) STRICT;
    CREATE TABLE IF NOT EXISTS items (
        book INTEGER NOT NULL,
        kind INTEGER NOT NULL,
        key INTEGER NOT NULL,
        item BLOB NOT NULL,
        PRIMARY KEY (book, kind, key)
    ) STRICT;";

/// Opens the file, which may be of version 1, or makes it.
pub fn open(path: &Path) -> DbResult<Connection> {
    let db = sqlite::connect(path, OpenFlags::default())?;
    db.busy_timeout(BUSY_TIMEOUT)?;
    // Without `fullfsync`, macOS leaves a commit in the drive's cache. Without `secure_delete`, a
    // salvage would find rows that were deleted.
    db.execute_batch("PRAGMA fullfsync = true; PRAGMA secure_delete = fast")?;

    let version = sqlite::version(&db)?;
    if version > VERSION as i32 {
        return Err(LibraryError::Newer(version).into());
    }
    if version == 0 {
        db.execute_batch(&format!(
            "PRAGMA page_size = {PAGE_SIZE}; PRAGMA auto_vacuum = full;
            BEGIN IMMEDIATE; {CREATE_TABLES} PRAGMA user_version = {VERSION}; COMMIT"
        ))?;
    }
    Ok(db)
}
