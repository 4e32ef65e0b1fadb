//! The SQLite file: its tables, its version, and what can be wrong with it.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use gomoku_store::IoError;
use rusqlite::{Connection, OpenFlags, TransactionBehavior};

use crate::LibraryError;

/// Spells `Gmku`, and tells our file from any other SQLite database.
pub const APPLICATION: i32 = 0x476d_6b75;
/// Covers the tables, the packed entries and the identities of games.
pub const VERSION: i32 = 4;
/// Large pages make the scan of the index faster.
pub const PAGE_SIZE: usize = 16 << 10;
/// How long to wait for another window to finish writing.
pub const PATIENCE: Duration = Duration::from_secs(20);

/// The tables that cannot be rebuilt. Ids are never reused, so an old one names no other game.
const GAMES: &str = "
    CREATE TABLE collections (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        removed INTEGER NOT NULL DEFAULT 0,
        source TEXT
    ) STRICT;
    CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        collection INTEGER NOT NULL REFERENCES collections ON DELETE CASCADE,
        identity INTEGER NOT NULL UNIQUE,
        outline BLOB,
        record BLOB NOT NULL
    ) STRICT;
    CREATE INDEX games_by_collection ON games (collection);";

/// Every collection that has brought a game in, for the games that more than one has.
pub const HOLDERS: &str = "
    CREATE TABLE IF NOT EXISTS holders (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        collection INTEGER NOT NULL REFERENCES collections ON DELETE CASCADE,
        PRIMARY KEY (game, collection)
    ) STRICT, WITHOUT ROWID;";

/// Makes an empty index. A block has the entries of the games from its `first` to the next block's.
pub const NEW_INDEX: &str = "
    DROP TABLE IF EXISTS blocks;
    DROP TABLE IF EXISTS own;
    CREATE TABLE blocks (
        first INTEGER PRIMARY KEY,
        collection INTEGER NOT NULL REFERENCES collections ON DELETE CASCADE,
        games INTEGER NOT NULL,
        entries BLOB NOT NULL
    ) STRICT;
    CREATE TABLE own (
        name TEXT PRIMARY KEY,
        stamp INTEGER NOT NULL,
        identity INTEGER NOT NULL,
        entry BLOB NOT NULL,
        outline BLOB
    ) STRICT;";

/// Opens the database, which may be of an older version, or makes it. Nothing is written to a file
/// that is newer, or is not ours.
pub fn open(path: &Path) -> Result<Connection, LibraryError> {
    // A relative path could pass for a URI.
    let path = std::path::absolute(path).map_err(IoError::from)?;
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(IoError::from)?;
    let mut db = Connection::open_with_flags(path, OpenFlags::default())?;
    db.busy_timeout(PATIENCE)?;
    if is_blank(&db)? {
        create(&mut db)?;
    }
    // With a write-ahead log, even a power cut then costs no more than the last transactions.
    db.execute_batch(
        "PRAGMA synchronous = NORMAL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON",
    )?;
    db.set_transaction_behavior(TransactionBehavior::Immediate);
    Ok(db)
}

fn is_blank(db: &Connection) -> Result<bool, LibraryError> {
    let sql = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
        FROM pragma_application_id, pragma_user_version";
    match db.query_one(sql, [], |row| <(i32, i32, i32)>::try_from(row))? {
        (0, 0, 0) => Ok(true),
        (APPLICATION, 1..=VERSION, _) => Ok(false),
        (APPLICATION, version, _) if version > VERSION => Err(LibraryError::Newer(version)),
        _ => Err(LibraryError::Damaged("the file is not a Gomoku library".into())),
    }
}

/// Another window may be doing the same.
fn create(db: &mut Connection) -> Result<(), LibraryError> {
    // The log lets windows read while one writes.
    let mode = &format!("PRAGMA page_size = {PAGE_SIZE}; PRAGMA journal_mode = WAL");
    let start = Instant::now();
    // SQLite does not wait for the lock that changing the mode needs.
    while let Err(failure) = db.execute_batch(mode).map_err(LibraryError::from) {
        if failure != LibraryError::Busy || start.elapsed() > PATIENCE {
            return Err(failure);
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    let db = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    if is_blank(&db)? {
        db.execute_batch(&format!(
            "PRAGMA application_id = {APPLICATION}; PRAGMA user_version = {VERSION};
            {GAMES} {HOLDERS} {NEW_INDEX}"
        ))?;
    }
    Ok(db.commit()?)
}

/// For an error met in the index, whose damage can be mended.
pub(super) fn in_index(error: rusqlite::Error) -> LibraryError {
    match error.into() {
        LibraryError::Damaged(_) | LibraryError::Gone => LibraryError::DamagedIndex,
        other => other,
    }
}
