//! Opens an imported game that is really a tree of openings as a book, so that it can be edited.
//!
//! A book lists *aliases*, which are hashes that lead to it. One is the digest of its tree. Once a
//! game has been found to be that tree, the game's *identity* is added. That is the hash by which
//! the library knows the game, and is quicker to check.

use std::path::Path;

use gomoku_book::Book;
use gomoku_library::{BookMetadata, GameLocation, ImportedId, LibraryError, Query, StoredBook};
use gomoku_record::Record;

use super::{BookStore, content, metadata, push_if_new};
use crate::identity::{Identity, identity_of};
use crate::{Database, games};

impl BookStore {
    /// Returns the book that has been made of the tree in `record`, if any.
    pub fn find_by_tree(&self, record: &Record) -> Result<Option<StoredBook>, LibraryError> {
        if !gomoku_book::is_book(record) || self.list()?.is_empty() {
            return Ok(None);
        }
        let identity = identity_of(record);
        if let Some(stored) = self.find_by_identity(identity)? {
            return Ok(Some(stored));
        }
        self.load_by_alias_and_link(Book::from_record(record).author_digest(), identity)
    }

    /// Loads the book that has a game's `identity` among its aliases already.
    fn find_by_identity(&self, identity: Identity) -> Result<Option<StoredBook>, LibraryError> {
        self.load_by_alias_and_link(identity, identity)
    }

    /// Loads the book that has `alias`, and gives it `identity` as an alias too.
    fn load_by_alias_and_link(
        &self,
        alias: i64,
        identity: Identity,
    ) -> Result<Option<StoredBook>, LibraryError> {
        let books = self.list()?;
        let Some(found) = books.iter().find(|book| book.origin.aliases.contains(&alias)) else {
            return Ok(None);
        };
        let add_identity =
            |book: &mut BookMetadata| push_if_new(&mut book.origin.aliases, identity);
        let stored = self.transaction(|db| {
            let metadata = metadata::update(db, found.id, add_identity)?;
            content::load(db, metadata)
        })?;
        Ok(Some(stored))
    }

    fn find_or_create(
        &self,
        record: &Record,
        identity: Identity,
    ) -> Result<StoredBook, LibraryError> {
        let book = Book::from_record(record);
        let digest = book.author_digest();
        if let Some(stored) = self.load_by_alias_and_link(digest, identity)? {
            return Ok(stored);
        }
        let mut metadata = BookMetadata::new(&record.title, &book);
        metadata.rule_is_assumed = record.rule_is_assumed;
        metadata.origin.tree_digest = Some(digest);
        metadata.origin.aliases = vec![digest, identity];
        let metadata = self.transaction(|db| content::add(db, metadata.clone(), &book))?;
        Ok(StoredBook { metadata, book })
    }
}

impl Database {
    /// Returns the book of an imported tree, which is made if there is none.
    pub fn book_of_imported_tree(&self, id: ImportedId) -> Result<StoredBook, LibraryError> {
        let identity = games::stored_identity(&self.open()?, id)?;
        let books = self.books();
        match books.find_by_identity(identity)? {
            Some(stored) => Ok(stored),
            None => books.find_or_create(&self.load_game(id)?, identity),
        }
    }

    /// Returns the book that has this name, or whose file has it. If there is neither, it returns
    /// the book of the imported tree whose title is `name`.
    pub fn book_named(&self, name: &str) -> Result<Option<StoredBook>, LibraryError> {
        let books = self.books().list()?;
        let has_that_file_name = |path: &String| Path::new(path).file_stem() == Some(name.as_ref());
        let by_name = books.iter().find(|book| book.name == name);
        let by_file = books.iter().find(|book| book.origin.paths.iter().any(has_that_file_name));
        if let Some(book) = by_name.or(by_file) {
            return Ok(Some(self.books().load(book.id)?));
        }

        let query = Query { words: name.into(), ..Query::default() };
        for location in self.find_all(&query, &[])? {
            if let GameLocation::Imported(id) = location
                && self.load_game(id)?.title == name
            {
                return Ok(Some(self.book_of_imported_tree(id)?));
            }
        }
        Ok(None)
    }
}
