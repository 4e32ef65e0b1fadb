//! Editing a book, and backing its verdicts up towards the first move.

use std::sync::Arc;

use super::{Book, Change, Entry, Ground, Keys, Verdict, Way, action};
use crate::game::{Board, Point, State};

/// A book with a change that is still growing.
struct Editing {
    book: Book,
    change: Change,
}

impl Book {
    /// The change that adds the positions along `way`, and edits the last. `None` takes it out.
    pub fn edit(&self, way: &[Option<Point>], edit: impl FnOnce(Entry) -> Option<Entry>) -> Change {
        let mut editing = Editing { book: self.clone(), change: Change::default() };
        let (mut keys, mut known) = (Keys::of(&State::new(self.rule, self.size)), way.len());
        for (depth, &step) in way.iter().enumerate() {
            if self.get(keys.key()).is_none() {
                editing.set(keys, Some(Entry::default()));
                known = known.min(depth);
            }
            keys = keys.after(action(step));
        }
        let entry = edit(self.get(keys.key()).cloned().unwrap_or_default());
        editing.set(keys, entry.map(|entry| entry.reached_by(|| way.to_vec())));
        (known..=way.len()).rev().for_each(|depth| editing.settle(&way[..depth]));
        editing.change
    }

    /// A merge, with every verdict backed up anew.
    pub fn backed_up(&self, change: Change) -> Change {
        let (mut book, change) = (self.clone(), Arc::new(change));
        book.layers.push(change.clone());
        let marked = book.entries().filter(|it| it.1.own_verdict().is_some());
        let ways: Vec<Way> = marked.map(|it| it.1.way.clone()).collect();
        if ways.is_empty() {
            drop(book);
            return Arc::unwrap_or_clone(change);
        }
        let mut editing = Editing { book, change: Change::clone(&change) };
        for way in ways {
            // A new move may have broken the chain anywhere above the mark.
            (0..=way.len()).rev().for_each(|depth| editing.settle(&way[..depth]));
        }
        editing.change
    }
}

impl Editing {
    fn set(&mut self, keys: Keys, entry: Option<Entry>) {
        let mut one = Change::default();
        one.set(keys.key(), entry.clone());
        self.book.apply(one.into());
        self.change.set(keys.key(), entry);
    }

    /// Brings a position's verdict up to date, and then those that follow from it.
    fn settle(&mut self, way: &[Option<Point>]) {
        let state = self.book.game(way).state().clone();
        let (board, keys) = (state.board().clone(), Keys::of(&state));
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
    fn judge(&mut self, board: &Board, keys: Keys) -> bool {
        let Some(entry) = self.book.get(keys.key()).filter(|it| it.own_verdict().is_none()) else {
            return false;
        };
        // After a pass, a position could come to rest on itself.
        let moves = self.book.moves(board, keys).into_iter().filter(|it| it.step.is_some());
        let winners: Vec<_> = moves.map(|it| it.entry.verdict.map(|it| it.winner)).collect();
        let winner = match winners.first() {
            _ if winners.contains(&Some(keys.turn)) => Some(keys.turn),
            Some(&first) if winners.iter().all(|&it| it == first) => first,
            _ => None,
        };
        let verdict = winner.map(|winner| Verdict { winner, ground: Ground::Moves });
        let new = (verdict != entry.verdict).then(|| Entry { verdict, ..entry.clone() });
        new.map(|entry| self.set(keys, Some(entry))).is_some()
    }
}
