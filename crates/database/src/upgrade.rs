//! Brings a `library.db` of an older version up to date.

use gomoku_engine::Stop;
use gomoku_library::ImportedId;
use rusqlite::Connection;

use crate::error::DbResult;
use crate::reporter::Reporter;
use crate::schema::{CREATE_HOLDERS, VERSION};
use crate::{compression, games, reindex, sqlite};

/// Upgrades the database in one transaction, unless it is up to date.
pub fn run(db: &mut Connection) -> DbResult<()> {
    if sqlite::version(db) == Ok(VERSION) {
        return Ok(());
    }
    sqlite::in_transaction(db, |db| {
        // The version is read again under the lock, since another window may have been quicker.
        let version = sqlite::version(db)?;
        if version < 2 {
            db.execute_batch("ALTER TABLE collections ADD COLUMN source TEXT")?;
        }
        if version < 4 {
            db.execute_batch(CREATE_HOLDERS)?;
            take_ranks_from_names(db)?;
        }
        if version < VERSION {
            reindex::run(db, &mut Reporter::new(&Stop::default(), &mut |_| {}))?;
            db.pragma_update(None, "user_version", VERSION)?;
        }
        Ok(())
    })
}

/// Before version 4, a rating in a player's name, as in `momo (1502)`, was imported as part of it.
fn take_ranks_from_names(db: &Connection) -> DbResult<()> {
    let mut select = db.prepare("SELECT id, record FROM games")?;
    let mut rows = select.query([])?;
    while let Some(row) = rows.next()? {
        let (id, bytes): (u32, Vec<u8>) = row.try_into()?;
        // A game that cannot be read is counted afterwards, when the index is rebuilt.
        let Ok(mut record) = compression::decompress(&bytes) else { continue };
        let has_changed = record.take_ranks_from_names();
        if has_changed && let Ok(compressed) = compression::CompressedGame::new(&record) {
            games::replace(db, ImportedId(id), &compressed)?;
        }
    }
    Ok(())
}
