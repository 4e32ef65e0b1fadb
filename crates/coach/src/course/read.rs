//! Turns a parsed lesson file into a [`Lesson`]: sets up each step's position, and checks that its
//! task can be done there. This needs only the rules. Whether a solution is right is left to
//! [`prove`](super::prove).

use std::path::Path;

use gomoku_rules::{ActionError, Opening, Point, PointError, State, parse_moves};

use super::file::{LessonFile, StepTask, WrittenStep};
use super::{Lesson, LessonStep, StepActivity, StepError};
use crate::lookahead::{after_line, after_move, is_forbidden, legal_moves};
use crate::position::{PositionError, board_with_stones};
use crate::problem::{Goal, Method, Problem, missing_shape};
use crate::puzzle::Theme;

/// Why a step cannot be played.
#[derive(Debug, thiserror::Error)]
pub(super) enum UnplayableStepError {
    #[error(transparent)]
    Position(#[from] PositionError),
    #[error(transparent)]
    Point(#[from] PointError),
    #[error(transparent)]
    Move(#[from] ActionError),
    #[error("{0:?} is not an opening; they are D1 to D13 and I1 to I13")]
    UnknownOpening(String),
    #[error("no move is forbidden")]
    NoFoul,
    #[error("no move makes those shapes")]
    NoMoveMakesShapes,
    #[error("no move makes that opening")]
    NoMoveMakesOpening,
    #[error("Hold needs a move")]
    NoDefence,
    #[error("{0:?} is not a way to win")]
    NoWinningTheme(Theme),
}

impl LessonFile {
    /// Checks that each step can be played. The lesson takes its id from the file's `path`.
    pub fn into_lesson(self, path: &Path) -> Result<Lesson, StepError> {
        let teaching_steps = self.steps.len();
        if teaching_steps == 0 {
            return Err(StepError { number: 1, why: "a lesson needs a step".into() });
        }
        let mut steps = Vec::new();
        for (number, written) in (1..).zip(self.steps.into_iter().chain(self.problems)) {
            let is_problem = number > teaching_steps;
            match read_step(written, is_problem) {
                Ok(step) => steps.push(step),
                Err(error) => return Err(StepError { number, why: error.to_string() }),
            }
        }
        Ok(Lesson {
            id: unnumbered_name(path),
            title: self.title,
            chapter: self.chapter,
            theme: self.theme,
            steps,
        })
    }
}

/// A file's name without its extension, and without the number that gives its place: `fours` for
/// `02-fours.ron`. A name that is only a number stays whole.
pub fn unnumbered_name(path: &Path) -> String {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    match name.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-') {
        "" => name.into_owned(),
        rest => rest.to_owned(),
    }
}

/// The opening that has a number such as `D4`.
pub(super) fn parse_opening(number: &str) -> Result<Opening, UnplayableStepError> {
    Opening::from_number(number).ok_or_else(|| UnplayableStepError::UnknownOpening(number.into()))
}

fn read_step(written: WrittenStep, is_problem: bool) -> Result<LessonStep, UnplayableStepError> {
    let board = board_with_stones(written.size, &written.black, &written.white)?;
    let set_up = State::set_up(written.rule, board, written.turn.into());
    let state = after_line(&set_up, &parse_moves(&written.moves)?)?;

    let marks = parse_moves(&written.marks)?;
    if let Some(&stray) = marks.iter().find(|&&point| !state.size().contains(point)) {
        return Err(ActionError::OffBoard(stray, state.size()).into());
    }
    let mut activity = read_task(written.task, state, &marks)?;
    if let StepActivity::Solve { problem, .. } = &mut activity
        && problem.method != Method::Any
        && problem.solution.is_some_and(|solution| marks.contains(&solution))
    {
        // The step's text speaks of this very move, by its letter.
        problem.method = Method::Exact;
    }
    Ok(LessonStep {
        text: written.text,
        praise: written.praise,
        is_problem,
        marks,
        activity,
        claims: written.claims,
    })
}

fn read_task(
    task: StepTask,
    state: State,
    marks: &[Point],
) -> Result<StepActivity, UnplayableStepError> {
    match task {
        StepTask::Look => Ok(StepActivity::Watch { start: state, line: Vec::new() }),
        StepTask::Watch(line) => {
            let line = parse_moves(&line)?;
            // The line is played only to check that its moves are legal.
            after_line(&state, &line)?;
            Ok(StepActivity::Watch { start: state, line })
        }
        StepTask::Choose(colour) => Ok(unthemed_problem(state, Goal::Choose(colour.into()), None)),
        StepTask::Foul => {
            let foul = state.size().points().find(|&point| is_forbidden(&state, point));
            let foul = foul.ok_or(UnplayableStepError::NoFoul)?;
            Ok(unthemed_problem(state, Goal::Foul, Some(foul)))
        }
        StepTask::Make(shapes) => {
            let makes_shapes = |&point: &Point| missing_shape(&shapes, &state, point).is_none();
            // A point with a letter is the one that the step's text has in mind.
            let lettered = marks.iter().copied().filter(|&point| state.check(point).is_ok());
            let solution = lettered.chain(legal_moves(&state)).find(makes_shapes);
            let solution = solution.ok_or(UnplayableStepError::NoMoveMakesShapes)?;
            Ok(unthemed_problem(state, Goal::Make(shapes), Some(solution)))
        }
        StepTask::Open(number) => {
            let opening = parse_opening(&number)?;
            let opening_after = |point| Opening::of_board(after_move(&state, point).board());
            let solution = legal_moves(&state).find(|&point| opening_after(point) == Some(opening));
            let solution = solution.ok_or(UnplayableStepError::NoMoveMakesOpening)?;
            Ok(unthemed_problem(state, Goal::Open(opening), Some(solution)))
        }
        StepTask::Hold(defences) => read_defence(state, &defences),
        StepTask::Win(theme, solution) => read_win(state, theme, solution),
        StepTask::Best(solution) => {
            state.check(solution)?;
            Ok(unthemed_problem(state, Goal::Improve, Some(solution)))
        }
        StepTask::Even(solution) => {
            state.check(solution)?;
            Ok(unthemed_problem(state, Goal::Even, Some(solution)))
        }
    }
}

fn read_defence(state: State, defences: &str) -> Result<StepActivity, UnplayableStepError> {
    let defences = parse_moves(defences)?;
    for &defence in &defences {
        state.check(defence)?;
    }
    let solution = *defences.first().ok_or(UnplayableStepError::NoDefence)?;
    Ok(unthemed_problem(state, Goal::Hold(defences), Some(solution)))
}

fn read_win(
    state: State,
    theme: Theme,
    solution: Point,
) -> Result<StepActivity, UnplayableStepError> {
    let goal = theme.goal(solution);
    if !matches!(goal, Goal::Win(_) | Goal::WinIn(_)) {
        return Err(UnplayableStepError::NoWinningTheme(theme));
    }
    state.check(solution)?;
    let problem = Problem { state, goal, method: theme.method(), solution: Some(solution) };
    Ok(StepActivity::Solve { problem, theme: Some(theme) })
}

/// The activity of solving a problem that asks for no win, and so has no theme.
fn unthemed_problem(state: State, goal: Goal, solution: Option<Point>) -> StepActivity {
    // Many moves may be good, while the step's words are about what its own move does.
    let method = if goal == Goal::Improve { Method::LikeSolution } else { Method::Any };
    StepActivity::Solve { problem: Problem { state, goal, method, solution }, theme: None }
}
