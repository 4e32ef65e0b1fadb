//! Moving the user's edits onto another tree: that of a file that has changed, or one that is worked
//! out for a book that was stored without its tree.

use std::cmp::Reverse;
use std::sync::Arc;

use gomoku_engine::Stop;
use gomoku_rules::{Rule, Size};
use serde_json::Value;

use super::entry::add_comment;
use super::outline::{Remark, Sketch, Visit};
use super::patch::fields;
use super::transcript::mover;
use super::{
    Book, BookChange, BookEntry, BookVerdict, Original, Outline, PositionKey, PositionMap,
};

/// A book that was stored by the first version.
pub struct UpgradedBook {
    pub book: Book,
    /// The digest of the positions that it was made from.
    pub digest: i64,
}

impl Book {
    /// This book's edits over the tree of `newer`. A line that the new tree lacks stays as far as the
    /// last edit on it.
    pub fn rebased_onto(&self, newer: &Self) -> Self {
        let (original, mut change) = (newer.original.clone(), BookChange::default());
        self.layers.iter().for_each(|layer| change.games.extend(layer.games.clone()));
        for (key, ours) in self.edits() {
            let (old, ours) = (self.original.get(key), ours.map(BookEntry::own));
            match (ours, original.get(key)) {
                (ours, _) if ours.as_ref() == old => {}
                (Some(ours), Some(new)) => change.set(key, Some(carried(ours, old, new))),
                (Some(ours), None) => {
                    change.set(key, Some(BookEntry { added: ours.added.or(Some(0)), ..ours }))
                }
                (None, Some(_)) => change.set(key, None),
                (None, None) => {}
            }
        }
        if change.len() > 0 {
            self.graft(&original, &mut change);
        }
        Self { original, layers: vec![change.into()], ..self.clone() }.settled()
    }

    /// Adds the moves that lead from the new tree to each edit that it lacks.
    fn graft(&self, original: &Original, change: &mut BookChange) {
        let mut line: Vec<PositionKey> = Vec::new();
        self.unfolded(&Stop::default()).walk(self.size, |Visit { way, keys, .. }| {
            line.truncate(way.len());
            line.push(keys.key());
            let is_edited = change.get(keys.key()).flatten().is_some();
            for depth in (0..line.len())
                .rev()
                .take_while(|&it| is_edited && original.get(line[it]).is_none())
            {
                let known = change.get(line[depth]).flatten();
                if known.is_some() && depth < way.len() {
                    break;
                }
                let mut entry =
                    known.or(self.get(line[depth])).map(BookEntry::own).unwrap_or_default();
                entry.added = entry.added.or(Some(0));
                if depth > 0 && original.get(line[depth - 1]).is_some() || entry.verdict.is_some() {
                    entry.way = way[..depth].into();
                }
                change.set(line[depth], Some(entry));
            }
            true
        });
    }

    /// A book that was stored as positions alone: those of its file or tree, and then each edit. Also
    /// returns the digest of the first.
    pub fn from_version_1(
        rule: Rule,
        size: Size,
        first: BookChange,
        later: impl Iterator<Item = BookChange>,
    ) -> UpgradedBook {
        let mut old = Self::of(Original::loose(first), rule, size);
        let tree = sensible(&old.unfolded(&Stop::default()));
        let new = Self::of(Original::new(tree, size), rule, size);
        later.for_each(|change| old.apply(Arc::new(change)));
        UpgradedBook { book: old.rebased_onto(&new), digest: old.original.digest() }
    }
}

impl BookChange {
    /// `None` if a position names no entry.
    pub fn from_version_1(
        entries: Vec<Option<BookEntry>>,
        positions: PositionMap<u32>,
    ) -> Option<Self> {
        let is_whole = positions.values().all(|&place| (place as usize) < entries.len());
        let mut change = Self::default();
        change.entries = entries;
        change.positions = positions;
        is_whole.then_some(change)
    }
}

/// The new entry, with each field in which ours differs from the old. Two new comments both stay.
fn carried(mut ours: BookEntry, old: Option<&BookEntry>, new: &BookEntry) -> BookEntry {
    let old = old.cloned().unwrap_or_default();
    if ours.comment != old.comment && new.comment != old.comment {
        add_comment(&mut ours.comment, &new.comment);
    }
    let (old, mut all) = (fields(&old), fields(new));
    all.extend(fields(&ours).into_iter().filter(|(name, value)| old.get(name) != Some(value)));
    let entry = serde_json::from_value(Value::from(all)).unwrap_or(ours);
    BookEntry { added: None, ..entry }
}

/// With the verdicts that its labels give. Moves are in the order of their labels, and
/// otherwise the most thoroughly studied is first. Those that lose are last.
fn sensible(outline: &Outline) -> Outline {
    let (mut sketch, mut open) = (Sketch::default(), vec![0]);
    while let Some(index) = open.pop() {
        let (node, remark) = (outline.nodes[index], outline.remark(index));
        let depth = usize::from(node.depth);
        let verdict = remark.verdict.or(BookVerdict::of_label(&remark.label, mover(depth)));
        sketch.add(depth, node.step, &Remark { verdict, ..remark.clone() });
        let mut children: Vec<_> = outline.children(index).collect();
        children.sort_by_key(|&it| {
            let label = &outline.remark(it).label;
            let loses = BookVerdict::of_label(label, mover(depth + 1))
                .is_some_and(|it| it.winner == mover(depth));
            (
                loses,
                label.is_empty(),
                label.len(),
                label,
                Reverse(outline.nodes[it].end as usize - it),
            )
        });
        open.extend(children.into_iter().rev());
    }
    sketch.finish()
}
