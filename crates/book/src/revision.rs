//! A change together with its inverse, which is what it takes to save the change and to undo it.

use std::sync::Arc;

use crate::book::Book;
use crate::change::{BookChange, GameFingerprint};
use crate::line::BookLine;

/// A change to a book that can be saved and undone.
#[derive(Clone, Debug)]
pub struct Revision {
    /// What is to be applied to the book.
    pub change: Arc<BookChange>,
    /// The change that takes it back.
    pub(crate) inverse: Arc<BookChange>,
    /// How many more positions the book has afterwards.
    pub growth: isize,
}

impl Revision {
    /// The revision that undoes this one.
    pub fn reversed(&self) -> Self {
        Self { change: self.inverse.clone(), inverse: self.change.clone(), growth: -self.growth }
    }

    /// Adds the revision that came `next` to this one, so that the two are undone as one.
    pub fn join(&mut self, next: &Self) {
        Arc::make_mut(&mut self.change).overlay(&next.change);
        // Undoing goes backwards: first `next`, and then this revision.
        let mut inverse = BookChange::clone(&next.inverse);
        inverse.overlay(&self.inverse);
        self.inverse = Arc::new(inverse);
        self.growth += next.growth;
    }

    /// The games that it makes the book count, each with its opening moves. A game that it makes
    /// the book stop counting comes with `None`.
    pub fn counted_games(&self) -> impl Iterator<Item = (GameFingerprint, Option<&BookLine>)> {
        self.change.counted_games.iter().map(|(&game, line)| (game, line.as_ref()))
    }
}

impl Book {
    /// Makes a revision of a `change` that has not been applied to this book yet.
    pub fn make_revision(&self, change: BookChange) -> Revision {
        let mut inverse = BookChange::default();
        let mut growth = 0;
        for (key, new_entry) in change.iter() {
            let old_entry = self.get(key);
            growth += isize::from(new_entry.is_some()) - isize::from(old_entry.is_some());
            inverse.set(key, old_entry.cloned());
        }
        for &game in change.counted_games.keys() {
            inverse.counted_games.insert(game, self.counted_game(game).cloned());
        }
        Revision { change: Arc::new(change), inverse: Arc::new(inverse), growth }
    }

    /// All of the user's edits as one revision, which turns the author's tree into this book.
    pub fn all_edits(&self) -> Revision {
        let mut change = BookChange::default();
        for layer in &self.layers {
            change.overlay(layer);
        }
        let unedited = Self { layers: Vec::new(), ..self.clone() };
        unedited.make_revision(change)
    }
}
