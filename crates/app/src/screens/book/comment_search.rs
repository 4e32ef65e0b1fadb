//! Searching the comments of an opening book.

use gomoku_book::{Book, CommentMatch};

use crate::context::Context;
use crate::pending::{Pending, Reply};
use crate::task::BookTask;

/// The words in the search field, and the comments that have them.
#[derive(Default)]
pub struct CommentSearch {
    pub words: String,
    /// The last matches stay while a new search is under way.
    pub matches: Vec<CommentMatch>,
    pending: Option<Pending<Vec<CommentMatch>>>,
}

impl CommentSearch {
    pub(super) fn set_words(&mut self, words: String, book: &Book, cx: &mut Context) {
        self.words = words;
        self.restart(book, cx);
    }

    /// Searches again, since the words or the comments have changed.
    pub(super) fn restart(&mut self, book: &Book, cx: &mut Context) {
        let words = self.words.trim().to_owned();
        if words.is_empty() {
            self.matches.clear();
            self.pending = None;
        } else {
            let book = book.clone();
            self.pending = Some(cx.start(|ticket| BookTask::Search { book, words, ticket }));
        }
    }

    pub(super) fn on_reply(&mut self, reply: Reply) {
        if let Some(matches) = reply.complete(&mut self.pending) {
            self.matches = matches.unwrap_or_default();
        }
    }
}
