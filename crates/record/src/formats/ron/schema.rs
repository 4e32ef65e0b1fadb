//! Our own file format, field by field.
//!
//! These names are on users' disks, so a new version may add to them but not change them. Each
//! version is thus a part of the next, and one reader serves all. That holds too for the types that
//! are taken from `gomoku-rules`, and a snapshot in `tests/samples/schemas` guards them all.
//!
//! An unknown field is refused, because skipping it could change the game or lose it on saving.

use gomoku_rules::{
    Colour, Mark, OpeningRule, Point, PropertyValue, Rule, SearchGoal, Seat, Style, TimeControl,
};
use serde::{Deserialize, Serialize};

use crate::GameResult;

/// The one field that every version begins with, even one that is too new to read.
#[derive(Deserialize)]
#[serde(rename = "Gomoku")]
pub struct Header {
    pub version: u32,
}

/// The file without its games, which are read one by one.
#[derive(Deserialize)]
#[serde(rename = "Gomoku", deny_unknown_fields)]
pub struct Envelope {
    #[serde(rename = "version")]
    _version: u32,
    #[serde(rename = "games")]
    _games: Vec<Game>,
}

/// One record. Its fields are those of [`Record`](crate::Record) and [`Details`](crate::Details),
/// where `first` and `second` are the seats.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Game {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub title: String,
    /// A timestamp such as `2020-01-31T12:00:00Z`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub started: Option<String>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub event: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub round: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub site: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub date: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub rules: String,
    pub first: Player,
    pub second: Player,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub first_rank: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub second_rank: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub first_id: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub second_id: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub first_native_name: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub second_native_name: String,
    pub rule: Rule,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rule_is_assumed: bool,
    pub size: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opening_rule: Option<OpeningRule>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clock: Option<TimeControl>,
    /// The milliseconds that the player to act has used on the present step.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spent_ms: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub result: Option<GameResult>,
    /// The result in SGF's form, where that says more than who won, such as `B+R`.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub sgf_result: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub study: bool,
    /// Whether the game was played with hints, undo or other help.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub aided: bool,
    /// The seat that the app's user had in an online game: 0 for the first, and 1 for the second.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub own_seat: Option<Seat>,
    /// The starting position, unless that is an empty board with Black to move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub set_up: Option<SetUp>,
    /// The note on the starting position.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<Note>,
    /// The tree of steps, depth first. `end` and `cursor` number them from 1, and the start is 0.
    pub steps: Vec<Step>,
    /// The step at which the main line ends, if steps follow it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub end: Option<usize>,
    /// The step at which the game stands, if not at its end.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cursor: Option<usize>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Player {
    Person(String),
    Computer { level: usize, style: Style },
    Engine(String),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    /// The step's depth, counted from 1, if it begins a variation. Any other step follows the one
    /// before.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub variation: Option<u32>,
    pub action: Action,
    /// How many milliseconds the player thought.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ms: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<Box<Note>>,
}

/// Stones that are put down or taken away. A list of points is written as `"h8 i9"`.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SetUp {
    pub black: String,
    pub white: String,
    /// The points from which stones are taken away.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub empty: String,
    pub to_move: Colour,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Note {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub comment: String,
    /// Pairs of a point and its label.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub labels: Vec<(String, String)>,
    /// Pairs of a point and its mark.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<(String, Mark)>,
    /// Pairs of an SGF property's name and its values.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sgf: Vec<(String, Vec<PropertyValue>)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub findings: Vec<Findings>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Findings {
    pub rule: Rule,
    #[serde(rename = "aim")]
    pub goal: SearchGoal,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub left_out: String,
    pub depth: u8,
    /// Pairs of a score and the moves that lead to it.
    pub lines: Vec<(Score, String)>,
}

/// An engine's score, in narrower numbers than [`gomoku_rules::Score`] has.
#[derive(Serialize, Deserialize)]
pub enum Score {
    Value(i16),
    WinIn(u16),
    LossIn(u16),
}

/// An action as [`gomoku_rules::Action`] has it, except that a set-up brings its stones.
#[derive(Serialize, Deserialize)]
pub enum Action {
    Place(Point),
    Pass,
    Choose(Colour),
    Waive,
    Declare(u8),
    Offer(Point),
    Resign(Colour),
    TimeOut(Colour),
    Agree,
    SetUp(Box<SetUp>),
}
