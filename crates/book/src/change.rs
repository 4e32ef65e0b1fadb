//! A change to a book: new entries for some of its positions. An *entry* is what the book says of
//! one position. One change may be a single key press in a comment, or the merge of a million
//! positions.

use std::collections::HashMap;

use crate::entry::BookEntry;
use crate::entry_table::{EntryIndex, EntryTable};
use crate::key::{PositionKey, PositionMap};
use crate::line::BookLine;

/// A change's table of entries is rebuilt once it has more than twice as many entries as the change
/// has positions, plus this number.
const SPARE_ENTRIES: usize = 64;

/// Identifies a game by its players, date and moves, so that a book counts it only once.
pub type GameFingerprint = u64;

/// New entries for some positions, for [`Book::apply`](crate::Book::apply).
#[derive(Clone, Debug, Default)]
pub struct BookChange {
    pub(crate) entries: EntryTable,
    /// The positions that it changes, each with its new entry.
    pub(crate) positions: PositionMap<EntryIndex>,
    /// The games that the book counts from now on, each with its opening moves. A game that it no
    /// longer counts has `None`.
    pub(crate) counted_games: HashMap<GameFingerprint, Option<BookLine>>,
    /// The lines to the positions whose *verdicts*, which say who wins, are yet to be *backed up*.
    /// That is to work out what they imply for earlier positions.
    pub(crate) to_back_up: Vec<BookLine>,
}

impl BookChange {
    /// What it does to a position: `None` if nothing, and `Some(None)` if it deletes the position.
    pub(crate) fn get(&self, key: PositionKey) -> Option<Option<&BookEntry>> {
        let index = *self.positions.get(&key)?;
        Some(self.entries.get(index))
    }

    /// The entry that it gives a position, unless it deletes the position or leaves it alone.
    pub(crate) fn new_entry(&self, key: PositionKey) -> Option<&BookEntry> {
        self.get(key).flatten()
    }

    pub(crate) fn touches(&self, key: PositionKey) -> bool {
        self.positions.contains_key(&key)
    }

    /// Gives a position a new entry. `None` deletes the position.
    pub(crate) fn set(&mut self, key: PositionKey, entry: Option<BookEntry>) {
        let index = self.entries.intern(entry);
        self.positions.insert(key, index);
    }

    /// The positions that it changes, each with its new entry, or with `None` if it is deleted.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (PositionKey, Option<&BookEntry>)> {
        self.positions.iter().map(|(&key, &index)| (key, self.entries.get(index)))
    }

    /// How many positions and games it changes.
    pub(crate) fn len(&self) -> usize {
        self.positions.len() + self.counted_games.len()
    }

    /// Makes this change also do what a `later` one does.
    pub fn overlay(&mut self, later: &Self) {
        for (key, entry) in later.iter() {
            self.set(key, entry.cloned());
        }
        self.counted_games.extend(later.counted_games.clone());

        // Each character typed into a comment leaves an unused entry behind. Overlaying the change
        // on an empty one copies only the entries that are in use.
        if self.entries.all().len() > 2 * self.positions.len() + SPARE_ENTRIES {
            let cluttered = std::mem::take(self);
            self.overlay(&cluttered);
        }
    }
}
