//! Replaces a `books.db` that is damaged, or of version 1, by a new one with all that can be read.
//!
//! An *item* is one row's worth of a book. It has a signature and a checksum of its own. The column
//! `cover` holds the item with a book's metadata.

use std::collections::BTreeSet;
use std::path::Path;

use gomoku_library::{BookId, BookMetadata, BookNotice, StoredBook};
use gomoku_store::{sqlite_files, user_files};
use rusqlite::{Connection, OpenFlags};

use super::damaged::{for_each_row, stand_in_metadata};
use super::item::{Item, ItemKind, SIGNATURE};
use super::{content, metadata, schema, version_1};
use crate::error::{DbError, DbResult};
use crate::sqlite;

/// How much of the old file has been copied.
enum Copied {
    Everything,
    Part,
    /// The file is no database, and has no book in it. It may be another program's.
    Nothing,
}

/// Replaces the file at `path`. A damaged one is kept under another name, which each book's notice
/// then gives. A file that does not seem to be ours stays as it is, and `damage` is returned.
pub fn run(path: &Path, damage: DbError) -> DbResult<()> {
    let old = sqlite::connect_to_damaged(path, OpenFlags::default())?;
    let new_path = path.with_extension("new");
    sqlite_files::remove(&new_path)?;
    let mut new = schema::open(&new_path)?;
    let copied = sqlite::in_transaction(&mut new, |new| {
        let copied = copy_books(path, &old, new)?;
        keep_ids_in_use(&old, new)?;
        Ok(copied)
    })?;
    // The files are closed before they are moved.
    drop(old);
    drop(new);

    match copied {
        Copied::Everything => Ok(std::fs::rename(new_path, path)?),
        Copied::Part => {
            let kept = sqlite_files::replace(path, &new_path)?;
            notify_all(path, &BookNotice::Salvaged(user_files::display_name(&kept)))
        }
        Copied::Nothing => {
            sqlite_files::remove(&new_path)?;
            Err(damage)
        }
    }
}

fn copy_books(old_path: &Path, old: &Connection, new: &Connection) -> DbResult<Copied> {
    let version = sqlite::version(old).ok();
    if version == Some(1) {
        let is_complete = version_1::copy_books(old, new)?;
        return Ok(if is_complete { Copied::Everything } else { Copied::Part });
    }

    // Searching the raw bytes also finds the items that SQLite can no longer reach.
    for page in sqlite::raw_pages(old_path, schema::PAGE_SIZE)? {
        for start in memchr::memmem::find_iter(&page, SIGNATURE) {
            copy_if_sound(&page[start..], new)?;
        }
    }
    // What SQLite itself finds is the latest, so it is written last.
    let copy_row = |row: &rusqlite::Row| match row.get_ref(0).map(|value| value.as_blob()) {
        Ok(Ok(bytes)) => copy_if_sound(bytes, new),
        _ => Ok(()),
    };
    for_each_row(old, "items", "item", copy_row)?;
    for_each_row(old, "books", "cover", copy_row)?;
    repair_books(new)?;

    let is_foreign = version.is_none() && metadata::list_all(new)?.is_empty();
    Ok(if is_foreign { Copied::Nothing } else { Copied::Part })
}

/// Copies the item that `bytes` begin with, unless it is damaged.
fn copy_if_sound(bytes: &[u8], new: &Connection) -> DbResult<()> {
    let Some(item) = Item::decode(bytes) else { return Ok(()) };
    if item.id.kind == ItemKind::Metadata {
        metadata::save(new, &item.parse_json()?)
    } else {
        item.save(new)
    }
}

/// Gives each book metadata, and the moves that lead to its edits, where those have been lost.
fn repair_books(db: &Connection) -> DbResult<()> {
    let mut select = db.prepare("SELECT DISTINCT book FROM items")?;
    let ids: BTreeSet<u32> = select.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
    for id in ids.into_iter().map(BookId) {
        let mut metadata = metadata::load(db, id).unwrap_or_else(|_| stand_in_metadata(id));
        // Without its hash, the book's RenLib file is read again when it is next opened, which
        // restores any lost part of the tree.
        metadata.origin.file_hash = None;
        metadata::save(db, &metadata)?;
        let StoredBook { book, .. } = content::load(db, metadata)?;
        let reconnection = book.make_revision(book.change_that_reconnects_edits());
        content::revise(db, id, &book, &reconnection)?;
    }
    Ok(())
}

/// The settings name a book by its id, so the new file must not give out an id that the old file
/// has used.
fn keep_ids_in_use(old: &Connection, new: &Connection) -> DbResult<()> {
    let select_last = "SELECT seq FROM sqlite_sequence";
    if let Ok(last_id) = old.query_one(select_last, [], |row| row.get::<_, u32>(0)) {
        // SQLite remembers the highest id that a table has ever had, so it is enough to insert an
        // empty row with that id and delete it again.
        new.execute("INSERT OR IGNORE INTO books VALUES (?, x'')", [last_id])?;
        new.execute("DELETE FROM books WHERE cover = x''", [])?;
    }
    Ok(())
}

fn notify_all(path: &Path, notice: &BookNotice) -> DbResult<()> {
    let db = schema::open(path)?;
    for book in metadata::list_all(&db)? {
        metadata::save(&db, &BookMetadata { notice: Some(notice.clone()), ..book })?;
    }
    Ok(())
}
