//! Exporting a game or an opening book in another format.
//!
//! The file's bytes are made first, so that the user sees what the format would lose before
//! choosing where to save it.

use std::sync::Arc;

use encoding_rs::Encoding;
use gomoku_book::Book;
use gomoku_library::BookMetadata;
use gomoku_record::{ExportFormat, Losses, Record, WriteError};

use crate::context::Context;
use crate::pending::{Pending, Reply};
use crate::purpose::Purpose;
use crate::task::{BookTask, Exported, FileTask};

/// What the user does in the export sheet, on the study board or in a book.
#[derive(Debug)]
pub enum Event {
    /// Makes the file in this format.
    Prepare(ExportFormat),
}

/// A file that is being made, or is ready to be saved.
pub struct Export {
    pub format: ExportFormat,
    /// The encoding that the user has chosen for a book's text, if any.
    pub encoding: Option<&'static Encoding>,
    pub state: ExportState,
    /// The name to suggest when the file is saved.
    file_name: String,
}

pub enum ExportState {
    Preparing(Pending<Exported>),
    /// `losses` are what the format has no room for.
    Ready {
        bytes: Arc<[u8]>,
        losses: Losses,
    },
    Failed(WriteError),
}

impl Export {
    pub(super) fn of_game(record: Record, format: ExportFormat, cx: &mut Context) -> Self {
        let file_name = file_name(&record, format);
        let pending = cx.start(|ticket| FileTask::Export { record, target: format, ticket });
        Self { format, encoding: None, state: ExportState::Preparing(pending), file_name }
    }

    /// With no `encoding`, a RenLib file gets the one that the book came in.
    pub(super) fn of_book(
        metadata: BookMetadata,
        book: Book,
        format: ExportFormat,
        encoding: Option<&'static Encoding>,
        cx: &mut Context,
    ) -> Self {
        // The file is named as a game with the book's name for its title would be.
        let titled = Record { title: metadata.name.clone(), ..Record::study(book.game(&[])) };
        let file_name = file_name(&titled, format);
        let pending = cx.start(|ticket| BookTask::Export {
            metadata,
            book,
            target: format,
            encoding,
            ticket,
        });
        Self { format, encoding, state: ExportState::Preparing(pending), file_name }
    }

    /// The purpose with which to ask the user where to save the file, once it is ready.
    pub fn save_purpose(&self) -> Option<Purpose> {
        match &self.state {
            ExportState::Ready { bytes, .. } => {
                Some(Purpose::Export(self.file_name.clone(), bytes.clone()))
            }
            ExportState::Preparing(_) | ExportState::Failed(_) => None,
        }
    }

    pub(super) fn on_reply(&mut self, reply: Reply) {
        if let ExportState::Preparing(pending) = &self.state
            && let Some(Ok(exported)) = pending.accept(reply)
        {
            self.state = match exported {
                Ok((bytes, losses)) => ExportState::Ready { bytes, losses },
                Err(error) => ExportState::Failed(error),
            };
        }
    }
}

fn file_name(record: &Record, format: ExportFormat) -> String {
    format!("{}.{}", record.file_stem(), format.extension())
}
