//! Copying every game that can still be read from a damaged database into a new one.

use std::path::Path;

use gomoku_store::sqlite_files;
use rusqlite::types::ValueRef;
use rusqlite::{Connection, params_from_iter};

use super::error::{StorageError, StorageWarning};
use super::schema;

/// After this many consecutive rowids that cannot be read, the table is taken to have ended.
const LONGEST_GAP: u32 = 1_000_000;

/// Replaces the file at `path`, which nobody may have open, and keeps it under another name.
/// Returns the warning that says what was saved.
pub fn rebuild(path: &Path, damage: &str) -> Result<StorageWarning, StorageError> {
    let old = schema::connect(path)?;
    // This lets SQLite read what there is of a file that has been cut short.
    let _ = old.pragma_update(None, "writable_schema", true);
    let new_path = path.with_extension("new");
    sqlite_files::remove(&new_path)?;
    let mut new = schema::connect(&new_path)?;
    schema::prepare(&mut new)?;

    let copy = new.transaction()?;
    let is_complete = copy_games(&old, &copy)?;
    copy.execute_batch(schema::FILL_IN_PLAYERS)?;
    if let Ok(uptime) = old.query_one("SELECT uptime FROM host", [], |row| row.get::<_, i64>(0)) {
        copy.execute("UPDATE host SET uptime = ?", [uptime])?;
    }
    let saved_games = copy.query_one("SELECT count(*) FROM games", [], |row| row.get(0))?;
    copy.commit()?;
    drop(old);
    drop(new);

    let old_file = sqlite_files::replace(path, &new_path)?;
    Ok(StorageWarning::DamagedFile { damage: damage.into(), saved_games, is_complete, old_file })
}

/// Asks for one row at a time, so that a damaged page costs only the games on it. Returns whether
/// every row could be read.
fn copy_games(old: &Connection, new: &Connection) -> Result<bool, StorageError> {
    let sql = "SELECT rowid, id, ended, game FROM games WHERE rowid > ? ORDER BY rowid LIMIT 1";
    let Ok(mut select_next) = old.prepare(sql) else { return Ok(false) };
    let mut insert =
        new.prepare("INSERT OR IGNORE INTO games (id, ended, game) VALUES (?, ?, ?)")?;
    let mut last_rowid: i64 = 0;
    let mut gap = 0;
    let mut is_complete = true;
    while gap < LONGEST_GAP {
        let mut rows = select_next.query([last_rowid])?;
        // A damaged row may claim any rowid, so `last_rowid` always advances by at least one, which
        // ensures that the loop ends.
        last_rowid = last_rowid.saturating_add(1);
        match rows.next() {
            Ok(None) => break,
            Ok(Some(row)) => {
                let value = |column| row.get_ref(column).unwrap_or(ValueRef::Null);
                insert.execute(params_from_iter([value("id"), value("ended"), value("game")]))?;
                last_rowid = last_rowid.max(row.get(0)?);
                gap = 0;
            }
            Err(_) => {
                is_complete = false;
                gap += 1;
            }
        }
    }
    Ok(is_complete)
}
