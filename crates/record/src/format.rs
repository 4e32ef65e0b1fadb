//! The formats that can be read, and their names.

use std::fmt;

use gomoku_rules::Rule;

/// A format that can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Our own format, which keeps everything.
    Ron,
    /// The Smart Game Format.
    Sgf,
    /// Piskvork's games, as the Gomocup publishes them.
    Psq,
    /// Gomotur's games.
    Rec,
    /// RenLib's libraries of openings.
    Lib,
    /// RenLib's single lines.
    Pos,
    /// Yixin-Board's games.
    Sav,
    /// RenjuNet's database.
    Rif,
    /// Text with tags as in chess, which PlayOK writes.
    PlayOk,
    /// The text of China's computer-games contests.
    Contest,
    /// A typed list of moves, such as `h8 i9`.
    Moves,
    /// A board that is drawn with characters.
    Diagram,
    /// Collections of problems in JSON.
    Json,
    /// A zip archive of files in the other formats.
    Zip,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 14] = [
        Self::Ron,
        Self::Sgf,
        Self::Psq,
        Self::Rec,
        Self::Lib,
        Self::Pos,
        Self::Sav,
        Self::Rif,
        Self::PlayOk,
        Self::Contest,
        Self::Moves,
        Self::Diagram,
        Self::Json,
        Self::Zip,
    ];

    /// The word for this format on a command line, which is its extension if it has one of its own.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Ron => "ron",
            Self::Sgf => "sgf",
            Self::Psq => "psq",
            Self::Rec => "rec",
            Self::Lib => "lib",
            Self::Pos => "pos",
            Self::Sav => "sav",
            Self::Rif => "rif",
            Self::PlayOk => "playok",
            Self::Contest => "contest",
            Self::Moves => "moves",
            Self::Diagram => "diagram",
            Self::Json => "json",
            Self::Zip => "zip",
        }
    }

    /// The format with this [name](Self::name), in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.name().eq_ignore_ascii_case(name))
    }

    /// The rule that nearly all files of this format are for, although they do not say so.
    pub(crate) fn customary_rule(self) -> Option<Rule> {
        matches!(self, Self::Lib | Self::Contest | Self::Json).then_some(Rule::Renju)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Ron => "Gomoku RON",
            Self::Sgf => "SGF",
            Self::Psq => "Piskvork .psq",
            Self::Rec => "Gomotur .rec",
            Self::Lib => "RenLib .lib",
            Self::Pos => "RenLib .pos",
            Self::Sav => "Yixin .sav",
            Self::Rif => "RenjuNet .rif",
            Self::PlayOk => "tagged text",
            Self::Contest => "contest text",
            Self::Moves => "a move list",
            Self::Diagram => "a text diagram",
            Self::Json => "JSON problems",
            Self::Zip => "a zip archive",
        })
    }
}
