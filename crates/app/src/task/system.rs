//! Tasks for the desktop around the window: its file dialog and its clipboard.

use std::path::PathBuf;
use std::sync::Arc;

use gomoku_record::{ExportFormat, Record};
use gomoku_store::FileOrText;

use crate::pending::Ticket;

pub enum SystemTask {
    /// Shows the file dialog, starting in `folder`. The reply has no paths if the user cancels, and
    /// is `None` if the system has no dialog.
    ShowDialog {
        kind: DialogKind,
        folder: Option<PathBuf>,
        ticket: Ticket<Option<Vec<PathBuf>>>,
    },
    CopyGames {
        games: Vec<Arc<Record>>,
        target: ExportFormat,
        ticket: Ticket<Result<(), ClipboardError>>,
    },
    CopyText {
        text: String,
        ticket: Ticket<Result<(), ClipboardError>>,
    },
    Paste {
        ticket: Ticket<Result<FileOrText, ClipboardError>>,
    },
}

/// What a file dialog asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DialogKind {
    File,
    Files,
    Folder,
    /// A place for a new file, with a name to suggest.
    Save(String),
}

/// The clipboard cannot be reached.
#[derive(Debug)]
pub struct ClipboardError;
