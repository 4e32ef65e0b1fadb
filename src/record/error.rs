//! Why a file cannot be read, in types that a screen can put into its own words.

use std::fmt;

use crate::game::{Illegal, LevelError, PointError, SizeError};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    #[error("the file is empty")]
    Empty,
    #[error("the file comes from a newer Gomoku (format version {0}); update the app to open it")]
    Newer(u32),
    #[error("{place}: {cause}")]
    Damaged { place: Place, cause: Cause },
}

/// Where in a file. Everything counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Text { line: usize, column: usize },
    Byte(usize),
    Game(usize),
    Move { game: usize, number: usize },
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    /// In the words of the parser that met it.
    #[error("{0}")]
    Syntax(String),
    #[error("the text is not in a known encoding")]
    Encoding,
    #[error("there is no step {0} to refer to")]
    NoSuchStep(usize),
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error(transparent)]
    Level(#[from] LevelError),
    #[error(transparent)]
    Point(#[from] PointError),
    #[error(transparent)]
    Illegal(#[from] Illegal),
}

impl Place {
    pub(super) fn damaged(self, cause: impl Into<Cause>) -> ReadError {
        ReadError::Damaged { place: self, cause: cause.into() }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text { line, column } => write!(f, "line {line}, column {column}"),
            Self::Byte(number) => write!(f, "byte {number}"),
            Self::Game(number) => write!(f, "game {number}"),
            Self::Move { game, number } => write!(f, "game {game}, move {number}"),
        }
    }
}
