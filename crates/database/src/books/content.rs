//! Reads and writes whole books. Each part of one is an *item*, a row of the table `items`:
//!
//! - A *chunk* is a piece of the *author's tree*, the tree of moves that the book was made from.
//! - A *patch* is the user's edits of one position.
//! - A *counted game* has been merged into the book, and is kept so as not to be counted twice.

use gomoku_book::{Book, Revision, TreeLoader};
use gomoku_library::{BookId, BookMetadata, BookNotice, StoredBook};
use rusqlite::Connection;

use super::item::{self, Item, ItemId, ItemKind};
use super::metadata;
use crate::error::{DbError, DbResult};

/// A row of about this length still lies in one piece on a page, where a salvage can find it.
const CHUNK_BYTES: usize = 3800;

/// Loads the book that `metadata` describes, and counts its positions anew.
pub fn load(db: &Connection, metadata: BookMetadata) -> DbResult<StoredBook> {
    let mut tree = TreeLoader::new(metadata.size);
    item::for_each(db, metadata.id, ItemKind::Chunk, |chunk| {
        tree.add_chunk(chunk.content).map_err(DbError::damaged)
    })?;
    let mut loader = tree.finish();
    item::for_each(db, metadata.id, ItemKind::Patch, |patch| {
        loader.add_patch(patch.id.key, patch.content).map_err(DbError::damaged)
    })?;
    item::for_each(db, metadata.id, ItemKind::CountedGame, |game| {
        loader.add_counted_game(game.id.key, game.parse_json()?);
        Ok(())
    })?;

    let book = loader.finish(metadata.rule);
    let metadata = BookMetadata { positions: book.position_count(), ..metadata };
    Ok(StoredBook { metadata, book })
}

/// Stores a new book, and returns its metadata with an id and a name that no other book has. It
/// also erases for good the books that are marked as deleted.
pub fn add(db: &Connection, mut metadata: BookMetadata, book: &Book) -> DbResult<BookMetadata> {
    let mut taken_names = Vec::new();
    for other in metadata::list_all(db)? {
        if other.is_deleted {
            erase(db, other.id)?;
        } else {
            taken_names.push(other.name);
        }
    }

    let wanted_name = metadata.name.clone();
    let mut number = 2;
    while taken_names.contains(&metadata.name) {
        metadata.name = format!("{wanted_name} ({number})");
        number += 1;
    }
    // The user is told of the changed name only if the name came from a file, and not from them.
    let is_from_a_file = metadata.origin.tree_digest.is_some();
    if metadata.name != wanted_name && is_from_a_file {
        metadata.notice = Some(BookNotice::NameTaken(wanted_name));
    }

    metadata.id = metadata::reserve_id(db)?;
    write(db, &metadata, book)?;
    Ok(metadata)
}

/// Writes all of a book, in the place of whatever has its id.
pub fn write(db: &Connection, metadata: &BookMetadata, book: &Book) -> DbResult<()> {
    erase(db, metadata.id)?;
    metadata::save(db, metadata)?;
    for (number, chunk) in (0..).zip(book.author_chunks(CHUNK_BYTES)) {
        let id = ItemId { book: metadata.id, kind: ItemKind::Chunk, key: number };
        Item { id, content: &chunk }.save(db)?;
    }
    revise(db, metadata.id, book, &book.all_edits())
}

/// Writes a *revision*, which is one change to a book. Only the fields that it changes are touched.
pub fn revise(db: &Connection, book_id: BookId, book: &Book, revision: &Revision) -> DbResult<()> {
    for (position, update) in book.patch_updates(revision) {
        let id = ItemId { book: book_id, kind: ItemKind::Patch, key: position };
        let stored_patch = item::load_json(db, id)?.unwrap_or_default();
        item::set_json(db, id, update.apply(stored_patch))?;
    }
    for (game, first_moves) in revision.counted_games() {
        let id = ItemId { book: book_id, kind: ItemKind::CountedGame, key: game };
        item::set_json(db, id, first_moves)?;
    }
    Ok(())
}

fn erase(db: &Connection, id: BookId) -> DbResult<()> {
    db.execute("DELETE FROM items WHERE book = ?", [id.0])?;
    db.execute("DELETE FROM books WHERE id = ?", [id.0])?;
    Ok(())
}
