//! The file, field by field. These names are on users' disks, so a new version may add to them but
//! not change them. Each version is thus a part of the next, and one reader serves all.
//!
//! An unknown field is refused, because skipping it could change the game or lose it on saving.

use std::time::Duration;

use gomoku_rules::TimeControl;
use serde::{Deserialize, Serialize};

/// What every version has in common.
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

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Game {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub title: String,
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
    pub clock: Option<Clock>,
    /// What the player to act has used of their time so far.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spent_ms: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub result: Option<Verdict>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub sgf_result: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub study: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub aided: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub set_up: Option<SetUp>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<Note>,
    /// Depth first, the main line first. They are numbered from 1, and 0 is the start.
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
pub enum Style {
    Attacking,
    Balanced,
    Defending,
}

#[derive(Serialize, Deserialize)]
pub enum Rule {
    Freestyle,
    Standard,
    Renju,
    Caro,
    CaroExact,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum OpeningRule {
    Free,
    Pro,
    LongPro,
    Swap,
    Swap1,
    Swap2,
    Rif,
    Yamaguchi,
    Soosyrv8,
    Taraguchi10,
}

/// In seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Clock {
    Game { total: u32, increment: u32 },
    Move(u32),
}

impl From<TimeControl> for Clock {
    fn from(control: TimeControl) -> Self {
        let seconds = |time: Duration| time.as_secs().try_into().unwrap_or(u32::MAX);
        match control {
            TimeControl::Game { total, increment } => {
                Self::Game { total: seconds(total), increment: seconds(increment) }
            }
            TimeControl::Move(time) => Self::Move(seconds(time)),
        }
    }
}

impl From<Clock> for TimeControl {
    fn from(clock: Clock) -> Self {
        let time = |seconds: u32| Duration::from_secs(seconds.into());
        match clock {
            Clock::Game { total, increment } => {
                Self::Game { total: time(total), increment: time(increment) }
            }
            Clock::Move(seconds) => Self::Move(time(seconds)),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    /// Begins a variation: the step is this move of its line, counted from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub variation: Option<u32>,
    pub action: Action,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ms: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<Box<Note>>,
}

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
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub labels: Vec<(String, String)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<(String, Mark)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sgf: Vec<(String, Vec<Value>)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub findings: Vec<Findings>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Findings {
    pub rule: Rule,
    pub aim: Aim,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub left_out: String,
    pub depth: u8,
    pub lines: Vec<(Score, String)>,
}

#[derive(Serialize, Deserialize)]
pub enum Aim {
    Best,
    Defences,
    Balance(i16),
}

#[derive(Serialize, Deserialize)]
pub enum Score {
    Value(i16),
    WinIn(u16),
    LossIn(u16),
}

#[derive(Serialize, Deserialize)]
pub enum Value {
    Text(String),
    Point(Point),
    Pair(Point, Point),
}

/// Written as `"h8"`. A library has millions, so none is kept as a string.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Point(pub gomoku_rules::Point);

impl TryFrom<String> for Point {
    type Error = gomoku_rules::PointError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse().map(Self)
    }
}

impl From<Point> for String {
    fn from(point: Point) -> Self {
        point.0.to_string()
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Mark {
    Circle,
    Cross,
    Square,
    Triangle,
}

#[derive(Serialize, Deserialize)]
pub enum Verdict {
    Win(Colour),
    Draw,
}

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

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Colour {
    Black,
    White,
}

/// Converts both ways between an enum of the file and its namesake in the game.
macro_rules! namesakes {
    ($name:ident: $($variant:ident),+) => {
        impl From<gomoku_rules::$name> for $name {
            fn from(value: gomoku_rules::$name) -> Self {
                match value { $(gomoku_rules::$name::$variant => Self::$variant),+ }
            }
        }

        impl From<$name> for gomoku_rules::$name {
            fn from(value: $name) -> Self {
                match value { $($name::$variant => Self::$variant),+ }
            }
        }
    };
}

namesakes!(Style: Attacking, Balanced, Defending);
namesakes!(Rule: Freestyle, Standard, Renju, Caro, CaroExact);
namesakes!(OpeningRule: Free, Pro, LongPro, Swap, Swap1, Swap2, Rif, Yamaguchi, Soosyrv8, Taraguchi10);
namesakes!(Colour: Black, White);
namesakes!(Mark: Circle, Cross, Square, Triangle);
