//! What is known of a stored opening book without loading its moves, and the ways to edit a book.
//!
//! A book is its author's tree of moves, with the user's edits on top. The names under which
//! [`BookMetadata`] is serialised are on users' disks, so a change needs a new version.

use std::path::PathBuf;

use encoding_rs::Encoding;
use gomoku_book::{Book, Revision};
use gomoku_engine::Stop;
use gomoku_record::{ExportFormat, ExportedFile, Loss, Record, WriteError};
use gomoku_rules::{Rule, Size};
use serde::{Deserialize, Serialize};

/// The id of a stored book. It is never given to another book.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct BookId(pub u32);

/// A book that has been loaded.
pub struct StoredBook {
    /// The book's name, rule and origin.
    pub metadata: BookMetadata,
    /// The book's moves, with the user's edits.
    pub book: Book,
}

/// All that is stored of a book but its moves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Cover")]
pub struct BookMetadata {
    /// The book's id.
    pub id: BookId,
    /// The name that the app shows.
    pub name: String,
    /// The rule by which the book's positions are judged.
    pub rule: Rule,
    /// Whether neither the book's file nor the user has named the rule.
    pub rule_is_assumed: bool,
    /// The size of the board.
    pub size: Size,
    /// How many positions the book has.
    pub positions: usize,
    /// Whether the book has been deleted, and is kept only so that it can be restored.
    pub is_deleted: bool,
    /// What the user is told when they next open the book.
    #[serde(rename = "news")]
    pub notice: Option<BookNotice>,
    /// What the book was made from.
    pub origin: Box<BookOrigin>,
}

/// Something that has happened to a book without the user's asking.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "News")]
pub enum BookNotice {
    /// The book's file has changed, and the user's edits have been moved onto the new tree.
    #[serde(rename = "Changed")]
    FileChanged,
    /// Another book has this name, so the book has been given the name with a number.
    #[serde(rename = "Namesake")]
    NameTaken(String),
    /// The database was damaged, and is kept under this name. Some of the book may be missing.
    Salvaged(String),
}

/// What a book was made from, so that the same file or imported tree opens as the same book.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Provenance")]
pub struct BookOrigin {
    /// The paths of the files that have been opened as the book.
    pub paths: Vec<String>,
    /// A hash of the bytes of the file that the author's tree was read from.
    #[serde(rename = "fingerprint")]
    pub file_hash: Option<i64>,
    /// The [digest](Book::author_digest) of the author's tree, which is a hash of its content.
    #[serde(rename = "digest")]
    pub tree_digest: Option<i64>,
    /// Every hash that leads to the book: the digests of the trees that it has had, and the
    /// identities of the imported games that are those trees.
    pub aliases: Vec<i64>,
    /// The name of the encoding of the file's text.
    pub encoding: Option<String>,
}

impl BookMetadata {
    /// Describes a book that has not been stored yet, and so has no valid id.
    pub fn new(name: &str, book: &Book) -> Self {
        Self {
            id: BookId(0),
            name: name.into(),
            rule: book.rule,
            rule_is_assumed: false,
            size: book.size,
            positions: book.position_count(),
            is_deleted: false,
            notice: None,
            origin: Box::default(),
        }
    }

    /// Returns the paths of the files that have been opened as the book.
    pub fn files(&self) -> Vec<PathBuf> {
        self.origin.paths.iter().map(PathBuf::from).collect()
    }

    /// Returns the encoding of the text in the file that the book came from.
    pub fn encoding(&self) -> Option<&'static Encoding> {
        let name = self.origin.encoding.as_ref()?;
        Encoding::for_label(name.as_bytes())
    }

    /// Writes all of `book` in `format`. Only RenLib's format takes an `encoding`.
    pub fn export(
        &self,
        book: &Book,
        format: ExportFormat,
        encoding: Option<&'static Encoding>,
        stop: &Stop,
    ) -> Result<ExportedFile, WriteError> {
        if format == ExportFormat::Lib {
            let (bytes, mut losses) = book.to_renlib(self.encoding(), encoding, stop)?;
            // A RenLib file names no rule, and is read as Renju.
            if self.rule != Rule::Renju {
                losses.insert(Loss::Rule);
            }
            return Ok(ExportedFile { bytes, losses });
        }
        let record = Record {
            title: self.name.clone(),
            rule_is_assumed: self.rule_is_assumed,
            ..Record::study(book.to_game(stop))
        };
        let ExportedFile { bytes, mut losses } = record.export(format)?;
        // Only our own format can say that a rule is merely assumed. In any other, that fact is
        // lost.
        if self.rule_is_assumed && format != ExportFormat::Ron {
            losses.insert(Loss::Rule);
        }
        Ok(ExportedFile { bytes, losses })
    }
}

/// One change to a book.
#[derive(Clone)]
pub enum BookEdit {
    /// Changes the book's moves, comments or verdicts.
    Revise(Revision),
    /// Gives the book this name.
    Rename(String),
    /// Names the book's rule.
    SetRule(Rule),
    /// Drops the book's [notice](BookMetadata::notice), once the user has seen it.
    ClearNotice,
}

impl BookEdit {
    /// Makes the part of the edit that concerns the metadata.
    pub fn apply(&self, metadata: &mut BookMetadata) {
        match self {
            Self::Revise(revision) => {
                metadata.positions = metadata.positions.saturating_add_signed(revision.growth);
            }
            Self::Rename(name) => metadata.name.clone_from(name),
            Self::SetRule(rule) => {
                metadata.rule = *rule;
                metadata.rule_is_assumed = false;
            }
            Self::ClearNotice => metadata.notice = None,
        }
    }
}

/// How the edits of a book came to be saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BookSaved {
    /// The book was there to be edited.
    Normally,
    /// Another window had deleted the book, and saving has brought it back.
    AfterDeletion,
}

#[test]
fn the_schema_changes_only_with_its_version() {
    gomoku_record::schema_check::assert_frozen!(
        "cover",
        gomoku_book::VERSION,
        BookMetadata,
        Rule,
        BookNotice
    );
}
