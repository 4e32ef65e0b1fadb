//! The format of a lesson's file, which is RON. `docs/lessons.md` describes it for teachers.
//!
//! The serialised names are in teachers' own files, so a change to them needs a new [`VERSION`]. A
//! list of points is a string, such as `"h8 i9"`.

use gomoku_rules::{Colour, Point, Rule, Size};
use serde::Deserialize;

use crate::puzzle::Theme;
use crate::row::RowShape;

/// The version of the format that this release reads.
pub const VERSION: u32 = 1;

/// A lesson's file, parsed but not yet checked. [`into_lesson`](Self::into_lesson) is the next
/// step.
#[derive(Deserialize)]
#[serde(rename = "Lesson", deny_unknown_fields)]
pub struct LessonFile {
    #[expect(
        dead_code,
        reason = "whoever opens the file checks the version before parsing the rest"
    )]
    version: u32,
    pub(super) title: String,
    pub(super) chapter: String,
    #[serde(default)]
    pub(super) theme: Option<Theme>,
    /// The steps that teach.
    pub(super) steps: Vec<WrittenStep>,
    /// The steps at the end, which the player solves without help.
    #[serde(default)]
    pub(super) problems: Vec<WrittenStep>,
}

/// A step as its file has it. Any field may be left out.
#[derive(Deserialize)]
#[serde(rename = "Step", default, deny_unknown_fields)]
pub(super) struct WrittenStep {
    pub rule: Rule,
    pub size: Size,
    /// Black's stones that are set up.
    pub black: String,
    /// White's stones that are set up.
    pub white: String,
    /// The side to move among those stones.
    pub turn: WrittenColour,
    /// The moves that are played from there, before the step begins.
    pub moves: String,
    /// The points that are labelled with letters.
    pub marks: String,
    pub text: String,
    pub task: StepTask,
    pub claims: Vec<Claim>,
    pub praise: String,
}

impl Default for WrittenStep {
    fn default() -> Self {
        Self {
            rule: Rule::default(),
            size: Size::DEFAULT,
            black: String::new(),
            white: String::new(),
            turn: WrittenColour::Black,
            moves: String::new(),
            marks: String::new(),
            text: String::new(),
            task: StepTask::Look,
            claims: Vec::new(),
            praise: String::new(),
        }
    }
}

/// A colour, under the type name that this format has for it.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename = "Side")]
pub(super) enum WrittenColour {
    Black,
    White,
}

impl From<WrittenColour> for Colour {
    fn from(colour: WrittenColour) -> Self {
        match colour {
            WrittenColour::Black => Self::Black,
            WrittenColour::White => Self::White,
        }
    }
}

/// What a step asks the player to do.
#[derive(Deserialize)]
#[serde(rename = "Task")]
pub(super) enum StepTask {
    /// Only look at the position.
    Look,
    /// Watch these moves.
    Watch(String),
    /// Make all these shapes with one stone.
    Make(Vec<RowShape>),
    /// Play out a win of this kind. One solution starts with this move.
    Win(Theme, Point),
    /// Defend with one of these moves.
    Hold(String),
    /// Play a good move, such as this one.
    Best(Point),
    /// Point at a forbidden move.
    Foul,
    /// Place the third stone of the opening that has this number, such as `D4`.
    Open(String),
    /// Play a move that leaves the position even, such as this one.
    Even(Point),
    /// Take the side that stands better, which is this one.
    Choose(WrittenColour),
}

/// What a step's text says of the step's position. In a step whose moves are watched, that is the
/// position after those moves.
#[derive(Debug, Deserialize)]
pub(super) enum Claim {
    /// The stone on this point is part of this shape, or the side to move would make the shape
    /// there.
    Is(RowShape, Point),
    /// This side has five, or wins by force.
    Wins(WrittenColour),
    /// This side would win by force, if it were its turn.
    Threatens(WrittenColour),
    /// This side would have no win by threats, even if it were its turn.
    Harmless(WrittenColour),
    /// After this move, the other side wins by force.
    Loses(Point),
    /// A review calls this move an inaccuracy or worse.
    Weak(Point),
    /// Black may not play here.
    Forbidden(Point),
    /// Black may play here.
    Allowed(Point),
    /// The stones are the opening that has this number.
    Opening(String),
    /// This side stands better.
    Favours(WrittenColour),
    /// Neither side stands better.
    Even,
}

#[test]
fn the_schema_changes_only_with_its_version() {
    gomoku_record::schema_check::assert_frozen!(
        "lesson",
        VERSION,
        LessonFile,
        StepTask,
        Claim,
        WrittenColour,
        Rule,
        RowShape,
        Theme
    );
}
