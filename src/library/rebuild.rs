//! Making the index anew from the games: on request, after damage, and for a new version.

use rusqlite::Connection;

use super::database::{self, NEW_INDEX, VERSION};
use super::identity::identity;
use super::imported::{self, Block};
use super::{Library, LibraryError, Report, entry, salvage, stored};
use crate::engine::Stop;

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
        index(&db, &Stop::default(), &mut Report::default(), &mut |_| {})?;
        db.pragma_update(None, "user_version", VERSION)?;
    }
    Ok(db.commit()?)
}

/// Fills a new index. It is not whole if `stop` has been raised.
pub fn index(
    db: &Connection,
    stop: &Stop,
    report: &mut Report,
    tell: &mut dyn FnMut(&Report),
) -> Result<(), LibraryError> {
    db.execute_batch(NEW_INDEX)?;
    let count: u32 = db.query_one("SELECT count(*) FROM games", [], |row| row.get(0))?;
    let mut block = Block::default();
    let mut all = db.prepare("SELECT id, collection, identity, record FROM games ORDER BY id")?;
    let mut identify = db.prepare("UPDATE OR IGNORE games SET identity = ? WHERE id = ?")?;
    let games = all.query_map([], |row| <(u32, u32, i64, Vec<u8>)>::try_from(row))?;
    for (game, number) in games.take_while(|_| !stop.is_raised()).zip(1_u32..) {
        let (id, collection, old_identity, bytes) = game?;
        if !block.admits(collection) {
            block.write(db)?;
        }
        let new_identity = match stored::unpack(&bytes) {
            Ok(record) => {
                block.push(collection, id, &entry::pack(&record));
                report.added += 1;
                identity(&record)
            }
            // The bytes stay, but no longer keep a sound copy from being imported.
            Err(_) => {
                report.left_out += 1;
                rand::random()
            }
        };
        if new_identity != old_identity {
            identify.execute((new_identity, id))?;
        }
        report.done = number as f32 / count as f32;
        tell(report);
    }
    block.write(db)
}

impl Library {
    /// Makes the index anew, and a damaged file too. Until the new one is whole, every window sees
    /// the old one.
    pub fn rebuild(&mut self, stop: &Stop, tell: impl FnMut(&Report)) -> Report {
        self.forget();
        let path = self.folders.library();
        Report::of(stop, tell, |report, tell| {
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
