//! A book as one tree: the author's, with the user's edits laid over it.

use std::collections::HashSet;

use gomoku_engine::Stop;
use gomoku_record::ReadLimit;
use gomoku_record::renlib::verdict;
use gomoku_rules::Point;

use super::outline::{Remark, Sketch, Visit};
use super::{
    Book, BookEntry, BookLine, BookMove, Outline, PositionKey, PositionMap, SymmetryKeys, to_action,
};

/// Added lines are written again under each place of their position, while they are no more than this.
const REPEATED: usize = 100_000;

struct Unfolding<'a> {
    book: &'a Book,
    sketch: Sketch,
    way: BookLine,
    /// Positions that may have moves beyond the author's. To look for those takes long.
    grown: HashSet<PositionKey>,
    /// The author's positions that now stand only below deleted moves.
    cut_off: HashSet<PositionKey>,
    /// Positions below which the added lines have been written.
    seen: PositionMap<()>,
    added: usize,
}

/// A node that is yet to be written.
struct Open {
    depth: usize,
    step: Option<Point>,
    keys: SymmetryKeys,
    /// Where the author's tree has it.
    node: Option<usize>,
    follows_author: bool,
}

impl Book {
    pub(super) fn unfolded(&self, stop: &Stop) -> Outline {
        let mut unfolding = Unfolding::new(self);
        let node = (!self.original.outline.nodes.is_empty()).then_some(0);
        let keys = SymmetryKeys::start(self.size);
        let mut open = vec![Open { depth: 0, step: None, keys, node, follows_author: false }];
        while let Some(next) = open.pop().filter(|_| !stop.is_raised()) {
            unfolding.write(&next);
            open.extend(unfolding.below(&next).into_iter().rev());
        }
        unfolding.sketch.finish()
    }
}

impl<'a> Unfolding<'a> {
    fn new(book: &'a Book) -> Self {
        let (mut grown, mut has_deletions) = (HashSet::new(), false);
        for (key, entry) in book.edits() {
            has_deletions |= entry.is_none();
            let Some(entry) = entry.filter(|_| book.original.get(key).is_none()) else { continue };
            let mut keys = SymmetryKeys::start(book.size);
            for &step in &entry.way {
                grown.insert(keys.key());
                keys = keys.after(to_action(step));
            }
        }
        let cut_off = if has_deletions { Self::survey(book, &mut grown) } else { HashSet::new() };
        Self {
            book,
            sketch: Default::default(),
            way: Vec::new(),
            grown,
            cut_off,
            seen: Default::default(),
            added: 0,
        }
    }

    /// What stood below a deleted move may still be reached in another order, and must be written there.
    fn survey(book: &Book, grown: &mut HashSet<PositionKey>) -> HashSet<PositionKey> {
        let (outline, mut below) = (&book.original.outline, HashSet::new());
        let mut deleted_until = 0;
        outline.walk(book.size, |Visit { index, keys, .. }| {
            if index >= deleted_until && book.get(keys.key()).is_none() {
                deleted_until = outline.nodes[index].end as usize;
            }
            below.extend((index < deleted_until).then(|| keys.key()));
            true
        });
        grown.extend(&below);
        outline.walk(book.size, |Visit { keys, .. }| {
            below.remove(&keys.key());
            book.get(keys.key()).is_some()
        });
        below
    }

    fn write(&mut self, &Open { depth, step, keys, node, .. }: &Open) {
        self.way.truncate(depth.saturating_sub(1));
        self.way.extend((depth > 0).then_some(step));
        let (book, blank) = (self.book, BookEntry::default());
        let entry = book.get(keys.key()).unwrap_or(&blank);
        let Some(node) = node else {
            self.added += 1;
            return self.sketch.add(depth, step, &Remark::of(entry, &keys, book.size));
        };
        let theirs = book.original.outline.remark(node);
        match book.original.get(keys.key()).filter(|&it| !std::ptr::eq(it, entry)) {
            Some(original) => {
                let edited = Remark::of(entry, &keys, book.size);
                self.sketch.add(depth, step, &overlay(theirs.clone(), edited, original, entry));
            }
            None => self.sketch.add(depth, step, theirs),
        }
    }

    /// In their order.
    fn below(&mut self, parent: &Open) -> Vec<Open> {
        let (book, key) = (self.book, parent.keys.key());
        let outline = &book.original.outline;
        let open = |step, node| Open {
            depth: parent.depth + 1,
            step,
            keys: parent.keys.after(to_action(step)),
            node,
            follows_author: parent.node.is_some(),
        };
        let children = parent.node.into_iter().flat_map(|node| outline.children(node));
        let mut below: Vec<_> = children.map(|it| open(outline.nodes[it].step, Some(it))).collect();
        below.retain(|it| book.get(it.keys.key()).is_some());
        if self.has_more(parent) {
            let moves = book.distinct_moves(&book.board(&self.way), parent.keys);
            // Between two of the author's positions, only the author's own moves are written.
            let is_new = |it: &BookMove| match parent.node {
                Some(_) => !self.is_authors(it.keys.key()),
                None => it.point.is_some() || !self.seen.contains_key(&it.keys.key()),
            };
            below.extend(moves.into_iter().filter(is_new).map(|it| open(it.point, None)));
        }
        if let Some(BookEntry { order, .. }) = book.get(key).filter(|it| !it.order.is_empty()) {
            below.sort_by_key(|it| {
                order.iter().position(|&key| key == it.keys.key()).unwrap_or(usize::MAX)
            });
        }
        below
    }

    fn has_more(&mut self, parent: &Open) -> bool {
        let key = parent.keys.key();
        if parent.node.is_some() {
            return self.grown.contains(&key);
        }
        if parent.follows_author && self.added < REPEATED {
            self.seen.clear();
        }
        parent.depth < ReadLimit::Line.get()
            && !self.is_authors(key)
            && self.seen.insert(key, ()).is_none()
    }

    /// Whether the position is written where the author had it.
    fn is_authors(&self, key: PositionKey) -> bool {
        let original = &self.book.original;
        !original.outline.nodes.is_empty()
            && original.get(key).is_some()
            && !self.cut_off.contains(&key)
    }
}

/// One place of a position keeps what the author wrote there, in each field that the user has left alone.
fn overlay(mut remark: Remark, edited: Remark, original: &BookEntry, entry: &BookEntry) -> Remark {
    if entry.comment != original.comment {
        remark.comment = edited.comment;
        remark.spelling.clear();
    }
    if entry.label != original.label {
        remark.label = edited.label;
    }
    if entry.labels != original.labels {
        remark.labels = edited.labels;
    }
    if entry.shapes != original.shapes {
        remark.shapes = edited.shapes;
    }
    if entry.own_verdict() != original.verdict {
        remark.verdict = edited.verdict;
        remark.properties.retain(|it| !verdict::is_property(it));
    }
    remark
}
