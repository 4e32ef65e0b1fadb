//! Imported games, the collections that they are in, and how to undo deleting them.

use gomoku_record::Record;

use crate::book::BookMetadata;

/// The id of an imported game. It is never given to another game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ImportedId(pub u32);

/// The id of a collection. It is never given to another collection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CollectionId(pub u32);

/// The games that were imported from one file or folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Collection {
    /// The collection's id.
    pub id: CollectionId,
    /// The name of the file or folder, with as much of its path as tells it from the others.
    pub name: String,
    /// How many games it has.
    pub games: usize,
}

/// Something that the user has deleted, with all that it takes to bring it back.
#[derive(Clone, Debug)]
pub enum DeletedItem {
    /// One imported game.
    Game {
        /// The collection that the game was in.
        collection: CollectionId,
        /// The whole game, since the database has no copy left.
        record: Box<Record>,
    },
    /// A collection, which can be restored until the next import or rebuild.
    Collection(Collection),
    /// An opening book, which can be restored until the next book is made.
    Book(BookMetadata),
}
