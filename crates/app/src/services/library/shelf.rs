//! The list of opening books, and opening one of them.

use gomoku_library::{BookMetadata, LibraryError, StoredBook};

use crate::context::Context;
use crate::notice::Notice;
use crate::pending::{Pending, Reply};
use crate::screens::book::BookToOpen;
use crate::task::{BookSource, BookTask, LoadedBook, MergeSource};

#[derive(Default)]
pub struct Shelf {
    pub books: Vec<BookMetadata>,
    listing: Option<Pending<Result<Vec<BookMetadata>, LibraryError>>>,
    /// With what is then merged into it.
    pub(super) opening: Option<(Pending<LoadedBook>, Option<MergeSource>)>,
}

impl Shelf {
    pub(crate) fn list(&mut self, cx: &mut Context) {
        self.listing = Some(cx.start(|ticket| BookTask::List { ticket }));
    }

    pub(super) fn open(&mut self, source: BookSource, more: Option<MergeSource>, cx: &mut Context) {
        self.opening = Some((cx.start(|ticket| BookTask::Open { source, ticket }), more));
    }

    pub(super) fn on_reply(&mut self, reply: Reply, cx: &mut Context) -> Option<BookToOpen> {
        match reply.complete(&mut self.listing) {
            Some(Ok(Ok(books))) => self.books = books,
            Some(Ok(Err(failure))) => cx.notices.show(Notice::BookNotOpened(failure)),
            _ => {}
        }
        let (opened, (_, more)) = (self.opening.as_ref()?.0.accept(reply)?, self.opening.take()?);
        match opened.ok()? {
            Ok(StoredBook { metadata, book }) => {
                return Some(BookToOpen { material: more, ..BookToOpen::new(metadata, book) });
            }
            Err(failure) => cx.notices.show(Notice::BookNotOpened(failure)),
        }
        None
    }
}
