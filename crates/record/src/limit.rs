//! How much a file may hold. Each limit is far above any real file, and bounds the memory needed.

use std::fmt;

/// A bound on what is read. It displays as its number with its unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReadLimit {
    /// Bytes in a file.
    File,
    /// Steps in a game, with its variations.
    Steps,
    /// Steps from the start to the end of one line.
    Line,
    /// Labels, marks, set-up stones and other values in a game.
    Marks,
    /// Variations within one another.
    Nesting,
    /// Values in one SGF node, or fields in one game's heading.
    Values,
    /// Players, tournaments and the like that a database lists.
    Entries,
    /// Files in an archive.
    Members,
}

impl ReadLimit {
    /// The largest count that is allowed.
    pub const fn get(self) -> usize {
        match self {
            Self::File => 512 << 20,
            // The largest opening libraries in use have 22 MB, at two bytes or more a move.
            Self::Steps | Self::Marks => 20_000_000,
            Self::Entries => 1_000_000,
            // A year of Gomocup is some tens of thousands of files.
            Self::Members => 200_000,
            // The largest board, filled by one colour while the other passes, takes 968 steps.
            Self::Line => 1_000,
            Self::Nesting | Self::Values => 10_000,
        }
    }
}

impl fmt::Display for ReadLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let most = self.get();
        match self {
            Self::File => write!(f, "{} MB in a file", most >> 20),
            Self::Steps => write!(f, "{most} moves in a game"),
            Self::Line => write!(f, "{most} moves in one line"),
            Self::Marks => write!(f, "{most} labels and marks in a game"),
            Self::Nesting => write!(f, "{most} variations within one another"),
            Self::Entries => write!(f, "{most} players, tournaments and cities in a file"),
            Self::Members => write!(f, "{most} files in an archive"),
            Self::Values => write!(f, "{most} values in one place"),
        }
    }
}
