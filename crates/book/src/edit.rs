//! Editing a book's positions, and backing its verdicts up towards the first move.
//!
//! A position's *entry* is what the book says of it, and its *verdict* says who wins there. To
//! *back up* is to work out what follows from the verdicts below a position: it is won for the side
//! to move if one of its book moves wins, and lost if all of them lose. The *author's tree* is the
//! tree of moves that the book was made from, and the user's edits lie over it in *layers*.

use std::sync::Arc;

use gomoku_rules::{Board, Colour};

use crate::book::Book;
use crate::change::BookChange;
use crate::entry::{BookEntry, BookVerdict, VerdictSource};
use crate::key::{PositionSet, SymmetryKeys};
use crate::line::{StoneOrPass, board_after};

impl Book {
    /// The change that edits the position at the end of `line`, and adds those along it that the
    /// book lacks. `edit` gets the position's entry, and gives the new one, or `None` to delete it.
    #[must_use]
    pub fn change_that_edits(
        &self,
        line: &[StoneOrPass],
        edit: impl FnOnce(BookEntry) -> Option<BookEntry>,
    ) -> BookChange {
        let mut editor = BookEditor::new(self, BookChange::default());
        let depth_of_first_added = editor.add_line(line);

        let keys = SymmetryKeys::of_line(line, self.size);
        let old_entry = editor.book.get(keys.key()).cloned().unwrap_or_default();
        let mut entry = edit(old_entry);
        // An edited entry keeps the moves to its position, which cannot be told from its key.
        if let Some(entry) = &mut entry
            && entry.line.is_empty()
        {
            entry.line = line.to_vec();
        }
        editor.set(keys, entry);

        let first_changed = depth_of_first_added.unwrap_or(line.len());
        for depth in (first_changed..=line.len()).rev() {
            editor.back_up_from(&line[..depth]);
        }
        editor.finish()
    }

    /// Returns the `change` of a merge, completed with the verdicts that it implies for earlier
    /// positions.
    #[must_use]
    pub fn add_implied_verdicts(&self, mut change: BookChange) -> BookChange {
        let lines = std::mem::take(&mut change.to_back_up);
        let mut editor = BookEditor::new(self, change);
        for line in &lines {
            editor.back_up_from(line);
        }
        editor.finish()
    }

    /// Backs up all verdicts in a book that has just been made or loaded.
    pub(crate) fn with_all_verdicts_backed_up(mut self) -> Self {
        let mut to_back_up = self.author_tree.topmost_verdicts.clone();
        for entry in self.edits().filter_map(|(_, entry)| entry) {
            if entry.verdict.is_some() && !entry.line.is_empty() {
                to_back_up.push(entry.line.clone());
            }
        }
        let change = self.add_implied_verdicts(BookChange { to_back_up, ..BookChange::default() });
        self.apply(Arc::new(change));
        self
    }

    /// The change that forgets all that the engine has found, for when the book's rule changes: a
    /// proof holds under one rule only.
    #[must_use]
    pub fn change_that_forgets_proofs(&self) -> BookChange {
        let mut change = BookChange::default();
        for (key, entry) in self.edits() {
            let Some(entry) = entry.filter(|entry| entry.is_examined) else { continue };
            let verdict = entry.verdict.filter(|verdict| verdict.source != VerdictSource::Engine);
            change.set(key, Some(BookEntry { verdict, is_examined: false, ..entry.clone() }));
            change.to_back_up.push(entry.line.clone());
        }
        self.add_implied_verdicts(change)
    }

    /// The change that brings back the moves that lead to each edit, after damage to the stored
    /// book has taken some away. Moves that the user has deleted stay deleted.
    #[must_use]
    pub fn change_that_reconnects_edits(&self) -> BookChange {
        let deleted: PositionSet =
            self.edits().filter(|(_, entry)| entry.is_none()).map(|(key, _)| key).collect();
        let passes_deleted_move = |line: &[StoneOrPass]| {
            let key_at = |depth| SymmetryKeys::of_line(&line[..depth], self.size).key();
            (1..line.len()).any(|depth| deleted.contains(&key_at(depth)))
        };
        let mut editor = BookEditor::new(self, BookChange::default());
        for entry in self.edits().filter_map(|(_, entry)| entry) {
            if !self.has_line(&entry.line) && !passes_deleted_move(&entry.line) {
                editor.add_line(&entry.line);
            }
        }
        editor.finish()
    }
}

/// Builds a change step by step, where each step must see what the earlier ones have done.
struct BookEditor {
    /// A clone of the book, whose top layer is the change so far.
    book: Book,
}

impl BookEditor {
    fn new(book: &Book, change: BookChange) -> Self {
        let mut book = book.clone();
        book.layers.push(Arc::new(change));
        Self { book }
    }

    fn finish(mut self) -> BookChange {
        let change = self.book.layers.pop().expect("`new` has added a layer");
        Arc::unwrap_or_clone(change)
    }

    fn set(&mut self, keys: SymmetryKeys, entry: Option<BookEntry>) {
        let change = self.book.layers.last_mut().expect("`new` has added a layer");
        Arc::make_mut(change).set(keys.key(), entry);
    }

    /// Adds the positions along `line` that the book lacks. It returns how many moves lead to the
    /// first that it adds, or `None` if it adds none but the empty board.
    fn add_line(&mut self, line: &[StoneOrPass]) -> Option<usize> {
        let mut keys = SymmetryKeys::empty_board(self.book.size);
        if !self.book.contains(keys.key()) {
            self.set(keys, Some(BookEntry { added_rank: Some(0), ..BookEntry::default() }));
        }
        let mut first_added = None;
        for (depth, &step) in (1..).zip(line) {
            let parent_keys = keys;
            keys = keys.after_move(step);
            if self.book.contains(keys.key()) {
                continue;
            }
            let entry = match self.book.author_tree.get(keys.key()) {
                // A move of the author's that was deleted comes back with its notes.
                Some(authors_entry) => authors_entry.clone(),
                None => BookEntry {
                    added_rank: Some(self.next_added_rank(&line[..depth - 1], parent_keys)),
                    line: line[..depth].to_vec(),
                    ..BookEntry::default()
                },
            };
            self.set(keys, Some(entry));
            first_added = first_added.or(Some(depth));
        }
        first_added
    }

    /// The rank that puts a new move after all that were added to the position at the end of
    /// `line`.
    fn next_added_rank(&self, line: &[StoneOrPass], keys: SymmetryKeys) -> u16 {
        let moves = self.book.moves(&board_after(line, self.book.size), keys);
        let last_rank = moves.iter().filter_map(|book_move| book_move.entry.added_rank).max();
        last_rank.map_or(0, |rank| rank.saturating_add(1))
    }

    /// Brings the verdict of the position at the end of `line` up to date, and then those of all
    /// positions that lead to it, by any order of moves.
    fn back_up_from(&mut self, line: &[StoneOrPass]) {
        let board = board_after(line, self.book.size);
        let keys = SymmetryKeys::of_line(line, self.book.size);
        self.update_verdict(&board, keys);

        // The first position counts as changed in any case, since it may have just been edited.
        let mut changed = vec![(board, keys)];
        while let Some((board, keys)) = changed.pop() {
            for earlier in keys.predecessors(&board) {
                let has_changed = self.update_verdict(&earlier.board, earlier.keys);
                if has_changed {
                    changed.push((earlier.board, earlier.keys));
                }
            }
        }
    }

    /// Gives a position the verdict that follows from its moves, unless it has one of its own. It
    /// returns whether that has changed the verdict.
    fn update_verdict(&mut self, board: &Board, keys: SymmetryKeys) -> bool {
        let Some(entry) = self.book.get(keys.key()) else { return false };
        if entry.own_verdict().is_some() {
            return false;
        }
        let winner = self.winner_by_moves(board, keys);
        let verdict = winner.map(|winner| BookVerdict { winner, source: VerdictSource::Moves });
        if verdict == entry.verdict {
            return false;
        }
        let updated = BookEntry { verdict, ..entry.clone() };
        self.set(keys, Some(updated));
        true
    }

    fn winner_by_moves(&self, board: &Board, keys: SymmetryKeys) -> Option<Colour> {
        let mover = keys.turn;
        // Passes are left out, as two of them would let a position's verdict rest on itself.
        let mut moves = self.book.moves(board, keys);
        moves.retain(|book_move| book_move.point.is_some());
        let moves_won_by = |colour| {
            let verdicts = moves.iter().filter_map(|book_move| book_move.entry.verdict);
            verdicts.filter(|verdict| verdict.winner == colour).count()
        };
        if moves_won_by(mover) > 0 {
            Some(mover)
        } else if !moves.is_empty() && moves_won_by(!mover) == moves.len() {
            Some(!mover)
        } else {
            None
        }
    }
}
