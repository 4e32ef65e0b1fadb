//! Answers an attempt at a problem that a single move or choice solves.

use std::cmp::Ordering;

use gomoku_engine::{Score, Stop};
use gomoku_rules::{Action, Colour, Opening, Point, State};

use super::{Adjustment, Advantage, Answer, Goal, MissedGoal, Problem, Refutation};
use crate::comparison::three_blocked_by_both;
use crate::grade::{Grade, is_useful_delay};
use crate::judge::Judge;
use crate::lookahead::{after_move, is_forbidden};
use crate::reason::Reason;
use crate::row::{RowShape, StoneRow, rows_made, rows_through};
use crate::search::{STANDARD_NODES, best_line};
use crate::win::ForcedWin;

/// A position is even if neither side expects less than this, where a win is 1 and a loss is 0.
const EVEN_EXPECTATION: f32 = 0.35;

/// Answers an attempt to take the side that stands better.
pub fn answer_choice(better_side: Colour, state: &State, attempt: Action) -> Answer {
    if attempt == Action::Choose(better_side) {
        return Answer::Solved;
    }
    Answer::Refuted(Refutation::of_missed_goal(favours(better_side, state)))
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
        Goal::Open(opening) => refute_opening(*opening, problem.solution, state, point),
        Goal::Even => refute_balance(problem.solution, state, point, stop),
        Goal::Improve => refute_by_review(problem, state, point, stop),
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
    let shapes: Vec<_> = rows_made(state, point).iter().map(|row| row.shape).collect();
    Some(Refutation::of_missed_goal(match shapes[..] {
        [RowShape::Four, RowShape::OpenThree, ..] => MissedGoal::FourThreeAllowed,
        [RowShape::OpenThree, RowShape::Three, ..] => MissedGoal::FalseThree,
        _ => MissedGoal::NotForbidden,
    }))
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
    let three = defences.first().and_then(|&right| three_blocked_by_both(state, point, right));
    let wrong_end = three.map(MissedGoal::WrongEnd);
    let next = after_move(state, point);
    let win = match ForcedWin::find_with_effort(&next, stop) {
        Some(win) => Some(win.shorten(&next, stop)),
        None => ForcedWin::find_by_search(&next, stop),
    };
    Some(match win {
        Some(win) => Refutation::by_win(wrong_end, state, &next, win),
        None => wrong_end.map(Refutation::of_missed_goal).unwrap_or_default(),
    })
}

fn refute_shapes(
    shapes: &[RowShape],
    state: &State,
    point: Point,
    stop: &Stop,
) -> Option<Refutation> {
    let missed_goal = missing_shape(shapes, state, point)?;
    Some(Refutation::of_simple_goal(missed_goal, state, &after_move(state, point), stop))
}

fn refute_opening(
    wanted: Opening,
    right: Option<Point>,
    state: &State,
    point: Point,
) -> Option<Refutation> {
    let made = Opening::of_board(after_move(state, point).board());
    if made == Some(wanted) {
        return None;
    }
    Some(Refutation::of_missed_goal(MissedGoal::OtherOpening { made, right }))
}

fn refute_balance(
    solution: Option<Point>,
    state: &State,
    point: Point,
    stop: &Stop,
) -> Option<Refutation> {
    let next = after_move(state, point);
    let best = best_line(&next, STANDARD_NODES, stop)?;
    let better_side = favoured_side(next.turn(), best.score)?;
    let is_too_strong = better_side == state.turn();
    let makes_open_row = |point| rows_made(state, point).iter().any(is_open);
    let from_centre = |point: Point| point.distance(state.size().centre());
    let right = solution.unwrap_or(point);
    let adjustment = match (is_too_strong, from_centre(right).cmp(&from_centre(point))) {
        (true, _) if makes_open_row(point) && !makes_open_row(right) => Adjustment::NoOpenRow,
        (true, Ordering::Greater) => Adjustment::NearerEdge,
        (true, _) => Adjustment::Weaker,
        (false, Ordering::Less) => Adjustment::NearerCentre,
        (false, _) => Adjustment::Stronger,
    };
    Some(Refutation {
        missed_goals: vec![favours(better_side, &next), MissedGoal::Unbalances(adjustment)],
        ..Refutation::default()
    })
}

fn refute_by_review(
    problem: &Problem,
    state: &State,
    point: Point,
    stop: &Stop,
) -> Option<Refutation> {
    let mut judge = Judge::new(Judge::NODES);
    let judgement = judge.judge(state, point, stop)?;
    let solution = problem.solution.and_then(|solution| judge.judge(state, solution, stop));
    // In a position that is lost, most moves are graded as good, and the task is to hold out.
    if let (Score::LossIn(plies), Some(Score::LossIn(longest))) =
        (judgement.after, solution.as_ref().map(|solution| solution.after))
        && is_useful_delay(plies.saturating_sub(1), longest.saturating_sub(1))
    {
        return refute_defence(problem.solution.as_slice(), state, point, stop);
    }
    let advice = judgement.advice?;
    // The solution may be a plain defence, where the best move is a win beyond the player's reach.
    // A move that is as good as the solution will do as well.
    if let Some(solution) = solution
        && !solution.grade.is_good_enough()
        && Grade::from_scores(solution.after, judgement.after).is_good_enough()
    {
        return None;
    }
    let line = match advice.reason {
        // The win that was missed is the problem's answer, so it must not be shown.
        Reason::Missed(_) => Vec::new(),
        _ => advice.continuation,
    };
    Some(Refutation { reason: Some(advice.reason), line, ..Refutation::default() })
}

/// Names the side that stands better, with what the board shows of why.
fn favours(side: Colour, state: &State) -> MissedGoal {
    let stones_of = |colour| -> Vec<Point> {
        let stones = state.board().stones().filter(|&(_, owner)| owner == colour);
        stones.map(|(point, _)| point).collect()
    };
    let rows_of = |stone| rows_through(state.rule(), state.board(), stone, side);
    let open_rows = stones_of(side).into_iter().flat_map(rows_of).filter(is_open);
    let distances = |colour| -> Vec<usize> {
        stones_of(colour).iter().map(|stone| stone.distance(state.size().centre())).collect()
    };
    let nearest = |colour| distances(colour).into_iter().min();
    let mean = |colour| {
        let distances = distances(colour);
        distances.iter().sum::<usize>() as f32 / distances.len() as f32
    };

    let advantage = if let Some(row) = open_rows.max_by_key(|row| row.shape) {
        Advantage::OpenRow(row)
    } else if mean(side) < mean(!side) && nearest(side) < nearest(!side) {
        Advantage::Centre(stones_of(side))
    } else {
        Advantage::Estimate
    };
    MissedGoal::Favours(side, advantage)
}

fn is_open(row: &StoneRow) -> bool {
    row.shape.closed().is_some()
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
/// them all. Each needs a row of its own.
pub fn missing_shape(wanted: &[RowShape], state: &State, point: Point) -> Option<MissedGoal> {
    let mut unused_rows = rows_made(state, point);
    for (index, &shape) in wanted.iter().enumerate() {
        if let Some(found) = unused_rows.iter().position(|row| row.shape.will_do_for(shape)) {
            unused_rows.remove(found);
        } else if wanted[..index].contains(&shape) {
            return Some(MissedGoal::OnlyOne(shape));
        } else if let Some(row) = unused_rows.iter().find(|row| Some(row.shape) == shape.closed()) {
            return Some(MissedGoal::Closed { made: row.shape, wanted: shape });
        } else if let [row, ..] = &unused_rows[..]
            && shape == RowShape::OpenTwo
            && row.shape > shape
        {
            return Some(MissedGoal::TooMuch { made: row.shape, wanted: shape });
        } else {
            return Some(MissedGoal::ShapeMissing(shape));
        }
    }
    None
}
