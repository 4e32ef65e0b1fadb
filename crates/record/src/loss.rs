//! What an export cannot hold.

use std::collections::BTreeSet;
use std::fmt;

use gomoku_rules::{Action, Colour, NodeId, Note, Outcome, Rule, WalkedNode};

use super::{Details, GameResult, PlayerProfile, ReadLimit, Record};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Loss {
    OtherGames,
    Variations,
    /// The main line runs on into what was taken back, or was a variation.
    End,
    /// The line is cut at its first pass.
    Passes,
    /// Set-up stones become moves.
    SetUp,
    /// Branches that take stones off the board.
    Removals,
    Comments,
    Labels,
    Marks,
    /// SGF's other properties.
    Properties,
    /// What the engine has found.
    Findings,
    Players,
    Ranks,
    /// The native names and ids that a database gives its players.
    Profiles,
    Result,
    Rule,
    Title,
    Date,
    /// The event, round, site or variant.
    Details,
    /// The opening rule with its swaps and offers. A format with comments has them in words.
    Opening,
    Times,
    /// Some characters of a name or comment were replaced.
    Characters,
    /// No Windows code page holds the text, so it is in UTF-8, which RenLib cannot show.
    CodePage,
    /// A picture has no numbers or letters, as the system has no font.
    Lettering,
    /// The file is whole, but too large to be read back.
    Oversize,
}

pub type Losses = BTreeSet<Loss>;

/// All that `record` has beyond the stones of its main line, for a format whose games are read
/// under `rule`, or with no rule stated.
pub fn extras(record: &Record, rule: Option<Rule>) -> Losses {
    let (game, end) = (&record.game, record.end());
    let (mut losses, mut steps) = (Losses::new(), 0);
    let mut lose = |loss, has: bool| losses.extend(has.then_some(loss));
    for id in [NodeId::ROOT].into_iter().chain(game.tree().walk().map(|WalkedNode { id, .. }| id)) {
        if let Some(step) = game.tree().get(id) {
            steps += 1;
            lose(Loss::SetUp, matches!(step.action, Action::SetUp(_)));
            lose(Loss::Times, step.took.is_some());
        }
        if let Some(note) = game.note(id) {
            lose(Loss::Comments, !note.comment.is_empty());
            lose(Loss::Labels, !note.labels.is_empty());
            lose(Loss::Marks, !note.marks.is_empty());
            lose(Loss::Properties, !note.properties.is_empty());
            lose(Loss::Findings, !note.findings.is_empty());
        }
    }
    let is_off_board = game.tree().get(end).is_some_and(|step| step.action.is_ending());
    let shown = || game.state_at(end).outcome().map(Outcome::winner);
    let is_plain = |verdict| match verdict {
        GameResult::Win(winner) => !is_off_board && shown() == Some(Some(winner)),
        GameResult::Draw => !is_off_board && shown() == Some(None),
    };
    let Details { event, round, site, rules, ranks, result, .. } = &record.details;
    let named = |colour: Colour| !record.player(colour).to_string().is_empty();
    lose(Loss::Variations, steps > record.main_line().count());
    lose(Loss::SetUp, game.start().has_stones() || game.start().turn() != Colour::Black);
    lose(Loss::Players, Colour::BOTH.into_iter().any(named));
    lose(Loss::Result, !record.result().is_none_or(is_plain) || !result.is_empty());
    lose(Loss::Ranks, ranks.iter().any(|rank| !rank.is_empty()));
    lose(Loss::Profiles, record.details.profiles != <[PlayerProfile; 2]>::default());
    lose(Loss::Rule, rule.map_or(!record.rule_is_assumed, |rule| rule != game.start().rule()));
    lose(Loss::Opening, game.start().duty().is_some());
    lose(Loss::Times, record.clock.is_some());
    lose(Loss::Title, !record.title.is_empty());
    lose(Loss::Date, !record.date().is_empty());
    lose(Loss::Details, [event, round, site, rules].iter().any(|text| !text.is_empty()));
    losses
}

fn replace(text: &str, losses: &mut Losses, substitute: impl Fn(char) -> char) -> String {
    let safe: String = text.chars().map(substitute).collect();
    losses.extend((safe != text).then_some(Loss::Characters));
    safe
}

/// `text` fit for one line, with a space for each control character and each of `reserved`.
pub fn one_line(text: &str, reserved: &str, losses: &mut Losses) -> String {
    replace(text, losses, |c| if c.is_control() || reserved.contains(c) { ' ' } else { c })
}

/// `text` with no control characters but line ends and tabs.
pub fn paragraphs(text: &str, losses: &mut Losses) -> String {
    let text = super::encoding::unix_lines(text.into());
    replace(&text, losses, |c| if c.is_control() && !"\n\t".contains(c) { ' ' } else { c })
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

/// What would be lost with `note`.
pub fn parts(note: &Note) -> impl Iterator<Item = Loss> {
    let has = [!note.comment.is_empty(), !note.labels.is_empty(), !note.marks.is_empty()];
    [Loss::Comments, Loss::Labels, Loss::Marks]
        .into_iter()
        .zip(has)
        .filter(|it| it.1)
        .map(|it| it.0)
}
