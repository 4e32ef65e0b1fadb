//! The formats that can be read, and how to tell them by their content.

use std::fmt;

use gomoku_rules::Rule;

use super::{contest, diagram, json, moves, playok, psq, rif, ron, sav, sgf};

/// So many odd bytes before a signature do not make a file binary.
const LONGEST_SMUDGE: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Ron,
    Sgf,
    Psq,
    Rec,
    Lib,
    Pos,
    Sav,
    Rif,
    PlayOk,
    Contest,
    Moves,
    Diagram,
    /// Collections of problems.
    Json,
    /// Files in any of the others.
    Zip,
}

impl Format {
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

    /// A word for the command line. For a format with an extension of its own, it is that.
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

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.name().eq_ignore_ascii_case(name))
    }

    /// The rule that nearly all files of this format are for, although they do not say so.
    pub(super) fn customary_rule(self) -> Option<Rule> {
        matches!(self, Self::Lib | Self::Contest | Self::Json).then_some(Rule::Renju)
    }

    /// The text format whose signature comes first, since a comment may quote any other.
    pub(super) fn signed(head: &str) -> Option<Self> {
        let signatures = [
            (Self::Ron, ron::find(head)),
            (Self::Sgf, sgf::find(head)),
            (Self::Psq, psq::find(head)),
            (Self::Rif, rif::signature(head)),
            (Self::PlayOk, playok::find(head)),
            (Self::Contest, contest::find(head)),
            (Self::Json, json::find(head)),
        ];
        let found = signatures.into_iter().filter_map(|(format, at)| Some((format, at?)));
        let (format, at) = found.min_by_key(|&(_, at)| at)?;
        // Enough random bytes spell any short signature.
        (at < LONGEST_SMUDGE || !is_binary(&head[..at])).then_some(format)
    }

    /// The format with no signature that the text resembles.
    pub(super) fn resembled(head: &str) -> Option<Self> {
        if is_binary(head) {
            None
        } else if diagram::read::find(head).is_some() {
            Some(Self::Diagram)
        } else if sav::resembles(head) {
            Some(Self::Sav)
        } else if psq::resembles_rec(head) {
            Some(Self::Rec)
        } else {
            moves::resembles(head).then_some(Self::Moves)
        }
    }
}

/// A copy from a terminal has a few control characters, and a binary file many.
fn is_binary(text: &str) -> bool {
    let controls = text.chars().filter(|c| c.is_control() && !c.is_whitespace()).count();
    controls * 16 > text.chars().count()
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
