//! `books.db`: each opening book as the list of its changes. An edit only adds a row, so it is on the
//! disk at once however large the book is, and two windows cannot overwrite each other's.

use std::path::PathBuf;

use encoding_rs::Encoding;
use rusqlite::{Connection, OptionalExtension, Row, TransactionBehavior, params};
use siphasher::sip::SipHasher13;

use super::database::PATIENCE;
use super::entry::rule_code;
use super::{ImportedId, Library, LibraryError};
use crate::book::{Book, Change, Extent, VERSION};
use crate::game::{Rule, Size};
use crate::record::Record;
use crate::store::Fault;

/// `entries` is JSON. `positions` has 12 bytes for each: its key and its entry's place, little-endian.
const TABLES: &str = "
    CREATE TABLE IF NOT EXISTS books (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        rule INTEGER NOT NULL,
        size INTEGER NOT NULL,
        source INTEGER,
        removed INTEGER NOT NULL DEFAULT 0
    ) STRICT;
    CREATE TABLE IF NOT EXISTS changes (
        id INTEGER PRIMARY KEY,
        book INTEGER NOT NULL REFERENCES books,
        growth INTEGER NOT NULL,
        entries TEXT NOT NULL,
        positions BLOB NOT NULL
    ) STRICT;
    CREATE INDEX IF NOT EXISTS changes_by_book ON changes (book, id, growth);";
const LISTED: &str = "SELECT id, name, rule, size,
    (SELECT coalesce(sum(growth), 0) FROM changes WHERE book = books.id) FROM books WHERE NOT removed";

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
pub struct BookId(pub u32);

/// What a list says of a book.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cover {
    pub id: BookId,
    pub name: String,
    pub rule: Rule,
    pub size: Size,
    pub positions: usize,
}

pub struct Shelf(pub PathBuf);

fn damaged(why: impl ToString) -> LibraryError {
    LibraryError::Damaged(why.to_string())
}

fn cover(row: &Row) -> Result<Cover, LibraryError> {
    let (id, name, rule, size, positions) = <(u32, String, u8, u8, i64)>::try_from(row)?;
    Ok(Cover {
        id: BookId(id),
        name,
        rule: Rule::ALL.into_iter().find(|&it| rule_code(it) == rule).ok_or(damaged("no rule"))?,
        size: Size::new(size.into()).map_err(damaged)?,
        positions: positions.max(0) as usize,
    })
}

/// Tells a file from others, and from itself in another encoding. It is kept in the database.
pub fn fingerprint(bytes: &[u8], encoding: Option<&'static Encoding>) -> i64 {
    let hash = |bytes: &[u8]| SipHasher13::new().hash(bytes);
    hash(bytes).wrapping_add(hash(encoding.map_or("", Encoding::name).as_bytes())).cast_signed()
}

impl Library {
    /// An imported tree, as a book.
    pub fn load_book(&self, id: ImportedId) -> Result<(Cover, Book), LibraryError> {
        let sql = "SELECT identity FROM games WHERE id = ?";
        let (source, shelf) =
            (self.open()?.query_one(sql, [id.0], |row| row.get(0))?, self.shelf());
        shelf.made_from(source)?.map_or_else(|| shelf.adopt(self.load(id)?, source), Ok)
    }
}

impl Shelf {
    fn open(&self) -> Result<Connection, LibraryError> {
        let path = std::path::absolute(&self.0).map_err(Fault::from)?;
        path.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(Fault::from)?;
        let mut db = Connection::open(path)?;
        db.busy_timeout(PATIENCE)?;
        // Without it, macOS leaves a commit in the drive's cache.
        db.pragma_update(None, "fullfsync", true)?;
        db.set_transaction_behavior(TransactionBehavior::Immediate);
        match db.pragma_query_value(None, "user_version", |row| row.get::<_, i32>(0))? {
            0 => db.execute_batch(&format!(
                "PRAGMA page_size = 65536; BEGIN IMMEDIATE; {TABLES} PRAGMA user_version = {VERSION}; COMMIT"
            ))?,
            version if version > VERSION as i32 => return Err(LibraryError::Newer(version)),
            _ => {}
        }
        Ok(db)
    }

    /// By name. Someone who has no book gets no file for them.
    pub fn covers(&self) -> Result<Vec<Cover>, LibraryError> {
        if !self.0.exists() {
            return Ok(Vec::new());
        }
        let db = self.open()?;
        let mut all = db.prepare(&format!("{LISTED} ORDER BY name COLLATE NOCASE"))?;
        all.query_and_then([], cover)?.collect()
    }

    pub fn load(&self, id: BookId) -> Result<(Cover, Book), LibraryError> {
        let db = self.open()?;
        let cover = db.query_row_and_then(&format!("{LISTED} AND id = ?"), [id.0], cover)?;
        let mut book = Book::new(cover.rule, cover.size);
        let mut changes =
            db.prepare("SELECT entries, positions FROM changes WHERE book = ? ORDER BY id")?;
        let mut changes = changes.query([id.0])?;
        while let Some(row) = changes.next()? {
            let entries = serde_json::from_str(row.get_ref(0)?.as_str().map_err(damaged)?);
            let (positions, _) = row.get_ref(1)?.as_blob().map_err(damaged)?.as_chunks::<12>();
            let position = |bytes: &[u8; 12]| {
                let key = u64::from_le_bytes(std::array::from_fn(|at| bytes[at]));
                (key, u32::from_le_bytes(std::array::from_fn(|at| bytes[8 + at])))
            };
            let change =
                Change::new(entries.map_err(damaged)?, positions.iter().map(position).collect());
            book.apply(change.ok_or(damaged("a position has no entry"))?.into());
        }
        Ok((cover, book))
    }

    /// The book that was made from the file or tree with this hash, with all that was added since.
    pub fn made_from(&self, source: i64) -> Result<Option<(Cover, Book)>, LibraryError> {
        let sql = "SELECT id FROM books WHERE source = ? AND NOT removed";
        let id = self.open()?.query_row(sql, [source], |row| row.get(0)).optional()?;
        id.map(|id| self.load(BookId(id))).transpose()
    }

    /// Makes a book of a tree.
    pub fn adopt(&self, mut record: Record, source: i64) -> Result<(Cover, Book), LibraryError> {
        let start = record.game.start();
        let (book, mut change) = (Book::new(start.rule(), start.size()), Change::default());
        change.positions.reserve(record.game.tree().walk().count());
        book.draft(&mut change, &record, Extent::Tree);
        let name = std::mem::take(&mut record.title);
        // Freeing millions of notes takes a while.
        std::thread::spawn(|| drop(record));
        self.create((&name, Some(source)), book, change)
    }

    /// A new book, with `change` as all that is in it.
    pub fn create(
        &self,
        (name, source): (&str, Option<i64>),
        mut book: Book,
        change: Change,
    ) -> Result<(Cover, Book), LibraryError> {
        let (mut db, positions) = (self.open()?, change.positions.len());
        let db = db.transaction()?;
        // This ends the way back for the books that were deleted.
        db.execute_batch("DELETE FROM changes WHERE book IN (SELECT id FROM books WHERE removed); DELETE FROM books WHERE removed")?;
        let sql = "INSERT INTO books (name, rule, size, source) VALUES (?, ?, ?, ?) RETURNING id";
        let values = params![name, rule_code(book.rule), book.size.get() as u8, source];
        let id = BookId(db.query_one(sql, values, |row| row.get(0))?);
        append(&db, id, &change, positions as isize)?;
        db.commit()?;
        book.apply(change.into());
        Ok((Cover { id, name: name.into(), rule: book.rule, size: book.size, positions }, book))
    }

    pub fn change(&self, id: BookId, change: &Change, growth: isize) -> Result<(), LibraryError> {
        append(&self.open()?, id, change, growth)
    }

    pub fn rename(&self, id: BookId, name: &str) -> Result<(), LibraryError> {
        Ok(self
            .open()?
            .execute("UPDATE books SET name = ? WHERE id = ?", params![name, id.0])
            .map(drop)?)
    }

    pub fn set_removed(&self, id: BookId, removed: bool) -> Result<(), LibraryError> {
        let changed = self
            .open()?
            .execute("UPDATE books SET removed = ? WHERE id = ?", params![removed, id.0])?;
        if changed > 0 { Ok(()) } else { Err(LibraryError::Gone) }
    }
}

fn append(db: &Connection, id: BookId, change: &Change, growth: isize) -> Result<(), LibraryError> {
    let mut positions = Vec::with_capacity(12 * change.positions.len());
    for (key, place) in &change.positions {
        positions.extend(key.to_le_bytes());
        positions.extend(place.to_le_bytes());
    }
    let entries = serde_json::to_string(&change.entries).map_err(damaged)?;
    let sql = "INSERT INTO changes (book, growth, entries, positions) VALUES (?, ?, ?, ?)";
    Ok(db.execute(sql, params![id.0, growth as i64, entries, positions]).map(drop)?)
}
