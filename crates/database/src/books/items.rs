//! The rows of `books.db`. Each says whose it is and has a checksum, so that it can be found and
//! trusted in a damaged file.

use std::path::Path;

use gomoku_book::{Book, Revision, TreeLoader, VERSION};
use gomoku_store::IoError;
use rusqlite::{Connection, OptionalExtension, TransactionBehavior, params};
use serde::Serialize;
use serde::de::DeserializeOwned;
use siphasher::sip::SipHasher13;

use super::{BookId, BookMetadata};
use crate::LibraryError;
use crate::database::PATIENCE;

/// A book's cover is in both tables, so that no one page holds its only copy.
const TABLES: &str = "
    CREATE TABLE IF NOT EXISTS books (id INTEGER PRIMARY KEY AUTOINCREMENT, cover BLOB NOT NULL) STRICT;
    CREATE TABLE IF NOT EXISTS items (
        book INTEGER NOT NULL,
        kind INTEGER NOT NULL,
        key INTEGER NOT NULL,
        item BLOB NOT NULL,
        PRIMARY KEY (book, kind, key)
    ) STRICT;";
/// A row of about this length still lies in one piece on a page of 4,096 bytes.
const CHUNK: usize = 3800;
pub const SIGNATURE: &[u8] = b"\xfaBk";
/// The signature, the checksum, the length, the book, the kind and the key.
const HEAD: usize = 3 + 4 + 4 + 4 + 1 + 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Cover,
    /// A piece of the author's tree. Its key is its number.
    Chunk,
    /// The edits of one position.
    Patch,
    /// The first moves of a game that has been counted.
    Game,
}

pub struct Item<'a> {
    pub book: BookId,
    pub kind: Kind,
    pub key: u64,
    pub content: &'a [u8],
}

pub fn damaged(why: impl ToString) -> LibraryError {
    LibraryError::Damaged(why.to_string())
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    (SipHasher13::new().hash(bytes) as u32).to_le_bytes()
}

impl<'a> Item<'a> {
    fn sealed(&self) -> Vec<u8> {
        let length = (self.content.len() as u32).to_le_bytes();
        let (book, key) = (self.book.0.to_le_bytes(), self.key.to_le_bytes());
        let rest = [&length, &book, &[self.kind as u8][..], &key, self.content].concat();
        [SIGNATURE, &checksum(&rest), &rest].concat()
    }

    /// The item that `bytes` begin with, if it is sound.
    pub fn unseal(bytes: &'a [u8]) -> Option<Self> {
        let head = bytes.first_chunk::<HEAD>().filter(|it| it.starts_with(SIGNATURE))?;
        let number = |at: usize| u32::from_le_bytes(std::array::from_fn(|i| head[at + i]));
        let whole = bytes.get(..HEAD + number(7) as usize)?;
        let kind =
            *[Kind::Cover, Kind::Chunk, Kind::Patch, Kind::Game].get(usize::from(head[15]))?;
        let key = u64::from_le_bytes(*head.last_chunk()?);
        let item = Self { book: BookId(number(11)), kind, key, content: &whole[HEAD..] };
        (checksum(&whole[7..]) == head[3..7]).then_some(item)
    }

    fn of_row(row: &'a rusqlite::Row) -> Result<Self, LibraryError> {
        let bytes = row.get_ref(0)?.as_blob().map_err(damaged)?;
        Self::unseal(bytes).ok_or_else(|| damaged("a row fails its checksum"))
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, LibraryError> {
        serde_json::from_slice(self.content).map_err(damaged)
    }

    pub fn put(&self, db: &Connection) -> Result<(), LibraryError> {
        let sql =
            "INSERT INTO items VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET item = excluded.item";
        let values = params![self.book.0, self.kind as u8, self.key.cast_signed(), self.sealed()];
        Ok(db.prepare_cached(sql)?.execute(values).map(drop)?)
    }
}

/// With the version that the file had. A new one is given its tables.
pub fn connect(path: &Path) -> Result<(Connection, i32), LibraryError> {
    let mut db = Connection::open(std::path::absolute(path).map_err(IoError::from)?)?;
    db.busy_timeout(PATIENCE)?;
    // Without the first, macOS leaves a commit in the drive's cache. Without the second, a salvage
    // would find rows that were deleted.
    db.execute_batch("PRAGMA fullfsync = true; PRAGMA secure_delete = fast")?;
    db.set_transaction_behavior(TransactionBehavior::Immediate);
    let version = db.pragma_query_value(None, "user_version", |row| row.get::<_, i32>(0))?;
    if version > VERSION as i32 {
        return Err(LibraryError::Newer(version));
    }
    if version == 0 {
        db.execute_batch(&format!(
            "PRAGMA page_size = 4096; PRAGMA auto_vacuum = full;
            BEGIN IMMEDIATE; {TABLES} PRAGMA user_version = {VERSION}; COMMIT"
        ))?;
    }
    Ok((db, version))
}

/// Also those that are deleted.
pub fn covers(db: &Connection) -> Result<Vec<BookMetadata>, LibraryError> {
    let mut all = db.prepare("SELECT cover FROM books ORDER BY id")?;
    all.query_and_then([], |row| Item::of_row(row)?.parse())?.collect()
}

pub fn cover(db: &Connection, id: BookId) -> Result<BookMetadata, LibraryError> {
    db.query_row_and_then("SELECT cover FROM books WHERE id = ?", [id.0], |row| {
        Item::of_row(row)?.parse()
    })
}

pub fn put_cover(db: &Connection, cover: &BookMetadata) -> Result<(), LibraryError> {
    let content = &serde_json::to_vec(cover).map_err(damaged)?;
    let item = Item { book: cover.id, kind: Kind::Cover, key: 0, content };
    let sql = "INSERT INTO books VALUES (?, ?) ON CONFLICT DO UPDATE SET cover = excluded.cover";
    db.execute(sql, params![cover.id.0, item.sealed()])?;
    item.put(db)
}

/// Ids are never reused, so an old one names no other book.
pub fn new_id(db: &Connection) -> Result<BookId, LibraryError> {
    Ok(BookId(
        db.query_one("INSERT INTO books (cover) VALUES (x'') RETURNING id", [], |row| row.get(0))?,
    ))
}

pub fn purge(db: &Connection, id: BookId) -> Result<(), LibraryError> {
    db.execute("DELETE FROM items WHERE book = ?", [id.0])?;
    Ok(db.execute("DELETE FROM books WHERE id = ?", [id.0]).map(drop)?)
}

fn each(
    db: &Connection,
    id: BookId,
    kind: Kind,
    mut take: impl FnMut(Item) -> Result<(), LibraryError>,
) -> Result<(), LibraryError> {
    let mut all = db.prepare("SELECT item FROM items WHERE book = ? AND kind = ? ORDER BY key")?;
    let mut rows = all.query(params![id.0, kind as u8])?;
    while let Some(row) = rows.next()? {
        take(Item::of_row(row)?)?;
    }
    Ok(())
}

pub fn read(
    db: &Connection,
    &BookMetadata { id, rule, size, .. }: &BookMetadata,
) -> Result<Book, LibraryError> {
    let mut tree = TreeLoader::new(size);
    each(db, id, Kind::Chunk, |it| tree.add_chunk(it.content).map_err(damaged))?;
    let mut book = tree.finish();
    each(db, id, Kind::Patch, |it| book.add_patch(it.key, it.content).map_err(damaged))?;
    each(db, id, Kind::Game, |it| it.parse().map(|line| book.add_counted_game(it.key, line)))?;
    Ok(book.finish(rule))
}

/// In the place of whatever has the cover's id.
pub fn write(db: &Connection, cover: &BookMetadata, book: &Book) -> Result<(), LibraryError> {
    purge(db, cover.id)?;
    put_cover(db, cover)?;
    for (key, content) in (0..).zip(book.author_chunks(CHUNK)) {
        Item { book: cover.id, kind: Kind::Chunk, key, content: &content }.put(db)?;
    }
    revise(db, cover.id, book, &book.all_edits())
}

/// Touches only the fields that the revision changes.
pub fn revise(
    db: &Connection,
    id: BookId,
    book: &Book,
    revision: &Revision,
) -> Result<(), LibraryError> {
    let mut find =
        db.prepare_cached("SELECT item FROM items WHERE book = ? AND kind = ? AND key = ?")?;
    for (key, update) in book.patch_updates(revision) {
        let values = params![id.0, Kind::Patch as u8, key.cast_signed()];
        let stored = find.query_row(values, |row| Ok(Item::of_row(row).and_then(|it| it.parse())));
        let patch = update.apply(stored.optional()?.transpose()?.unwrap_or_default());
        set(db, id, Kind::Patch, key, patch)?;
    }
    revision.counted_games().try_for_each(|(mark, way)| set(db, id, Kind::Game, mark, way))
}

fn set(
    db: &Connection,
    book: BookId,
    kind: Kind,
    key: u64,
    value: Option<impl Serialize>,
) -> Result<(), LibraryError> {
    if let Some(value) = value {
        return Item { book, kind, key, content: &serde_json::to_vec(&value).map_err(damaged)? }
            .put(db);
    }
    let mut delete =
        db.prepare_cached("DELETE FROM items WHERE book = ? AND kind = ? AND key = ?")?;
    Ok(delete.execute(params![book.0, kind as u8, key.cast_signed()]).map(drop)?)
}
