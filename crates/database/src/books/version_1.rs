//! Reads a `books.db` of version 1.
//!
//! That version has no trees. Its table `changes` has each book as a list of changes to positions:
//! the first is all of the author's file, and the others are the user's edits. In the newest form,
//! a book's *aliases* are the hashes that lead to it, and its *digest* is the hash of its tree.

use std::collections::BTreeMap;

use gomoku_book::{Book, BookChange, PositionMap, UpgradedBook};
use gomoku_library::{BookId, BookMetadata};
use gomoku_rules::{Rule, Size};
use rusqlite::{Connection, Row};

use super::content;
use super::damaged::{for_each_row, stand_in_metadata};
use crate::error::DbResult;
use crate::index::rule_code;

/// What has been read of one book.
#[derive(Default)]
struct OldBook {
    metadata: Option<BookMetadata>,
    authors_file: Option<BookChange>,
    /// All the user's edits, laid over each other.
    edits: Option<BookChange>,
}

/// Writes each book of `old` to `new` in the newest form. Returns `true` if nothing was lost.
pub fn copy_books(old: &Connection, new: &Connection) -> DbResult<bool> {
    let mut books = BTreeMap::<u32, OldBook>::new();
    let mut has_damaged_row = false;

    let columns = "id, name, rule, size, source, removed";
    let has_all_books = for_each_row(old, "books", columns, |row| {
        match read_metadata(row) {
            Some(metadata) => {
                let book = books.entry(metadata.id.0).or_default();
                book.metadata = Some(metadata);
            }
            None => has_damaged_row = true,
        }
        Ok(())
    })?;
    let has_all_changes = for_each_row(old, "changes", "book, entries, positions", |row| {
        let change = read_change(row);
        if change.is_none() {
            has_damaged_row = true;
        }
        if let Ok(id) = row.get("book") {
            // A damaged change counts as an empty one, so that no edit is taken for the first.
            books.entry(id).or_default().add_change(change.unwrap_or_default());
        }
        Ok(())
    })?;

    for (id, book) in books {
        book.write(BookId(id), new)?;
    }
    Ok(has_all_books && has_all_changes && !has_damaged_row)
}

impl OldBook {
    /// Takes the book's next change. The first is the author's file, and the others are edits.
    fn add_change(&mut self, change: BookChange) {
        if self.authors_file.is_none() {
            self.authors_file = Some(change);
        } else if let Some(edits) = &mut self.edits {
            edits.overlay(&change);
        } else {
            self.edits = Some(change);
        }
    }

    fn write(self, id: BookId, db: &Connection) -> DbResult<()> {
        let mut metadata = self.metadata.unwrap_or_else(|| stand_in_metadata(id));
        let authors_file = self.authors_file.unwrap_or_default();
        let UpgradedBook { book, digest } = Book::from_version_1(
            metadata.rule,
            metadata.size,
            authors_file,
            self.edits.into_iter(),
        );
        metadata.positions = book.position_count();
        let is_from_a_file = !metadata.origin.aliases.is_empty();
        if is_from_a_file {
            metadata.origin.tree_digest = Some(digest);
            metadata.origin.aliases.push(digest);
        }
        content::write(db, &metadata, &book)
    }
}

fn read_metadata(row: &Row) -> Option<BookMetadata> {
    let (id, name, code, size, source, is_deleted): (u32, String, u8, u8, Option<i64>, bool) =
        row.try_into().ok()?;
    let mut metadata = BookMetadata {
        name,
        rule: Rule::ALL.into_iter().find(|&rule| rule_code(rule) == code)?,
        rule_is_assumed: false,
        size: Size::new(size.into()).ok()?,
        is_deleted,
        ..stand_in_metadata(BookId(id))
    };
    // The source is the hash of the book's file, or the identity of its imported tree.
    if let Some(source) = source {
        metadata.origin.aliases.push(source);
    }
    Some(metadata)
}

/// The column `entries` is a list in JSON. The column `positions` has 12 bytes for each position:
/// its key, and the index of its entry in that list, both little-endian.
fn read_change(row: &Row) -> Option<BookChange> {
    let json = row.get_ref("entries").ok()?.as_str().ok()?;
    let entries = serde_json::from_str(json).ok()?;

    let mut positions = PositionMap::default();
    for bytes in row.get_ref("positions").ok()?.as_blob().ok()?.chunks_exact(12) {
        let key = u64::from_le_bytes(*bytes.first_chunk()?);
        let entry_index = u32::from_le_bytes(*bytes.last_chunk()?);
        positions.insert(key, entry_index);
    }
    BookChange::from_version_1(entries, positions)
}
