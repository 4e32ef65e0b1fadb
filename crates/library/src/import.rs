//! What an import of games, or a rebuild of the index, reports while it runs and when it ends.

use std::path::PathBuf;

use gomoku_record::Warning;
use gomoku_store::FileError;

use crate::error::LibraryError;

/// How far an import or a rebuild has come.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ImportReport {
    /// How much of the work is done, from 0 to 1.
    pub fraction_done: f32,
    /// How many games an import has added, or a rebuild has indexed.
    pub added: usize,
    /// How many games the library had already.
    pub duplicates: usize,
    /// How many games and whole files could not be read.
    pub left_out: usize,
    /// How many files in the folders hold no game.
    pub other_files: usize,
    /// How many new games name no rule, and are judged by the user's.
    pub without_rule: usize,
    /// How many new games name no rule, and are judged by Renju, as is the custom in their format.
    pub taken_for_renju: usize,
    /// The first of the things that were wrong.
    pub issues: Vec<ImportIssue>,
    /// How many issues there were beyond those that are listed.
    pub more_issues: usize,
    /// Whether the user stopped the work.
    pub cancelled: bool,
    /// Where a damaged database is kept, if a rebuild has put a new one in its place.
    pub set_aside: Option<PathBuf>,
    /// The error that ended the work early, if any.
    pub failure: Option<LibraryError>,
}

/// Something that was wrong with a file that was imported.
#[derive(Clone, Debug, PartialEq)]
pub struct ImportIssue {
    /// The file's path.
    pub path: PathBuf,
    /// What was wrong.
    pub kind: ImportIssueKind,
}

/// What can be wrong with a file that is imported.
#[derive(Clone, Debug, PartialEq)]
pub enum ImportIssueKind {
    /// The file, or one of its games, could not be read.
    LeftOut(FileError),
    /// A game was read, with a guess or with a part missing.
    Warning(Warning),
    /// The file was met in a folder, and holds no game.
    NoGame,
}
