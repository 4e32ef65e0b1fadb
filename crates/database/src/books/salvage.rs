//! Copying all that can still be read from a damaged `books.db` into a new one.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use gomoku_book::Book;
use gomoku_rules::{Rule, Size};
use gomoku_store::{IoError, sqlite_files};
use rusqlite::Connection;

use super::items::{self, Item, Kind, SIGNATURE};
use super::{BookId, BookMetadata, BookNotice, first_version};
use crate::LibraryError;

const GAMES_PER_PAGE: u64 = 4096;
/// After so many unreadable rows in a row with no last one known, there are taken to be no more.
const LONGEST_GAP: i64 = 20_000;

/// Replaces the file at `path`, and keeps a damaged one under another name. If nothing in it is known
/// for a book, it stays as it is, and `damage` is returned.
pub fn run(path: &Path, damage: LibraryError) -> Result<(), LibraryError> {
    let old = Connection::open(std::path::absolute(path).map_err(IoError::from)?)?;
    // Lets SQLite read what there is of a file that has been cut short.
    let _ = old.pragma_update(None, "writable_schema", true);
    let version = old.pragma_query_value(None, "user_version", |row| row.get::<_, i32>(0));

    let new_path = path.with_extension("new");
    sqlite_files::remove(&new_path).map_err(IoError::from)?;
    let (mut new, _) = items::connect(&new_path)?;
    let copy = new.transaction()?;
    let is_whole = if version == Ok(1) {
        first_version::copy(&old, &copy)?
    } else {
        // What SQLite itself finds is the latest, so it is written last.
        carve(path, &copy)?;
        each_row(&old, "items", "item", |row| {
            keep(row.get_ref(0).ok().and_then(|it| it.as_blob().ok()), &copy)
        })?;
        each_row(&old, "books", "cover", |row| {
            keep(row.get_ref(0).ok().and_then(|it| it.as_blob().ok()), &copy)
        })?;
        rebind(&copy)?;
        false
    };
    let is_worthless = !is_whole && items::covers(&copy)?.is_empty() && version.is_err();
    // The computer's book is known by its id, so none may be given out again.
    if let Ok(last) =
        old.query_one("SELECT seq FROM sqlite_sequence", [], |row| row.get::<_, u32>(0))
    {
        copy.execute("INSERT OR IGNORE INTO books VALUES (?, x'')", [last])?;
        copy.execute("DELETE FROM books WHERE cover = x''", [])?;
    }
    copy.commit()?;
    drop((old, new));

    if is_worthless {
        sqlite_files::remove(&new_path).map_err(IoError::from)?;
        return Err(damage);
    }
    if is_whole {
        return Ok(std::fs::rename(new_path, path).map_err(IoError::from)?);
    }
    let aside = sqlite_files::replace(path, &new_path).map_err(IoError::from)?;
    let notice =
        Some(BookNotice::Salvaged(aside.file_name().unwrap_or_default().to_string_lossy().into()));
    let (db, _) = items::connect(path)?;
    let mut covers = items::covers(&db)?.into_iter();
    covers.try_for_each(|cover| {
        items::put_cover(&db, &BookMetadata { notice: notice.clone(), ..cover })
    })
}

/// Asks for each row by its number, so that a damaged page costs only the rows on it. Says whether
/// every row could be asked for.
pub fn each_row(
    db: &Connection,
    table: &str,
    columns: &str,
    mut take: impl FnMut(&rusqlite::Row) -> Result<(), LibraryError>,
) -> Result<bool, LibraryError> {
    let Ok(mut read) = db.prepare(&format!("SELECT {columns} FROM {table} WHERE rowid = ?")) else {
        return Ok(false);
    };
    let last = format!("SELECT coalesce(max(rowid), 0) FROM {table}");
    let last = db.query_one(&last, [], |row| row.get::<_, i64>(0)).ok();
    let (mut is_whole, mut found) = (true, 0);
    for id in 1..=last.unwrap_or(i64::MAX) {
        match read.query_row([id], |row| Ok(take(row))) {
            Ok(taken) => found = taken.map(|()| id)?,
            Err(error) => is_whole &= error == rusqlite::Error::QueryReturnedNoRows,
        }
        // A damaged page may name any number as the last.
        if id - found > LONGEST_GAP && last.is_none_or(|it| it > u32::MAX.into()) {
            return Ok(false);
        }
    }
    Ok(is_whole)
}

fn keep(bytes: Option<&[u8]>, new: &Connection) -> Result<(), LibraryError> {
    match bytes.and_then(Item::unseal) {
        Some(item @ Item { kind: Kind::Cover, .. }) => items::put_cover(new, &item.parse()?),
        Some(item) => item.put(new),
        None => Ok(()),
    }
}

/// Finds the rows that SQLite has lost its way to, by looking through the file's bytes.
fn carve(path: &Path, new: &Connection) -> Result<(), LibraryError> {
    let mut file = File::open(path).map_err(IoError::from)?;
    let mut page = Vec::new();
    for offset in
        (0..file.metadata().map_err(IoError::from)?.len()).step_by(GAMES_PER_PAGE as usize)
    {
        page.clear();
        // A page that the disk cannot read is lost like any other.
        let _ = file
            .seek(SeekFrom::Start(offset))
            .and_then(|_| file.by_ref().take(GAMES_PER_PAGE).read_to_end(&mut page));
        memchr::memmem::find_iter(&page, SIGNATURE)
            .try_for_each(|at| keep(Some(&page[at..]), new))?;
    }
    Ok(())
}

/// Gives each book a cover, and the moves that lead to its edits.
fn rebind(db: &Connection) -> Result<(), LibraryError> {
    let mut ids = db.prepare("SELECT DISTINCT book FROM items")?;
    let ids: BTreeSet<u32> = ids.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
    for id in ids {
        let mut cover = items::cover(db, BookId(id)).unwrap_or_else(|_| unknown_cover(id));
        // Its file, when it is opened again, brings back what the tree has lost.
        cover.origin.fingerprint = None;
        items::put_cover(db, &cover)?;
        let book = items::read(db, &cover)?;
        items::revise(db, cover.id, &book, &book.revision(book.reconnect_edits()))?;
    }
    Ok(())
}

pub fn unknown_cover(id: u32) -> BookMetadata {
    let cover = BookMetadata::of(&Book::new(Rule::Renju, Size::DEFAULT), &format!("Salvaged {id}"));
    BookMetadata { id: BookId(id), rule_is_assumed: true, ..cover }
}
