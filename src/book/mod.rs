//! An opening book. It keeps positions and not lines, so any turn of the board and any order of
//! moves find the same notes. A book move is any move that leads to a position in the book.

mod draft;
mod entry;
mod key;
mod marks;
mod renlib;
#[cfg(test)]
pub mod tests;
mod walk;

use std::collections::HashMap;
use std::sync::Arc;

pub use draft::{Extent, is_book};
pub use entry::{Entry, Ground, Verdict, Way, action};
pub use key::{ByKey, Key, Keys};
use rand::Rng;
use rand::seq::IndexedRandom;
pub use renlib::{Transcript, transcribe};
pub use walk::{Examined, Found};

use crate::game::{Action, Board, Draft, Game, Point, Rule, Size, State};

/// Of the keys, the entries and the tables that hold them.
pub const VERSION: u32 = 1;
/// A change with fewer positions than this joins the one before it.
const SMALL_CHANGE: usize = 4096;

/// A copy costs next to nothing, so another thread can have one.
#[derive(Clone, Debug)]
pub struct Book {
    pub rule: Rule,
    pub size: Size,
    /// The latest is last.
    layers: Vec<Arc<Change>>,
}

/// Positions with their new entries. Most share theirs with many others.
#[derive(Clone, Debug, Default)]
pub struct Change {
    /// `None` takes a position out of the book.
    pub entries: Vec<Option<Entry>>,
    pub positions: ByKey<u32>,
    places: HashMap<Option<Entry>, u32>,
}

impl Change {
    /// `None` if a position names no entry.
    pub fn new(entries: Vec<Option<Entry>>, positions: ByKey<u32>) -> Option<Self> {
        let is_whole = positions.values().all(|&place| (place as usize) < entries.len());
        is_whole.then(|| Self { entries, positions, places: HashMap::new() })
    }

    fn get(&self, key: Key) -> Option<Option<&Entry>> {
        Some(self.entries[*self.positions.get(&key)? as usize].as_ref())
    }

    fn place(&mut self, entry: Option<Entry>) -> u32 {
        // Nearly every position has one of the first few, and to compare is quicker than to hash.
        if let Some(place) = self.entries.iter().take(8).position(|it| *it == entry) {
            return place as u32;
        }
        *self.places.entry(entry).or_insert_with_key(|entry| {
            self.entries.push(entry.clone());
            self.entries.len() as u32 - 1
        })
    }

    fn set(&mut self, key: Key, entry: Option<Entry>) {
        let place = self.place(entry);
        self.positions.insert(key, place);
    }

    fn iter(&self) -> impl Iterator<Item = (Key, Option<&Entry>)> {
        self.positions.iter().map(|(&key, &place)| (key, self.entries[place as usize].as_ref()))
    }
}

/// A change, with what it takes to save it and to undo it.
#[derive(Clone, Debug)]
pub struct Revision {
    pub change: Arc<Change>,
    pub opposite: Arc<Change>,
    /// How many more positions the book has after it.
    pub growth: isize,
}

/// A move of the book, and what it says of the position after it.
pub struct Move<'a> {
    pub step: Option<Point>,
    pub keys: Keys,
    pub entry: &'a Entry,
}

impl Book {
    pub fn new(rule: Rule, size: Size) -> Self {
        Self { rule, size, layers: Vec::new() }
    }

    pub fn apply(&mut self, change: Arc<Change>) {
        match self.layers.last_mut() {
            Some(top) if top.positions.len().max(change.positions.len()) < SMALL_CHANGE => {
                let top = Arc::make_mut(top);
                change.iter().for_each(|(key, entry)| top.set(key, entry.cloned()));
            }
            _ => self.layers.push(change),
        }
    }

    /// What would take `change` back, once it is applied.
    pub fn opposite(&self, change: &Change) -> Change {
        let mut opposite = Change::default();
        change.iter().for_each(|(key, _)| opposite.set(key, self.get(key).cloned()));
        opposite
    }

    pub fn revision(&self, change: Change) -> Revision {
        let opposite = self.opposite(&change);
        let count =
            |it: &Change| it.iter().filter(|position| position.1.is_some()).count() as isize;
        let growth = count(&change) - count(&opposite);
        Revision { change: change.into(), opposite: opposite.into(), growth }
    }

    /// How many moves of `way` are in the book. What lay below a deleted move stays, and is found
    /// again if the move is.
    pub fn follows(&self, way: &[Option<Point>]) -> usize {
        let mut keys = Keys::of(&State::new(self.rule, self.size));
        let is_known = |&&step: &&_| {
            keys = keys.after(action(step));
            self.get(keys.key()).is_some()
        };
        way.iter().take_while(is_known).count()
    }

    pub fn get(&self, key: Key) -> Option<&Entry> {
        self.layers.iter().rev().find_map(|layer| layer.get(key))?
    }

    /// Every position, once.
    fn entries(&self) -> impl Iterator<Item = (Key, &Entry)> {
        self.layers.iter().enumerate().flat_map(move |(depth, layer)| {
            let is_latest =
                move |key| self.layers[depth + 1..].iter().all(|it| it.get(key).is_none());
            layer
                .iter()
                .filter_map(move |(key, entry)| Some((key, entry.filter(|_| is_latest(key))?)))
        })
    }

    /// A game of these moves. It takes fouls, as a book may hold them, and leaves out what does not fit.
    pub fn game(&self, way: &[Option<Point>]) -> Game {
        let mut draft = Draft::new(self.size);
        way.iter().for_each(|&step| drop(draft.push(action(step).into())));
        draft.finish(self.rule)
    }

    /// With every mirror image of a move that a symmetrical position has, the highest first.
    pub fn moves(&self, board: &Board, keys: Keys) -> Vec<Move<'_>> {
        let free = self.size.points().filter(|&point| board.is_free(point));
        let known = |step| {
            let keys = keys.after(action(step));
            Some(Move { step, keys, entry: self.get(keys.key())? })
        };
        let mut moves: Vec<_> =
            [None].into_iter().chain(free.map(Some)).filter_map(known).collect();
        moves.reverse();
        moves
    }

    /// Without the mirror images.
    pub fn distinct_moves(&self, board: &Board, keys: Keys) -> Vec<Move<'_>> {
        let (mut moves, mut seen) = (self.moves(board, keys), ByKey::default());
        moves.retain(|it| seen.insert(it.keys.key(), ()).is_none());
        moves
    }

    /// A book move to play: one that wins if there is any, and never one that loses. Each is as
    /// likely as games made it.
    pub fn choose(&self, state: &State, rng: &mut impl Rng) -> Option<Action> {
        if (state.rule(), state.size()) != (self.rule, self.size) {
            return None;
        }
        let wins = |it: &Move| it.entry.verdict.map(|verdict| verdict.winner == state.turn());
        let mut moves = self.distinct_moves(state.board(), Keys::of(state));
        moves.retain(|it| {
            it.step.is_some() && state.allows(action(it.step)).is_ok() && wins(it) != Some(false)
        });
        let best = moves.iter().map(wins).max()?;
        moves.retain(|it| wins(it) == best);
        moves
            .choose_weighted(rng, |it| u64::from(it.entry.games.max(1)))
            .ok()
            .map(|it| action(it.step))
    }
}
