//! The edits of opening books that are not on the disk yet.
//!
//! These edits are kept after the book's screen is closed, and are saved in the order in which they
//! were made.

use std::time::Instant;

use gomoku_book::Book;
use gomoku_library::{BookEdit, BookId, BookMetadata, BookSaved, LibraryError};

use crate::effect::Effects;
use crate::notice::{Notice, Notices};
use crate::pending::{Owner, Pending, Reply};
use crate::task::BookTask;

/// A queue for each book that has unsaved edits.
#[derive(Default)]
pub struct BookSaves {
    queues: Vec<EditQueue>,
}

/// The unsaved edits of one book.
struct EditQueue {
    metadata: BookMetadata,
    /// The whole book after the edits, from which it is restored if another window has deleted it.
    book: Book,
    /// There is always at least one edit.
    edits: Vec<BookEdit>,
    /// When the edits that are not being saved yet are to be sent to the disk.
    due: Option<Instant>,
    state: SaveState,
}

enum SaveState {
    Idle,
    /// The first `edit_count` edits of the queue are being saved.
    Saving {
        edit_count: usize,
        task: Pending<Result<BookSaved, LibraryError>>,
    },
    /// The last save has failed. It is tried again when the queue is next due.
    Refused(LibraryError),
}

impl BookSaves {
    /// Why the disk has refused some book's edits, if it has.
    pub fn failure(&self) -> Option<&LibraryError> {
        self.queues.iter().find_map(|queue| match &queue.state {
            SaveState::Refused(error) => Some(error),
            SaveState::Idle | SaveState::Saving { .. } => None,
        })
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.queues.is_empty()
    }

    /// The unsaved edits of one book, the oldest first.
    pub(crate) fn edits(&self, book: BookId) -> impl Iterator<Item = &BookEdit> {
        let queues = self.queues.iter().filter(move |queue| queue.metadata.id == book);
        queues.flat_map(|queue| &queue.edits)
    }

    /// When the next save is to start.
    pub(crate) fn deadline(&self) -> Option<Instant> {
        let waiting = self.queues.iter().filter(|queue| !queue.is_saving());
        waiting.filter_map(|queue| queue.due).min()
    }

    /// Queues an edit, to be saved no later than `due`.
    pub(crate) fn add(&mut self, metadata: BookMetadata, book: Book, edit: BookEdit, due: Instant) {
        let Some(queue) = self.queues.iter_mut().find(|queue| queue.metadata.id == metadata.id)
        else {
            let edits = vec![edit];
            let queue = EditQueue { metadata, book, edits, due: Some(due), state: SaveState::Idle };
            self.queues.push(queue);
            return;
        };
        queue.metadata = metadata;
        queue.book = book;
        queue.edits.push(edit);
        let earliest = queue.due.map_or(due, |old_due| old_due.min(due));
        queue.due = Some(earliest);
    }

    /// Makes every queue due at `now`, also one whose last save was refused.
    pub(crate) fn make_all_due(&mut self, now: Instant) {
        for queue in &mut self.queues {
            queue.due = Some(now);
        }
    }

    /// Starts the saves that are due. A book has one save under way at a time.
    pub(crate) fn start_due(&mut self, now: Instant, effects: &mut Effects) {
        for queue in &mut self.queues {
            let is_due = queue.due.is_some_and(|due| due <= now);
            if is_due && !queue.is_saving() {
                queue.start_saving(effects);
            }
        }
    }

    /// Takes the result of a save. Once no book is refused any more, the notice of that goes.
    pub(crate) fn on_reply(&mut self, reply: Reply, notices: &mut Notices) {
        for queue in &mut self.queues {
            queue.on_reply(reply, notices);
        }
        self.queues.retain(|queue| !queue.edits.is_empty());
        if self.failure().is_none() {
            notices.waiting.retain(|notice| !matches!(notice, Notice::BookNotSaved(_)));
        }
    }
}

impl EditQueue {
    fn is_saving(&self) -> bool {
        matches!(self.state, SaveState::Saving { .. })
    }

    fn start_saving(&mut self, effects: &mut Effects) {
        let task = effects.start(Owner::BookSaves, |ticket| BookTask::Save {
            metadata: self.metadata.clone(),
            book: self.book.clone(),
            edits: self.edits.clone(),
            ticket,
        });
        self.state = SaveState::Saving { edit_count: self.edits.len(), task };
        self.due = None;
    }

    fn on_reply(&mut self, reply: Reply, notices: &mut Notices) {
        let SaveState::Saving { edit_count, task } = &self.state else { return };
        let Some(result) = task.accept(reply) else { return };
        match result.unwrap_or_else(|panicked| Err(panicked.into())) {
            Ok(saved) => {
                self.edits.drain(..*edit_count);
                self.state = SaveState::Idle;
                if saved == BookSaved::AfterDeletion {
                    notices.show(Notice::BookRevived(self.metadata.name.clone()));
                }
            }
            Err(error) => {
                notices.show(Notice::BookNotSaved(error.clone()));
                self.state = SaveState::Refused(error);
            }
        }
    }
}
