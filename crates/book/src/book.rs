//! The book itself: the author's tree, with the user's edits in layers over it. A position's entry
//! is that of the topmost layer that has one, or else the author's.
//!
//! - The *author's tree* is the tree of moves that the book was made from. It never changes.
//! - An *entry* is what the book says of one position, such as its comment.
//! - A *verdict* says who wins a position. It is *backed up* if it follows from later positions.

use std::sync::Arc;

use gomoku_rules::{Game, GameBuilder, Rule, Size};

use crate::author_tree::AuthorTree;
use crate::change::{BookChange, GameFingerprint};
use crate::entry::BookEntry;
use crate::key::{PositionKey, SymmetryKeys};
use crate::line::{BookLine, StoneOrPass, to_action};

/// Two changes that are both smaller than this share a layer. A larger layer is never written to,
/// since it would have to be copied first if another thread had a clone of the book.
const SMALL_CHANGE: usize = 4096;

/// An opening book. A clone shares its contents and costs next to nothing, so another thread can be
/// given one.
#[derive(Clone, Debug)]
pub struct Book {
    /// The rule under which its verdicts hold.
    pub rule: Rule,
    /// The size of its board.
    pub size: Size,
    pub(crate) author_tree: Arc<AuthorTree>,
    /// The user's edits, and the verdicts that follow from those of later positions. The latest
    /// layer is the last.
    pub(crate) layers: Vec<Arc<BookChange>>,
}

impl Book {
    /// An empty book.
    pub fn new(rule: Rule, size: Size) -> Self {
        Self::from_author_tree(AuthorTree::default(), rule, size)
    }

    /// A book with no edits.
    pub(crate) fn from_author_tree(tree: AuthorTree, rule: Rule, size: Size) -> Self {
        let book = Self { rule, size, author_tree: Arc::new(tree), layers: Vec::new() };
        book.with_all_verdicts_backed_up()
    }

    /// Carries out a change.
    pub fn apply(&mut self, change: Arc<BookChange>) {
        match self.layers.last_mut() {
            Some(top) if top.len() < SMALL_CHANGE && change.len() < SMALL_CHANGE => {
                Arc::make_mut(top).overlay(&change);
            }
            _ => self.layers.push(change),
        }
    }

    /// What it says of a position, or `None` if that is not in the book.
    pub fn get(&self, key: PositionKey) -> Option<&BookEntry> {
        // A layer that has deleted the position gives `Some(None)`, which hides the author's entry.
        match self.layers.iter().rev().find_map(|layer| layer.get(key)) {
            Some(edited) => edited,
            None => self.author_tree.get(key),
        }
    }

    pub(crate) fn contains(&self, key: PositionKey) -> bool {
        self.get(key).is_some()
    }

    /// How many of a line's first moves are in the book.
    ///
    /// Deleting a move deletes only the position after it. Those below stay in the book, out of
    /// reach until the move comes back. So this is the way to tell whether a line can be played
    /// through.
    pub fn known_prefix_len(&self, line: &[StoneOrPass]) -> usize {
        let mut keys = SymmetryKeys::empty_board(self.size);
        for (known_moves, &step) in line.iter().enumerate() {
            keys = keys.after_move(step);
            if !self.contains(keys.key()) {
                return known_moves;
            }
        }
        line.len()
    }

    /// Whether all of a line's moves are in the book.
    pub(crate) fn has_line(&self, line: &[StoneOrPass]) -> bool {
        self.known_prefix_len(line) == line.len()
    }

    /// How many positions it has. The time that this takes grows with the edits.
    pub fn position_count(&self) -> usize {
        let mut count = self.author_tree.position_count();
        for (key, entry) in self.edits() {
            match (self.author_tree.contains(key), entry) {
                (false, Some(_)) => count += 1,
                (true, None) => count -= 1,
                // These neither add a position nor take one of the author's away.
                (false, None) | (true, Some(_)) => {}
            }
        }
        count
    }

    /// Each position that may differ from the author's, once. A deleted one comes with `None`.
    pub(crate) fn edits(&self) -> impl Iterator<Item = (PositionKey, Option<&BookEntry>)> {
        self.layers.iter().enumerate().flat_map(move |(index, layer)| {
            let later_layers = &self.layers[index + 1..];
            layer
                .iter()
                .filter(move |&(key, _)| !later_layers.iter().any(|later| later.touches(key)))
        })
    }

    /// Each position in the book, once.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (PositionKey, &BookEntry)> {
        let is_edited = |key| self.layers.iter().any(|layer| layer.touches(key));
        let unedited = self.author_tree.entries().filter(move |&(key, _)| !is_edited(key));
        let edited = self.edits().filter_map(|(key, entry)| Some((key, entry?)));
        unedited.chain(edited)
    }

    /// The opening moves of a game, if it has been merged into the book and so is counted there.
    pub(crate) fn counted_game(&self, game: GameFingerprint) -> Option<&BookLine> {
        let latest = self.layers.iter().rev().find_map(|layer| layer.counted_games.get(&game))?;
        latest.as_ref()
    }

    /// A game of these moves under the book's rule. It accepts forbidden moves, since a book may
    /// hold them.
    pub fn game(&self, line: &[StoneOrPass]) -> Game {
        let mut builder = GameBuilder::new(self.size);
        for &step in line {
            // A move that no record could hold, such as one on a stone, is left out.
            let _ = builder.push(to_action(step).into());
        }
        builder.finish(self.rule)
    }

    /// A hash of the author's positions, comments and labels, whatever format they came in. It is
    /// stored, so it must be the same in every release.
    pub fn author_digest(&self) -> i64 {
        self.author_tree.digest()
    }

    /// Whether the author's tree of `newer` may be this book's after more work, and not another
    /// tree under the same file name. It may be if it has most of this one's positions.
    pub fn is_earlier_edition_of(&self, newer: &Self) -> bool {
        let kept = self.author_tree.positions_shared_with(&newer.author_tree);
        2 * kept > self.author_tree.position_count()
    }

    /// The author's tree in the form in which it is stored, for a [`TreeLoader`](crate::TreeLoader)
    /// to read. A chunk has at most about `max_bytes`, unless a single note is longer.
    pub fn author_chunks(&self, max_bytes: usize) -> impl Iterator<Item = Vec<u8>> {
        self.author_tree.tree.chunks(max_bytes)
    }
}
