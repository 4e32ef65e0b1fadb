//! Copying every game that can still be read from a damaged database into a new one.

use std::path::Path;

use gomoku_store::sqlite_files;
use rusqlite::types::ValueRef;
use rusqlite::{Connection, params_from_iter};

use super::{StorageError, StorageWarning, schema};

/// After so many unreadable rows in a row, there are taken to be no more.
const LONGEST_GAP: u32 = 1_000_000;

/// Replaces the file at `path`, which nobody may have open, and keeps it under another name.
pub fn run(path: &Path, why: String) -> Result<StorageWarning, StorageError> {
    let old = schema::connect(path)?;
    // Lets SQLite read what there is of a file that has been cut short.
    let _ = old.pragma_update(None, "writable_schema", true);
    let new_path = path.with_extension("new");
    sqlite_files::remove(&new_path)?;
    let mut new = schema::connect(&new_path)?;
    schema::prepare(&mut new)?;

    let copy = new.transaction()?;
    let is_whole = copy_games(&old, &copy)?;
    copy.execute_batch(schema::FILE_PLAYERS)?;
    if let Ok(uptime) = old.query_one("SELECT uptime FROM host", [], |row| row.get::<_, i64>(0)) {
        copy.execute("UPDATE host SET uptime = ?", [uptime])?;
    }
    let saved = copy.query_one("SELECT count(*) FROM games", [], |row| row.get(0))?;
    copy.commit()?;
    drop((old, new));

    let kept = sqlite_files::replace(path, &new_path)?;
    Ok(StorageWarning::DamagedFile { why, saved, is_whole, kept })
}

/// Asks for one row at a time, so that a damaged page costs only the games on it. Says whether
/// every row could be read.
fn copy_games(old: &Connection, new: &Connection) -> Result<bool, StorageError> {
    let next = "SELECT rowid, id, ended, game FROM games WHERE rowid > ? ORDER BY rowid LIMIT 1";
    let Ok(mut read) = old.prepare(next) else { return Ok(false) };
    let mut insert =
        new.prepare("INSERT OR IGNORE INTO games (id, ended, game) VALUES (?, ?, ?)")?;
    let mut last: i64 = 0;
    let mut gap = 0;
    let mut is_whole = true;
    while gap < LONGEST_GAP {
        match read.query([last])?.next() {
            Ok(None) => break,
            Ok(Some(row)) => {
                let value = |column| row.get_ref(column).unwrap_or(ValueRef::Null);
                insert.execute(params_from_iter([1, 2, 3].map(value)))?;
                last = row.get::<_, i64>(0)?.max(last.saturating_add(1));
                gap = 0;
            }
            Err(_) => {
                is_whole = false;
                last = last.saturating_add(1);
                gap += 1;
            }
        }
    }
    Ok(is_whole)
}
