//! Why the user is asked for a file or a folder.

use std::sync::Arc;

use gomoku_library::Selection;

use crate::task::DialogKind;

/// What the paths are asked for. Each `String` is the name to suggest for a new file.
pub enum Purpose {
    /// Opening a file of games, or an opening book.
    Open,
    /// Opening a file of problems to solve.
    Problems,
    /// Writing these bytes to a new file.
    Export(String, Arc<[u8]>),
    /// Writing these games of the library to one file.
    ExportGames(String, Selection),
    /// Adding the lines of a file to the opening book that is open.
    MergeIntoBook,
    ImportFiles,
    ImportFolder,
    /// Adding a program to the user's outside engines.
    AddEngine,
    /// Writing the games that the disk has refused, so that the app can quit.
    Rescue(String),
}

impl Purpose {
    pub(crate) fn dialog_kind(&self) -> DialogKind {
        match self {
            Self::Open | Self::AddEngine | Self::Problems | Self::MergeIntoBook => DialogKind::File,
            Self::ImportFiles => DialogKind::Files,
            Self::ImportFolder => DialogKind::Folder,
            Self::Export(name, _) | Self::ExportGames(name, _) | Self::Rescue(name) => {
                DialogKind::Save(name.clone())
            }
        }
    }
}
