//! Answers an attempt at a problem that a single move or choice solves.

use gomoku_engine::{Score, Stop};
use gomoku_rules::{Action, Colour, Opening, Point, State};

use super::{Answer, Goal, MissedGoal, Problem, Refutation, best_reply_as_line};
use crate::judge::Judge;
use crate::lookahead::{after_move, is_forbidden};
use crate::reason::Reason;
use crate::row::{RowShape, rows_made};
use crate::search::{SHOWN_PLIES, STANDARD_NODES, best_line};

/// A position is even if neither side expects less than this, where a win is 1 and a loss is 0.
const EVEN_EXPECTATION: f32 = 0.35;

/// Answers an attempt to take the side that stands better.
pub fn answer_choice(better_side: Colour, state: &State, attempt: Action, stop: &Stop) -> Answer {
    if attempt == Action::Choose(better_side) {
        return Answer::Solved;
    }
    Answer::Refuted(show_advantage(better_side, state, stop))
}

/// Answers a stone at `point`.
pub fn answer(problem: &Problem, state: &State, point: Point, stop: &Stop) -> Answer {
    if problem.solution == Some(point) {
        return Answer::Solved;
    }
    let refutation = match &problem.goal {
        Goal::Foul => refute_foul(state, point),
        Goal::Hold(defences) => refute_defence(defences, state, point, stop),
        Goal::Make(shapes) => refute_shapes(shapes, state, point, stop),
        Goal::Open(opening) => refute_opening(*opening, state, point),
        Goal::Even => refute_balance(state, point, stop),
        Goal::Improve => refute_by_review(state, point, stop),
        // `Problem::answer` does not send these goals here.
        Goal::WinIn(_) | Goal::Win(_) | Goal::Choose(_) => Some(Refutation::default()),
    };
    refutation.map_or(Answer::Solved, Answer::Refuted)
}

// Each `refute_` function gives `None` if the move at `point` meets its goal.

fn refute_foul(state: &State, point: Point) -> Option<Refutation> {
    if is_forbidden(state, point) {
        return None;
    }
    Some(Refutation::of_missed_goal(MissedGoal::NotForbidden))
}

fn refute_defence(
    defences: &[Point],
    state: &State,
    point: Point,
    stop: &Stop,
) -> Option<Refutation> {
    if defences.contains(&point) {
        return None;
    }
    Some(Refutation::by_best_play(None, state, &after_move(state, point), stop))
}

fn refute_shapes(
    shapes: &[RowShape],
    state: &State,
    point: Point,
    stop: &Stop,
) -> Option<Refutation> {
    let missed_goal = missing_shape(shapes, state, point)?;
    Some(Refutation::by_best_play(Some(missed_goal), state, &after_move(state, point), stop))
}

fn refute_opening(wanted: Opening, state: &State, point: Point) -> Option<Refutation> {
    let made = Opening::of_board(after_move(state, point).board());
    if made == Some(wanted) {
        return None;
    }
    Some(Refutation::of_missed_goal(MissedGoal::OtherOpening(made)))
}

fn refute_balance(state: &State, point: Point, stop: &Stop) -> Option<Refutation> {
    let next = after_move(state, point);
    let best = best_line(&next, STANDARD_NODES, stop)?;
    let better_side = favoured_side(next.turn(), best.score)?;
    Some(show_advantage(better_side, &next, stop))
}

fn refute_by_review(state: &State, point: Point, stop: &Stop) -> Option<Refutation> {
    let advice = Judge::new(Judge::NODES).judge(state, point, stop)?.advice?;
    let line = match advice.reason {
        // The win that was missed is the problem's answer, so it must not be shown.
        Reason::Missed(_) => best_reply_as_line(&after_move(state, point), stop),
        _ => advice.continuation,
    };
    Some(Refutation { missed_goal: None, reason: Some(advice.reason), line })
}

/// A refutation that names the side that stands better, and shows how play goes on.
fn show_advantage(better_side: Colour, state: &State, stop: &Stop) -> Refutation {
    let best = best_line(state, STANDARD_NODES, stop);
    let mut line = best.map(|line| line.moves).unwrap_or_default();
    line.truncate(SHOWN_PLIES);
    Refutation { line, ..Refutation::of_missed_goal(MissedGoal::Favours(better_side)) }
}

/// The side that stands better, by the `score` of the side `to_move`. It is `None` in an even
/// position.
pub fn favoured_side(to_move: Colour, score: Score) -> Option<Colour> {
    let mover_expects = score.expectation();
    if mover_expects < EVEN_EXPECTATION {
        Some(!to_move)
    } else if 1.0 - mover_expects < EVEN_EXPECTATION {
        Some(to_move)
    } else {
        None
    }
}

/// The first of the `wanted` shapes that a stone at `point` does not make, or `None` if it makes
/// them all. Each needs a row of its own, and an open four will do for a four.
pub fn missing_shape(wanted: &[RowShape], state: &State, point: Point) -> Option<MissedGoal> {
    let mut unused_rows = rows_made(state, point);
    for (index, &shape) in wanted.iter().enumerate() {
        let will_do =
            |made| made == shape || (made == RowShape::OpenFour && shape == RowShape::Four);
        if let Some(found) = unused_rows.iter().position(|row| will_do(row.shape)) {
            unused_rows.remove(found);
        } else if wanted[..index].contains(&shape) {
            return Some(MissedGoal::OnlyOne(shape));
        } else {
            return Some(MissedGoal::ShapeMissing(shape));
        }
    }
    None
}
