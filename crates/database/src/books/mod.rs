//! `books.db`: each opening book as its author's tree, and a row for each position that the user has
//! edited. An edit changes only its own fields of its own row, so two windows keep each other's.

mod first_version;
mod items;
mod salvage;
mod sources;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::path::PathBuf;

use gomoku_book::Book;
pub use gomoku_library::{BookEdit, BookId, BookMetadata, BookNotice, BookSaved, StoredBook};
use gomoku_store::IoError;
use rusqlite::Connection;
pub use sources::{OpenedRenlib, RenlibFile};

use super::LibraryError;

pub struct BookStore {
    pub(crate) path: PathBuf,
}

impl BookStore {
    pub fn new(folders: &gomoku_store::Folders) -> Self {
        Self { path: folders.books() }
    }

    /// Does a job in one transaction. A file that is damaged, or of the first version, is first replaced.
    fn with<T>(
        &self,
        mut job: impl FnMut(&Connection) -> Result<T, LibraryError>,
    ) -> Result<T, LibraryError> {
        self.path.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(IoError::from)?;
        // It keeps a window from writing to a file that another is replacing. In a folder that cannot
        // be written, nobody replaces anything.
        let lock = File::create(self.path.with_extension("lock")).ok();
        lock.iter().for_each(|lock| drop(lock.lock()));
        let mut attempt = || {
            let (mut db, version) = items::connect(&self.path)?;
            if version == 1 {
                return Err(items::damaged("it is of the first version"));
            }
            let db = db.transaction_with_behavior(rusqlite::TransactionBehavior::Deferred)?;
            let done = job(&db)?;
            db.commit()?;
            Ok(done)
        };
        match attempt() {
            Err(damage @ LibraryError::Damaged(_)) => {
                salvage::run(&self.path, damage).and_then(|()| attempt())
            }
            done => done,
        }
    }

    /// By name. Someone who has no book gets no file for them.
    pub fn list(&self) -> Result<Vec<BookMetadata>, LibraryError> {
        let mut covers = if self.path.exists() { self.with(shelved)? } else { Vec::new() };
        covers.sort_by_cached_key(|it| it.name.to_lowercase());
        Ok(covers)
    }

    pub fn load(&self, id: BookId) -> Result<StoredBook, LibraryError> {
        self.with(|db| match items::cover(db, id)? {
            BookMetadata { is_deleted: true, .. } => Err(LibraryError::Gone),
            cover => load(db, cover),
        })
    }

    pub fn create(&self, name: &str, book: Book) -> Result<StoredBook, LibraryError> {
        let cover = self.with(|db| add(db, BookMetadata::of(&book, name), &book))?;
        Ok(StoredBook { metadata: cover, book })
    }

    /// Takes the cover and the book as they are after the edits.
    pub fn save(
        &self,
        cover: &BookMetadata,
        book: &Book,
        edits: &[BookEdit],
    ) -> Result<BookSaved, LibraryError> {
        self.with(|db| {
            let stored = match items::cover(db, cover.id) {
                Err(LibraryError::Gone) => {
                    return items::write(db, cover, book).map(|()| BookSaved::AfterDeletion);
                }
                stored => stored?,
            };
            let mut new = BookMetadata { is_deleted: false, ..stored.clone() };
            for edit in edits {
                edit.apply(&mut new);
                if let BookEdit::Revise(revision) = edit {
                    items::revise(db, cover.id, book, revision)?;
                }
            }
            if new != stored {
                items::put_cover(db, &new)?;
            }
            Ok(if stored.is_deleted { BookSaved::AfterDeletion } else { BookSaved::Normally })
        })
    }

    pub fn path(&self) -> &std::path::Path {
        &self.path
    }

    pub fn delete(&self, id: BookId) -> Result<(), LibraryError> {
        self.set_removed(id, true)
    }

    pub(crate) fn set_removed(&self, id: BookId, is_deleted: bool) -> Result<(), LibraryError> {
        self.with(|db| items::put_cover(db, &BookMetadata { is_deleted, ..items::cover(db, id)? }))
    }
}

/// Those that are not deleted.
fn shelved(db: &Connection) -> Result<Vec<BookMetadata>, LibraryError> {
    Ok(items::covers(db)?.into_iter().filter(|it| !it.is_deleted).collect())
}

fn load(db: &Connection, cover: BookMetadata) -> Result<StoredBook, LibraryError> {
    let book = items::read(db, &cover)?;
    Ok(StoredBook { metadata: BookMetadata { positions: book.position_count(), ..cover }, book })
}

/// Gives a new book an id, and a name that no other has.
fn add(
    db: &Connection,
    mut cover: BookMetadata,
    book: &Book,
) -> Result<BookMetadata, LibraryError> {
    let (deleted, others): (Vec<_>, _) =
        items::covers(db)?.into_iter().partition(|it| it.is_deleted);
    // This ends the way back for the books that were deleted.
    deleted.iter().try_for_each(|it| items::purge(db, it.id))?;
    let wanted = cover.name.clone();
    for number in 2.. {
        if others.iter().all(|it| it.name != cover.name) {
            break;
        }
        cover.name = format!("{wanted} ({number})");
        cover.notice = cover.origin.digest.map(|_| BookNotice::NameTaken(wanted.clone()));
    }
    cover.id = items::new_id(db)?;
    items::write(db, &cover, book)?;
    Ok(cover)
}
