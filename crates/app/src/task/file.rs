//! Tasks that read and write the user's own files.

use std::path::PathBuf;
use std::sync::Arc;

use gomoku_book::Book;
use gomoku_coach::puzzle::OwnProblems;
use gomoku_library::BookMetadata;
use gomoku_record::{ExportFormat, Losses, Record, WriteError};
use gomoku_rules::Rule;
use gomoku_store::lessons::Lessons;
use gomoku_store::user_files::PathKind;
use gomoku_store::{FileContents, FileError, FileOrText, IoError, LoadedGames};

use crate::pending::Ticket;

/// Each `usual_rule` is the rule that the user plays, which is assumed for a game that names none.
#[expect(clippy::large_enum_variant, reason = "it travels in a box")]
pub enum FileTask {
    /// Reads a file, or pasted text, in any known format.
    Open {
        origin: FileOrText,
        usual_rule: Rule,
        ticket: Ticket<Result<Opened, FileError>>,
    },
    /// Reads the game with this `index` in a file that is open, and its neighbours.
    ReadAround {
        contents: Arc<FileContents>,
        index: usize,
        ticket: Ticket<LoadedGames>,
    },
    /// Reads a file of games as positions to solve.
    ReadProblems {
        path: PathBuf,
        usual_rule: Rule,
        ticket: Ticket<Result<OwnProblems, FileError>>,
    },
    /// Reads the lessons that the user has added to the course.
    ReadLessons {
        ticket: Ticket<Lessons>,
    },
    /// Makes the bytes of a file, without writing them anywhere.
    Export {
        record: Record,
        target: ExportFormat,
        ticket: Ticket<Exported>,
    },
    WriteBytes {
        path: PathBuf,
        bytes: Arc<[u8]>,
        ticket: Ticket<Result<(), IoError>>,
    },
    /// Writes games into one file, in our own format.
    WriteGames {
        path: PathBuf,
        games: Vec<Arc<Record>>,
        ticket: Ticket<Result<(), IoError>>,
    },
    /// Finds out what is at `path` or, if nothing is there, at `fallback`.
    Inspect {
        path: PathBuf,
        fallback: Option<PathBuf>,
        ticket: Ticket<Result<PathKind, IoError>>,
    },
}

/// What a file has turned out to hold. `contents` describes the file.
pub enum Opened {
    Games { games: LoadedGames, contents: FileContents },
    Book { metadata: BookMetadata, book: Book, contents: FileContents },
}

/// The bytes of an exported file, and what its format has no room for.
pub type Exported = Result<(Arc<[u8]>, Losses), WriteError>;
