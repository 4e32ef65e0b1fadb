//! What is known of a book without reading it. These names are on users' disks.

use std::path::PathBuf;

use encoding_rs::Encoding;
use gomoku_book::Book;
use gomoku_rules::{Rule, Size};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct BookId(pub u32);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cover {
    pub id: BookId,
    pub name: String,
    pub rule: Rule,
    /// Neither its file nor the user has named the rule.
    pub rule_is_assumed: bool,
    pub size: Size,
    pub positions: usize,
    pub is_deleted: bool,
    /// What the user is told when they next open it.
    pub news: Option<News>,
    pub origin: Box<Provenance>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum News {
    /// Its file has changed, and it now has the new lines under the user's edits.
    Changed,
    /// It has a number in its name, since another book has this one.
    Namesake(String),
    /// The database was damaged, and is kept under this name.
    Salvaged(String),
}

/// The files and imported trees that open as the book.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Provenance {
    pub(super) paths: Vec<String>,
    /// Of the bytes that its tree was read from.
    pub(super) fingerprint: Option<i64>,
    /// Of its tree.
    pub(super) digest: Option<i64>,
    /// The identities of imported trees, and the digests of its earlier trees.
    pub(super) aliases: Vec<i64>,
    pub(super) encoding: Option<String>,
}

impl Cover {
    /// Of a book that is not on the shelf yet.
    pub(super) fn of(book: &Book, name: &str) -> Self {
        Self {
            id: BookId(0),
            name: name.into(),
            rule: book.rule,
            rule_is_assumed: false,
            size: book.size,
            positions: book.position_count(),
            is_deleted: false,
            news: None,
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

#[test]
fn the_schema_changes_only_with_its_version() {
    gomoku_record::schema_check::assert_frozen!("cover", gomoku_book::VERSION, Cover, Rule, News);
}
