//! Why a file, or part of one, cannot be read, in types that a screen can put into its own words.

use std::fmt;

use gomoku_rules::{ActionError, Colour, LevelError, Point, PointError, Size, SizeError};

use super::ReadLimit;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    #[error("the file is empty")]
    Empty,
    #[error("the limit is {}", ReadLimit::File)]
    TooLarge,
    #[error("the file holds no game in a known format")]
    NoGame,
    #[error("the file comes from a newer Gomoku (format version {0}); update the app to open it")]
    Newer(u32),
    #[error("{location}: {cause}")]
    Damaged { location: Location, cause: ContentError },
    #[error("this is a {0} archive; unpack it first")]
    Packed(&'static str),
    #[error("the zip archive is damaged or cut short")]
    BadZip,
    #[error("the file is protected by a password; unpack it first")]
    Locked,
    #[error("the file is compressed in an unusual way; unpack it first")]
    Compression,
    #[error("the limit is {}", ReadLimit::Members)]
    TooManyMembers,
    /// In the file of this name in an archive.
    #[error("{name}: {error}")]
    InMember { name: String, error: Box<ReadError> },
}

/// Something that the user should know about a game that was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    /// The name of the file, if it is in an archive.
    pub member: Option<String>,
    pub location: Location,
    pub cause: ContentError,
    pub left_out: LeftOut,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeftOut {
    Nothing,
    /// What stands at the place, such as one label.
    Item,
    /// The place and all that follows from it.
    Branch,
}

/// Where in a file. Everything counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Location {
    /// The file as a whole.
    File,
    Text {
        line: usize,
        column: usize,
    },
    Byte(usize),
    Game(usize),
    Move {
        game: usize,
        number: usize,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ContentError {
    /// In the words of the parser that met it.
    #[error("{0}")]
    Syntax(String),
    #[error("expected {0}, not {1:?}")]
    Expected(Expected, String),
    #[error("{0:?} is no part of a game")]
    Stray(String),
    #[error("{0:?} is read as a title, although it names a point")]
    PointInTitle(String),
    #[error("the game is cut short")]
    CutShort,
    #[error("the limit is {0}")]
    Limit(ReadLimit),
    #[error("the text is not valid {0}")]
    Encoding(&'static str),
    #[error("the file does not say how its text is encoded, and {0} is a guess")]
    GuessedEncoding(&'static str),
    #[error("a closing ] is missing")]
    Unclosed,
    #[error("the five at move {0} decides the game, although play goes on")]
    PlayedOn(usize),
    #[error("these lines are read as one game, but each could be a game of its own")]
    LinesJoined,
    #[error("each line is read as a game, since {0} is played twice, but they could be one game")]
    LinesParted(Point),
    #[error("no board size is given, and {0} is assumed")]
    GuessedSize(Size),
    #[error("with no header or names above it, a move may count from 0 (.rec) or from 1 (.psq)")]
    UnknownOrigin,
    #[error("this is {0}, not five in a row")]
    OtherGame(String),
    #[error("RenLib format {major}.{minor} is newer than 3.4")]
    RenLibVersion { major: u8, minor: u8 },
    #[error("a board is square, not {width}x{height}")]
    NotSquare { width: usize, height: usize },
    #[error("{0:?} is off the {1} board")]
    OffBoard(String, Size),
    #[error("{stated} moves are announced, but {found} follow")]
    MoveCount { stated: usize, found: usize },
    #[error("move number {number} stands after {moves} moves")]
    MoveNumber { number: usize, moves: usize },
    #[error("{0} moves out of turn, so a pass is put in")]
    OutOfTurn(Colour),
    #[error("the board changes its size during the game")]
    Resized,
    #[error("there is no step {0} to refer to")]
    NoSuchStep(usize),
    #[error("the file lists no {kind} with id {id:?}")]
    NoSuchId { kind: &'static str, id: String },
    #[error("the field {0:?} is not known")]
    UnknownField(String),
    #[error("{0:?} is not a known rule")]
    UnknownRule(String),
    /// The first such line, and how many there are.
    #[error(
        "text such as {first_line:?} is kept as a comment, and not read as moves (lines: {lines})"
    )]
    NotMoves { first_line: String, lines: usize },
    #[error("the moves in brackets are read as played, but could be a variation")]
    Bracketed,
    #[error("the file does not say who is to move, so the stones are counted")]
    GuessedTurn,
    /// The first of them, and how many there are.
    #[error("files such as {first_name:?} hold no game in a known format (files: {count})")]
    OtherFiles { first_name: String, count: usize },
    #[error("{0} more warnings, from here on")]
    More(usize),
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error(transparent)]
    Level(#[from] LevelError),
    #[error(transparent)]
    Point(#[from] PointError),
    #[error(transparent)]
    Illegal(#[from] ActionError),
}

/// What should have stood at a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Expected {
    #[error("something like {0}")]
    Like(&'static str),
    #[error("a board size")]
    Size,
    #[error("a colour")]
    Colour,
    #[error("a result")]
    Result,
}

impl ContentError {
    pub(super) fn expected(wanted: Expected, found: &str) -> Self {
        Self::Expected(wanted, excerpt(found))
    }

    pub(super) fn unlike(example: &'static str, found: &str) -> Self {
        Self::expected(Expected::Like(example), found)
    }

    pub(super) fn no_point(found: &str) -> Self {
        PointError { text: excerpt(found) }.into()
    }
}

/// Enough of `text` for the user to find it.
pub(super) fn excerpt(text: &str) -> String {
    let mut line = text.trim_start().chars().take_while(|&c| c != '\n');
    let start: String = line.by_ref().take(32).collect();
    if start.chars().count() == 32 && line.next().is_some() { start + "…" } else { start }
}

impl Location {
    pub(super) fn damaged(self, cause: impl Into<ContentError>) -> ReadError {
        ReadError::Damaged { location: self, cause: cause.into() }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File => f.write_str("the file"),
            Self::Text { line, column } => write!(f, "line {line}, column {column}"),
            Self::Byte(number) => write!(f, "byte {number}"),
            Self::Game(number) => write!(f, "game {number}"),
            Self::Move { game, number } => write!(f, "game {game}, move {number}"),
        }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let left_out = match self.left_out {
            LeftOut::Nothing => "",
            LeftOut::Item => "; it is left out",
            LeftOut::Branch => "; the rest of this branch is left out",
        };
        if let Some(member) = &self.member {
            write!(f, "{member}: ")?;
        }
        if self.location != Location::File {
            write!(f, "{}: ", self.location)?;
        }
        write!(f, "{}{left_out}", self.cause)
    }
}

impl Warning {
    pub(super) fn new(location: Location, cause: ContentError, left_out: LeftOut) -> Self {
        Self { member: None, location, cause, left_out }
    }
}

impl ReadLimit {
    pub(super) fn check(self, count: usize) -> Result<(), ContentError> {
        if count <= self.get() { Ok(()) } else { Err(ContentError::Limit(self)) }
    }
}
