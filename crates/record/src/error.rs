//! Why a file, or part of one, cannot be read, in types that a screen can put into its own words.

use std::fmt;

use gomoku_rules::{ActionError, Colour, LevelError, Point, PointError, Size, SizeError};

use crate::ReadLimit;

/// Why a file, or one of its games, cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    /// The file has nothing in it but white space.
    #[error("the file is empty")]
    Empty,
    /// The file is over [`ReadLimit::File`], packed or unpacked.
    #[error("the limit is {}", ReadLimit::File)]
    TooLarge,
    /// The file is in no format that is known here.
    #[error("the file holds no game in a known format")]
    NoGame,
    /// The file is in our own format, but has this version, which is too new to read.
    #[error("the file comes from a newer Gomoku (format version {0}); update the app to open it")]
    Newer(u32),
    /// The format is known, but the game cannot be read.
    #[error("{location}: {cause}")]
    Damaged {
        /// Where in the file the trouble is.
        location: Location,
        /// What the trouble is.
        cause: ContentError,
    },
    /// The file is an archive of this kind, which is not opened here.
    #[error("this is a {0} archive; unpack it first")]
    Packed(&'static str),
    /// The file is a zip archive that cannot be unpacked.
    #[error("the zip archive is damaged or cut short")]
    BadZip,
    /// The file is in a zip archive, and encrypted.
    #[error("the file is protected by a password; unpack it first")]
    Locked,
    /// The file is in a zip archive, and is neither stored nor deflated.
    #[error("the file is compressed in an unusual way; unpack it first")]
    Compression,
    /// The archive is over [`ReadLimit::Members`].
    #[error("the limit is {}", ReadLimit::Members)]
    TooManyMembers,
    /// One of the files in an archive has an error.
    #[error("{name}: {error}")]
    InMember {
        /// The name of that file.
        name: String,
        /// What is wrong with it.
        error: Box<ReadError>,
    },
}

/// What is wrong or doubtful at some [`Location`]. It is a [`ReadError`] if it costs the whole
/// game, and otherwise a [`Warning`](crate::Warning).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ContentError {
    /// A parser of RON, JSON or XML has failed, in these words of its own.
    #[error("{0}")]
    Syntax(String),
    /// This text stands where something else should.
    #[error("expected {0}, not {1:?}")]
    Expected(Expected, String),
    /// This text is no part of a game.
    #[error("{0:?} is no part of a game")]
    Stray(String),
    /// This line may be a title, or a move with words around it.
    #[error("{0:?} is read as a title, although it names a point")]
    PointInTitle(String),
    /// The file ends in the middle of a game.
    #[error("the game is cut short")]
    CutShort,
    /// The game is too large.
    #[error("the limit is {0}")]
    Limit(ReadLimit),
    /// Some bytes are not valid in the encoding of this name.
    #[error("the text is not valid {0}")]
    Encoding(&'static str),
    /// The file was read in the encoding of this name, which is only a guess.
    #[error("the file does not say how its text is encoded, and {0} is a guess")]
    GuessedEncoding(&'static str),
    /// An SGF value has no closing bracket.
    #[error("a closing ] is missing")]
    Unclosed,
    /// The move with this number made five, and yet more moves follow it.
    #[error("the five at move {0} decides the game, although play goes on")]
    PlayedOn(usize),
    /// The lines of a move list share no point, so they were taken for one game.
    #[error("these lines are read as one game, but each could be a game of its own")]
    LinesJoined,
    /// The lines of a move list share only this point, and were taken for several games.
    #[error("each line is read as a game, since {0} is played twice, but they could be one game")]
    LinesParted(Point),
    /// The moves need a larger board than the usual one, and the file names none.
    #[error("no board size is given, and {0} is assumed")]
    GuessedSize(Size),
    /// The moves are pairs of numbers, and nothing says whether those count from 0 or from 1.
    #[error("with no header or names above it, a move may count from 0 (.rec) or from 1 (.psq)")]
    UnknownOrigin,
    /// The file holds the game of this name, such as Go.
    #[error("this is {0}, not five in a row")]
    OtherGame(String),
    /// The library is of a version that is too new.
    #[error("RenLib format {major}.{minor} is newer than 3.4")]
    RenLibVersion {
        /// The first part of the version.
        major: u8,
        /// The second part of the version.
        minor: u8,
    },
    /// The board's sides differ.
    #[error("a board is square, not {width}x{height}")]
    NotSquare {
        /// The number of columns.
        width: usize,
        /// The number of rows.
        height: usize,
    },
    /// A point, given as the file spells it, is not on the board.
    #[error("{0:?} is off the {1} board")]
    OffBoard(String, Size),
    /// The file has more or fewer moves than its header says.
    #[error("{stated} moves are announced, but {found} follow")]
    MoveCount {
        /// The number in the header.
        stated: usize,
        /// The number of moves that follow.
        found: usize,
    },
    /// A move number does not fit the moves before it.
    #[error("move number {number} stands after {moves} moves")]
    MoveNumber {
        /// The number in the file.
        number: usize,
        /// How many moves come before it.
        moves: usize,
    },
    /// This colour moves twice in a row.
    #[error("{0} moves out of turn, so a pass is put in")]
    OutOfTurn(Colour),
    /// SGF gives a second size after the first stone.
    #[error("the board changes its size during the game")]
    Resized,
    /// The cursor or the end of the main line is at a step that the game lacks.
    #[error("there is no step {0} to refer to")]
    NoSuchStep(usize),
    /// A database's game refers to an entry that is missing.
    #[error("the file lists no {kind} with id {id:?}")]
    NoSuchId {
        /// The kind of entry, such as `player`.
        kind: &'static str,
        /// The id that the game gives.
        id: String,
    },
    /// The file has a field or a tag of this name, which is not read.
    #[error("the field {0:?} is not known")]
    UnknownField(String),
    /// The file gives its rule by this name or number, which is not known.
    #[error("{0:?} is not a known rule")]
    UnknownRule(String),
    /// Text under a diagram may be moves, in a notation that is not read.
    #[error(
        "text such as {first_line:?} is kept as a comment, and not read as moves (lines: {lines})"
    )]
    NotMoves {
        /// The start of the first such line.
        first_line: String,
        /// How many such lines there are.
        lines: usize,
    },
    /// A move list has some of its moves in brackets.
    #[error("the moves in brackets are read as played, but could be a variation")]
    Bracketed,
    /// A position does not say who is to move.
    #[error("the file does not say who is to move, so the stones are counted")]
    GuessedTurn,
    /// An archive has files that hold no game.
    #[error("files such as {first_name:?} hold no game in a known format (files: {count})")]
    OtherFiles {
        /// The name of the first of those files.
        first_name: String,
        /// How many such files there are.
        count: usize,
    },
    /// This many further warnings are not listed.
    #[error("{0} more warnings, from here on")]
    More(usize),
    /// The board is too small or too large.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// A computer player has a level that does not exist.
    #[error(transparent)]
    Level(#[from] LevelError),
    /// Some text names no point.
    #[error(transparent)]
    Point(#[from] PointError),
    /// A step does not fit the board or the opening rule.
    #[error(transparent)]
    Illegal(#[from] ActionError),
}

/// What should have stood at some [`Location`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Expected {
    /// Text in the form of this example.
    #[error("something like {0}")]
    Like(&'static str),
    /// A board size.
    #[error("a board size")]
    Size,
    /// Black or White.
    #[error("a colour")]
    Colour,
    /// The result of a game.
    #[error("a result")]
    Result,
}

impl ContentError {
    /// The text that was `found` stands where `expected` should.
    pub(crate) fn expected(expected: Expected, found: &str) -> Self {
        Self::Expected(expected, excerpt(found))
    }

    /// The text that was `found` should have had the form of `example`.
    pub(crate) fn expected_like(example: &'static str, found: &str) -> Self {
        Self::expected(Expected::Like(example), found)
    }

    pub(crate) fn not_a_point(found: &str) -> Self {
        PointError { text: excerpt(found) }.into()
    }

    /// This fault at `location`, as an error that keeps the whole game from being read.
    pub(crate) fn at(self, location: Location) -> ReadError {
        ReadError::Damaged { location, cause: self }
    }
}

impl ReadLimit {
    /// Checks that `count` is within this limit.
    pub(crate) fn check(self, count: usize) -> Result<(), ContentError> {
        if count <= self.get() { Ok(()) } else { Err(ContentError::Limit(self)) }
    }
}

/// The start of the first line of `text`, which is enough for the user to find it.
pub(crate) fn excerpt(text: &str) -> String {
    const MOST_CHARACTERS: usize = 32;
    let mut line = text.trim_start().chars().take_while(|&c| c != '\n');
    let mut excerpt: String = line.by_ref().take(MOST_CHARACTERS).collect();
    if line.next().is_some() {
        excerpt.push('…');
    }
    excerpt
}

/// A place in a file. Everything counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Location {
    /// The file as a whole.
    File,
    /// A character of a text file.
    Text {
        /// The line.
        line: usize,

        /// The character within the line.
        column: usize,
    },
    /// A byte of a binary file.
    Byte(usize),
    /// One of the file's games.
    Game(usize),
    /// One step of a game.
    Move {
        /// The game.
        game: usize,

        /// The step, in the order in which the file lists them.
        number: usize,
    },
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
