//! Changing a book: each change is saved at once, and the user's own can be undone.

use std::sync::Arc;

use crate::app::context::Context;
use crate::app::task::BookEdit;
use crate::book::{Book, Change, Entry, Revision, Way};
use crate::game::Point;
use crate::library::Cover;

pub struct Ledger {
    pub cover: Cover,
    pub book: Book,
    /// Each with the way to the position that it was made in.
    undo: Vec<(Way, Revision)>,
    redo: Vec<(Way, Revision)>,
    /// More text in the same position joins the last edit.
    is_typing: bool,
}

impl Ledger {
    /// Takes the book as it is on the disk, and adds the edits that have not reached the disk.
    pub(super) fn new(mut cover: Cover, mut book: Book, cx: &Context) -> Self {
        for edit in cx.outbox.edits(cover.id) {
            match edit {
                BookEdit::Change(change, growth) => {
                    book.apply(change.clone());
                    cover.positions = cover.positions.saturating_add_signed(*growth);
                }
                BookEdit::Rename(name) => cover.name.clone_from(name),
            }
        }
        Self { cover, book, undo: Vec::new(), redo: Vec::new(), is_typing: false }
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
        way: &[Option<Point>],
        edit: impl FnOnce(Entry) -> Option<Entry>,
        cx: &mut Context,
    ) {
        self.revise(way.into(), self.book.revision(self.book.edit(way, edit)), cx);
    }

    pub(super) fn write(
        &mut self,
        way: &[Option<Point>],
        edit: impl FnOnce(Entry) -> Entry,
        cx: &mut Context,
    ) {
        let goes_on = self.is_typing && self.undo.last().is_some_and(|last| last.0 == way);
        self.edit(way, |it| Some(edit(it)), cx);
        if let (true, [.., first, last]) = (goes_on, &mut self.undo[..]) {
            first.1.change = last.1.change.clone();
            self.undo.pop();
        }
        self.is_typing = true;
    }

    pub(super) fn revise(&mut self, way: Way, revision: Revision, cx: &mut Context) {
        self.apply(revision.change.clone(), revision.growth, cx);
        self.undo.push((way, revision));
        self.redo.clear();
    }

    /// An edit that is not the user's. No earlier one can be undone after it, since that would bring
    /// back the verdicts of its time.
    pub(super) fn record(
        &mut self,
        way: &[Option<Point>],
        edit: impl FnOnce(Entry) -> Entry,
        cx: &mut Context,
    ) {
        if self.book.follows(way) == way.len() {
            self.edit(way, |it| Some(edit(it)), cx);
            self.undo.clear();
        }
    }

    /// Each returns the way to what has changed.
    pub(super) fn undo(&mut self, cx: &mut Context) -> Option<Way> {
        let (way, revision) = self.undo.pop()?;
        self.apply(revision.opposite.clone(), -revision.growth, cx);
        self.redo.push((way.clone(), revision));
        Some(way)
    }

    pub(super) fn redo(&mut self, cx: &mut Context) -> Option<Way> {
        let (way, revision) = self.redo.pop()?;
        self.apply(revision.change.clone(), revision.growth, cx);
        self.undo.push((way.clone(), revision));
        Some(way)
    }

    pub(super) fn rename(&mut self, name: String, cx: &mut Context) {
        if !name.trim().is_empty() {
            self.cover.name = name.trim().into();
            cx.save_book(self.cover.id, BookEdit::Rename(self.cover.name.clone()));
        }
    }

    fn apply(&mut self, change: Arc<Change>, growth: isize, cx: &mut Context) {
        self.book.apply(change.clone());
        self.cover.positions = self.cover.positions.saturating_add_signed(growth);
        self.is_typing = false;
        cx.save_book(self.cover.id, BookEdit::Change(change, growth));
    }
}
