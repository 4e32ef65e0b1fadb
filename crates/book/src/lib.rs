//! An opening book. It is looked up by position, so any turn of the board and any order of moves
//! find the same notes. A book move is any move that leads to a position in the book. The author's
//! tree is kept too, for the order of the moves and so that it can be written out again.

mod change;
mod chunk;
mod draft;
mod edition;
mod entry;
mod export;
mod key;
mod marks;
mod original;
mod outline;
mod patch;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;
mod transcript;
mod unfold;
mod walk;

use std::cmp::Reverse;
use std::sync::Arc;

pub use change::{BookChange, Revision};
pub use chunk::{ChunkError, TreeLoader};
pub use draft::{MergeAs, SkipReason, is_book};
pub use edition::UpgradedBook;
pub use entry::{BookEntry, BookLine, BookVerdict, VerdictSource, to_action};
use gomoku_rules::{Action, Board, Colour, Game, GameBuilder, Point, Rule, Size, State};
pub use key::{PositionKey, PositionMap, SymmetryKeys};
use original::Original;
use outline::Outline;
pub use patch::{BookLoader, Patch, PatchUpdate};
use rand::Rng;
use rand::seq::IndexedRandom;
pub use transcript::{RenlibBook, read_renlib};
pub use walk::{CommentMatch, ExaminationUpdate};

/// Of the keys, the entries and the tables that hold them.
pub const VERSION: u32 = 2;
/// A change with fewer positions than this joins the one before it.
const SMALL_CHANGE: usize = 4096;

/// A copy costs next to nothing, so another thread can have one.
#[derive(Clone, Debug)]
pub struct Book {
    pub rule: Rule,
    pub size: Size,
    original: Arc<Original>,
    /// The user's edits. The latest is last.
    layers: Vec<Arc<BookChange>>,
}

/// A move of the book, and what it says of the position after it.
pub struct BookMove<'a> {
    pub point: Option<Point>,
    pub keys: SymmetryKeys,
    pub entry: &'a BookEntry,
}

impl Book {
    pub fn new(rule: Rule, size: Size) -> Self {
        Self::of(Original::default(), rule, size)
    }

    fn of(original: Original, rule: Rule, size: Size) -> Self {
        Self { rule, size, original: original.into(), layers: Vec::new() }.settled()
    }

    /// A hash of the author's positions, comments and labels, whatever format they came in.
    pub fn author_digest(&self) -> i64 {
        self.original.digest()
    }

    /// Whether `newer` may be this book's tree after more work, and not another under the same name.
    pub fn is_earlier_edition_of(&self, newer: &Self) -> bool {
        self.original.grows_into(&newer.original)
    }

    /// The author's tree, in chunks of about `max_bytes` that a [`TreeLoader`] reads.
    pub fn author_chunks(&self, max_bytes: usize) -> impl Iterator<Item = Vec<u8>> {
        self.original.outline.chunks(max_bytes)
    }

    pub fn apply(&mut self, change: Arc<BookChange>) {
        match self.layers.last_mut() {
            Some(top) if top.len().max(change.len()) < SMALL_CHANGE => {
                Arc::make_mut(top).overlay(&change)
            }
            _ => self.layers.push(change),
        }
    }

    /// What would take `change` back, once it is applied.
    pub fn opposite(&self, change: &BookChange) -> BookChange {
        let mut opposite = BookChange::default();
        change.iter().for_each(|(key, _)| opposite.set(key, self.get(key).cloned()));
        opposite.games.extend(change.games.keys().map(|&mark| (mark, self.counted(mark).cloned())));
        opposite
    }

    pub fn revision(&self, change: BookChange) -> Revision {
        let opposite = self.opposite(&change);
        let count =
            |it: &BookChange| it.iter().filter(|position| position.1.is_some()).count() as isize;
        let growth = count(&change) - count(&opposite);
        Revision { change: change.into(), opposite: opposite.into(), growth }
    }

    /// How many moves of `way` are in the book. What lay below a deleted move stays, and is found
    /// again if the move is.
    pub fn known_prefix_len(&self, way: &[Option<Point>]) -> usize {
        let mut keys = SymmetryKeys::start(self.size);
        let is_known = |&&step: &&_| {
            keys = keys.after(to_action(step));
            self.get(keys.key()).is_some()
        };
        way.iter().take_while(is_known).count()
    }

    pub fn get(&self, key: PositionKey) -> Option<&BookEntry> {
        let edited = self.layers.iter().rev().find_map(|layer| layer.get(key));
        edited.unwrap_or_else(|| self.original.get(key))
    }

    /// The first moves of a game that has been merged in.
    fn counted(&self, game: change::GameMark) -> Option<&BookLine> {
        self.layers.iter().rev().find_map(|layer| layer.games.get(&game))?.as_ref()
    }

    /// Every position that may differ from the author's, once. A deleted one has no entry.
    fn edits(&self) -> impl Iterator<Item = (PositionKey, Option<&BookEntry>)> {
        self.layers.iter().enumerate().flat_map(move |(depth, layer)| {
            let later = &self.layers[depth + 1..];
            layer.iter().filter(move |(key, _)| later.iter().all(|it| it.get(*key).is_none()))
        })
    }

    /// Every position, once.
    fn entries(&self) -> impl Iterator<Item = (PositionKey, &BookEntry)> {
        let is_unedited = |key| self.layers.iter().all(|it| it.get(key).is_none());
        let edited = self.edits().filter_map(|(key, entry)| Some((key, entry?)));
        self.original.iter().filter(move |it| is_unedited(it.0)).chain(edited)
    }

    /// How many there are. It takes as long as the edits are many.
    pub fn position_count(&self) -> usize {
        self.edits().fold(self.original.len(), |count, (key, entry)| {
            count + usize::from(entry.is_some()) - usize::from(self.original.get(key).is_some())
        })
    }

    fn board(&self, way: &[Option<Point>]) -> Board {
        let mut board = Board::new(self.size);
        for (step, colour) in way.iter().zip([Colour::Black, Colour::White].into_iter().cycle()) {
            step.iter().for_each(|&point| board.set(point, Some(colour)));
        }
        board
    }

    /// A game of these moves. It takes fouls, as a book may hold them, and leaves out what does not fit.
    pub fn game(&self, way: &[Option<Point>]) -> Game {
        let mut builder = GameBuilder::new(self.size);
        way.iter().for_each(|&step| drop(builder.push(to_action(step).into())));
        builder.finish(self.rule)
    }

    /// With every mirror image of a move that a symmetrical position has, the highest first.
    pub fn moves(&self, board: &Board, keys: SymmetryKeys) -> Vec<BookMove<'_>> {
        let free = self.size.points().filter(|&point| board.is_free(point));
        let known = |step| {
            let keys = keys.after(to_action(step));
            Some(BookMove { point: step, keys, entry: self.get(keys.key())? })
        };
        let mut moves: Vec<_> =
            [None].into_iter().chain(free.map(Some)).filter_map(known).collect();
        moves.reverse();
        moves
    }

    /// Without the mirror images, and in order: the user's, then the author's, then the commonest
    /// first, and then as they were added. Of two images, the one that was written stays.
    pub fn distinct_moves(&self, board: &Board, keys: SymmetryKeys) -> Vec<BookMove<'_>> {
        let (mut moves, mut seen) = (self.moves(board, keys), PositionMap::default());
        if moves.len() < 2 {
            return moves;
        }
        let users = self.get(keys.key()).map_or(&[][..], |it| &it.order);
        let authors = self.original.moves(&keys, self.size);
        moves.sort_by_cached_key(|it| {
            let by_user = users.iter().position(|&key| key == it.keys.key());
            let by_author = authors.iter().position(|author| author.0 == it.keys.key());
            let written =
                by_author.and_then(|at| authors[at].1).or(it.entry.way.last().copied().flatten());
            let places = [by_user, by_author].map(|it| it.unwrap_or(usize::MAX));
            (places, Reverse(it.entry.games), it.entry.added, written != it.point)
        });
        moves.retain(|it| seen.insert(it.keys.key(), ()).is_none());
        moves
    }

    /// A book move to play: one that wins if there is any, and never one that loses. Each is as
    /// likely as games made it.
    pub fn choose_move(&self, state: &State, rng: &mut impl Rng) -> Option<Action> {
        if (state.rule(), state.size()) != (self.rule, self.size) {
            return None;
        }
        let wins = |it: &BookMove| it.entry.verdict.map(|verdict| verdict.winner == state.turn());
        let mut moves = self.distinct_moves(state.board(), SymmetryKeys::of(state));
        moves.retain(|it| {
            it.point.is_some()
                && state.allows(to_action(it.point)).is_ok()
                && wins(it) != Some(false)
        });
        let best = moves.iter().map(wins).max()?;
        moves.retain(|it| wins(it) == best);
        moves
            .choose_weighted(rng, |it| u64::from(it.entry.games.max(1)))
            .ok()
            .map(|it| to_action(it.point))
    }
}
