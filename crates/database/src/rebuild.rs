//! Making the index anew from the games: on request, after damage, and for a new version.

use gomoku_engine::Stop;
use rusqlite::Connection;

use super::database::{self, NEW_INDEX, VERSION};
use super::imported;
use super::index::index;
use super::{Database, ImportReport, LibraryError, salvage, stored};

/// Brings a database of an older version up to date, in one transaction.
pub fn upgrade(db: &mut Connection) -> Result<(), LibraryError> {
    let version = |db: &Connection| db.pragma_query_value(None, "user_version", |row| row.get(0));
    if version(db) == Ok(VERSION) {
        return Ok(());
    }
    let db = db.transaction()?;
    // Another window may have been quicker.
    if version(&db)? == 1 {
        db.execute_batch("ALTER TABLE collections ADD COLUMN source TEXT")?;
    }
    if version(&db)? < 4 {
        db.execute_batch(database::HOLDERS)?;
        take_ranks_from_names(&db)?;
    }
    if version(&db)? < VERSION {
        index(&db, &Stop::default(), &mut ImportReport::default(), &mut |_| {})?;
        db.pragma_update(None, "user_version", VERSION)?;
    }
    Ok(db.commit()?)
}

/// Before version 4, a rating in a player's name was imported as part of it.
fn take_ranks_from_names(db: &Connection) -> Result<(), LibraryError> {
    let mut all = db.prepare("SELECT id, record FROM games")?;
    let mut update = db.prepare("UPDATE games SET outline = ?, record = ? WHERE id = ?")?;
    for game in all.query_map([], |row| <(u32, Vec<u8>)>::try_from(row))? {
        let (id, bytes) = game?;
        // Indexing counts a game that cannot be read.
        if let Ok(mut record) = stored::unpack(&bytes)
            && record.take_ranks_from_names()
            && let Ok(packed) = stored::pack(&record)
        {
            update.execute((stored::outline(&record), packed, id))?;
        }
    }
    Ok(())
}

impl Database {
    /// Makes the index anew, and a damaged file too. Until the new one is whole, every window sees
    /// the old one.
    pub fn rebuild(&mut self, stop: &Stop, tell: impl FnMut(&ImportReport)) -> ImportReport {
        self.forget_own_games();
        let path = self.folders.library();
        crate::import::reporting(stop, tell, |report, tell| {
            let checked = database::open(&path).and_then(|mut db| {
                match db.query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0))? {
                    verdict if verdict == "ok" => upgrade(&mut db).map(|()| db),
                    damage => Err(LibraryError::Damaged(damage)),
                }
            });
            let mut db = match checked {
                Err(damage @ LibraryError::Damaged(_)) => {
                    return salvage::run(&path, damage, stop, report, tell);
                }
                db => db?,
            };
            let db = db.transaction()?;
            db.execute_batch(NEW_INDEX)?;
            imported::purge(&db)?;
            index(&db, stop, report, tell)?;
            if stop.is_raised() { Ok(()) } else { Ok(db.commit()?) }
        })
    }
}
