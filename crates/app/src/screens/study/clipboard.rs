//! Copying the game, or the position shown, to the clipboard.

use std::sync::Arc;

use gomoku_record::ExportFormat;

use super::{Copyable, Message, Study};
use crate::context::Context;
use crate::notice::Notice;
use crate::pending::{Panicked, Pending, Reply};
use crate::task::{ClipboardError, SystemTask};

/// A copy that is on its way to the clipboard.
pub(super) struct Copying {
    what: Copyable,
    pending: Pending<Result<(), ClipboardError>>,
}

impl Study {
    pub(super) fn copy_to_clipboard(&mut self, what: Copyable, cx: &mut Context) {
        let mut record = self.editor.record().clone();
        let format = match what {
            Copyable::Game => ExportFormat::Sgf,
            Copyable::Position => {
                // Only the moves up to the cursor are wanted. A record that is no study ends at its
                // cursor, and promoting makes those moves its main line.
                record.study = false;
                record.game.promote(record.game.cursor());
                ExportFormat::Moves
            }
        };
        let games = vec![Arc::new(record)];
        let pending = cx.start(|ticket| SystemTask::CopyGames { games, target: format, ticket });
        self.copying = Some(Copying { what, pending });
    }

    pub(super) fn on_clipboard_reply(&mut self, reply: Reply, cx: &mut Context) {
        let Some(copying) = &self.copying else { return };
        let Some(result) = copying.pending.accept(reply) else { return };
        match result {
            Ok(Ok(())) => self.message = Some(Message::Copied(copying.what)),
            Ok(Err(ClipboardError)) | Err(Panicked) => cx.notices.show(Notice::NoClipboard),
        }
        self.copying = None;
    }
}
