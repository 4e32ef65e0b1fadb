//! Positions with their entries: all of a tree's, or those that an edit gives new ones.

use std::collections::HashMap;
use std::sync::Arc;

use super::{BookEntry, BookLine, PositionKey, PositionMap};

/// Most positions share their entry with many others.
#[derive(Clone, Debug, Default)]
pub struct BookChange {
    /// `None` takes a position out of the book.
    pub(super) entries: Vec<Option<BookEntry>>,
    pub(super) positions: PositionMap<u32>,
    /// Of the entries that are likely to be shared.
    places: HashMap<Option<BookEntry>, u32>,
    /// The games that are counted from now on, with their first moves, or are no longer.
    pub(super) games: HashMap<GameMark, Option<BookLine>>,
    /// Positions above which the verdicts are yet to be backed up.
    pub(super) unsettled: Vec<BookLine>,
}

/// Tells a game from others, whatever notes it has.
pub type GameMark = u64;

impl BookChange {
    pub(super) fn get(&self, key: PositionKey) -> Option<Option<&BookEntry>> {
        Some(self.entries[*self.positions.get(&key)? as usize].as_ref())
    }

    pub(super) fn place(&mut self, entry: Option<BookEntry>) -> u32 {
        // Nearly every position has one of the first few, and to compare is quicker than to hash.
        if let Some(place) = self.entries.iter().take(8).position(|it| *it == entry) {
            return place as u32;
        }
        let next = self.entries.len() as u32;
        if entry.as_ref().is_some_and(|it| !it.way.is_empty()) {
            self.entries.push(entry);
            return next;
        }
        *self.places.entry(entry).or_insert_with_key(|entry| {
            self.entries.push(entry.clone());
            next
        })
    }

    pub(super) fn set(&mut self, key: PositionKey, entry: Option<BookEntry>) {
        let place = self.place(entry);
        self.positions.insert(key, place);
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (PositionKey, Option<&BookEntry>)> {
        self.positions.iter().map(|(&key, &place)| (key, self.entries[place as usize].as_ref()))
    }

    pub(super) fn len(&self) -> usize {
        self.positions.len() + self.games.len()
    }

    /// Lays a later change over this one.
    pub fn overlay(&mut self, later: &Self) {
        later.iter().for_each(|(key, entry)| self.set(key, entry.cloned()));
        self.games.extend(later.games.clone());
        // Each key that is typed leaves an entry behind.
        if self.entries.len() > 2 * self.positions.len() + 64 {
            let old = std::mem::take(self);
            self.overlay(&old);
        }
    }
}

/// A change, with what it takes to save it and to undo it.
#[derive(Clone, Debug)]
pub struct Revision {
    pub change: Arc<BookChange>,
    pub opposite: Arc<BookChange>,
    /// How many more positions the book has after it.
    pub growth: isize,
}

impl Revision {
    pub fn reversed(&self) -> Self {
        Self { change: self.opposite.clone(), opposite: self.change.clone(), growth: -self.growth }
    }

    /// Takes in the revision that came next.
    pub fn join(&mut self, next: &Self) {
        Arc::make_mut(&mut self.change).overlay(&next.change);
        let mut opposite = BookChange::clone(&next.opposite);
        opposite.overlay(&self.opposite);
        self.opposite = opposite.into();
        self.growth += next.growth;
    }
}
