//! The tree that a book was made from, with an index of its positions. It never changes: the user's
//! edits lie over it.

use std::hash::{Hash, Hasher};

use gomoku_engine::splitmix64;
use gomoku_rules::{Point, Size};
use siphasher::sip::SipHasher13;

use super::outline::Visit;
use super::{
    BookChange, BookEntry, BookLine, Outline, PositionKey, PositionMap, SymmetryKeys, to_action,
};

#[derive(Debug, Default)]
pub struct Original {
    pub outline: Outline,
    /// Only its entries are used.
    store: BookChange,
    positions: PositionMap<Slot>,
    /// The positions that have a verdict, where the one before them has none.
    pub(super) frontier: Vec<BookLine>,
}

#[derive(Clone, Copy, Debug)]
struct Slot {
    entry: u32,
    /// The first node of the position that has moves, if any has.
    node: u32,
}

impl Original {
    pub fn new(outline: Outline, size: Size) -> Self {
        let mut original = Self::default();
        let mut keys_of_nodes = Vec::with_capacity(outline.nodes.len());
        let mut entries_of_nodes = Vec::with_capacity(outline.nodes.len());
        // Nearly every move has a label and nothing else.
        let mut shared = vec![None; outline.remarks.len()];
        let mut decided = Vec::new();
        outline.walk(size, |Visit { index, way, keys, remark, .. }| {
            let shared = &mut shared[outline.nodes[index].remark as usize];
            let place = shared.unwrap_or_else(|| {
                let way = if remark.comment.is_empty() { BookLine::new() } else { way.into() };
                original.store.place(Some(BookEntry { way, ..remark.entry(&keys, size) }))
            });
            if remark.comment.is_empty() && remark.labels.is_empty() && remark.shapes.is_empty() {
                *shared = Some(place);
            }
            keys_of_nodes.push(keys.key());
            entries_of_nodes.push(place);
            decided.truncate(way.len());
            if remark.verdict.is_some() && decided.last() == Some(&false) {
                original.frontier.push(way.into());
            }
            decided.push(remark.verdict.is_some());
            true
        });
        original.outline = outline;
        // In a loop of its own, the processor waits for the memory of many positions at once.
        original.positions.reserve(keys_of_nodes.len());
        for (node, (key, entry)) in (0..).zip(keys_of_nodes.into_iter().zip(entries_of_nodes)) {
            original.index(key, Slot { entry, node });
        }
        original
    }

    /// Of positions whose tree is not known.
    pub(super) fn loose(store: BookChange) -> Self {
        let slots = store.positions.iter().map(|(&key, &entry)| (key, Slot { entry, node: 0 }));
        let positions = slots.collect();
        let mut store = store;
        store.positions = PositionMap::default();
        Self { positions, store, ..Self::default() }
    }

    fn index(&mut self, key: PositionKey, new: Slot) {
        let slot = self.positions.entry(key).or_insert(new);
        if slot.node == new.node {
            return;
        }
        if self.outline.children(slot.node as usize).next().is_none() {
            slot.node = new.node;
        }
        if slot.entry != new.entry
            && let [Some(first), Some(next)] =
                [slot.entry, new.entry].map(|it| &self.store.entries[it as usize])
        {
            let mut both = first.clone();
            both.absorb(next);
            slot.entry = self.store.place(Some(both));
        }
    }

    pub(super) fn get(&self, key: PositionKey) -> Option<&BookEntry> {
        self.store.entries[self.positions.get(&key)?.entry as usize].as_ref()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (PositionKey, &BookEntry)> {
        let entry = |slot: &Slot| self.store.entries[slot.entry as usize].as_ref();
        self.positions.iter().filter_map(move |(&key, slot)| Some((key, entry(slot)?)))
    }

    pub(super) fn len(&self) -> usize {
        self.positions.len()
    }

    /// The positions that the author's moves lead to, in the author's order. Each has its move, if
    /// the author had the board turned as `keys` have it.
    pub(super) fn moves(
        &self,
        keys: &SymmetryKeys,
        size: Size,
    ) -> Vec<(PositionKey, Option<Point>)> {
        let slot = self.positions.get(&keys.key()).filter(|_| !self.outline.nodes.is_empty());
        let Some(node) = slot.map(|it| it.node as usize) else { return Vec::new() };
        let theirs = SymmetryKeys::along(&self.outline.way_to(node), size);
        let steps = self.outline.children(node).map(|it| self.outline.nodes[it].step);
        let lies_alike = theirs.lies_as(keys);
        steps
            .map(|step| (theirs.after(to_action(step)).key(), step.filter(|_| lies_alike)))
            .collect()
    }

    /// The same for two trees that have the same positions, comments and labels, in whatever format.
    /// It is on users' disks.
    pub fn digest(&self) -> i64 {
        let hash = |entry: &Option<BookEntry>| {
            let mut hasher = SipHasher13::new();
            for text in entry.iter().flat_map(|it| [&it.comment, &it.label]) {
                text.split_whitespace().for_each(|word| hasher.write(word.as_bytes()));
                0xff_u8.hash(&mut hasher);
            }
            hasher.finish()
        };
        let hashes: Vec<_> = self.store.entries.iter().map(hash).collect();
        let parts =
            self.positions.iter().map(|(key, slot)| splitmix64(key ^ hashes[slot.entry as usize]));
        parts.fold(0, u64::wrapping_add).cast_signed()
    }

    /// Whether `newer` may be this tree after more work, and not another under the same file name.
    pub fn grows_into(&self, newer: &Self) -> bool {
        let kept = self.positions.keys().filter(|key| newer.positions.contains_key(key)).count();
        2 * kept > self.len()
    }
}
