//! The edits of opening books that are not on the disk yet. They outlive the book's screen, and each
//! book's are saved in the order in which they were made.

use std::time::{Duration, Instant};

use gomoku_book::Book;
use gomoku_library::{BookEdit, BookId, Cover, LibraryError, Saved};

use super::context::Context;
use super::notice::Notice;
use super::pending::{Pending, Reply};
use super::task::{BookTask, Task};

/// What is typed within this time is saved together.
const TYPING: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Outbox(Vec<Queue>);

struct Queue {
    /// As they are after the edits, in case another window has deleted them.
    cover: Cover,
    book: Book,
    /// Never empty.
    edits: Vec<BookEdit>,
    /// When those that are not under way are to be sent.
    due: Option<Instant>,
    saving: Saving,
}

enum Saving {
    NotYet,
    /// The first so many edits.
    UnderWay(usize, Pending<Result<Saved, LibraryError>>),
    Refused(LibraryError),
}

impl Outbox {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn failure(&self) -> Option<&LibraryError> {
        self.0.iter().find_map(|it| match &it.saving {
            Saving::Refused(failure) => Some(failure),
            Saving::NotYet | Saving::UnderWay(..) => None,
        })
    }

    pub(super) fn edits(&self, book: BookId) -> impl Iterator<Item = &BookEdit> {
        self.0.iter().filter(move |it| it.cover.id == book).flat_map(|it| &it.edits)
    }

    pub(super) fn deadline(&self) -> Option<Instant> {
        let waiting = self.0.iter().filter(|it| !matches!(it.saving, Saving::UnderWay(..)));
        waiting.filter_map(|it| it.due).min()
    }
}

impl Context {
    /// Takes the cover and the book as they are after the edit.
    pub(super) fn save_book(&mut self, cover: &Cover, book: &Book, edit: BookEdit, is_typed: bool) {
        let (cover, book) = (cover.clone(), book.clone());
        let due = self.now.instant + if is_typed { TYPING } else { Duration::ZERO };
        match self.outbox.0.iter_mut().find(|it| it.cover.id == cover.id) {
            Some(queue) => {
                queue.cover = cover;
                queue.book = book;
                queue.edits.push(edit);
                queue.due = Some(queue.due.map_or(due, |earlier| earlier.min(due)));
            }
            None => {
                let (edits, saving) = (vec![edit], Saving::NotYet);
                self.outbox.0.push(Queue { cover, book, edits, due: Some(due), saving });
            }
        }
        self.save_due_books();
    }

    /// Waits for no more typing, and tries again what was refused.
    pub(super) fn save_books_now(&mut self) {
        self.outbox.0.iter_mut().for_each(|it| it.due = Some(self.now.instant));
        self.save_due_books();
    }

    pub(super) fn save_due_books(&mut self) {
        let (mut queues, now) = (std::mem::take(&mut self.outbox.0), self.now.instant);
        for queue in queues.iter_mut().filter(|it| !matches!(it.saving, Saving::UnderWay(..))) {
            if queue.due.take_if(|due| *due <= now).is_some() {
                let (cover, book, edits) =
                    (queue.cover.clone(), queue.book.clone(), queue.edits.clone());
                let saving = self.start(|to| Task::Book(BookTask::Edit(cover, book, edits, to)));
                queue.saving = Saving::UnderWay(queue.edits.len(), saving);
            }
        }
        self.outbox.0 = queues;
    }

    pub(super) fn hear_book_saved(&mut self, reply: &mut Reply) {
        let answered = self.outbox.0.iter_mut().find_map(|queue| match &queue.saving {
            Saving::UnderWay(count, pending) => Some((*count, pending.accept(reply)?, queue)),
            Saving::NotYet | Saving::Refused(_) => None,
        });
        let Some((count, saved, queue)) = answered else { return };
        match saved.unwrap_or_else(|bug| Err(bug.into())) {
            Ok(saved) => {
                queue.edits.drain(..count);
                queue.saving = Saving::NotYet;
                if saved == Saved::Revived {
                    self.notices.show(Notice::BookRevived(queue.cover.name.clone()));
                }
            }
            Err(failure) => {
                self.notices.show(Notice::BookNotSaved(failure.clone()));
                queue.saving = Saving::Refused(failure);
            }
        }
        self.outbox.0.retain(|it| !it.edits.is_empty());
        if self.outbox.failure().is_none() {
            self.notices.shown.retain(|it| !matches!(it, Notice::BookNotSaved(_)));
        }
        self.save_due_books();
    }
}
