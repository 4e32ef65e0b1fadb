//! The imported games and their index. Each change to both is one transaction.

use rusqlite::{Connection, OptionalExtension, params};

use super::database::NEW_INDEX;
use super::entry::{self, Entry};
use super::identity::identity;
use super::{Library, Own, Report, Trouble, stored};
use crate::engine::Stop;
use crate::record::Record;

/// The most games in one block of the index, and in one transaction of an import.
pub const BLOCK: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ImportedId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CollectionId(pub u32);

/// The games that came from a file or a folder of this name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Collection {
    pub id: CollectionId,
    pub name: String,
    pub games: usize,
}

/// What was deleted, with all that it takes to bring it back.
#[derive(Clone, Debug)]
pub enum Removal {
    Game { collection: String, record: Box<Record> },
    Collection(Collection),
}

/// A game that is ready to be written. Making it is the slow part, and needs no lock.
pub struct Row {
    identity: i64,
    entry: Vec<u8>,
    outline: Option<Vec<u8>>,
    pub record: Vec<u8>,
}

impl Row {
    pub fn new(record: &Record, identity: i64) -> Self {
        let (entry, outline) = (entry::pack(record), stored::outline(record));
        Self { identity, entry, outline, record: stored::pack(record) }
    }
}

/// Adds those of `rows` that are new to the collection with this name, and counts them.
pub fn add(db: &mut Connection, name: &str, rows: &[Row]) -> Result<usize, Trouble> {
    let db = db.transaction()?;
    let find = "SELECT id FROM collections WHERE name = ? AND NOT removed";
    let collection = match db.query_row(find, [name], |row| row.get(0)).optional()? {
        Some(id) => id,
        None => {
            db.query_one("INSERT INTO collections (name) VALUES (?) RETURNING id", [name], |row| {
                row.get(0)
            })?
        }
    };
    let mut block = Block::default();
    let mut insert = db.prepare(
        "INSERT OR IGNORE INTO games (collection, identity, outline, record) VALUES (?, ?, ?, ?)",
    )?;
    for row in rows {
        if insert.execute(params![collection, row.identity, row.outline, row.record])? > 0 {
            let id = u32::try_from(db.last_insert_rowid());
            let id = id.map_err(|_| Trouble::Damaged("its ids are used up".into()))?;
            block.push(collection, id, &row.entry);
        }
    }
    drop(insert);
    let added = block.games;
    block.write(&db)?;
    db.commit()?;
    Ok(added)
}

pub fn has(db: &Connection, identity: i64) -> Result<bool, Trouble> {
    Ok(db.prepare_cached("SELECT 1 FROM games WHERE identity = ?")?.exists([identity])?)
}

/// Ends the way back for removed collections, so that their games can be imported again.
pub fn purge(db: &Connection) -> Result<(), Trouble> {
    Ok(db.execute_batch("DELETE FROM collections WHERE removed")?)
}

/// Those that have games, by name.
pub fn collections(db: &Connection) -> Result<Vec<Collection>, Trouble> {
    let sql = "SELECT id, name, sum(games) FROM blocks JOIN collections ON id = collection
        WHERE NOT removed GROUP BY id HAVING sum(games) > 0 ORDER BY name COLLATE NOCASE";
    let read = |row: &rusqlite::Row| {
        let (id, name, games) = <(u32, String, u32)>::try_from(row)?;
        Ok(Collection { id: CollectionId(id), name, games: games as usize })
    };
    let all = db.prepare(sql).and_then(|mut all| all.query_map([], read)?.collect());
    all.map_err(Trouble::in_index)
}

/// Enough of a game for a list.
pub fn outline(db: &Connection, id: ImportedId) -> Result<Record, Trouble> {
    let mut read = db.prepare_cached("SELECT coalesce(outline, record) FROM games WHERE id = ?")?;
    stored::unpack(&read.query_one([id.0], |row| row.get::<_, Vec<u8>>(0))?)
}

/// A game, and the name of its collection.
fn whole(db: &Connection, id: ImportedId) -> Result<(Record, String), Trouble> {
    let sql = "SELECT record, name FROM games JOIN collections ON collections.id = collection
        WHERE games.id = ?";
    let (bytes, name) = db.query_one(sql, [id.0], |row| <(Vec<u8>, String)>::try_from(row))?;
    Ok((stored::unpack(&bytes)?, name))
}

/// Entries of one collection, with rising ids.
#[derive(Default)]
struct Block {
    first: u32,
    collection: u32,
    games: usize,
    entries: Vec<u8>,
}

impl Block {
    fn push(&mut self, collection: u32, id: u32, packed: &[u8]) {
        if self.games == 0 {
            (self.first, self.collection) = (id, collection);
        }
        self.games += 1;
        entry::append(&mut self.entries, id, packed);
    }

    /// Leaves the block empty.
    fn write(&mut self, db: &Connection) -> Result<(), Trouble> {
        let Self { first, collection, games, entries } = std::mem::take(self);
        if games > 0 {
            let values = params![first, collection, games as u32, entries];
            db.execute("INSERT INTO blocks VALUES (?, ?, ?, ?)", values)
                .map_err(Trouble::in_index)?;
        }
        Ok(())
    }
}

/// Replaces a game's entry, or drops it.
fn reindex(db: &Connection, id: ImportedId, new: Option<&[u8]>) -> Result<(), Trouble> {
    let sql = "DELETE FROM blocks WHERE first = (SELECT max(first) FROM blocks WHERE first <= ?)
        RETURNING collection, entries";
    let old = db.query_one(sql, [id.0], |row| <(u32, Vec<u8>)>::try_from(row));
    let (collection, entries) = old.map_err(Trouble::in_index)?;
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

impl Library {
    pub fn load(&self, id: ImportedId) -> Result<Record, Trouble> {
        Ok(whole(&self.open()?, id)?.0)
    }

    pub fn rename(&self, id: ImportedId, title: &str) -> Result<(), Trouble> {
        let mut db = self.open()?;
        let db = db.transaction()?;
        let record = Record { title: title.into(), ..whole(&db, id)?.0 };
        let row = Row::new(&record, identity(&record));
        let sql = "UPDATE games SET outline = ?, record = ? WHERE id = ?";
        db.execute(sql, params![row.outline, row.record, id.0])?;
        reindex(&db, id, Some(&row.entry))?;
        Ok(db.commit()?)
    }

    pub fn delete(&self, id: ImportedId) -> Result<Removal, Trouble> {
        let mut db = self.open()?;
        let db = db.transaction()?;
        let (record, collection) = whole(&db, id)?;
        db.execute("DELETE FROM games WHERE id = ?", [id.0])?;
        reindex(&db, id, None)?;
        db.commit()?;
        Ok(Removal::Game { collection, record: record.into() })
    }

    /// Hides a collection. Its games stay until the next import or rebuild.
    pub fn remove(&self, collection: Collection) -> Result<Removal, Trouble> {
        self.set_removed(collection.id, true).map(|()| Removal::Collection(collection))
    }

    pub fn restore(&self, removal: &Removal) -> Result<(), Trouble> {
        match removal {
            Removal::Game { collection, record } => {
                add(&mut self.open()?, collection, &[Row::new(record, identity(record))]).map(drop)
            }
            Removal::Collection(collection) => self.set_removed(collection.id, false),
        }
    }

    fn set_removed(&self, id: CollectionId, removed: bool) -> Result<(), Trouble> {
        let sql = "UPDATE collections SET removed = ? WHERE id = ?";
        let changed = self.open()?.execute(sql, params![removed, id.0])?;
        if changed > 0 { Ok(()) } else { Err(Trouble::Gone) }
    }

    /// Makes the index anew from the games. Until it is whole, every window sees the old one.
    pub fn rebuild(&mut self, stop: &Stop, tell: impl FnMut(&Report)) -> Report {
        self.forget();
        Report::of(stop, tell, |report, tell| {
            let mut db = self.open()?;
            let db = db.transaction()?;
            db.execute_batch(NEW_INDEX)?;
            purge(&db)?;
            let count: u32 = db.query_one("SELECT count(*) FROM games", [], |row| row.get(0))?;
            let mut block = Block::default();
            let mut all = db.prepare("SELECT id, collection, record FROM games ORDER BY id")?;
            for game in all.query_map([], |row| <(u32, u32, Vec<u8>)>::try_from(row))? {
                if stop.is_raised() {
                    return Ok(());
                }
                let (id, collection, bytes) = game?;
                if block.games == BLOCK || block.collection != collection {
                    block.write(&db)?;
                }
                match stored::unpack(&bytes) {
                    Ok(record) => {
                        block.push(collection, id, &entry::pack(&record));
                        report.added += 1;
                    }
                    Err(_) => {
                        // The bytes stay, but no longer keep a sound copy from being imported.
                        db.execute("UPDATE games SET identity = random() WHERE id = ?", [id])?;
                        report.left_out += 1;
                    }
                }
                report.done = (report.added + report.left_out) as f32 / count as f32;
                tell(report);
            }
            drop(all);
            block.write(&db)?;
            Ok(db.commit()?)
        })
    }

    /// Drops what is remembered of the player's own files, after another thread's rebuild.
    pub fn forget(&mut self) {
        self.own = Own::new(self.folders.games());
    }
}
