//! `books.db`, which keeps the opening books.
//!
//! A book is stored as its author's tree, with a row for each position that the user has edited. An
//! edit changes only its own fields of its own row, so two windows keep each other's edits.

mod content;
mod damaged;
mod imported;
mod item;
mod metadata;
mod renlib;
mod salvage;
mod schema;
#[cfg(test)]
mod tests;
mod version_1;

use std::fs::File;
use std::path::{Path, PathBuf};

use gomoku_book::Book;
use gomoku_library::{BookEdit, BookId, BookMetadata, BookSaved, LibraryError, StoredBook};
use gomoku_store::Folders;
pub use renlib::{OpenedRenlib, RenlibFile};
use rusqlite::Connection;

use crate::error::{DbError, DbResult};
use crate::sqlite;

/// The user's opening books. Their file is open only for the length of each call.
pub struct BookStore {
    path: PathBuf,
}

impl BookStore {
    /// Makes the handle, without touching any file.
    pub fn new(folders: &Folders) -> Self {
        Self { path: folders.books() }
    }

    /// Returns the path of the books' file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Returns the books that are not deleted, by name.
    pub fn list(&self) -> Result<Vec<BookMetadata>, LibraryError> {
        // A transaction would create the file, which a user who has no books does not need.
        if !self.path.exists() {
            return Ok(Vec::new());
        }
        let mut books = self.transaction(metadata::list_undeleted)?;
        books.sort_by_cached_key(|book| book.name.to_lowercase());
        Ok(books)
    }

    /// Loads a book, with the user's edits.
    pub fn load(&self, id: BookId) -> Result<StoredBook, LibraryError> {
        self.transaction(|db| {
            let metadata = metadata::load(db, id)?;
            if metadata.is_deleted {
                return Err(LibraryError::Gone.into());
            }
            content::load(db, metadata)
        })
    }

    /// Stores a new book. If another book has this `name`, a number is added to the new book's.
    pub fn create(&self, name: &str, book: Book) -> Result<StoredBook, LibraryError> {
        let metadata = BookMetadata::new(name, &book);
        let metadata = self.transaction(|db| content::add(db, metadata.clone(), &book))?;
        Ok(StoredBook { metadata, book })
    }

    /// Saves `edits`. `metadata` and `book` must be as they are after the edits.
    pub fn save(
        &self,
        metadata: &BookMetadata,
        book: &Book,
        edits: &[BookEdit],
    ) -> Result<BookSaved, LibraryError> {
        self.transaction(|db| match metadata::load(db, metadata.id) {
            Ok(stored) => save_edits(db, &stored, book, edits),
            // Another window has deleted the book for good, so all of it is written again.
            Err(DbError(LibraryError::Gone)) => {
                content::write(db, metadata, book)?;
                Ok(BookSaved::AfterDeletion)
            }
            Err(error) => Err(error),
        })
    }

    /// Hides a book. It stays in the file, and can be restored, until the next book is made.
    pub fn delete(&self, id: BookId) -> Result<(), LibraryError> {
        self.transaction(|db| metadata::update(db, id, |book| book.is_deleted = true))?;
        Ok(())
    }

    pub(crate) fn restore(&self, id: BookId) -> Result<(), LibraryError> {
        self.transaction(|db| metadata::update(db, id, |book| book.is_deleted = false))?;
        Ok(())
    }

    /// Runs `job` in one transaction. If the file turns out to be damaged or of version 1, it is
    /// replaced by a sound one of the newest version, and `job` runs again.
    fn transaction<T>(&self, job: impl Fn(&Connection) -> DbResult<T>) -> Result<T, LibraryError> {
        sqlite::create_folder(&self.path).map_err(DbError::from)?;
        let _lock = self.lock();
        let outcome = match self.try_transaction(&job) {
            Err(damage @ DbError(LibraryError::Damaged(_))) => {
                salvage::run(&self.path, damage)?;
                self.try_transaction(&job)
            }
            outcome => outcome,
        };
        Ok(outcome?)
    }

    fn try_transaction<T>(&self, job: impl Fn(&Connection) -> DbResult<T>) -> DbResult<T> {
        let mut db = schema::open(&self.path)?;
        if sqlite::version(&db)? == 1 {
            // Reporting it as damaged makes `transaction` run the salvage, which also upgrades it.
            return Err(DbError::damaged("it is of the first version"));
        }
        sqlite::in_transaction(&mut db, job)
    }

    /// Keeps other windows out until the result is dropped, so that none writes to a file that
    /// another is replacing. Where no lock can be made, nobody can replace the file either.
    fn lock(&self) -> Option<File> {
        let file = File::create(self.path.with_extension("lock")).ok()?;
        file.lock().ok()?;
        Some(file)
    }
}

/// Applies `edits` to what is `stored`, which other windows may have changed meanwhile.
fn save_edits(
    db: &Connection,
    stored: &BookMetadata,
    book: &Book,
    edits: &[BookEdit],
) -> DbResult<BookSaved> {
    let mut edited = BookMetadata { is_deleted: false, ..stored.clone() };
    for edit in edits {
        edit.apply(&mut edited);
        if let BookEdit::Revise(revision) = edit {
            content::revise(db, stored.id, book, revision)?;
        }
    }
    if edited != *stored {
        metadata::save(db, &edited)?;
    }
    Ok(if stored.is_deleted { BookSaved::AfterDeletion } else { BookSaved::Normally })
}

fn push_if_new<T: PartialEq>(list: &mut Vec<T>, value: T) {
    if !list.contains(&value) {
        list.push(value);
    }
}
