//! Changing a book: each change is saved at once, and the user's own can be undone.

use std::sync::Arc;

use crate::app::context::Context;
use crate::app::notice::Notice;
use crate::app::pending::{Pending, Reply};
use crate::app::task::{BookEdit, BookTask, Task};
use crate::book::{Book, Change, Entry, Revision, Way};
use crate::game::Point;
use crate::library::{Cover, LibraryError};

type Saving = Pending<Result<(), LibraryError>>;

pub struct Ledger {
    pub cover: Cover,
    pub book: Book,
    /// Each with the way to the position that it was made in.
    undo: Vec<(Way, Revision)>,
    redo: Vec<(Way, Revision)>,
    /// More text in the same position joins the last edit.
    is_typing: bool,
    saving: Vec<(BookEdit, Saving)>,
    /// What the disk refused. It is tried again with the next edit, and when the book is closed.
    unsaved: Vec<BookEdit>,
}

impl Ledger {
    pub(super) fn new(cover: Cover, book: Book) -> Self {
        let (undo, redo, is_typing, saving, unsaved) = Default::default();
        Self { cover, book, undo, redo, is_typing, saving, unsaved }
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
            self.save(BookEdit::Rename(self.cover.name.clone()), cx);
        }
    }

    fn apply(&mut self, change: Arc<Change>, growth: isize, cx: &mut Context) {
        self.book.apply(change.clone());
        self.cover.positions = self.cover.positions.saturating_add_signed(growth);
        self.is_typing = false;
        self.save(BookEdit::Change(change, growth), cx);
    }

    fn save(&mut self, edit: BookEdit, cx: &mut Context) {
        let again: Vec<_> = self.unsaved.iter().map(|it| self.up_to_date(it)).collect();
        self.unsaved.clear();
        for edit in again.into_iter().chain([edit]) {
            self.saving.push((edit.clone(), self.send(edit, cx)));
        }
    }

    fn send(&self, edit: BookEdit, cx: &mut Context) -> Saving {
        cx.start(|to| Task::Book(BookTask::Edit(self.cover.id, edit, to)))
    }

    /// Later edits may have been saved since this one was refused, and it must not write over them.
    fn up_to_date(&self, edit: &BookEdit) -> BookEdit {
        match edit {
            BookEdit::Change(change, growth) => {
                BookEdit::Change(self.book.opposite(change).into(), *growth)
            }
            BookEdit::Rename(_) => BookEdit::Rename(self.cover.name.clone()),
        }
    }

    pub(super) fn keep(&self, cx: &mut Context) {
        self.unsaved.iter().for_each(|edit| drop(self.send(self.up_to_date(edit), cx)));
    }

    pub(super) fn hear(&mut self, reply: &mut Reply, cx: &mut Context) -> Option<()> {
        let mut saving = self.saving.iter().enumerate();
        let (index, saved) = saving.find_map(|(at, it)| Some((at, it.1.accept(reply)?)))?;
        let (edit, _) = self.saving.remove(index);
        self.unsaved.extend((!matches!(saved, Ok(Ok(())))).then_some(edit));
        match saved {
            Ok(Err(failure)) => cx.notices.show(Notice::BookNotSaved(failure)),
            _ if self.unsaved.is_empty() => {
                cx.notices.shown.retain(|it| !matches!(it, Notice::BookNotSaved(_)))
            }
            _ => {}
        }
        Some(())
    }
}
