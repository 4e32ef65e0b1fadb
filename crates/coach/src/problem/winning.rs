//! Answers an attempt at a problem that is played out to five, move by move. The attempt need not
//! follow the stored solution: any move that is proved to win is right.

use gomoku_engine::{Score, Stop, WinBy};
use gomoku_rules::{Point, State};

use super::{Answer, MissedGoal, PROOF_NODES, Refutation, SEARCH_NODES};
use crate::lookahead::{after_line, after_move, after_pass};
use crate::row::{RowShape, rows_made};
use crate::search::{best_line, stubborn_defence};
use crate::threat::has_four;
use crate::win::ForcedWin;

/// The nodes for the proof of a win in a move or two.
const SHORT_PROOF_NODES: u64 = 10_000;
/// How many plies (moves of either side) are shown of an attack that leads nowhere.
const FAILED_ATTACK_PLIES: usize = 3;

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
    let missed_goal = if moves_left <= 1 {
        MissedGoal::ShapeMissing(RowShape::Five)
    } else if has_four(&next, state.turn()) {
        MissedGoal::Slow
    } else {
        MissedGoal::ShapeMissing(RowShape::Four)
    };
    Answer::Refuted(Refutation::by_best_play(Some(missed_goal), state, &next, stop))
}

/// How many more moves the winner needs for five, where the loser is to move in `state` and
/// `defence` has the moves of both.
fn moves_to_five(state: &State, defence: &[Point]) -> usize {
    // A line that ends in a four which Black may not block stops one move short of five.
    let ends_in_five = after_line(state, defence).is_ok_and(|end| end.five().is_some());
    defence.len() / 2 + usize::from(!ends_in_five)
}

/// Answers a stone at `point`, where the win may take any number of moves.
pub fn answer_win(by: WinBy, state: &State, point: Point, stop: &Stop) -> Answer {
    let next = after_move(state, point);
    if let Some(outcome) = next.outcome() {
        return match outcome.winner() {
            Some(_) => Answer::Solved,
            None => Answer::Refuted(Refutation::default()),
        };
    }
    let refute_by = |counter_attack| {
        let missed_goal = lack_of_force(by, state, point, stop);
        Answer::Refuted(Refutation::by_win(missed_goal, state, &next, counter_attack))
    };

    if let Some(counter_attack) = ForcedWin::find(&next, stop) {
        return refute_by(counter_attack.shorten(&next, stop));
    }
    if let Some(defence) = stubborn_defence(&next, PROOF_NODES, stop) {
        return reply_with(&defence);
    }

    // Unlike the solver, the search also finds the wins that need a quiet move.
    let Some(mut defence) = best_line(&next, SEARCH_NODES, stop) else {
        return Answer::Refuted(Refutation::default());
    };
    let reply = defence.moves[0];
    if matches!(defence.score, Score::LossIn(_)) {
        return Answer::Reply(reply);
    }
    if let Some(counter_attack) = ForcedWin::from_search(&next, &defence, stop) {
        return refute_by(counter_attack);
    }
    let missed_goal = lack_of_force(by, state, point, stop).unwrap_or(MissedGoal::RunsOut(reply));
    defence.moves.truncate(FAILED_ATTACK_PLIES);
    Answer::Refuted(Refutation { line: defence.moves, ..Refutation::of_missed_goal(missed_goal) })
}

/// Why a move is not forcing enough for a win `by` fours or by threats. It is `None` if the move is
/// forcing enough.
fn lack_of_force(by: WinBy, state: &State, point: Point, stop: &Stop) -> Option<MissedGoal> {
    let strongest_shape = rows_made(state, point).first().map(|row| row.shape);
    if by == WinBy::Fours && strongest_shape.is_none_or(|shape| shape < RowShape::Four) {
        return Some(MissedGoal::ShapeMissing(RowShape::Four));
    }
    if strongest_shape.is_some_and(RowShape::is_forcing) {
        return None;
    }
    let left_alone = after_pass(&after_move(state, point));
    if ForcedWin::exists(&left_alone, stop) { None } else { Some(MissedGoal::NoThreat) }
}

/// Replies with the first move of a lost `defence`. An empty defence means that Black could block
/// White's four only by a foul, so the problem is solved.
fn reply_with(defence: &[Point]) -> Answer {
    match defence.first() {
        Some(&reply) => Answer::Reply(reply),
        None => Answer::Solved,
    }
}
