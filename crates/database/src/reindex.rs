//! Makes the search index anew from the stored games.

use gomoku_library::{CollectionId, ImportedId};
use rusqlite::Connection;

use crate::compression;
use crate::error::DbResult;
use crate::identity::{Identity, identity_of};
use crate::index::{BlockWriter, pack_entry};
use crate::reporter::Reporter;
use crate::schema::CREATE_INDEX;

/// Replaces the index, and works out each game's *identity* again, which is the hash by which
/// duplicates are recognised. Call it in a transaction, since the index is not whole if the job is
/// cancelled.
pub fn run(db: &Connection, reporter: &mut Reporter) -> DbResult<()> {
    db.execute_batch(CREATE_INDEX)?;
    let game_count: u32 = db.query_one("SELECT count(*) FROM games", [], |row| row.get(0))?;
    let mut select =
        db.prepare("SELECT id, collection, identity, record FROM games ORDER BY id")?;
    let mut set_identity = db.prepare("UPDATE OR IGNORE games SET identity = ? WHERE id = ?")?;

    let mut writer = BlockWriter::new(db);
    let mut rows = select.query([])?;
    let mut games_done = 0_u32;
    while !reporter.is_cancelled()
        && let Some(row) = rows.next()?
    {
        let (id, collection, old_identity, bytes): (u32, u32, Identity, Vec<u8>) =
            row.try_into()?;
        let new_identity = match compression::decompress(&bytes) {
            Ok(record) => {
                writer.push(CollectionId(collection), ImportedId(id), &pack_entry(&record))?;
                reporter.report.added += 1;
                identity_of(&record)
            }
            // The damaged game stays in the table. It gets a random identity, so that a sound copy
            // is not taken for its duplicate and can be imported.
            Err(_) => {
                reporter.report.left_out += 1;
                rand::random()
            }
        };
        if new_identity != old_identity {
            set_identity.execute((new_identity, id))?;
        }
        games_done += 1;
        reporter.set_fraction_done(games_done as f32 / game_count as f32);
    }
    writer.flush()
}
