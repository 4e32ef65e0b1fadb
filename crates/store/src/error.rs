//! What can go wrong with a file, in types that a screen can put into its own words.

use std::io;
use std::path::Path;

use gomoku_coach::course::StepError;
use gomoku_coach::puzzle::MAX_PROBLEMS;
use gomoku_record::ReadError;

/// An [`io::Error`] that can be cloned and compared.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{detail}")]
pub struct IoError {
    /// The kind of error, by which a screen chooses its own words.
    pub kind: io::ErrorKind,
    /// The error in the operating system's words.
    pub detail: String,
}

impl From<io::Error> for IoError {
    fn from(error: io::Error) -> Self {
        Self { kind: error.kind(), detail: error.to_string() }
    }
}

/// Why a file could not be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FileError {
    /// Its bytes could not be read.
    #[error(transparent)]
    Unreadable(#[from] IoError),
    /// Its bytes are not in a format that the app can read.
    #[error(transparent)]
    Content(#[from] ReadError),
    /// It is among the saved games, where each file must hold one game.
    #[error("the file holds several games")]
    SeveralGames,
    /// It was opened for practice, and has nothing to solve.
    #[error("the file has no problem with a solution")]
    NoProblems,
    /// It was opened for practice, and has too much to solve.
    #[error("the file has over {MAX_PROBLEMS} problems")]
    TooManyProblems,
    /// It is a lesson, and one of its steps is wrong.
    #[error(transparent)]
    Lesson(#[from] StepError),
}

impl From<io::Error> for FileError {
    fn from(error: io::Error) -> Self {
        Self::Unreadable(error.into())
    }
}

/// A file that could not be used, and why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name:?}: {error}")]
pub struct BadFile {
    /// The file's name, without its folder.
    pub name: String,
    /// What was wrong with the file.
    pub error: FileError,
}

impl BadFile {
    /// Names the file by the last part of `path`.
    pub fn new(path: &Path, error: impl Into<FileError>) -> Self {
        let name = path.file_name().unwrap_or(path.as_os_str());
        Self { name: name.to_string_lossy().into(), error: error.into() }
    }
}
