//! Reading a `books.db` of version 1, which had each book as a list of changes to its positions.

use std::collections::BTreeMap;

use gomoku_book::{Book, BookChange, UpgradedBook};
use gomoku_rules::{Rule, Size};
use rusqlite::{Connection, Row};

use super::salvage::{each_row, unknown_cover};
use super::{BookMetadata, items};
use crate::LibraryError;
use crate::entry::rule_code;

/// Writes each book in today's form. Says whether all of them could be read.
pub fn copy(old: &Connection, new: &Connection) -> Result<bool, LibraryError> {
    let (mut covers, mut changes) = (BTreeMap::new(), BTreeMap::<u32, Vec<_>>::new());
    let mut is_sound = true;
    let has_covers = each_row(old, "books", "id, name, rule, size, source, removed", |row| {
        let cover = cover(row);
        is_sound &= cover.is_some();
        covers.extend(cover.map(|it| (it.id.0, it)));
        Ok(())
    })?;
    let has_changes = each_row(old, "changes", "book, entries, positions", |row| {
        let change = change(row);
        is_sound &= change.is_some();
        let Ok(book) = row.get(0) else { return Ok(()) };
        let list = changes.entry(book).or_default();
        // The first is the tree of the file, and the rest are edits.
        if let [_, .., last] = &mut list[..] {
            BookChange::overlay(last, &change.unwrap_or_default());
        } else {
            list.push(change.unwrap_or_default());
        }
        Ok(())
    })?;
    for &id in changes.keys() {
        covers.entry(id).or_insert_with(|| unknown_cover(id));
    }
    for (id, mut cover) in covers {
        let mut changes = changes.remove(&id).unwrap_or_default().into_iter();
        let first = changes.next().unwrap_or_default();
        let UpgradedBook { book, digest } =
            Book::from_version_1(cover.rule, cover.size, first, changes);
        cover.positions = book.position_count();
        if !cover.origin.aliases.is_empty() {
            cover.origin.digest = Some(digest);
            cover.origin.aliases.push(digest);
        }
        items::write(new, &cover, &book)?;
    }
    Ok(is_sound && has_covers && has_changes)
}

fn cover(row: &Row) -> Option<BookMetadata> {
    let (id, name, rule, size, source, is_deleted) =
        <(u32, String, u8, u8, Option<i64>, bool)>::try_from(row).ok()?;
    let rule = Rule::ALL.into_iter().find(|&it| rule_code(it) == rule)?;
    let size = Size::new(size.into()).ok()?;
    let mut cover =
        BookMetadata { name, rule, size, is_deleted, rule_is_assumed: false, ..unknown_cover(id) };
    // The fingerprint of its file, or the identity of its imported tree.
    cover.origin.aliases.extend(source);
    Some(cover)
}

/// `entries` is JSON. `positions` has 12 bytes for each: its key and its entry's place, little-endian.
fn change(row: &Row) -> Option<BookChange> {
    let entries = serde_json::from_str(row.get_ref(1).ok()?.as_str().ok()?).ok()?;
    let (positions, _) = row.get_ref(2).ok()?.as_blob().ok()?.as_chunks::<12>();
    let position = |bytes: &[u8; 12]| {
        let key = u64::from_le_bytes(std::array::from_fn(|at| bytes[at]));
        (key, u32::from_le_bytes(std::array::from_fn(|at| bytes[8 + at])))
    };
    BookChange::from_version_1(entries, positions.iter().map(position).collect())
}
