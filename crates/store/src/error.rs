//! What can go wrong with a file, in types that a screen can put into its own words.

use std::io;
use std::path::Path;

use gomoku_coach::course::StepError;
use gomoku_coach::puzzle::MAX_PROBLEMS;
use gomoku_record::ReadError;

/// An `io::Error` that can be copied and compared.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{detail}")]
pub struct IoError {
    pub kind: io::ErrorKind,
    /// In the system's words.
    pub detail: String,
}

impl From<io::Error> for IoError {
    fn from(error: io::Error) -> Self {
        Self { kind: error.kind(), detail: error.to_string() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FileError {
    #[error(transparent)]
    Unreadable(#[from] IoError),
    #[error(transparent)]
    Content(#[from] ReadError),
    #[error("the file holds several games")]
    SeveralGames,
    #[error("the file has no problem with a solution")]
    NoProblems,
    #[error("the file has over {MAX_PROBLEMS} problems")]
    TooManyProblems,
    #[error(transparent)]
    Lesson(#[from] StepError),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name:?}: {error}")]
pub struct BadFile {
    pub name: String,
    pub error: FileError,
}

impl BadFile {
    pub fn new(path: &Path, problem: impl Into<FileError>) -> Self {
        let name = path.file_name().unwrap_or(path.as_os_str());
        Self { name: name.to_string_lossy().into(), error: problem.into() }
    }
}
