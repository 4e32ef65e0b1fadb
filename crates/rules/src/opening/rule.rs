//! The opening rules, and their names.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::stages::{self, Stage};

/// A way to begin a game that takes away the advantage of moving first.
///
/// A *named opening* is one of Renju's 26 [ways](crate::Opening) to play the first three stones.
/// Where Black *offers* fifth moves, White picks the one that is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum OpeningRule {
    /// No rule: normal play from the first stone.
    #[default]
    Free,
    /// Black begins in the centre, and plays next outside the central 5x5 square.
    Pro,
    /// Black begins in the centre, and plays next outside the central 7x7 square.
    LongPro,
    /// One player places three stones, and the other chooses a colour.
    Swap,
    /// One player places one stone, and the other chooses a colour.
    Swap1,
    /// One player places three stones. The other chooses a colour, or adds two stones and hands the
    /// choice back.
    Swap2,
    /// One player places a named opening, and the other chooses a colour. After the fourth stone,
    /// Black offers two fifth moves.
    Rif,
    /// One player places a named opening and declares how many fifth moves Black must offer, and
    /// the other chooses a colour.
    Yamaguchi,
    /// The colours may be swapped after the named opening, and again once White has placed the
    /// fourth stone and declared up to eight fifth moves.
    Soosyrv8,
    /// The colours may be swapped after each of five stones in widening squares. In place of the
    /// fourth swap, Black may offer ten fifth moves.
    Taraguchi10,
}

impl OpeningRule {
    /// Every opening rule.
    pub const ALL: [Self; 10] = [
        Self::Free,
        Self::Pro,
        Self::LongPro,
        Self::Swap,
        Self::Swap1,
        Self::Swap2,
        Self::Rif,
        Self::Yamaguchi,
        Self::Soosyrv8,
        Self::Taraguchi10,
    ];

    pub(super) fn stages(self) -> &'static [Stage] {
        match self {
            Self::Free => &[],
            Self::Pro => stages::PRO,
            Self::LongPro => stages::LONG_PRO,
            Self::Swap => stages::SWAP,
            Self::Swap1 => stages::SWAP1,
            Self::Swap2 => stages::SWAP2,
            Self::Rif => stages::RIF,
            Self::Yamaguchi => stages::YAMAGUCHI,
            Self::Soosyrv8 => stages::SOOSYRV8,
            Self::Taraguchi10 => stages::TARAGUCHI10,
        }
    }

    /// The rule that a file's words name, such as `Gomoku, swap 2`.
    pub fn named_in(text: &str) -> Option<Self> {
        // The first match counts, so `swap2` must come before `swap`, and `longpro` before `pro`.
        const NAMES: [(&str, OpeningRule); 10] = [
            ("taraguchi", OpeningRule::Taraguchi10),
            ("soosyrv", OpeningRule::Soosyrv8),
            ("soosõrv", OpeningRule::Soosyrv8),
            ("yamaguchi", OpeningRule::Yamaguchi),
            ("rif", OpeningRule::Rif),
            ("swap2", OpeningRule::Swap2),
            ("swap1", OpeningRule::Swap1),
            ("swap", OpeningRule::Swap),
            ("longpro", OpeningRule::LongPro),
            ("pro", OpeningRule::Pro),
        ];
        let text = text.to_lowercase();
        let words: Vec<_> =
            text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let (_, rule) = NAMES.into_iter().find(|(name, _)| mentions(&words, name))?;
        Some(rule)
    }

    /// Whether the players may change colours.
    pub fn has_choice(self) -> bool {
        stages::have_choice(self.stages())
    }
}

/// Whether `name` is one of `words`, perhaps with a number after it, or is two neighbouring words
/// joined together, as `long pro` gives `longpro`.
fn mentions(words: &[&str], name: &str) -> bool {
    let is_name = |word: &str| word == name || word.trim_end_matches(char::is_numeric) == name;
    words.iter().any(|word| is_name(word)) || words.windows(2).any(|pair| pair.concat() == name)
}

impl fmt::Display for OpeningRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Free => "free",
            Self::Pro => "Pro",
            Self::LongPro => "Long-Pro",
            Self::Swap => "Swap",
            Self::Swap1 => "Swap1",
            Self::Swap2 => "Swap2",
            Self::Rif => "RIF",
            Self::Yamaguchi => "Yamaguchi",
            Self::Soosyrv8 => "Soosyrv-8",
            Self::Taraguchi10 => "Taraguchi-10",
        })
    }
}
