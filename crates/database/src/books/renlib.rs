//! Opens a file of the program RenLib as a book.
//!
//! One file is one book, whether it is opened or imported, and wherever it is moved. When its
//! author changes it, the book gets the new tree and keeps the user's edits.

use std::path::Path;

use encoding_rs::Encoding;
use gomoku_book::{Book, RenlibBook};
use gomoku_library::{BookEdit, BookMetadata, BookNotice, LibraryError, StoredBook};
use gomoku_record::Warning;
use gomoku_rules::Rule;
use rusqlite::Connection;
use siphasher::sip::SipHasher13;

use super::{BookStore, content, metadata, push_if_new};
use crate::error::DbResult;
use crate::identity::Identity;

/// A RenLib file, and what the user has said of it.
pub struct RenlibFile<'a> {
    /// The file's bytes.
    pub bytes: &'a [u8],
    /// The file's path, which gives a new book its name.
    pub path: &'a Path,
    /// The encoding of its text, unless that is to be detected.
    pub encoding: Option<&'static Encoding>,
    /// Its rule, unless Renju is to be assumed.
    pub rule: Option<Rule>,
}

/// The book of a RenLib file.
pub struct OpenedRenlib {
    /// The book's name, rule and origin.
    pub metadata: BookMetadata,
    /// The book's moves, with the user's edits.
    pub book: Book,
    /// What was wrong with the file. A file that is known already is not read again, and so gives
    /// no warnings.
    pub warnings: Vec<Warning>,
}

impl BookStore {
    /// Returns the file's book, which is made or brought up to date if need be. Returns `None` if
    /// the file cannot be read, or holds just one game.
    ///
    /// An import passes the identity of the game that it makes of the same file, so that this game
    /// leads to the book too.
    pub fn open_renlib(
        &self,
        file: &RenlibFile,
        imported_as: Option<Identity>,
    ) -> Result<Option<OpenedRenlib>, LibraryError> {
        let origin = FileOrigin::new(file, imported_as);
        if let Some(known) = self.list()?.iter().find(|book| origin.is_source_of(book)) {
            let StoredBook { metadata, book } = self.transaction(|db| {
                let metadata = metadata::update(db, known.id, |book| origin.link_to(book))?;
                content::load(db, metadata)
            })?;
            return Ok(Some(OpenedRenlib { metadata, book, warnings: Vec::new() }));
        }

        let rule = file.rule.unwrap_or(Rule::Renju);
        let Ok(Some(RenlibBook { book, encoding, warnings })) =
            gomoku_book::read_renlib(file.bytes, file.encoding, rule)
        else {
            return Ok(None);
        };
        let tree = FileTree {
            digest: book.author_digest(),
            book,
            encoding,
            version_1_hash: hash_file(file.bytes, file.encoding),
            origin,
        };
        let StoredBook { metadata, book } = self.transaction(|db| tree.store(db))?;
        Ok(Some(OpenedRenlib { metadata, book, warnings }))
    }
}

/// What identifies a file before its tree is read.
struct FileOrigin<'a> {
    file: &'a RenlibFile<'a>,
    canonical_path: String,
    /// A hash of the file's bytes.
    hash: i64,
    /// The hash by which the library knows the game that an import has made of the file.
    imported_as: Option<Identity>,
}

impl<'a> FileOrigin<'a> {
    fn new(file: &'a RenlibFile<'a>, imported_as: Option<Identity>) -> Self {
        let path = file.path.canonicalize().unwrap_or_else(|_| file.path.into());
        let canonical_path = path.to_string_lossy().into_owned();
        Self { file, canonical_path, hash: hash_file(file.bytes, None), imported_as }
    }

    /// Whether `book` was read from these very bytes, in the encoding that the user wants.
    fn is_source_of(&self, book: &BookMetadata) -> bool {
        book.origin.file_hash == Some(self.hash)
            && self.file.encoding.is_none_or(|wanted| book.encoding() == Some(wanted))
    }

    /// Notes that the file opens as `book`, which takes the user's rule if it has none of its own.
    /// A book's *aliases* are the hashes that lead to it.
    fn link_to(&self, book: &mut BookMetadata) {
        push_if_new(&mut book.origin.paths, self.canonical_path.clone());
        if let Some(identity) = self.imported_as {
            push_if_new(&mut book.origin.aliases, identity);
        }
        if let Some(rule) = self.file.rule
            && book.rule_is_assumed
        {
            BookEdit::SetRule(rule).apply(book);
        }
    }
}

/// The tree that has been read from a file.
struct FileTree<'a> {
    origin: FileOrigin<'a>,
    book: Book,
    /// A hash of the tree's contents, whatever format they came in.
    digest: i64,
    encoding: Option<&'static Encoding>,
    /// The only thing by which version 1 of the database knew a file.
    version_1_hash: i64,
}

impl FileTree<'_> {
    fn store(&self, db: &Connection) -> DbResult<StoredBook> {
        match self.find_earlier_book(db)? {
            Some(earlier) => self.replace_tree_of(db, earlier),
            None => self.store_as_new_book(db),
        }
    }

    /// Returns the book that has this same tree, or else an earlier edition of it from this path.
    fn find_earlier_book(&self, db: &Connection) -> DbResult<Option<StoredBook>> {
        let books = metadata::list_undeleted(db)?;
        let is_same = |book: &&BookMetadata| self.is_tree_of(book) && book.size == self.book.size;
        if let Some(same) = books.iter().find(is_same) {
            return Ok(Some(content::load(db, same.clone())?));
        }
        for metadata in books.into_iter().rev() {
            if metadata.origin.paths.contains(&self.origin.canonical_path) {
                let stored = content::load(db, metadata)?;
                if stored.book.is_earlier_edition_of(&self.book) {
                    return Ok(Some(stored));
                }
            }
        }
        Ok(None)
    }

    fn is_tree_of(&self, book: &BookMetadata) -> bool {
        let origin = &book.origin;
        origin.file_hash == Some(self.origin.hash)
            || origin.tree_digest == Some(self.digest)
            || (origin.file_hash.is_none() && origin.aliases.contains(&self.version_1_hash))
    }

    fn store_as_new_book(&self, db: &Connection) -> DbResult<StoredBook> {
        let name = self.origin.file.path.file_stem().unwrap_or_default().to_string_lossy();
        // A RenLib file names no rule. If the user has given one, `record_origin` sets it.
        let mut metadata =
            BookMetadata { rule_is_assumed: true, ..BookMetadata::new(&name, &self.book) };
        self.record_origin(&mut metadata);
        let metadata = content::add(db, metadata, &self.book)?;
        Ok(StoredBook { metadata, book: self.book.clone() })
    }

    /// Moves the user's edits of an `earlier` book onto this tree.
    fn replace_tree_of(&self, db: &Connection, earlier: StoredBook) -> DbResult<StoredBook> {
        let mut metadata = earlier.metadata;
        if !self.is_tree_of(&metadata) {
            metadata.notice = Some(BookNotice::FileChanged);
        }
        self.record_origin(&mut metadata);
        let mut book = earlier.book.rebased_onto(&self.book);
        book.rule = metadata.rule;
        metadata.positions = book.position_count();
        content::write(db, &metadata, &book)?;
        Ok(StoredBook { metadata, book })
    }

    fn record_origin(&self, book: &mut BookMetadata) {
        self.origin.link_to(book);
        push_if_new(&mut book.origin.aliases, self.digest);
        book.origin.file_hash = Some(self.origin.hash);
        book.origin.tree_digest = Some(self.digest);
        book.origin.encoding = self.encoding.map(|encoding| encoding.name().into());
    }
}

/// Returns a hash of a file's bytes, as read in `encoding`. Such hashes are on users' disks.
fn hash_file(bytes: &[u8], encoding: Option<&'static Encoding>) -> i64 {
    let hash = |bytes: &[u8]| SipHasher13::new().hash(bytes);
    let encoding_name = encoding.map_or("", Encoding::name);
    hash(bytes).wrapping_add(hash(encoding_name.as_bytes())).cast_signed()
}
