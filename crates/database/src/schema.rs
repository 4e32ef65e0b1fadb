//! The tables of `library.db`, and how the file is opened and made.

use std::path::Path;
use std::time::{Duration, Instant};

use gomoku_library::LibraryError;
use rusqlite::{Connection, OpenFlags, TransactionBehavior};

use crate::error::{DbError, DbResult};
use crate::sqlite::{self, BUSY_TIMEOUT};

/// Spells `Gmku`, and tells our file from any other SQLite database.
pub const APPLICATION_ID: i32 = 0x476d_6b75;
/// Raise this for any change to the tables, to the index's entries or to the identities of games.
pub const VERSION: i32 = 4;
/// Large pages make the scan of the index faster.
pub const PAGE_SIZE: usize = 16 << 10;

/// Makes the tables that cannot be rebuilt. Ids are never reused, so an old one names no other
/// game.
const CREATE_GAMES: &str = "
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

/// Makes the table that lists, for each game that several collections have, all of those.
pub const CREATE_HOLDERS: &str = "
    CREATE TABLE IF NOT EXISTS holders (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        collection INTEGER NOT NULL REFERENCES collections ON DELETE CASCADE,
        PRIMARY KEY (game, collection)
    ) STRICT, WITHOUT ROWID;";

/// Replaces the search index with an empty one. `blocks` indexes the imported games, and `own` the
/// player's files.
pub const CREATE_INDEX: &str = "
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
pub fn open(path: &Path) -> DbResult<Connection> {
    sqlite::create_folder(path)?;
    let mut db = sqlite::connect(path, OpenFlags::default())?;
    db.busy_timeout(BUSY_TIMEOUT)?;
    db.set_transaction_behavior(TransactionBehavior::Immediate);
    if is_blank(&db)? {
        create(&mut db)?;
    }
    // With a write-ahead log, even a power cut then costs no more than the last transactions.
    db.execute_batch(
        "PRAGMA synchronous = NORMAL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON",
    )?;
    Ok(db)
}

/// Whether the file has nothing in it yet. A file that is newer, or is not ours, is an error.
fn is_blank(db: &Connection) -> DbResult<bool> {
    let sql = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
        FROM pragma_application_id, pragma_user_version";
    let (application_id, version, table_count): (i32, i32, i32) =
        db.query_one(sql, [], |row| row.try_into())?;
    if application_id == 0 && version == 0 && table_count == 0 {
        return Ok(true);
    }
    if application_id != APPLICATION_ID || version < 1 {
        return Err(DbError::damaged("the file is not a Gomoku library"));
    }
    if version > VERSION {
        return Err(LibraryError::Newer(version).into());
    }
    Ok(false)
}

fn create(db: &mut Connection) -> DbResult<()> {
    use_write_ahead_log(db)?;
    sqlite::in_transaction(db, |db| {
        // Another window may have made the tables meanwhile.
        if is_blank(db)? {
            db.execute_batch(&format!(
                "PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION};
                {CREATE_GAMES} {CREATE_HOLDERS} {CREATE_INDEX}"
            ))?;
        }
        Ok(())
    })
}

/// The write-ahead log lets windows read while one writes.
fn use_write_ahead_log(db: &Connection) -> DbResult<()> {
    let sql = format!("PRAGMA page_size = {PAGE_SIZE}; PRAGMA journal_mode = WAL");
    let start = Instant::now();
    loop {
        match db.execute_batch(&sql).map_err(DbError::from) {
            // SQLite itself does not wait for the lock that changing the mode needs.
            Err(DbError(LibraryError::Busy)) if start.elapsed() <= BUSY_TIMEOUT => {
                std::thread::sleep(Duration::from_millis(5));
            }
            outcome => return outcome,
        }
    }
}
