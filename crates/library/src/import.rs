//! What an import or a rebuild reports.

use std::path::PathBuf;

use gomoku_record::Warning;
use gomoku_store::FileError;

use crate::LibraryError;

/// How far an import or a rebuild has come.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ImportReport {
    /// From 0 to 1.
    pub fraction_done: f32,
    pub added: usize,
    pub duplicates: usize,
    /// Games and whole files that could not be read.
    pub left_out: usize,
    /// Files in a folder that hold no game.
    pub other_files: usize,
    /// New games whose files name no rule, and that are judged by the user's.
    pub without_rule: usize,
    /// Those that are judged by Renju instead, as is the custom in their format.
    pub taken_for_renju: usize,
    pub issues: Vec<ImportIssue>,
    pub more_issues: usize,
    pub cancelled: bool,
    /// Where a damaged database is kept, now that a new one has taken its place.
    pub set_aside: Option<PathBuf>,
    /// Why it ended early.
    pub failure: Option<LibraryError>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ImportIssueKind {
    LeftOut(FileError),
    /// The game was read all the same.
    Warning(Warning),
    /// The file is in a folder, and holds no game.
    NoGame,
}

/// Something that was wrong with a file that was imported.
#[derive(Clone, Debug, PartialEq)]
pub struct ImportIssue {
    pub path: PathBuf,
    pub kind: ImportIssueKind,
}
