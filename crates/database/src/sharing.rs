//! Games that several collections have brought in. Each is stored once, under the first of those
//! collections that has not been removed.

use std::collections::BTreeSet;

use rusqlite::Connection;

use super::LibraryError;
use super::entry::Entry;
use super::imported::{Block, CollectionId};

/// Notes that `collection` has these games too, where another has them already.
pub fn share(
    db: &Connection,
    CollectionId(collection): CollectionId,
    identities: &[i64],
) -> Result<(), LibraryError> {
    let mut note = db.prepare(
        "WITH game AS (SELECT id, collection FROM games WHERE identity = ?1 AND collection != ?2)
        INSERT OR IGNORE INTO holders SELECT id, collection FROM game UNION SELECT id, ?2 FROM game",
    )?;
    for identity in identities {
        note.execute((identity, collection))?;
    }
    Ok(())
}

/// Gives the shared games of a collection that has just been removed, or restored, to their
/// first holder. Call it in a transaction.
pub fn reassign(
    db: &Connection,
    CollectionId(collection): CollectionId,
) -> Result<(), LibraryError> {
    let mut update = db.prepare(
        "UPDATE games SET collection = heirs.heir FROM (
            SELECT game, min(collection) AS heir FROM holders JOIN collections ON id = collection
            WHERE NOT removed AND game IN (SELECT game FROM holders WHERE collection = ?)
            GROUP BY game
        ) AS heirs WHERE id = heirs.game AND collection != heirs.heir
        RETURNING (SELECT max(first) FROM blocks WHERE first <= id)",
    )?;
    let blocks = update.query_map([collection], |row| row.get::<_, Option<u32>>(0))?;
    let blocks: BTreeSet<_> = blocks.collect::<Result<_, _>>()?;
    blocks.into_iter().flatten().try_for_each(|first| split(db, first))
}

/// Writes a block of the index again, as one block for each run of a collection's games.
fn split(db: &Connection, first: u32) -> Result<(), LibraryError> {
    let take = "DELETE FROM blocks WHERE first = ? RETURNING entries";
    let entries: Vec<u8> = db.query_one(take, [first], |row| row.get(0))?;
    let mut owner = db.prepare_cached("SELECT collection FROM games WHERE id = ?")?;
    let mut rest = &entries[..];
    let mut block = Block::default();
    while !rest.is_empty() {
        let from = rest;
        let id = Entry::take(&mut rest)?.id;
        let collection = owner.query_one([id], |row| row.get(0))?;
        if !block.admits(collection) {
            block.write(db)?;
        }
        block.push(collection, id, &from[..from.len() - rest.len()]);
    }
    block.write(db)
}
