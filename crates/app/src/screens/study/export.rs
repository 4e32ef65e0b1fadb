//! Writing a game out. The file is made first, so that the user knows what it lacks before saving.

use encoding_rs::Encoding;
use gomoku_book::Book;
use gomoku_library::BookMetadata;
use gomoku_record::{ExportFormat, Record};

use crate::context::Context;
use crate::pending::{Pending, Reply};
use crate::services::picker::Purpose;
use crate::task::{BookTask, Exported, FileTask};

pub struct Export {
    pub target: ExportFormat,
    /// The one that the user has picked for a book's text.
    pub encoding: Option<&'static Encoding>,
    name: String,
    pending: Pending<Exported>,
    pub made: Option<Exported>,
}

impl Export {
    pub(super) fn prepare(record: Record, target: ExportFormat, cx: &mut Context) -> Self {
        let name = format!("{}.{}", record.file_stem(), target.extension());
        let pending = cx.start(|ticket| FileTask::Export { record, target, ticket });
        Self { target, encoding: None, name, pending, made: None }
    }

    pub(crate) fn of_book(
        metadata: BookMetadata,
        book: Book,
        target: ExportFormat,
        encoding: Option<&'static Encoding>,
        cx: &mut Context,
    ) -> Self {
        let heading = Record { title: metadata.name.clone(), ..Record::study(book.game(&[])) };
        let name = format!("{}.{}", heading.file_stem(), target.extension());
        let pending =
            cx.start(|ticket| BookTask::Export { metadata, book, target, encoding, ticket });
        Self { target, encoding, name, pending, made: None }
    }

    pub(crate) fn on_reply(&mut self, reply: Reply) {
        if let Some(made) = self.pending.accept(reply) {
            self.made = made.ok();
        }
    }

    /// What to ask the user a place for.
    pub fn purpose(&self) -> Option<Purpose> {
        Some(Purpose::Export(self.name.clone(), self.made.as_ref()?.as_ref().ok()?.0.clone()))
    }
}
