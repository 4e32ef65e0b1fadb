//! The imported games and their index. Each change to both is one transaction.

use std::path::{Path, PathBuf};

pub use gomoku_library::{Collection, CollectionId, DeletedItem, ImportedId};
use gomoku_record::{Heading, ReadError, Record};
use rusqlite::{Connection, OptionalExtension, params};

use super::entry::{self, Entry};
use super::identity::identity;
use super::{Database, LibraryError, Own, sharing, stored};

/// The most games in one block of the index, and in one transaction of an import.
pub const BLOCK: usize = 2000;

/// A game that is ready to be written. Making it is the slow part, and needs no lock.
pub struct Row {
    identity: i64,
    entry: Vec<u8>,
    outline: Option<Vec<u8>>,
    pub record: Vec<u8>,
}

impl Row {
    pub fn new(record: &Record, identity: i64) -> Result<Self, ReadError> {
        let (entry, outline) = (entry::pack(record), stored::outline(record));
        Ok(Self { identity, entry, outline, record: stored::pack(record)? })
    }

    /// For a game that has been in the database before.
    fn again(record: &Record) -> Result<Self, LibraryError> {
        Self::new(record, identity(record))
            .map_err(|error| LibraryError::Damaged(error.to_string()))
    }
}

/// The collection of the games from `source`, which is made if there is none. It is named after
/// as much of the end of the path as tells it from the others.
pub fn collection_for(db: &Connection, source: &Path) -> Result<CollectionId, LibraryError> {
    let text = source.to_string_lossy();
    let find = "SELECT id FROM collections WHERE source = ? AND NOT removed";
    if let Some(id) = db.query_row(find, [&text], |row| row.get(0)).optional()? {
        return Ok(CollectionId(id));
    }
    let mut taken = db.prepare(
        "SELECT 1 FROM collections WHERE name = ? AND NOT removed
            AND EXISTS (SELECT 1 FROM games WHERE collection = collections.id)",
    )?;
    let parts: Vec<_> = source.iter().collect();
    let mut name = text.to_string();
    for start in (0..parts.len()).rev() {
        name = PathBuf::from_iter(&parts[start..]).to_string_lossy().into();
        if !taken.exists([&name])? {
            break;
        }
    }
    let insert = "INSERT INTO collections (name, source) VALUES (?, ?) RETURNING id";
    Ok(CollectionId(db.query_one(insert, params![name, text], |row| row.get(0))?))
}

/// Adds those of `rows` that are new to a collection, and counts them. Call it in a transaction.
pub fn add(
    db: &Connection,
    CollectionId(collection): CollectionId,
    rows: &[Row],
) -> Result<usize, LibraryError> {
    let mut block = Block::default();
    let mut insert = db.prepare(
        "INSERT OR IGNORE INTO games (collection, identity, outline, record) VALUES (?, ?, ?, ?)",
    )?;
    for row in rows {
        if insert.execute(params![collection, row.identity, row.outline, row.record])? > 0 {
            let id = u32::try_from(db.last_insert_rowid());
            let id = id.map_err(|_| LibraryError::Damaged("its ids are used up".into()))?;
            block.push(collection, id, &row.entry);
        }
    }
    let added = block.games;
    block.write(db)?;
    Ok(added)
}

pub fn has(db: &Connection, identity: i64) -> Result<bool, LibraryError> {
    Ok(db.prepare_cached("SELECT 1 FROM games WHERE identity = ?")?.exists([identity])?)
}

/// Ends the way back for removed collections, so that their games can be imported again.
pub fn purge(db: &Connection) -> Result<(), LibraryError> {
    Ok(db.execute_batch("DELETE FROM collections WHERE removed")?)
}

/// Those that have games, by name.
pub fn collections(db: &Connection) -> Result<Vec<Collection>, LibraryError> {
    let sql = "SELECT id, name, sum(games) FROM blocks JOIN collections ON id = collection
        WHERE NOT removed GROUP BY id HAVING sum(games) > 0 ORDER BY name COLLATE NOCASE";
    let read = |row: &rusqlite::Row| {
        let (id, name, games) = <(u32, String, u32)>::try_from(row)?;
        Ok(Collection { id: CollectionId(id), name, games: games as usize })
    };
    let all = db.prepare(sql).and_then(|mut all| all.query_map([], read)?.collect());
    all.map_err(crate::database::in_index)
}

/// Enough of a game for a list.
pub fn outline(db: &Connection, id: ImportedId) -> Result<Record, LibraryError> {
    let mut read = db.prepare_cached("SELECT coalesce(outline, record) FROM games WHERE id = ?")?;
    stored::unpack(&read.query_one([id.0], |row| row.get::<_, Vec<u8>>(0))?)
}

pub fn whole(db: &Connection, id: ImportedId) -> Result<(Record, CollectionId), LibraryError> {
    let sql = "SELECT record, collection FROM games WHERE id = ?";
    let (bytes, collection) = db.query_one(sql, [id.0], |row| <(Vec<u8>, u32)>::try_from(row))?;
    Ok((stored::unpack(&bytes)?, CollectionId(collection)))
}

/// Entries of one collection, with rising ids.
#[derive(Default)]
pub struct Block {
    first: u32,
    collection: u32,
    games: usize,
    entries: Vec<u8>,
}

impl Block {
    /// Whether it has room for a game of this collection.
    pub fn admits(&self, collection: u32) -> bool {
        self.collection == collection && self.games < BLOCK && self.entries.len() < 8 << 20
    }

    pub fn push(&mut self, collection: u32, id: u32, packed: &[u8]) {
        if self.games == 0 {
            (self.first, self.collection) = (id, collection);
        }
        self.games += 1;
        entry::append(&mut self.entries, id, packed);
    }

    /// Leaves the block empty.
    pub fn write(&mut self, db: &Connection) -> Result<(), LibraryError> {
        let Self { first, collection, games, entries } = std::mem::take(self);
        if games > 0 {
            let values = params![first, collection, games as u32, entries];
            db.execute("INSERT INTO blocks VALUES (?, ?, ?, ?)", values)
                .map_err(crate::database::in_index)?;
        }
        Ok(())
    }
}

/// Replaces a game's entry, or drops it.
fn reindex(db: &Connection, id: ImportedId, new: Option<&[u8]>) -> Result<(), LibraryError> {
    let sql = "DELETE FROM blocks WHERE first = (SELECT max(first) FROM blocks WHERE first <= ?)
        RETURNING collection, entries";
    let old = db.query_one(sql, [id.0], |row| <(u32, Vec<u8>)>::try_from(row));
    let (collection, entries) = old.map_err(crate::database::in_index)?;
    let (mut rest, mut block) = (&entries[..], Block::default());
    while !rest.is_empty() {
        let (from, entry) = (rest, Entry::take(&mut rest)?);
        if let Some(packed) =
            if entry.id == id.0 { new } else { Some(&from[..from.len() - rest.len()]) }
        {
            block.push(collection, entry.id, packed);
        }
    }
    block.write(db)
}

impl Database {
    pub fn load_game(&self, id: ImportedId) -> Result<Record, LibraryError> {
        Ok(whole(&self.open()?, id)?.0)
    }

    /// The game keeps its identity, so that importing its file again adds no second one.
    pub fn set_heading(&self, id: ImportedId, heading: &Heading) -> Result<(), LibraryError> {
        let mut db = self.open()?;
        let db = db.transaction()?;
        let mut record = whole(&db, id)?.0;
        record.set_heading(heading);
        let row = Row::again(&record)?;
        let sql = "UPDATE games SET outline = ?, record = ? WHERE id = ?";
        db.execute(sql, params![row.outline, row.record, id.0])?;
        reindex(&db, id, Some(&row.entry))?;
        Ok(db.commit()?)
    }

    pub fn delete_game(&self, id: ImportedId) -> Result<DeletedItem, LibraryError> {
        let mut db = self.open()?;
        let db = db.transaction()?;
        let (record, collection) = whole(&db, id)?;
        db.execute("DELETE FROM games WHERE id = ?", [id.0])?;
        reindex(&db, id, None)?;
        db.commit()?;
        Ok(DeletedItem::Game { collection, record: record.into() })
    }

    /// Hides a collection, but for the games that another has too. The rest stay in the file until
    /// the next import or rebuild.
    pub fn remove_collection(&self, collection: Collection) -> Result<DeletedItem, LibraryError> {
        self.set_removed(collection.id, true).map(|()| DeletedItem::Collection(collection))
    }

    pub fn restore(&self, removal: &DeletedItem) -> Result<(), LibraryError> {
        match removal {
            DeletedItem::Game { collection, record } => {
                let mut db = self.open()?;
                let db = db.transaction()?;
                // Its collection may have gone since.
                db.query_one("SELECT 1 FROM collections WHERE id = ?", [collection.0], |_| Ok(()))?;
                add(&db, *collection, &[Row::again(record)?])?;
                Ok(db.commit()?)
            }
            DeletedItem::Collection(collection) => self.set_removed(collection.id, false),
            DeletedItem::Book(cover) => self.books().set_removed(cover.id, false),
        }
    }

    fn set_removed(&self, id: CollectionId, removed: bool) -> Result<(), LibraryError> {
        let sql = "UPDATE collections SET removed = ? WHERE id = ?";
        let mut db = self.open()?;
        let db = db.transaction()?;
        if db.execute(sql, params![removed, id.0])? == 0 {
            return Err(LibraryError::Gone);
        }
        sharing::reassign(&db, id)?;
        Ok(db.commit()?)
    }

    /// Drops what is remembered of the player's own files, after another thread's rebuild.
    pub fn forget_own_games(&mut self) {
        self.own = Own::new(self.folders.games());
    }
}
