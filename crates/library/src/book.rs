//! What is known of a book without reading it. These names are on users' disks.

use std::path::PathBuf;

use encoding_rs::Encoding;
use gomoku_book::{Book, Revision};
use gomoku_engine::Stop;
use gomoku_record::{ExportFormat, ExportedFile, Loss, Losses, Record, WriteError};
use gomoku_rules::{Rule, Size};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct BookId(pub u32);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Cover")]
pub struct BookMetadata {
    pub id: BookId,
    pub name: String,
    pub rule: Rule,
    /// Neither its file nor the user has named the rule.
    pub rule_is_assumed: bool,
    pub size: Size,
    pub positions: usize,
    pub is_deleted: bool,
    /// What the user is told when they next open it.
    #[serde(rename = "news")]
    pub notice: Option<BookNotice>,
    pub origin: Box<Provenance>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "News")]
pub enum BookNotice {
    /// Its file has changed, and it now has the new lines under the user's edits.
    #[serde(rename = "Changed")]
    FileChanged,
    /// It has a number in its name, since another book has this one.
    #[serde(rename = "Namesake")]
    NameTaken(String),
    /// The database was damaged, and is kept under this name.
    Salvaged(String),
}

/// The files and imported trees that open as the book.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Provenance {
    pub paths: Vec<String>,
    /// Of the bytes that its tree was read from.
    pub fingerprint: Option<i64>,
    /// Of its tree.
    pub digest: Option<i64>,
    /// The identities of imported trees, and the digests of its earlier trees.
    pub aliases: Vec<i64>,
    pub encoding: Option<String>,
}

impl BookMetadata {
    /// Of a book that is not on the shelf yet.
    pub fn of(book: &Book, name: &str) -> Self {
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

    /// The files that it was read from.
    pub fn files(&self) -> Vec<PathBuf> {
        self.origin.paths.iter().map(PathBuf::from).collect()
    }

    /// That of its file's text.
    pub fn encoding(&self) -> Option<&'static Encoding> {
        Encoding::for_label(self.origin.encoding.as_ref()?.as_bytes())
    }
}

#[derive(Clone)]
pub enum BookEdit {
    Revise(Revision),
    Rename(String),
    SetRule(Rule),
    /// The user has been told the news.
    ClearNotice,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BookSaved {
    Normally,
    /// Another window had deleted the book, and it is back.
    AfterDeletion,
}

impl BookEdit {
    pub fn apply(&self, cover: &mut BookMetadata) {
        match self {
            Self::Revise(it) => cover.positions = cover.positions.saturating_add_signed(it.growth),
            Self::Rename(name) => cover.name.clone_from(name),
            Self::SetRule(rule) => {
                cover.rule = *rule;
                cover.rule_is_assumed = false;
            }
            Self::ClearNotice => cover.notice = None,
        }
    }
}

impl BookMetadata {
    /// All of its book as a file, and what that lacks. Only a RenLib library takes an `encoding`.
    pub fn export(
        &self,
        book: &Book,
        target: ExportFormat,
        encoding: Option<&'static encoding_rs::Encoding>,
        stop: &Stop,
    ) -> Result<(Vec<u8>, Losses), WriteError> {
        if target == ExportFormat::Lib {
            let (bytes, mut losses) = book.to_renlib(self.encoding(), encoding, stop)?;
            // A library is read as Renju, unless its reader says otherwise.
            losses.extend((self.rule != Rule::Renju).then_some(Loss::Rule));
            return Ok((bytes, losses));
        }
        let (title, rule_is_assumed) = (self.name.clone(), self.rule_is_assumed);
        let record = Record { title, rule_is_assumed, ..Record::study(book.to_game(stop)) };
        let ExportedFile { bytes, mut losses } = record.export(target)?;
        // Only our own format can say that a rule is assumed. Another's reader will use their own.
        losses.extend((rule_is_assumed && target != ExportFormat::Ron).then_some(Loss::Rule));
        Ok((bytes, losses))
    }
}

/// A book as it is kept.
pub struct StoredBook {
    pub metadata: BookMetadata,
    pub book: Book,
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
