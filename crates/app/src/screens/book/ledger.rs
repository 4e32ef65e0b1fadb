//! Changing a book: each change is saved, and the user's own can be undone.

use gomoku_book::{Book, BookEntry, BookLine, Revision};
use gomoku_library::{BookEdit, BookMetadata};
use gomoku_rules::{Point, Rule};

use crate::context::Context;
use crate::notice::Notice;

pub struct Ledger {
    pub metadata: BookMetadata,
    pub book: Book,
    /// Each with the way to the position that it was made in.
    undo: Vec<(BookLine, Revision)>,
    redo: Vec<(BookLine, Revision)>,
    /// More text in the same position joins the last edit.
    is_typing: bool,
}

impl Ledger {
    /// Takes the book as it is on the disk, and adds the edits that have not reached the disk.
    pub(super) fn new(metadata: BookMetadata, book: Book, cx: &Context) -> Self {
        let mut ledger =
            Self { metadata, book, undo: Vec::new(), redo: Vec::new(), is_typing: false };
        cx.book_saves.edits(ledger.metadata.id).for_each(|edit| ledger.take(edit));
        ledger
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// See [`Book::edit`].
    pub(super) fn edit(
        &mut self,
        line: &[Option<Point>],
        edit: impl FnOnce(BookEntry) -> Option<BookEntry>,
        cx: &mut Context,
    ) {
        self.revise(line.into(), self.book.revision(self.book.edit(line, edit)), cx);
    }

    pub(super) fn write(
        &mut self,
        line: &[Option<Point>],
        edit: impl FnOnce(BookEntry) -> BookEntry,
        cx: &mut Context,
    ) {
        let revision = self.book.revision(self.book.edit(line, |it| Some(edit(it))));
        match self.undo.last_mut().filter(|last| self.is_typing && last.0 == line) {
            Some(last) => last.1.join(&revision),
            None => self.undo.push((line.into(), revision.clone())),
        }
        self.redo.clear();
        self.save(BookEdit::Revise(revision), true, cx);
    }

    pub(super) fn revise(&mut self, line: BookLine, revision: Revision, cx: &mut Context) {
        self.save(BookEdit::Revise(revision.clone()), false, cx);
        self.undo.push((line, revision));
        self.redo.clear();
    }

    /// An edit that is not the user's. No earlier one can be undone after it, since that would bring
    /// back the verdicts of its time.
    pub(super) fn record(
        &mut self,
        line: &[Option<Point>],
        edit: impl FnOnce(BookEntry) -> BookEntry,
        cx: &mut Context,
    ) {
        if self.book.known_prefix_len(line) == line.len() {
            self.edit(line, |it| Some(edit(it)), cx);
            self.undo.clear();
        }
    }

    /// Each returns the way to what has changed.
    pub(super) fn undo(&mut self, cx: &mut Context) -> Option<BookLine> {
        let (line, revision) = self.undo.pop()?;
        self.save(BookEdit::Revise(revision.reversed()), false, cx);
        self.redo.push((line.clone(), revision));
        Some(line)
    }

    pub(super) fn redo(&mut self, cx: &mut Context) -> Option<BookLine> {
        let (line, revision) = self.redo.pop()?;
        self.save(BookEdit::Revise(revision.clone()), false, cx);
        self.undo.push((line.clone(), revision));
        Some(line)
    }

    pub(super) fn rename(&mut self, name: String, cx: &mut Context) {
        if !name.trim().is_empty() {
            self.save(BookEdit::Rename(name.trim().into()), true, cx);
            self.is_typing = false;
        }
    }

    /// What the engine has proved under another rule is forgotten.
    pub(super) fn set_rule(&mut self, rule: Rule, cx: &mut Context) {
        if rule != self.book.rule {
            let revision = self.book.revision(self.book.forget_proofs());
            self.save(BookEdit::Revise(revision), false, cx);
            self.undo.clear();
            self.redo.clear();
        }
        self.save(BookEdit::SetRule(rule), false, cx);
    }

    /// Tells the user, once, what has happened to the book since they last saw it.
    pub(super) fn announce(&mut self, cx: &mut Context) {
        if let Some(news) = self.metadata.notice.clone() {
            cx.notices.show(Notice::BookNews(news));
            self.save(BookEdit::ClearNotice, false, cx);
        }
    }

    fn take(&mut self, edit: &BookEdit) {
        edit.apply(&mut self.metadata);
        self.book.rule = self.metadata.rule;
        if let BookEdit::Revise(revision) = edit {
            self.book.apply(revision.change.clone());
        }
    }

    fn save(&mut self, edit: BookEdit, is_typed: bool, cx: &mut Context) {
        self.take(&edit);
        self.is_typing = is_typed;
        cx.save_book(&self.metadata, &self.book, edit, is_typed);
    }
}
