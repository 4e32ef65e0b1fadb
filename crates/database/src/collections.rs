//! The tables `collections` and `holders`. A collection is the games that were imported from one
//! file or folder.
//!
//! A game that several collections have is stored once. `holders` lists all of them, and the game
//! belongs to the first that has not been removed. A removed collection is only hidden at first, so
//! that it can be restored.
//!
//! The table `blocks` is the search index. Each *block* has a run of one collection's games.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use gomoku_library::{Collection, CollectionId, ImportedId, LibraryError};
use rusqlite::{Connection, OptionalExtension, params};

use crate::error::{DbError, DbResult};
use crate::identity::Identity;
use crate::index;

/// Returns the collections that have games, by name.
pub fn list(db: &Connection) -> DbResult<Vec<Collection>> {
    select_with_games(db).map_err(DbError::in_index)
}

fn select_with_games(db: &Connection) -> rusqlite::Result<Vec<Collection>> {
    let mut select = db.prepare(
        "SELECT id, name, sum(games) FROM blocks JOIN collections ON id = collection
        WHERE NOT removed GROUP BY id HAVING sum(games) > 0 ORDER BY name COLLATE NOCASE",
    )?;
    let collections = select.query_map([], |row| {
        let (id, name, games): (u32, String, u32) = row.try_into()?;
        Ok(Collection { id: CollectionId(id), name, games: games as usize })
    })?;
    collections.collect()
}

/// Whether the table has this collection, even as a removed one.
pub fn exists(db: &Connection, id: CollectionId) -> DbResult<bool> {
    let mut select = db.prepare_cached("SELECT 1 FROM collections WHERE id = ?")?;
    Ok(select.exists([id.0])?)
}

/// Returns the collection for the games from the file or folder `source`.
pub fn find_or_create(db: &Connection, source: &Path) -> DbResult<CollectionId> {
    let source_text = source.to_string_lossy();
    let find = "SELECT id FROM collections WHERE source = ? AND NOT removed";
    if let Some(id) = db.query_row(find, [&source_text], |row| row.get(0)).optional()? {
        return Ok(CollectionId(id));
    }
    let name = unused_name(db, source)?;
    let insert = "INSERT INTO collections (name, source) VALUES (?, ?) RETURNING id";
    Ok(CollectionId(db.query_one(insert, params![name, source_text], |row| row.get(0))?))
}

/// Returns the fewest last components of the path `source` that are not the name of another
/// collection with games.
fn unused_name(db: &Connection, source: &Path) -> DbResult<String> {
    let mut is_taken = db.prepare(
        "SELECT 1 FROM collections WHERE name = ? AND NOT removed
            AND EXISTS (SELECT 1 FROM games WHERE collection = collections.id)",
    )?;
    let parts: Vec<_> = source.iter().collect();
    for start in (1..parts.len()).rev() {
        let name = PathBuf::from_iter(&parts[start..]).to_string_lossy().into_owned();
        if !is_taken.exists([&name])? {
            return Ok(name);
        }
    }
    Ok(source.to_string_lossy().into_owned())
}

/// Notes that `collection` also has these games, each of which another collection may have already.
pub fn share_games(db: &Connection, collection: CollectionId, games: &[Identity]) -> DbResult<()> {
    let mut add_both_holders = db.prepare(
        "WITH game AS (SELECT id, collection FROM games WHERE identity = ?1 AND collection != ?2)
        INSERT OR IGNORE INTO holders SELECT id, collection FROM game UNION SELECT id, ?2 FROM game",
    )?;
    for identity in games {
        add_both_holders.execute((identity, collection.0))?;
    }
    Ok(())
}

/// Hides a collection. Call it in a transaction.
pub fn remove(db: &Connection, id: CollectionId) -> DbResult<()> {
    update_and_reassign(db, "UPDATE collections SET removed = TRUE WHERE id = ?", id)
}

/// Brings a hidden collection back. Call it in a transaction.
pub fn restore(db: &Connection, id: CollectionId) -> DbResult<()> {
    update_and_reassign(db, "UPDATE collections SET removed = FALSE WHERE id = ?", id)
}

fn update_and_reassign(db: &Connection, update: &str, id: CollectionId) -> DbResult<()> {
    if db.execute(update, [id.0])? == 0 {
        return Err(LibraryError::Gone.into());
    }
    reassign_shared_games(db, id)
}

/// Gives each game that `collection` shares to the first of its holders that is not removed.
fn reassign_shared_games(db: &Connection, collection: CollectionId) -> DbResult<()> {
    // For each game that it moves, this returns the block of the index that the game is in.
    let mut move_games = db.prepare(
        "UPDATE games SET collection = owners.owner FROM (
            SELECT game, min(collection) AS owner FROM holders JOIN collections ON id = collection
            WHERE NOT removed AND game IN (SELECT game FROM holders WHERE collection = ?)
            GROUP BY game
        ) AS owners WHERE id = owners.game AND collection != owners.owner
        RETURNING (SELECT max(first) FROM blocks WHERE first <= id)",
    )?;
    let blocks = move_games.query_map([collection.0], |row| row.get(0))?;
    let blocks: BTreeSet<Option<u32>> = blocks.collect::<Result<_, _>>()?;
    // A block is named by the id of its first game, and may hold only one collection's games.
    for first in blocks.into_iter().flatten() {
        index::regroup_block(db, ImportedId(first))?;
    }
    Ok(())
}

/// Deletes the removed collections for good, so that their games can be imported again.
pub fn purge_removed(db: &Connection) -> DbResult<()> {
    Ok(db.execute_batch("DELETE FROM collections WHERE removed")?)
}
