//! An *item* is one row's worth of a book. Its bytes name its book and have a checksum, so that it
//! can be found and trusted even in a file that SQLite cannot read.
//!
//! The bytes are these, with the numbers little-endian:
//!
//! | Signature | Checksum of the rest | Length of the content | Book | Kind | Key | Content |
//! |---|---|---|---|---|---|---|
//! | 3 | 4 | 4 | 4 | 1 | 8 | Any |

use gomoku_library::BookId;
use rusqlite::{Connection, OptionalExtension, params};
use serde::de::DeserializeOwned;
use siphasher::sip::SipHasher13;

use crate::error::{DbError, DbResult};

/// Every item's bytes begin with these.
pub const SIGNATURE: &[u8] = b"\xfaBk";
/// The number of bytes in the length, the book, the kind and the key.
const FIELDS_LENGTH: usize = 4 + 4 + 1 + 8;

/// What an item holds. The numbers are stored on users' disks, so they must not change.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ItemKind {
    /// The book's metadata, as JSON. Its key is 0.
    Metadata = 0,
    /// A piece of the tree of moves that the book was made from. Its key is its number.
    Chunk = 1,
    /// The user's edits of one position, as JSON. Its key is the position's.
    Patch = 2,
    /// The first moves of a game that has been merged in, so that it is not counted twice.
    CountedGame = 3,
}

impl ItemKind {
    const ALL: [Self; 4] = [Self::Metadata, Self::Chunk, Self::Patch, Self::CountedGame];
}

/// Names one row of the table `items`.
#[derive(Clone, Copy)]
pub struct ItemId {
    pub book: BookId,
    pub kind: ItemKind,
    /// Tells apart a book's items of one kind. SQLite has it as a signed number.
    pub key: u64,
}

pub struct Item<'a> {
    pub id: ItemId,
    pub content: &'a [u8],
}

impl<'a> Item<'a> {
    pub fn encode(&self) -> Vec<u8> {
        let mut checked = Vec::with_capacity(FIELDS_LENGTH + self.content.len());
        checked.extend((self.content.len() as u32).to_le_bytes());
        checked.extend(self.id.book.0.to_le_bytes());
        checked.push(self.id.kind as u8);
        checked.extend(self.id.key.to_le_bytes());
        checked.extend(self.content);
        [SIGNATURE, &checksum(&checked), &checked].concat()
    }

    /// Returns the item that `bytes` begin with, if it is sound. Whatever follows it is ignored.
    pub fn decode(bytes: &'a [u8]) -> Option<Self> {
        let (&stated_checksum, checked) = bytes.strip_prefix(SIGNATURE)?.split_first_chunk()?;
        let (&length, rest) = checked.split_first_chunk()?;
        let (&book, rest) = rest.split_first_chunk()?;
        let (&kind, rest) = rest.split_first()?;
        let (&key, rest) = rest.split_first_chunk()?;
        let content = rest.get(..u32::from_le_bytes(length) as usize)?;
        if checksum(&checked[..FIELDS_LENGTH + content.len()]) != stated_checksum {
            return None;
        }
        let id = ItemId {
            book: BookId(u32::from_le_bytes(book)),
            kind: *ItemKind::ALL.get(usize::from(kind))?,
            key: u64::from_le_bytes(key),
        };
        Some(Self { id, content })
    }

    /// Decodes the first column of `row`.
    pub fn from_row(row: &'a rusqlite::Row) -> DbResult<Self> {
        let bytes = row.get_ref(0)?.as_blob().map_err(DbError::damaged)?;
        Self::decode(bytes).ok_or_else(|| DbError::damaged("a row fails its checksum"))
    }

    pub fn parse_json<T: DeserializeOwned>(&self) -> DbResult<T> {
        serde_json::from_slice(self.content).map_err(DbError::damaged)
    }

    /// Adds the item to the table, or replaces the one that has its id.
    pub fn save(&self, db: &Connection) -> DbResult<()> {
        let sql = "INSERT INTO items (book, kind, key, item) VALUES (?, ?, ?, ?)
            ON CONFLICT DO UPDATE SET item = excluded.item";
        let ItemId { book, kind, key } = self.id;
        let values = params![book.0, kind as u8, key.cast_signed(), self.encode()];
        db.prepare_cached(sql)?.execute(values)?;
        Ok(())
    }
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    (SipHasher13::new().hash(bytes) as u32).to_le_bytes()
}

/// Returns the content of an item that is JSON, if the table has the item.
pub fn load_json<T: DeserializeOwned>(db: &Connection, id: ItemId) -> DbResult<Option<T>> {
    let sql = "SELECT item FROM items WHERE book = ? AND kind = ? AND key = ?";
    let values = params![id.book.0, id.kind as u8, id.key.cast_signed()];
    let parse = |row: &rusqlite::Row| Item::from_row(row)?.parse_json();
    let parsed = db.prepare_cached(sql)?.query_row(values, |row| Ok(parse(row))).optional()?;
    parsed.transpose()
}

/// Saves `value` as an item of JSON, or with `None` deletes the item.
pub fn set_json(db: &Connection, id: ItemId, value: Option<impl serde::Serialize>) -> DbResult<()> {
    if let Some(value) = value {
        let json = serde_json::to_vec(&value).map_err(DbError::damaged)?;
        return Item { id, content: &json }.save(db);
    }
    let sql = "DELETE FROM items WHERE book = ? AND kind = ? AND key = ?";
    db.prepare_cached(sql)?.execute(params![id.book.0, id.kind as u8, id.key.cast_signed()])?;
    Ok(())
}

/// Hands a book's items of one kind to `visit`, in the order of their keys.
pub fn for_each(
    db: &Connection,
    book: BookId,
    kind: ItemKind,
    mut visit: impl FnMut(Item) -> DbResult<()>,
) -> DbResult<()> {
    let mut select =
        db.prepare("SELECT item FROM items WHERE book = ? AND kind = ? ORDER BY key")?;
    let mut rows = select.query(params![book.0, kind as u8])?;
    while let Some(row) = rows.next()? {
        visit(Item::from_row(row)?)?;
    }
    Ok(())
}
