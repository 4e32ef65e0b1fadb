//! Puts a stored book together again: first the chunks of the author's tree, and then the user's
//! patches and the games that the book has counted.
//!
//! The *author's tree* is the tree of moves that the book was made from, and a *chunk* is a piece
//! of it. A *patch* is the user's edits of one position, and an *entry* is all that the book says
//! of one.

use std::collections::HashMap;
use std::sync::Arc;

use gomoku_rules::{Rule, Size};

use crate::author_tree::AuthorTree;
use crate::book::Book;
use crate::change::{BookChange, GameFingerprint};
use crate::compact_tree::{ChunkError, TreeBuilder, read_chunk};
use crate::entry_table::EntryIndex;
use crate::key::PositionKey;
use crate::line::BookLine;
use crate::patch::Patch;

/// A patch that is shorter than this is likely to be the same for many positions.
const SHORT_PATCH_BYTES: usize = 128;

/// The first stage of loading a book, which reads what [`Book::author_chunks`] has written.
pub struct TreeLoader {
    size: Size,
    tree: TreeBuilder,
}

impl TreeLoader {
    /// Begins to load a book whose board has this `size`.
    pub fn new(size: Size) -> Self {
        Self { size, tree: TreeBuilder::default() }
    }

    /// Adds the next chunk. Chunks must come in their order, but some may be missing. If this one
    /// is damaged, what it holds before the damage is kept.
    pub fn add_chunk(&mut self, chunk: &[u8]) -> Result<(), ChunkError> {
        read_chunk(chunk, self.size, &mut self.tree)
    }

    /// Indexes the tree, and goes on to the second stage.
    pub fn finish(self) -> BookLoader {
        BookLoader {
            size: self.size,
            author_tree: AuthorTree::new(self.tree.finish(), self.size),
            edits: BookChange::default(),
            entries_by_patch: HashMap::new(),
        }
    }
}

/// The second stage of loading a book, which reads the user's edits in any order.
pub struct BookLoader {
    size: Size,
    author_tree: AuthorTree,
    edits: BookChange,
    /// The entry that each short patch makes for a position that the author lacks. A large merge
    /// leaves millions of equal patches, and this saves parsing each.
    entries_by_patch: HashMap<Vec<u8>, EntryIndex>,
}

impl BookLoader {
    /// Adds the [`Patch`] of a position, as JSON.
    pub fn add_patch(&mut self, key: PositionKey, json: &[u8]) -> serde_json::Result<()> {
        let authors_entry = self.author_tree.get(key);
        let is_shareable = authors_entry.is_none() && json.len() < SHORT_PATCH_BYTES;
        if is_shareable && let Some(&index) = self.entries_by_patch.get(json) {
            self.edits.positions.insert(key, index);
            return Ok(());
        }
        let patch: Patch = serde_json::from_slice(json)?;
        let index = self.edits.entries.intern(patch.into_entry(authors_entry)?);
        self.edits.positions.insert(key, index);
        if is_shareable {
            self.entries_by_patch.insert(json.to_vec(), index);
        }
        Ok(())
    }

    /// Adds one of the games that [`Revision::counted_games`](crate::Revision::counted_games) has
    /// given.
    pub fn add_counted_game(&mut self, game: GameFingerprint, line: BookLine) {
        self.edits.counted_games.insert(game, Some(line));
    }

    /// The book, under this `rule`.
    pub fn finish(self, rule: Rule) -> Book {
        let book = Book {
            rule,
            size: self.size,
            author_tree: Arc::new(self.author_tree),
            layers: vec![Arc::new(self.edits)],
        };
        book.with_all_verdicts_backed_up()
    }
}
