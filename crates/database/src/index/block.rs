//! The table `blocks`, in which one row holds the search index's entries for many imported games.
//! An *entry* is all that a search needs to know of one game, *packed* as bytes.
//!
//! A block's games are all of one collection, and have rising ids. Its column `first` is the id of
//! the first, so a game is in the last block whose `first` is not above the game's id.

use gomoku_library::{CollectionId, ImportedId, LibraryError};
use rusqlite::{Connection, params};

use super::entry::Entry;
use crate::error::{DbError, DbResult};

pub const GAMES_PER_BLOCK: usize = 2000;
/// A block takes no more games once it is this large.
const MAX_BLOCK_BYTES: usize = 8 << 20;

/// A block that is being filled.
struct Block {
    first: ImportedId,
    collection: CollectionId,
    games: usize,
    entries: Vec<u8>,
}

/// Packs entries into blocks, and adds those to the table.
pub struct BlockWriter<'a> {
    db: &'a Connection,
    block: Option<Block>,
}

impl<'a> BlockWriter<'a> {
    pub fn new(db: &'a Connection) -> Self {
        Self { db, block: None }
    }

    /// Adds a game's packed entry, under its `id`. The ids must rise from call to call.
    pub fn push(&mut self, collection: CollectionId, id: ImportedId, entry: &[u8]) -> DbResult<()> {
        if self.block.as_ref().is_some_and(|block| !block.has_room_for(collection)) {
            self.flush()?;
        }
        let empty_block = || Block { first: id, collection, games: 0, entries: Vec::new() };
        let block = self.block.get_or_insert_with(empty_block);
        block.games += 1;
        // An entry's first four bytes are its id, so those are replaced by `id`.
        block.entries.extend(id.0.to_le_bytes());
        block.entries.extend(&entry[size_of::<u32>()..]);
        Ok(())
    }

    /// Writes the block that is being filled. Call it after the last entry.
    pub fn flush(&mut self) -> DbResult<()> {
        if let Some(Block { first, collection, games, entries }) = self.block.take() {
            let sql = "INSERT INTO blocks (first, collection, games, entries) VALUES (?, ?, ?, ?)";
            let values = params![first.0, collection.0, games as u32, entries];
            self.db.execute(sql, values).map_err(DbError::in_index)?;
        }
        Ok(())
    }
}

impl Block {
    fn has_room_for(&self, collection: CollectionId) -> bool {
        self.collection == collection
            && self.games < GAMES_PER_BLOCK
            && self.entries.len() < MAX_BLOCK_BYTES
    }
}

/// One entry of a block, still packed.
struct PackedEntry<'a> {
    id: ImportedId,
    bytes: &'a [u8],
}

fn split_entries(mut unread: &[u8]) -> Result<Vec<PackedEntry<'_>>, LibraryError> {
    let mut entries = Vec::new();
    while !unread.is_empty() {
        let start = unread;
        let id = ImportedId(Entry::read(&mut unread)?.id);
        let length = start.len() - unread.len();
        entries.push(PackedEntry { id, bytes: &start[..length] });
    }
    Ok(entries)
}

/// Gives a game a new packed entry, or with `None` takes it out of the index.
pub fn replace_entry(db: &Connection, id: ImportedId, new_entry: Option<&[u8]>) -> DbResult<()> {
    // The game's whole block is deleted, and written again with the one entry changed.
    let take_block = "DELETE FROM blocks
        WHERE first = (SELECT max(first) FROM blocks WHERE first <= ?)
        RETURNING collection, entries";
    let (collection, entries): (u32, Vec<u8>) =
        db.query_one(take_block, [id.0], |row| row.try_into()).map_err(DbError::in_index)?;
    let collection = CollectionId(collection);

    let mut writer = BlockWriter::new(db);
    for entry in split_entries(&entries)? {
        if entry.id != id {
            writer.push(collection, entry.id, entry.bytes)?;
        } else if let Some(new_entry) = new_entry {
            writer.push(collection, id, new_entry)?;
        }
    }
    writer.flush()
}

/// Splits the block that begins with `first`, after some of its games have moved to another
/// collection. Each run of games of one collection becomes a block.
pub fn regroup_block(db: &Connection, first: ImportedId) -> DbResult<()> {
    let take_block = "DELETE FROM blocks WHERE first = ? RETURNING entries";
    let entries: Vec<u8> = db.query_one(take_block, [first.0], |row| row.get(0))?;

    let mut find_collection = db.prepare_cached("SELECT collection FROM games WHERE id = ?")?;
    let mut writer = BlockWriter::new(db);
    for entry in split_entries(&entries)? {
        let collection = find_collection.query_one([entry.id.0], |row| row.get(0))?;
        writer.push(CollectionId(collection), entry.id, entry.bytes)?;
    }
    writer.flush()
}
