//! Keeps equal entries only once. Nearly all of a large book's positions say the same as many
//! others, such as a label and nothing else, so a position holds only an index into such a table.

use std::collections::HashMap;

use crate::entry::BookEntry;

/// How many of a table's first entries are compared before any hashing. Nearly every position has
/// one of them, and to compare is quicker than to hash.
const COMMON_ENTRIES: usize = 8;

/// An entry's place in an [`EntryTable`].
pub type EntryIndex = u32;

/// A list of entries that only grows. `None` is the entry of a position that has been deleted.
#[derive(Clone, Debug, Default)]
pub struct EntryTable {
    entries: Vec<Option<BookEntry>>,
    /// The indices of those entries that several positions may share.
    shared: HashMap<Option<BookEntry>, EntryIndex>,
}

impl EntryTable {
    /// A table in which these `entries` keep their indices.
    pub fn from_entries(entries: Vec<Option<BookEntry>>) -> Self {
        Self { entries, shared: HashMap::new() }
    }

    /// The index of an entry, which is added unless an equal one is found. The search is not
    /// exhaustive, so the table may hold an entry twice.
    pub fn intern(&mut self, entry: Option<BookEntry>) -> EntryIndex {
        let mut common = self.entries.iter().take(COMMON_ENTRIES);
        if let Some(index) = common.position(|known| *known == entry) {
            return index as EntryIndex;
        }
        let next_index = self.entries.len() as EntryIndex;
        // An entry that has the line to its position can be no other position's.
        if entry.as_ref().is_some_and(|entry| !entry.line.is_empty()) {
            self.entries.push(entry);
            return next_index;
        }
        *self.shared.entry(entry).or_insert_with_key(|entry| {
            self.entries.push(entry.clone());
            next_index
        })
    }

    pub fn get(&self, index: EntryIndex) -> Option<&BookEntry> {
        self.entries[index as usize].as_ref()
    }

    /// All its entries, by index. Some may belong to no position any more.
    pub fn all(&self) -> &[Option<BookEntry>] {
        &self.entries
    }
}
