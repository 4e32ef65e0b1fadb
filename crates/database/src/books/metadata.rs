//! Reads and writes the books' metadata: the table `books`, whose column `cover` holds it, and its
//! spare copy in the table `items`.

use gomoku_library::{BookId, BookMetadata};
use rusqlite::{Connection, params};

use super::item::{Item, ItemId, ItemKind};
use crate::error::{DbError, DbResult};

/// Returns every book, deleted or not, the oldest first.
pub fn list_all(db: &Connection) -> DbResult<Vec<BookMetadata>> {
    let mut select = db.prepare("SELECT cover FROM books ORDER BY id")?;
    select.query_and_then([], parse_row)?.collect()
}

/// Returns the books that are not deleted, the oldest first.
pub fn list_undeleted(db: &Connection) -> DbResult<Vec<BookMetadata>> {
    let mut books = list_all(db)?;
    books.retain(|book| !book.is_deleted);
    Ok(books)
}

pub fn load(db: &Connection, id: BookId) -> DbResult<BookMetadata> {
    db.query_row_and_then("SELECT cover FROM books WHERE id = ?", [id.0], parse_row)
}

fn parse_row(row: &rusqlite::Row) -> DbResult<BookMetadata> {
    Item::from_row(row)?.parse_json()
}

pub fn save(db: &Connection, metadata: &BookMetadata) -> DbResult<()> {
    let json = serde_json::to_vec(metadata).map_err(DbError::damaged)?;
    let id = ItemId { book: metadata.id, kind: ItemKind::Metadata, key: 0 };
    let item = Item { id, content: &json };
    let sql = "INSERT INTO books (id, cover) VALUES (?, ?)
        ON CONFLICT DO UPDATE SET cover = excluded.cover";
    db.execute(sql, params![metadata.id.0, item.encode()])?;
    item.save(db)
}

/// Makes a change to a book's metadata, and returns the result. If nothing changes, nothing is
/// written.
pub fn update(
    db: &Connection,
    id: BookId,
    change: impl FnOnce(&mut BookMetadata),
) -> DbResult<BookMetadata> {
    let stored = load(db, id)?;
    let mut changed = stored.clone();
    change(&mut changed);
    if changed != stored {
        save(db, &changed)?;
    }
    Ok(changed)
}

/// Returns an id that no book has ever had. Its row is empty until metadata is saved under it.
pub fn reserve_id(db: &Connection) -> DbResult<BookId> {
    let sql = "INSERT INTO books (cover) VALUES (x'') RETURNING id";
    Ok(BookId(db.query_one(sql, [], |row| row.get(0))?))
}
