//! One file is one book, whether it is opened or imported, and also after it has changed.

use std::path::Path;

use encoding_rs::Encoding;
use gomoku_book::{Book, RenlibBook};
use gomoku_record::{Record, Warning};
use gomoku_rules::Rule;
use rusqlite::Connection;
use siphasher::sip::SipHasher13;

use super::{BookMetadata, BookNotice, BookStore, add, items, load, shelved};
use crate::StoredBook;
use crate::identity::identity;
use crate::{Database, GameLocation, ImportedId, LibraryError, Query};

/// A RenLib library.
pub struct RenlibFile<'a> {
    pub bytes: &'a [u8],
    pub path: &'a Path,
    /// What the user says of it, if anything.
    pub encoding: Option<&'static Encoding>,
    pub rule: Option<Rule>,
}

/// Tells a file from others, and from itself in another encoding. It is kept in the database.
fn fingerprint(bytes: &[u8], encoding: Option<&'static Encoding>) -> i64 {
    let hash = |bytes: &[u8]| SipHasher13::new().hash(bytes);
    hash(bytes).wrapping_add(hash(encoding.map_or("", Encoding::name).as_bytes())).cast_signed()
}

fn remember<T: PartialEq>(known: &mut Vec<T>, new: impl IntoIterator<Item = T>) {
    for new in new {
        if !known.contains(&new) {
            known.push(new);
        }
    }
}

impl BookStore {
    /// The file's book, which is made or brought up to date if need be. `identity` is that of its row,
    /// if it is being imported. `None` if the file holds no more than a game, or cannot be read.
    pub fn open_renlib(
        &self,
        file: &RenlibFile,
        identity: Option<i64>,
    ) -> Result<Option<OpenedRenlib>, LibraryError> {
        let print = fingerprint(file.bytes, None);
        let path = file.path.canonicalize().unwrap_or_else(|_| file.path.into());
        let path = path.to_string_lossy().into_owned();
        let claim = |cover: &mut BookMetadata| {
            remember(&mut cover.origin.paths, [path.clone()]);
            remember(&mut cover.origin.aliases, identity);
            if let Some(rule) = file.rule.filter(|_| cover.rule_is_assumed) {
                super::BookEdit::SetRule(rule).apply(cover);
            }
        };
        let is_current = |cover: &BookMetadata| {
            cover.origin.fingerprint == Some(print)
                && file.encoding.is_none_or(|it| cover.encoding() == Some(it))
        };
        if let Some(known) = self.list()?.into_iter().find(is_current) {
            let StoredBook { metadata: cover, book } =
                self.with(|db| amended(db, &known, claim))?;
            return Ok(Some(OpenedRenlib { metadata: cover, book, warnings: Vec::new() }));
        }
        let Ok(Some(RenlibBook { book: new, encoding, warnings })) =
            gomoku_book::read_renlib(file.bytes, file.encoding, file.rule.unwrap_or(Rule::Renju))
        else {
            return Ok(None);
        };
        let digest = new.author_digest();
        let describe = |cover: &mut BookMetadata| {
            claim(cover);
            remember(&mut cover.origin.aliases, [digest]);
            cover.origin.fingerprint = Some(print);
            cover.origin.digest = Some(digest);
            cover.origin.encoding = encoding.map(|it| it.name().into());
        };
        // The first version knew a file only by this.
        let old_print = fingerprint(file.bytes, file.encoding);
        let is_same = |BookMetadata { origin, .. }: &BookMetadata| {
            origin.fingerprint == Some(print)
                || origin.digest == Some(digest)
                || origin.fingerprint.is_none() && origin.aliases.contains(&old_print)
        };
        let StoredBook { metadata: cover, book } = self.with(|db| {
            let Some(StoredBook { metadata: mut cover, book: old }) =
                earlier(db, is_same, &path, &new)?
            else {
                let name = file.path.file_stem().unwrap_or_default().to_string_lossy();
                let mut cover =
                    BookMetadata { rule_is_assumed: true, ..BookMetadata::of(&new, &name) };
                describe(&mut cover);
                return Ok(StoredBook { metadata: add(db, cover, &new)?, book: new.clone() });
            };
            if !is_same(&cover) {
                cover.notice = Some(BookNotice::FileChanged);
            }
            describe(&mut cover);
            let mut book = old.rebased_onto(&new);
            book.rule = cover.rule;
            cover.positions = book.position_count();
            items::write(db, &cover, &book)?;
            Ok(StoredBook { metadata: cover, book })
        })?;
        Ok(Some(OpenedRenlib { metadata: cover, book, warnings }))
    }

    /// The book that has been made of this tree, if any.
    pub fn find_by_tree(&self, record: &Record) -> Result<Option<StoredBook>, LibraryError> {
        if !gomoku_book::is_book(record) || self.list()?.is_empty() {
            return Ok(None);
        }
        let identity = identity(record);
        match self.known_as(identity, identity)? {
            None => self.known_as(Book::from_record(record).author_digest(), identity),
            known => Ok(known),
        }
    }

    /// The book that has this alias. From now on it is also found by `identity`.
    fn known_as(&self, alias: i64, identity: i64) -> Result<Option<StoredBook>, LibraryError> {
        let known = self.list()?.into_iter().find(|it| it.origin.aliases.contains(&alias));
        let claim = |cover: &mut BookMetadata| remember(&mut cover.origin.aliases, [identity]);
        known.map(|cover| self.with(|db| amended(db, &cover, claim))).transpose()
    }

    /// The book of an imported tree, which is made if there is none.
    fn adopt(&self, record: &Record, identity: i64) -> Result<StoredBook, LibraryError> {
        let book = Book::from_record(record);
        let digest = book.author_digest();
        if let Some(known) = self.known_as(digest, identity)? {
            return Ok(known);
        }
        let mut cover = BookMetadata {
            rule_is_assumed: record.rule_is_assumed,
            ..BookMetadata::of(&book, &record.title)
        };
        cover.origin.digest = Some(digest);
        cover.origin.aliases = vec![digest, identity];
        Ok(StoredBook { metadata: self.with(|db| add(db, cover.clone(), &book))?, book })
    }
}

/// Loads a book, after a change to its cover.
fn amended(
    db: &Connection,
    cover: &BookMetadata,
    amend: impl Fn(&mut BookMetadata),
) -> Result<StoredBook, LibraryError> {
    let stored = items::cover(db, cover.id)?;
    let mut cover = stored.clone();
    amend(&mut cover);
    if cover != stored {
        items::put_cover(db, &cover)?;
    }
    load(db, cover)
}

/// The book that has the same tree as `new`, or an earlier state of the file at `path`.
fn earlier(
    db: &Connection,
    is_same: impl Fn(&BookMetadata) -> bool,
    path: &String,
    new: &Book,
) -> Result<Option<StoredBook>, LibraryError> {
    let covers = shelved(db)?;
    if let Some(same) = covers.iter().find(|it| is_same(it) && it.size == new.size) {
        return load(db, same.clone()).map(Some);
    }
    for cover in covers.into_iter().rev().filter(|it| it.origin.paths.contains(path)) {
        let StoredBook { metadata: cover, book: old } = load(db, cover)?;
        if old.is_earlier_edition_of(new) {
            return Ok(Some(StoredBook { metadata: cover, book: old }));
        }
    }
    Ok(None)
}

impl Database {
    /// An imported tree, as a book.
    pub fn load_book(&self, id: ImportedId) -> Result<StoredBook, LibraryError> {
        let sql = "SELECT identity FROM games WHERE id = ?";
        let identity = self.open()?.query_one(sql, [id.0], |row| row.get(0))?;
        let shelf = self.books();
        shelf
            .known_as(identity, identity)?
            .map_or_else(|| shelf.adopt(&self.load_game(id)?, identity), Ok)
    }

    /// The book that has this name on the shelf, or else the imported tree that has it as its title.
    pub fn book_named(&self, name: &str) -> Result<Option<StoredBook>, LibraryError> {
        let (shelf, stem) = (self.books(), Some(name.as_ref()));
        let covers = shelf.list()?;
        let has_file =
            |it: &&BookMetadata| it.origin.paths.iter().any(|it| Path::new(it).file_stem() == stem);
        if let Some(cover) =
            covers.iter().find(|it| it.name == name).or(covers.iter().find(has_file))
        {
            return shelf.load(cover.id).map(Some);
        }
        for key in self.keys(&Query { words: name.into(), ..Query::default() }, &[])? {
            if let GameLocation::Imported(id) = key
                && self.load_game(id)?.title == name
            {
                return self.load_book(id).map(Some);
            }
        }
        Ok(None)
    }
}

/// The book of a RenLib file, and what was wrong with the file.
pub struct OpenedRenlib {
    pub metadata: BookMetadata,
    pub book: Book,
    pub warnings: Vec<Warning>,
}
