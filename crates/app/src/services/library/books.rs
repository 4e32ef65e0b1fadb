//! The list of the user's opening books, and loading one of them.

use gomoku_library::{BookMetadata, LibraryError, StoredBook};

use crate::context::Context;
use crate::notice::Notice;
use crate::pending::{Pending, Reply};
use crate::screens::book::BookToOpen;
use crate::task::{BookSource, BookTask, LoadedBook, MergeSource};

#[derive(Default)]
pub(super) struct BookList {
    pub books: Vec<BookMetadata>,
    listing: Option<Pending<Result<Vec<BookMetadata>, LibraryError>>>,
    loading: Option<LoadingBook>,
}

struct LoadingBook {
    pending: Pending<LoadedBook>,
    /// What is to be merged into the book once it is open.
    merge_source: Option<MergeSource>,
}

impl BookList {
    /// Reads the list again.
    pub fn refresh(&mut self, cx: &mut Context) {
        self.listing = Some(cx.start(|ticket| BookTask::List { ticket }));
    }

    /// Starts to load a book, into which `merge_source` is to be merged once it is open.
    pub fn load(
        &mut self,
        source: BookSource,
        merge_source: Option<MergeSource>,
        cx: &mut Context,
    ) {
        let pending = cx.start(|ticket| BookTask::Open { source, ticket });
        self.loading = Some(LoadingBook { pending, merge_source });
    }

    pub fn stop_loading(&mut self) {
        self.loading = None;
    }

    /// Returns the book that was being loaded, if the reply brings it.
    pub fn on_reply(&mut self, reply: Reply, cx: &mut Context) -> Option<BookToOpen> {
        if let Some(Ok(listed)) = reply.complete(&mut self.listing) {
            match listed {
                Ok(books) => self.books = books,
                // One notice serves for any failure to read the books.
                Err(error) => cx.notices.show(Notice::BookNotOpened(error)),
            }
        }
        let loaded = self.loading.as_ref()?.pending.accept(reply)?;
        let LoadingBook { merge_source, .. } = self.loading.take()?;
        // The outer error is a panic, of which the user has had a notice.
        match loaded.ok()? {
            Ok(StoredBook { metadata, book }) => {
                Some(BookToOpen { merge_source, ..BookToOpen::new(metadata, book) })
            }
            Err(error) => {
                cx.notices.show(Notice::BookNotOpened(error));
                None
            }
        }
    }
}
