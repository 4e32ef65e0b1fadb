//! Filling the index from the stored games.

use gomoku_engine::Stop;
use rusqlite::Connection;

use super::database::NEW_INDEX;
use super::identity::identity;
use super::imported::Block;
use super::{ImportReport, LibraryError, entry, stored};

/// Fills a new index. It is not whole if `stop` has been raised.
pub fn index(
    db: &Connection,
    stop: &Stop,
    report: &mut ImportReport,
    tell: &mut dyn FnMut(&ImportReport),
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
        report.fraction_done = number as f32 / count as f32;
        tell(report);
    }
    block.write(db)
}
