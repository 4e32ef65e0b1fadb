//! Imported games, and the collections that they are in.

use gomoku_record::Record;

use crate::BookMetadata;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ImportedId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CollectionId(pub u32);

/// The games that came from one file or folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Collection {
    pub id: CollectionId,
    pub name: String,
    pub games: usize,
}

/// What was deleted, with all that it takes to bring it back.
#[derive(Clone, Debug)]
pub enum DeletedItem {
    Game { collection: CollectionId, record: Box<Record> },
    Collection(Collection),
    Book(BookMetadata),
}
