//! A lesson's file. These names are on teachers' disks: a change to them needs a new version.

use std::path::Path;

use gomoku_rules::{Action, ActionError, Colour, Opening, Point, Rule, Size, State, parse_moves};
use serde::Deserialize;

use super::{Lesson, LessonStep, StepActivity};
use crate::RowShape;
use crate::position::{PositionError, compose};
use crate::problem::{Goal, Problem, lacking};
use crate::puzzle::Theme;

pub const VERSION: u32 = 1;

#[derive(Deserialize)]
#[serde(rename = "Lesson", deny_unknown_fields)]
pub struct LessonFile {
    #[expect(dead_code, reason = "it is read before the rest")]
    version: u32,
    title: String,
    chapter: String,
    #[serde(default)]
    theme: Option<Theme>,
    steps: Vec<StepFile>,
    #[serde(default)]
    problems: Vec<StepFile>,
}

#[derive(Default, Deserialize)]
#[serde(rename = "Step", default, deny_unknown_fields)]
struct StepFile {
    rule: Rule,
    size: Lines,
    black: String,
    white: String,
    turn: Side,
    /// Played from those stones, before the step begins.
    moves: String,
    marks: String,
    text: String,
    task: Task,
    claims: Vec<Claim>,
    praise: String,
}

#[derive(Deserialize)]
#[serde(transparent)]
struct Lines(Size);

impl Default for Lines {
    fn default() -> Self {
        Self(Size::DEFAULT)
    }
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub enum Side {
    #[default]
    Black,
    White,
}

impl Side {
    pub fn colour(self) -> Colour {
        match self {
            Self::Black => Colour::Black,
            Self::White => Colour::White,
        }
    }
}

#[derive(Default, Deserialize)]
enum Task {
    #[default]
    Look,
    Watch(String),
    Make(Vec<RowShape>),
    Win(Theme, Point),
    Hold(String),
    Best(Point),
    Foul,
    Open(String),
    Even(Point),
    Choose(Side),
}

/// What a step's words say of the position: as it starts, or at the end of a line that is watched.
#[derive(Debug, Deserialize)]
pub enum Claim {
    /// The stone here is part of this shape, or the side to move would make it here.
    Is(RowShape, Point),
    /// This side has five, or wins by force.
    Wins(Side),
    /// This side would win by force, if it were its turn.
    Threatens(Side),
    /// It would not, by fours and open threes.
    Harmless(Side),
    /// After this move, the other side wins by force.
    Loses(Point),
    /// The review calls this move an inaccuracy or worse.
    Weak(Point),
    Forbidden(Point),
    Allowed(Point),
    Opening(String),
    Favours(Side),
    Even,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("step {number}: {why}")]
pub struct StepError {
    /// From 1, with the problems after the steps.
    pub number: usize,
    pub why: String,
}

impl LessonFile {
    /// Checks that each step can be played, but proves nothing.
    pub fn into_lesson(self, path: &Path) -> Result<Lesson, StepError> {
        let id = unnumbered_name(path);
        let taught = self.steps.len();
        if taught == 0 {
            return Err(StepError { number: 1, why: "a lesson needs a step".into() });
        }
        let steps = self.steps.into_iter().chain(self.problems).zip(1..).map(|(step, number)| {
            step.read(number > taught).map_err(|why| StepError { number, why: why.to_string() })
        });
        let Self { title, chapter, theme, .. } = self;
        Ok(Lesson { id, title, chapter, theme, steps: steps.collect::<Result<_, _>>()? })
    }
}

/// A file's name, without the number that gives its place.
pub fn unnumbered_name(path: &Path) -> String {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let rest = name.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-');
    if rest.is_empty() { &name } else { rest }.to_owned()
}

type Why = Box<dyn std::error::Error>;

/// The position after `moves`.
pub(super) fn played(state: &State, moves: &[Point]) -> Result<State, ActionError> {
    let mut state = state.clone();
    moves.iter().try_for_each(|&point| state.apply(Action::Place(point)))?;
    Ok(state)
}

pub(super) fn opening(name: &str) -> Result<Opening, String> {
    Opening::from_number(name)
        .ok_or_else(|| format!("{name:?} is not an opening; they are D1 to D13 and I1 to I13"))
}

impl StepFile {
    fn read(self, is_problem: bool) -> Result<LessonStep, Why> {
        let board = compose(self.size.0, [&self.black, &self.white])?;
        let start = State::set_up(self.rule, board, self.turn.colour());
        let (state, marks) =
            (played(&start, &parse_moves(&self.moves)?)?, parse_moves(&self.marks)?);
        if let Some(&stray) = marks.iter().find(|&&point| !state.size().contains(point)) {
            return Err(PositionError::from(ActionError::OffBoard(stray, state.size())).into());
        }
        let Self { text, praise, claims, .. } = self;
        Ok(LessonStep { text, praise, is_problem, marks, activity: self.task.read(state)?, claims })
    }
}

impl Task {
    fn read(self, state: State) -> Result<StepActivity, Why> {
        let find = |what, fits: &dyn Fn(Point) -> bool| {
            state.size().points().find(|&it| fits(it)).ok_or(format!("no move {what}"))
        };
        let is_legal = |point| state.check(point).is_ok();
        let theme = if let Self::Win(theme, _) = self { Some(theme) } else { None };
        let (goal, solution) = match self {
            Self::Look => return Ok(StepActivity::Watch { start: state, line: Vec::new() }),
            Self::Watch(line) => {
                let line = parse_moves(&line)?;
                played(&state, &line)?;
                return Ok(StepActivity::Watch { start: state, line });
            }
            Self::Choose(side) => {
                let goal = Goal::Choose(side.colour());
                return Ok(StepActivity::Solve {
                    problem: Problem { state, goal, solution: None },
                    theme: None,
                });
            }
            Self::Foul => {
                let is_foul = |it| matches!(state.check(it), Err(ActionError::Forbidden(..)));
                (Goal::Foul, find("is forbidden", &is_foul)?)
            }
            Self::Make(shapes) => {
                let makes = |it| is_legal(it) && lacking(&shapes, &state, it).is_none();
                let solution = find("makes those shapes", &makes)?;
                (Goal::Make(shapes), solution)
            }
            Self::Open(name) => {
                let wanted = opening(&name)?;
                let made = |it| Opening::of_board(played(&state, &[it]).ok()?.board());
                (Goal::Open(wanted), find("makes that opening", &|it| made(it) == Some(wanted))?)
            }
            Self::Hold(points) => {
                let points = parse_moves(&points)?;
                points.iter().try_for_each(|&point| state.check(point).map(drop))?;
                let first = *points.first().ok_or("Hold needs a move")?;
                (Goal::Hold(points), first)
            }
            Self::Win(theme, point) => match theme.goal(point) {
                goal @ (Goal::Win(_) | Goal::WinIn(_)) => (goal, point),
                _ => return Err(format!("{theme:?} is not a way to win").into()),
            },
            Self::Best(point) => (Goal::Improve, point),
            Self::Even(point) => (Goal::Even, point),
        };
        if goal != Goal::Foul {
            state.check(solution)?;
        }
        Ok(StepActivity::Solve {
            problem: Problem { state, goal, solution: Some(solution) },
            theme,
        })
    }
}

#[test]
fn the_schema_changes_only_with_its_version() {
    gomoku_record::schema_check::assert_frozen!(
        "lesson", VERSION, LessonFile, Task, Claim, Side, Rule, RowShape, Theme
    );
}
