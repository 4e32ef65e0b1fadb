//! The kinds of thing that an export may be unable to hold.

use std::collections::BTreeSet;
use std::fmt;

use crate::ReadLimit;

/// All that an exported file lacks.
pub type Losses = BTreeSet<Loss>;

/// A part of a record that an exported file lacks. It displays as the end of "SGF cannot hold …".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Loss {
    /// The games after the first.
    OtherGames,
    /// The variations, and any moves that were taken back.
    Variations,
    /// The end of the main line, which runs on into a variation.
    End,
    /// The first pass and all that follows it.
    Passes,
    /// A set-up position, whose stones become moves.
    SetUp,
    /// The branches that take stones off the board.
    Removals,
    /// Comments on positions.
    Comments,
    /// Labels on points.
    Labels,
    /// Marks on points.
    Marks,
    /// The SGF properties that a note keeps as they are.
    Properties,
    /// The engine's analysis.
    Findings,
    /// The players' names.
    Players,
    /// The players' ranks or ratings.
    Ranks,
    /// The native names and ids that a database gives its players.
    Profiles,
    /// The result, where the board does not show it.
    Result,
    /// The rule.
    Rule,
    /// The title.
    Title,
    /// The date.
    Date,
    /// The event, round, site or variant.
    Details,
    /// The opening rule with its swaps and offered fifth moves. A format with comments has them in
    /// words.
    Opening,
    /// The clock, and how long each step took.
    Times,
    /// Some characters of a name or a comment, which were replaced.
    Characters,
    /// No Windows code page holds the text, so it is written in UTF-8, which RenLib cannot show.
    CodePage,
    /// A picture's numbers and letters, because the system has no font.
    Lettering,
    /// Nothing is missing, but the file is too large to be read back.
    Oversize,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::OtherGames => "games after the first",
            Self::Variations => "variations and moves taken back",
            Self::End => "the end of the main line (it runs on into a variation)",
            Self::Passes => "passes (the game is cut at the first)",
            Self::SetUp => "a set-up position (it is written as moves)",
            Self::Removals => "branches in which stones are taken away",
            Self::Properties => "SGF's other properties, such as clocks and move annotations",
            Self::Findings => "the engine's analysis",
            Self::Ranks => "the players' ranks",
            Self::Profiles => "the players' native names and ids",
            Self::Comments => "comments",
            Self::Labels => "labels",
            Self::Marks => "marks",
            Self::Players => "the players",
            Self::Result => "the result",
            Self::Rule => "the rule",
            Self::Title => "the title",
            Self::Date => "the date",
            Self::Details => "details such as the event",
            Self::Opening => "the opening's swaps and offers (they become comments at most)",
            Self::Times => "thinking times",
            Self::Characters => "some characters in names or comments",
            Self::CodePage => "this text in a way that RenLib can show (it is written as UTF-8)",
            Self::Lettering => "numbers and letters (no font is installed)",
            Self::Oversize => {
                return write!(f, "a size that can be read back ({})", ReadLimit::File);
            }
        })
    }
}
