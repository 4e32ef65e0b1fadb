//! What the database of games and the database of books both need of SQLite.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, OpenFlags};

use crate::error::DbResult;

/// How long to wait for another window to finish writing.
pub const BUSY_TIMEOUT: Duration = Duration::from_secs(20);

pub fn connect(path: &Path, flags: OpenFlags) -> DbResult<Connection> {
    // SQLite could take a relative path for a URI.
    let path = std::path::absolute(path)?;
    Ok(Connection::open_with_flags(path, flags)?)
}

/// Connects to a damaged file, to read what is left of it.
pub fn connect_to_damaged(path: &Path, flags: OpenFlags) -> DbResult<Connection> {
    let db = connect(path, flags)?;
    // This lets SQLite read a file that has been cut short.
    let _ = db.pragma_update(None, "writable_schema", true);
    Ok(db)
}

/// Makes the folder that is to hold the database at `path`, if it is missing.
pub fn create_folder(path: &Path) -> io::Result<()> {
    match path.parent() {
        Some(folder) => fs::create_dir_all(folder),
        None => Ok(()),
    }
}

/// Returns the version of a file's format, which SQLite keeps as `user_version`.
pub fn version(db: &Connection) -> rusqlite::Result<i32> {
    db.pragma_query_value(None, "user_version", |row| row.get(0))
}

/// Runs `job`, and commits what it has written unless it fails.
pub fn in_transaction<T>(
    db: &mut Connection,
    job: impl FnOnce(&Connection) -> DbResult<T>,
) -> DbResult<T> {
    let transaction = db.transaction()?;
    let value = job(&transaction)?;
    transaction.commit()?;
    Ok(value)
}

/// Returns the raw pages of a database's file, for when it is too damaged for SQLite to read.
pub fn raw_pages(path: &Path, page_size: usize) -> io::Result<impl Iterator<Item = Vec<u8>>> {
    let mut file = File::open(path)?;
    let offsets = (0..file.metadata()?.len()).step_by(page_size);
    Ok(offsets.map(move |offset| {
        let mut page = Vec::with_capacity(page_size);
        // What the disk cannot read of a page is lost, like any other damaged part.
        if file.seek(SeekFrom::Start(offset)).is_ok() {
            let _ = file.by_ref().take(page_size as u64).read_to_end(&mut page);
        }
        page
    }))
}
