//! Editing a book, and backing its verdicts up towards the first move.

use std::sync::Arc;

use gomoku_rules::{Board, Point};

use super::{
    Book, BookChange, BookEntry, BookLine, BookVerdict, SymmetryKeys, VerdictSource, to_action,
};

/// A book whose last layer is a change that is still growing.
struct Editing(Book);

impl Book {
    /// The change that adds the positions along `way`, and edits the last. `None` takes it out.
    pub fn edit(
        &self,
        way: &[Option<Point>],
        edit: impl FnOnce(BookEntry) -> Option<BookEntry>,
    ) -> BookChange {
        let mut editing = Editing::new(self, BookChange::default());
        let known = editing.reach(way);
        let keys = SymmetryKeys::along(way, self.size);
        let entry = edit(editing.0.get(keys.key()).cloned().unwrap_or_default());
        let found_by = |it: BookEntry| {
            if it.way.is_empty() { BookEntry { way: way.into(), ..it } } else { it }
        };
        editing.set(keys, entry.map(found_by));
        (known..=way.len()).rev().for_each(|depth| editing.settle(&way[..depth]));
        editing.finish()
    }

    /// A merge, with the verdicts that it touches backed up anew.
    pub fn back_up_verdicts(&self, mut change: BookChange) -> BookChange {
        let ways = std::mem::take(&mut change.unsettled);
        let mut editing = Editing::new(self, change);
        ways.iter().for_each(|way| editing.settle(way));
        editing.finish()
    }

    /// Works out the verdicts that follow from the moves, in a book that has none of them yet.
    pub(super) fn settled(mut self) -> Self {
        let edited = self.edits().filter_map(|it| it.1).filter(|it| it.verdict.is_some());
        let marked = edited.map(|it| &it.way).filter(|way| !way.is_empty());
        let mut change = BookChange::default();
        change.unsettled = self.original.frontier.iter().chain(marked).cloned().collect();
        let change = self.back_up_verdicts(change);
        self.apply(change.into());
        self
    }

    /// The change that forgets what the engine has found, which holds under one rule only.
    pub fn forget_proofs(&self) -> BookChange {
        let mut change = BookChange::default();
        for (key, entry) in self.edits() {
            let Some(entry) = entry.filter(|it| it.examined) else { continue };
            let verdict = entry.verdict.filter(|it| it.source != VerdictSource::Engine);
            change.set(key, Some(BookEntry { verdict, examined: false, ..entry.clone() }));
            change.unsettled.push(entry.way.clone());
        }
        self.back_up_verdicts(change)
    }

    /// The change that brings back the moves that lead to each edit, after damage has taken some away.
    pub fn reconnect_edits(&self) -> BookChange {
        let mut editing = Editing::new(self, BookChange::default());
        let deleted: Vec<_> = self.edits().filter(|it| it.1.is_none()).map(|it| it.0).collect();
        let ways: Vec<&BookLine> = self.edits().filter_map(|it| Some(&it.1?.way)).collect();
        for way in ways {
            let is_deleted =
                |depth| deleted.contains(&SymmetryKeys::along(&way[..depth], self.size).key());
            if self.known_prefix_len(way) < way.len() && !(1..way.len()).any(is_deleted) {
                editing.reach(way);
            }
        }
        editing.finish()
    }
}

impl Editing {
    fn new(book: &Book, change: BookChange) -> Self {
        let mut book = book.clone();
        book.layers.push(change.into());
        Self(book)
    }

    fn finish(mut self) -> BookChange {
        self.0.layers.pop().map(Arc::unwrap_or_clone).unwrap_or_default()
    }

    fn set(&mut self, keys: SymmetryKeys, entry: Option<BookEntry>) {
        if let Some(change) = self.0.layers.last_mut() {
            Arc::make_mut(change).set(keys.key(), entry);
        }
    }

    /// Adds the positions along `way` that the book lacks. Returns how many moves lead to the first
    /// of them, or else to the end.
    fn reach(&mut self, way: &[Option<Point>]) -> usize {
        let (mut keys, mut first) = (SymmetryKeys::start(self.0.size), way.len());
        if self.0.get(keys.key()).is_none() {
            self.set(keys, Some(BookEntry { added: Some(0), ..BookEntry::default() }));
        }
        for (depth, &step) in way.iter().enumerate() {
            let (book, above) = (&self.0, keys);
            keys = keys.after(to_action(step));
            if book.get(keys.key()).is_none() {
                // A deleted move of the author's comes back with its notes.
                let entry = book.original.get(keys.key()).cloned().unwrap_or_else(|| {
                    let others = book.moves(&book.board(&way[..depth]), above);
                    let last = others.iter().filter_map(|it| it.entry.added).max();
                    let added = Some(last.map_or(0, |it| it.saturating_add(1)));
                    BookEntry { added, way: way[..=depth].into(), ..BookEntry::default() }
                });
                self.set(keys, Some(entry));
                first = first.min(depth + 1);
            }
        }
        first
    }

    /// Brings a position's verdict up to date, and then those that follow from it.
    fn settle(&mut self, way: &[Option<Point>]) {
        let (board, keys) = (self.0.board(way), SymmetryKeys::along(way, self.0.size));
        self.judge(&board, keys);
        let mut changed = vec![(board, keys)];
        while let Some((board, keys)) = changed.pop() {
            for (point, _) in board.stones().filter(|stone| stone.1 != keys.turn) {
                let (mut earlier, keys) = (board.clone(), keys.before(point));
                earlier.set(point, None);
                if self.judge(&earlier, keys) {
                    changed.push((earlier, keys));
                }
            }
        }
    }

    /// Says whether the verdict has changed.
    fn judge(&mut self, board: &Board, keys: SymmetryKeys) -> bool {
        let Some(entry) = self.0.get(keys.key()).filter(|it| it.own_verdict().is_none()) else {
            return false;
        };
        // After a pass, a position could come to rest on itself.
        let moves = self.0.moves(board, keys).into_iter().filter(|it| it.point.is_some());
        let winners: Vec<_> = moves.map(|it| it.entry.verdict.map(|it| it.winner)).collect();
        let winner = match winners.first() {
            _ if winners.contains(&Some(keys.turn)) => Some(keys.turn),
            Some(&first) if winners.iter().all(|&it| it == first) => first,
            _ => None,
        };
        let verdict = winner.map(|winner| BookVerdict { winner, source: VerdictSource::Moves });
        let new = (verdict != entry.verdict).then(|| BookEntry { verdict, ..entry.clone() });
        new.map(|entry| self.set(keys, Some(entry))).is_some()
    }
}
