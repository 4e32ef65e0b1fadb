//! The table `games`, which has each imported game once.
//!
//! A game's *identity* is a hash that is equal for two copies of it. Its *outline* is a copy with
//! only the main line, which a large game has for lists. The *index* is what searches read.

use gomoku_library::{CollectionId, ImportedId};
use gomoku_record::{ReadError, Record};
use rusqlite::{Connection, params};

use crate::compression::{CompressedGame, decompress};
use crate::error::{DbError, DbResult};
use crate::identity::Identity;
use crate::index::{BlockWriter, pack_entry};

/// A game that is ready to be inserted. Making it is the slow part, and needs no lock.
pub struct PreparedGame {
    pub identity: Identity,
    pub index_entry: Vec<u8>,
    pub compressed: CompressedGame,
}

impl PreparedGame {
    /// Fails if the game is too large to be read again.
    pub fn new(record: &Record, identity: Identity) -> Result<Self, ReadError> {
        let compressed = CompressedGame::new(record)?;
        Ok(Self { identity, index_entry: pack_entry(record), compressed })
    }
}

/// Adds the games that the table lacks to a collection and to the index, and returns how many it
/// has added. Call it in a transaction.
pub fn insert(
    db: &Connection,
    collection: CollectionId,
    games: &[PreparedGame],
) -> DbResult<usize> {
    let mut insert = db.prepare(
        "INSERT OR IGNORE INTO games (collection, identity, outline, record) VALUES (?, ?, ?, ?)",
    )?;
    let mut index = BlockWriter::new(db);
    let mut added = 0;
    for game in games {
        let CompressedGame { whole, outline } = &game.compressed;
        let is_new = insert.execute(params![collection.0, game.identity, outline, whole])? > 0;
        if is_new {
            let id = u32::try_from(db.last_insert_rowid())
                .map_err(|_| DbError::damaged("its ids are used up"))?;
            index.push(collection, ImportedId(id), &game.index_entry)?;
            added += 1;
        }
    }
    index.flush()?;
    Ok(added)
}

/// Replaces a game's text. Its identity and its entry in the index stay as they are.
pub fn replace(db: &Connection, id: ImportedId, game: &CompressedGame) -> DbResult<()> {
    let mut update = db.prepare_cached("UPDATE games SET outline = ?, record = ? WHERE id = ?")?;
    update.execute(params![game.outline, game.whole, id.0])?;
    Ok(())
}

/// Deletes a game. Its entry in the index stays.
pub fn delete(db: &Connection, id: ImportedId) -> DbResult<()> {
    db.execute("DELETE FROM games WHERE id = ?", [id.0])?;
    Ok(())
}

pub fn contains(db: &Connection, identity: Identity) -> DbResult<bool> {
    let mut select = db.prepare_cached("SELECT 1 FROM games WHERE identity = ?")?;
    Ok(select.exists([identity])?)
}

pub fn load(db: &Connection, id: ImportedId) -> DbResult<Record> {
    load_with(db, "SELECT record FROM games WHERE id = ?", id)
}

/// Loads enough of a game for a list. A large game comes without its variations.
pub fn load_outline(db: &Connection, id: ImportedId) -> DbResult<Record> {
    load_with(db, "SELECT coalesce(outline, record) FROM games WHERE id = ?", id)
}

fn load_with(db: &Connection, sql: &str, id: ImportedId) -> DbResult<Record> {
    let bytes: Vec<u8> = db.prepare_cached(sql)?.query_one([id.0], |row| row.get(0))?;
    Ok(decompress(&bytes)?)
}

pub fn collection_of(db: &Connection, id: ImportedId) -> DbResult<CollectionId> {
    let sql = "SELECT collection FROM games WHERE id = ?";
    Ok(CollectionId(db.query_one(sql, [id.0], |row| row.get(0))?))
}

/// Returns the identity under which a game was imported.
pub fn stored_identity(db: &Connection, id: ImportedId) -> DbResult<Identity> {
    Ok(db.query_one("SELECT identity FROM games WHERE id = ?", [id.0], |row| row.get(0))?)
}
