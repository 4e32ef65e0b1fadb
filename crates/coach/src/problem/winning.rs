//! Answers an attempt at a problem that is played out to five, move by move. The attempt need not
//! follow the stored solution: any move that is proved to win is right.

use gomoku_engine::{Score, Stop, WinBy};
use gomoku_rules::{Point, State};

use super::{Answer, Goal, Idea, MissedGoal, PROOF_NODES, Problem, Refutation, SEARCH_NODES};
use crate::lookahead::{after_line, after_move};
use crate::row::{RowShape, rows_made, threat_made};
use crate::search::{
    SHOWN_PLIES, best_line, best_move, natural_lost_reply, prove_win, stubborn_defence,
};
use crate::threat::{five_points, has_four, threats_of};
use crate::win::ForcedWin;

/// The nodes for the proof of a win in a move or two.
const SHORT_PROOF_NODES: u64 = 10_000;

/// Answers a stone at `point`, where five must be made within `moves_left` moves, this one
/// included.
pub fn answer_win_in(moves_left: usize, state: &State, point: Point, stop: &Stop) -> Answer {
    let next = after_move(state, point);
    if next.five().is_some() {
        return Answer::Solved;
    }
    if moves_left > 1
        && let Some(defence) = stubborn_defence(&next, SHORT_PROOF_NODES, stop)
        && moves_to_five(&next, &defence) < moves_left
    {
        return reply_with(&defence);
    }
    let block = five_points(&next, state.turn()).first().copied();
    let missed_goal = match block {
        _ if moves_left <= 1 => MissedGoal::ShapeMissing(RowShape::Five),
        Some(block) => MissedGoal::Slow(block),
        None => MissedGoal::ShapeMissing(RowShape::Four),
    };
    let names_reply = missed_goal.reply().is_some();
    let mut refutation = Refutation::of_simple_goal(missed_goal, state, &next, stop);
    if refutation.line.is_empty()
        && let Some(reply) = block.or_else(|| best_move(&next, stop))
        && next.check(reply).is_ok()
    {
        if names_reply {
            refutation.line.push(reply);
        } else if stops_win_in(moves_left, &next, reply, stop) {
            refutation.line.push(reply);
            refutation.missed_goals.push(MissedGoal::GivesTime(reply));
        } else {
            refutation.missed_goals.push(MissedGoal::Delays);
        }
    }
    Answer::Refuted(refutation)
}

/// Whether the defender's `reply` takes away every win within so many `moves`. A four does not, as
/// it only puts the win off.
fn stops_win_in(moves: usize, state: &State, reply: Point, stop: &Stop) -> bool {
    let win = prove_win(&after_move(state, reply), WinBy::Fours, SHORT_PROOF_NODES, stop);
    counter_four(state, reply).is_none() && win.is_none_or(|line| line.len().div_ceil(2) > moves)
}

/// How many more moves the winner needs for five, where the loser is to move in `state` and
/// `defence` has the moves of both.
fn moves_to_five(state: &State, defence: &[Point]) -> usize {
    // A line that ends in a four which Black may not block stops one move short of five.
    let ends_in_five = after_line(state, defence).is_ok_and(|end| end.five().is_some());
    defence.len() / 2 + usize::from(!ends_in_five)
}

/// Answers a stone at `point`, where the win may take any number of moves. `missed_goal` is what to
/// say first if the stone does not win.
pub fn answer_win(
    missed_goal: Option<MissedGoal>,
    state: &State,
    point: Point,
    stop: &Stop,
) -> Answer {
    let next = after_move(state, point);
    if let Some(outcome) = next.outcome() {
        return match outcome.winner() {
            Some(_) => Answer::Solved,
            None => Answer::Refuted(Refutation::default()),
        };
    }
    let refute_by = |counter_attack: ForcedWin| {
        let reply = counter_attack.line[0];
        let is_block = five_points(&next, state.turn()).contains(&reply);
        let missed_goal = missed_goal.clone().or(counter_four(&next, reply).filter(|_| is_block));
        let says_it_all = missed_goal == Some(MissedGoal::CounterFour(reply, RowShape::OpenFour));
        let mut refutation = Refutation::by_win(missed_goal, state, &next, counter_attack);
        if says_it_all {
            refutation.reason = None;
        }
        Answer::Refuted(refutation)
    };

    if let Some(counter_attack) = ForcedWin::find(&next, stop) {
        return refute_by(counter_attack.shorten(&next, stop));
    }
    if let Some(defence) = stubborn_defence(&next, PROOF_NODES, stop) {
        return reply_with(&defence);
    }

    // Unlike the solver, the search also finds the wins that need a quiet move.
    let Some(defence) = best_line(&next, SEARCH_NODES, stop) else {
        return Answer::Refuted(Refutation::default());
    };
    let reply = defence.moves[0];
    if matches!(defence.score, Score::LossIn(_)) {
        return Answer::Reply(natural_lost_reply(&next, SEARCH_NODES, stop).unwrap_or(reply));
    }
    if let Some(counter_attack) = ForcedWin::from_search(&next, &defence, stop) {
        return refute_by(counter_attack);
    }
    let mut missed_goals = Vec::from_iter(missed_goal);
    if let Some(counter_four) = counter_four(&next, reply) {
        missed_goals.extend([counter_four, MissedGoal::NoWinLeft]);
    } else {
        // The block of a four explains itself.
        let idea =
            Idea::of(&Goal::Improve, &next, reply).filter(|_| !has_four(&next, state.turn()));
        missed_goals.push(MissedGoal::RunsOut(reply, idea));
    }
    let line = until_attack_is_spent(&next, defence.moves);
    Answer::Refuted(Refutation { missed_goals, line, ..Refutation::default() })
}

/// Says that the defender's `reply` makes a four, if it does.
fn counter_four(state: &State, reply: Point) -> Option<MissedGoal> {
    let four = threat_made(state, reply).filter(|row| row.shape >= RowShape::Four)?;
    Some(MissedGoal::CounterFour(reply, four.shape))
}

/// Cuts a `defence` where it has become plain: no four is left to block, and the attacker has no
/// open three.
fn until_attack_is_spent(state: &State, mut defence: Vec<Point>) -> Vec<Point> {
    let defender = state.turn();
    let is_spent = |plies: &usize| {
        after_line(state, &defence[..*plies])
            .is_ok_and(|end| !has_four(&end, defender) && threats_of(&end, !defender).is_empty())
    };
    let plies = (1..defence.len()).find(is_spent).unwrap_or(SHOWN_PLIES);
    defence.truncate(plies);
    defence
}

/// Why a move is not forcing enough for a win `by` fours or by threats. It is `None` if the move is
/// forcing enough, if a four has to be blocked first, or if the problem's own solution is a quiet
/// move too.
pub fn lack_of_force(
    problem: &Problem,
    by: WinBy,
    state: &State,
    point: Point,
) -> Option<MissedGoal> {
    if has_four(state, !state.turn()) {
        return None;
    }
    let makes = |point, shape| rows_made(state, point).iter().any(|row| row.shape >= shape);
    if by == WinBy::Fours {
        return (!makes(point, RowShape::Four)).then_some(MissedGoal::ShapeMissing(RowShape::Four));
    }
    let solution = problem.solution.filter(|_| *state == problem.state);
    let needs_threat = solution.is_none_or(|solution| makes(solution, RowShape::OpenThree));
    (needs_threat && !makes(point, RowShape::OpenThree)).then_some(MissedGoal::NoThreat)
}

/// Replies with the first move of a lost `defence`. An empty defence means that Black could block
/// White's four only by a foul, so the problem is solved.
fn reply_with(defence: &[Point]) -> Answer {
    match defence.first() {
        Some(&reply) => Answer::Reply(reply),
        None => Answer::Solved,
    }
}
