//! Editing an opening book. Every edit is saved, and the user's own can be undone.
//!
//! A position is named by a `line` of moves that leads to it, in which `None` is a pass. A
//! [`Revision`] is the difference that an edit makes to the book's positions. An *entry* is what
//! the book says of one position, and its *verdict* says who wins there.

use gomoku_book::{Book, BookEntry, BookLine, Revision};
use gomoku_library::{BookEdit, BookMetadata};
use gomoku_rules::{Point, Rule};

use crate::context::Context;
use crate::notice::Notice;

/// A book, with the history of its edits.
pub struct BookEditor {
    metadata: BookMetadata,
    book: Book,
    undo: Vec<UndoableEdit>,
    redo: Vec<UndoableEdit>,
    /// Whether the last edit was typed. More text in the same position then joins it.
    is_typing: bool,
}

struct UndoableEdit {
    /// Leads to the position in which the edit was made.
    line: BookLine,
    revision: Revision,
}

impl BookEditor {
    /// Takes the book as it is on the disk, and applies the edits that have not reached the disk
    /// yet.
    pub(super) fn new(metadata: BookMetadata, book: Book, cx: &Context) -> Self {
        let mut editor =
            Self { metadata, book, undo: Vec::new(), redo: Vec::new(), is_typing: false };
        for edit in cx.book_saves.edits(editor.metadata.id) {
            editor.apply(edit);
        }
        editor
    }

    pub fn metadata(&self) -> &BookMetadata {
        &self.metadata
    }

    pub fn book(&self) -> &Book {
        &self.book
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Adds the positions along `line` that the book lacks.
    pub(super) fn add(&mut self, line: &[Option<Point>], cx: &mut Context) {
        self.edit(line, |entry| entry, cx);
    }

    /// Takes the position at the end of `line` out of the book.
    pub(super) fn delete(&mut self, line: &[Option<Point>], cx: &mut Context) {
        let removal = self.book.change_that_edits(line, |_| None);
        let revision = self.book.make_revision(removal);
        self.revise(line, revision, cx);
    }

    /// Changes the entry of the position at the end of `line`, which is added if need be.
    pub(super) fn edit(
        &mut self,
        line: &[Option<Point>],
        edit: impl FnOnce(BookEntry) -> BookEntry,
        cx: &mut Context,
    ) {
        let revision = self.revision_for(line, edit);
        self.revise(line, revision, cx);
    }

    /// Makes an edit that comes a key at a time. All the typing in one position is undone together.
    pub(super) fn edit_text(
        &mut self,
        line: &[Option<Point>],
        edit: impl FnOnce(BookEntry) -> BookEntry,
        cx: &mut Context,
    ) {
        let revision = self.revision_for(line, edit);
        match self.undo.last_mut() {
            Some(last) if self.is_typing && last.line == line => last.revision.join(&revision),
            _ => self.undo.push(UndoableEdit { line: line.to_vec(), revision: revision.clone() }),
        }
        self.redo.clear();
        self.apply_and_save_after_typing(BookEdit::Revise(revision), cx);
        self.is_typing = true;
    }

    /// Makes an edit for the engine, unless the position has been taken out of the book meanwhile.
    /// It clears the undo history, since undoing an earlier edit would also bring back the verdicts
    /// from before the engine's result.
    pub(super) fn edit_for_engine(
        &mut self,
        line: &[Option<Point>],
        edit: impl FnOnce(BookEntry) -> BookEntry,
        cx: &mut Context,
    ) {
        let is_still_in_book = self.book.known_prefix_len(line) == line.len();
        if is_still_in_book {
            self.edit(line, edit, cx);
            self.undo.clear();
        }
    }

    /// Applies a revision that has been worked out already. Undoing it returns to `line`.
    pub(super) fn revise(&mut self, line: &[Option<Point>], revision: Revision, cx: &mut Context) {
        self.apply_and_save(BookEdit::Revise(revision.clone()), cx);
        self.undo.push(UndoableEdit { line: line.to_vec(), revision });
        self.redo.clear();
    }

    /// Takes back the last edit, if there is one, and returns the line to its position.
    pub(super) fn undo(&mut self, cx: &mut Context) -> Option<BookLine> {
        let edit = self.undo.pop()?;
        self.apply_and_save(BookEdit::Revise(edit.revision.reversed()), cx);
        let line = edit.line.clone();
        self.redo.push(edit);
        Some(line)
    }

    /// Makes the last undone edit again, if there is one, and returns the line to its position.
    pub(super) fn redo(&mut self, cx: &mut Context) -> Option<BookLine> {
        let edit = self.redo.pop()?;
        self.apply_and_save(BookEdit::Revise(edit.revision.clone()), cx);
        let line = edit.line.clone();
        self.undo.push(edit);
        Some(line)
    }

    /// Renames the book, unless `name` is blank.
    pub(super) fn rename(&mut self, name: &str, cx: &mut Context) {
        let name = name.trim();
        if !name.is_empty() {
            self.apply_and_save_after_typing(BookEdit::Rename(name.into()), cx);
            // This ends any typing in a position, so later text there is undone on its own.
            self.is_typing = false;
        }
    }

    /// Sets the book's rule. A change of rule drops the engine's proofs and the undo history.
    pub(super) fn set_rule(&mut self, rule: Rule, cx: &mut Context) {
        if rule != self.book.rule {
            let removal_of_proofs = self.book.change_that_forgets_proofs();
            let revision = self.book.make_revision(removal_of_proofs);
            self.apply_and_save(BookEdit::Revise(revision), cx);
            self.undo.clear();
            self.redo.clear();
        }
        self.apply_and_save(BookEdit::SetRule(rule), cx);
    }

    /// Shows, once, what has happened to the book since the user last saw it.
    pub(super) fn show_pending_notice(&mut self, cx: &mut Context) {
        if let Some(notice) = self.metadata.notice.clone() {
            cx.notices.show(Notice::BookChanged(notice));
            self.apply_and_save(BookEdit::ClearNotice, cx);
        }
    }

    /// The revision that `edit` would make at the end of `line`. The book is not changed.
    fn revision_for(
        &self,
        line: &[Option<Point>],
        edit: impl FnOnce(BookEntry) -> BookEntry,
    ) -> Revision {
        let change = self.book.change_that_edits(line, |entry| Some(edit(entry)));
        self.book.make_revision(change)
    }

    /// Applies `edit`, and saves it at once.
    fn apply_and_save(&mut self, edit: BookEdit, cx: &mut Context) {
        self.apply(&edit);
        self.is_typing = false;
        let is_typed = false;
        cx.save_book(&self.metadata, &self.book, edit, is_typed);
    }

    /// Applies `edit`, and saves it together with whatever is typed in the next moment.
    fn apply_and_save_after_typing(&mut self, edit: BookEdit, cx: &mut Context) {
        self.apply(&edit);
        let is_typed = true;
        cx.save_book(&self.metadata, &self.book, edit, is_typed);
    }

    fn apply(&mut self, edit: &BookEdit) {
        edit.apply(&mut self.metadata);
        self.book.rule = self.metadata.rule;
        if let BookEdit::Revise(revision) = edit {
            self.book.apply(revision.change.clone());
        }
    }
}
