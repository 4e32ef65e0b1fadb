//! The edits of opening books that are not on the disk yet. They outlive the book's screen, and each
//! book's are saved in the order in which they were made.

use std::collections::VecDeque;

use super::context::Context;
use super::notice::Notice;
use super::pending::{Pending, Reply};
use super::task::{BookEdit, BookTask, Task};
use crate::library::{BookId, LibraryError};

#[derive(Default)]
pub struct Outbox(Vec<Queue>);

struct Queue {
    book: BookId,
    /// Never empty.
    edits: VecDeque<BookEdit>,
    first: Saving,
}

enum Saving {
    UnderWay(Pending<Result<(), LibraryError>>),
    Refused(LibraryError),
}

impl Outbox {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn failure(&self) -> Option<&LibraryError> {
        self.0.iter().find_map(|it| match &it.first {
            Saving::Refused(failure) => Some(failure),
            Saving::UnderWay(_) => None,
        })
    }

    pub(super) fn edits(&self, book: BookId) -> impl Iterator<Item = &BookEdit> {
        self.0.iter().filter(move |it| it.book == book).flat_map(|it| &it.edits)
    }
}

impl Context {
    pub(super) fn save_book(&mut self, book: BookId, edit: BookEdit) {
        match self.outbox.0.iter_mut().find(|it| it.book == book) {
            Some(queue) => queue.edits.push_back(edit),
            None => self.send(book, [edit].into()),
        }
        self.save_books_again();
    }

    pub(super) fn save_books_again(&mut self) {
        let is_refused = |it: &mut Queue| matches!(it.first, Saving::Refused(_));
        let refused: Vec<_> = self.outbox.0.extract_if(.., is_refused).collect();
        refused.into_iter().for_each(|it| self.send(it.book, it.edits));
    }

    fn send(&mut self, book: BookId, edits: VecDeque<BookEdit>) {
        if let Some(edit) = edits.front().cloned() {
            let first = self.start(|to| Task::Book(BookTask::Edit(book, edit, to)));
            self.outbox.0.push(Queue { book, edits, first: Saving::UnderWay(first) });
        }
    }

    pub(super) fn hear_book_saved(&mut self, reply: &mut Reply) -> Option<()> {
        let answer = |(index, queue): (usize, &Queue)| match &queue.first {
            Saving::UnderWay(pending) => Some((index, pending.accept(reply)?)),
            Saving::Refused(_) => None,
        };
        let (index, saved) = self.outbox.0.iter().enumerate().find_map(answer)?;
        if let Err(failure) = saved.unwrap_or_else(|bug| Err(bug.into())) {
            self.notices.show(Notice::BookNotSaved(failure.clone()));
            self.outbox.0[index].first = Saving::Refused(failure);
            return Some(());
        }
        let Queue { book, mut edits, .. } = self.outbox.0.remove(index);
        edits.pop_front();
        self.send(book, edits);
        if self.outbox.failure().is_none() {
            self.notices.shown.retain(|it| !matches!(it, Notice::BookNotSaved(_)));
        }
        Some(())
    }
}
