//! The tree that a book was made from, with an index from positions to their entries. It never
//! changes: the user's edits lie over it.
//!
//! A *note* is what is written on one node, and an *entry* is what the book says of one position.
//! Where the tree reaches one position at several nodes, the position's entry has the notes of all.

use std::hash::Hasher;

use gomoku_engine::splitmix64;
use gomoku_rules::{Point, Size};
use siphasher::sip::SipHasher13;

use crate::compact_tree::{CompactTree, Descend, ROOT, VisitedNode};
use crate::entry::BookEntry;
use crate::entry_table::{EntryIndex, EntryTable};
use crate::key::{PositionKey, PositionMap, SymmetryKeys};
use crate::line::BookLine;

/// The author's tree, and its positions.
#[derive(Debug, Default)]
pub struct AuthorTree {
    /// It is empty in a book that the user began from nothing.
    pub tree: CompactTree,
    entries: EntryTable,
    positions: PositionMap<IndexedPosition>,
    /// The lines to the nodes that have a *verdict*, which says who wins, while their parents have
    /// none. From these, the verdicts of earlier positions are worked out.
    pub topmost_verdicts: Vec<BookLine>,
}

#[derive(Clone, Copy, Debug)]
struct IndexedPosition {
    entry: EntryIndex,
    /// One of the position's nodes: the first that has children, if any has.
    node: u32,
}

/// A move that the author has written in some position.
pub struct AuthorsMove {
    pub leads_to: PositionKey,
    /// Where the stone goes. It is `None` for a pass, and if the author had the board turned
    /// another way than the one that was asked about.
    pub point: Option<Point>,
}

impl AuthorTree {
    /// Indexes the positions of a tree.
    pub fn new(tree: CompactTree, size: Size) -> Self {
        let mut entries = EntryTable::default();
        let mut keys_by_node = Vec::with_capacity(tree.nodes.len());
        let mut entries_by_node = Vec::with_capacity(tree.nodes.len());
        // Nearly every node has a label and nothing else. Such a note gives the same entry at every
        // node, so that entry is made only once and remembered here.
        let mut entries_by_note: Vec<Option<EntryIndex>> = vec![None; tree.notes.len()];
        let mut topmost_verdicts = Vec::new();
        // Whether each node from the root to the current one has a verdict.
        let mut verdicts_on_path = Vec::new();

        tree.walk(size, |node| {
            let note = node.note;
            let cached_entry = &mut entries_by_note[tree.nodes[node.index].note as usize];
            let entry = cached_entry.unwrap_or_else(|| entries.intern(Some(entry_of(&node, size))));
            // An entry with any of these differs from node to node, by its line or its turning.
            if note.comment.is_empty() && note.labels.is_empty() && note.marks.is_empty() {
                *cached_entry = Some(entry);
            }
            keys_by_node.push(node.keys.key());
            entries_by_node.push(entry);

            verdicts_on_path.truncate(node.line.len());
            let parent_lacks_verdict = verdicts_on_path.last() == Some(&false);
            if note.verdict.is_some() && parent_lacks_verdict {
                topmost_verdicts.push(node.line.to_vec());
            }
            verdicts_on_path.push(note.verdict.is_some());
            Descend::Yes
        });

        let mut indexed =
            Self { tree, entries, positions: PositionMap::default(), topmost_verdicts };
        // The map is filled in a loop of its own, where the processor can wait for the memory of
        // many positions at once.
        indexed.positions.reserve(keys_by_node.len());
        for (node, (key, entry)) in (0..).zip(keys_by_node.into_iter().zip(entries_by_node)) {
            indexed.add_node(key, IndexedPosition { entry, node });
        }
        indexed
    }

    /// The positions of a book that was stored without its tree.
    pub fn without_tree(entries: EntryTable, positions: PositionMap<EntryIndex>) -> Self {
        let indexed = |(key, entry)| (key, IndexedPosition { entry, node: ROOT as u32 });
        Self { entries, positions: positions.into_iter().map(indexed).collect(), ..Self::default() }
    }

    /// Adds one node to the index. If its position is there already, the two entries are merged.
    fn add_node(&mut self, key: PositionKey, new: IndexedPosition) {
        let known = self.positions.entry(key).or_insert(new);
        // The position was not in the index, and has just been inserted.
        if known.node == new.node {
            return;
        }
        // The position's moves are read from its node, so one with no children is of no use.
        let known_is_leaf = self.tree.children(known.node as usize).next().is_none();
        if known_is_leaf {
            known.node = new.node;
        }
        if known.entry != new.entry
            && let Some(first) = self.entries.get(known.entry)
            && let Some(second) = self.entries.get(new.entry)
        {
            let mut merged = first.clone();
            merged.merge(second);
            known.entry = self.entries.intern(Some(merged));
        }
    }

    pub fn get(&self, key: PositionKey) -> Option<&BookEntry> {
        self.entries.get(self.positions.get(&key)?.entry)
    }

    pub fn contains(&self, key: PositionKey) -> bool {
        self.get(key).is_some()
    }

    /// Each of its positions, once.
    pub fn entries(&self) -> impl Iterator<Item = (PositionKey, &BookEntry)> {
        let positions = self.positions.iter();
        positions.filter_map(|(&key, position)| Some((key, self.entries.get(position.entry)?)))
    }

    pub fn position_count(&self) -> usize {
        self.positions.len()
    }

    pub fn positions_shared_with(&self, other: &Self) -> usize {
        self.positions.keys().filter(|key| other.positions.contains_key(key)).count()
    }

    /// The author's moves in the position that has these `keys`, in the author's order.
    pub fn moves(&self, keys: &SymmetryKeys, size: Size) -> Vec<AuthorsMove> {
        if self.tree.is_empty() {
            return Vec::new();
        }
        let Some(position) = self.positions.get(&keys.key()) else { return Vec::new() };
        let node = position.node as usize;
        let authors_keys = SymmetryKeys::of_line(&self.tree.line_to(node), size);
        let is_turned_alike = authors_keys.has_same_orientation(keys);
        let steps = self.tree.children(node).map(|child| self.tree.nodes[child].step);
        let moves = steps.map(|step| AuthorsMove {
            leads_to: authors_keys.after_move(step).key(),
            point: if is_turned_alike { step } else { None },
        });
        moves.collect()
    }

    /// A hash of its positions with their comments and labels, which the order of moves does not
    /// affect.
    pub fn digest(&self) -> i64 {
        let text_hashes: Vec<_> =
            self.entries.all().iter().map(|entry| hash_of_texts(entry.as_ref())).collect();
        let mut digest = 0_u64;
        for (key, position) in &self.positions {
            digest = digest.wrapping_add(splitmix64(key ^ text_hashes[position.entry as usize]));
        }
        digest.cast_signed()
    }
}

/// The entry that a node's note gives its position.
fn entry_of(node: &VisitedNode, size: Size) -> BookEntry {
    let mut entry = node.note.to_entry(&node.keys, size);
    // A search of the comments must be able to show where it has found one.
    if !entry.comment.is_empty() {
        entry.line = node.line.to_vec();
    }
    entry
}

/// Hashes an entry's comment and label without their white space, which formats do not keep alike.
fn hash_of_texts(entry: Option<&BookEntry>) -> u64 {
    const END_OF_TEXT: u8 = 0xff;
    let mut hasher = SipHasher13::new();
    if let Some(entry) = entry {
        for text in [&entry.comment, &entry.label] {
            for word in text.split_whitespace() {
                hasher.write(word.as_bytes());
            }
            hasher.write_u8(END_OF_TEXT);
        }
    }
    hasher.finish()
}
