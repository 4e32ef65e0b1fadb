//! Finds the move that a teacher would show as the way out of an attack.
//!
//! A move *holds* if neither the solver nor the search finds a win for the opponent after it. Of the
//! moves that hold, the engine's best is often a counter-attack that a learner cannot follow, so a
//! plain defence is preferred.

use gomoku_engine::{Line, Score};
use gomoku_rules::{Point, State};

use super::prover::Prover;
use super::save::{Danger, Save};
use crate::judgement::Judgement;
use crate::lookahead::{after_move, legal_moves};
use crate::row::{RowShape, threat_made};
use crate::threat::threat_blocked;

/// At most this many moves of one kind are tried.
const MAX_MOVES_TRIED: usize = 2;
/// A plain defence must keep this share of what the best move expects, up to an even game.
const SHARE_TO_KEEP: f32 = 0.4;
/// The expected result of an even game, where a win is 1 and a loss is 0.
const EVEN: f32 = 0.5;

/// A move that holds in `state`, where the `mistake` that was played there runs into this `danger`.
/// A foul has none, as it loses by itself.
pub(super) fn find(
    state: &State,
    mistake: &Judgement,
    danger: Option<Danger>,
    prover: &mut Prover,
) -> Option<Save> {
    let plain_defences = danger.map(|danger| danger.plain_defences()).unwrap_or_default();
    let fours = spare_fours(state);
    let others = legal_moves(state).filter(|point| !fours.contains(point)).collect();

    let least_for_plain = SHARE_TO_KEEP * mistake.before.expectation().min(EVEN);
    let mut best_of = |mut moves: Vec<Point>, least_expectation| {
        moves.retain(|&point| Some(point) != mistake.played);
        line_that_holds(state, moves, least_expectation, prover)
    };
    let line = best_of(plain_defences, least_for_plain)
        .or_else(|| best_of(others, 0.0))
        .or_else(|| best_of(fours, 0.0))?;
    Some(Save::from_line(state, &line, danger, prover.stop))
}

/// The best plain defence in a position that is lost, where a four would only put the question off.
pub(super) fn longest_defence(danger: Danger, prover: &mut Prover) -> Option<Save> {
    let line = prover.best_line_among(danger.before, &danger.plain_defences())?;
    Some(Save::from_line(danger.before, &line, Some(danger), prover.stop))
}

/// The plainest move against an attack: one that blocks a row of its decisive move, if any does.
pub(super) fn plainest_defence(danger: Danger, prover: &mut Prover) -> Option<Save> {
    match prover.best_line_among(danger.before, &danger.defences_of_finish()) {
        Some(line) => Some(Save::from_line(danger.before, &line, Some(danger), prover.stop)),
        None => longest_defence(danger, prover),
    }
}

/// The line of the best of the `moves` that holds, if that expects enough.
fn line_that_holds(
    state: &State,
    mut moves: Vec<Point>,
    least_expectation: f32,
    prover: &mut Prover,
) -> Option<Line> {
    for _ in 0..MAX_MOVES_TRIED {
        let best = prover.best_line_among(state, &moves)?;
        let point = best.moves[0];
        match best.score {
            Score::WinIn(_) => return Some(best),
            Score::LossIn(_) => return None,
            Score::Value(_) if best.score.expectation() < least_expectation => return None,
            Score::Value(_) if !prover.has_win(&after_move(state, point)) => return Some(best),
            Score::Value(_) => moves.retain(|&other| other != point),
        }
    }
    None
}

/// The points at which the side to move would make a four that can be blocked, and would itself
/// block no threat.
fn spare_fours(state: &State) -> Vec<Point> {
    let is_spare_four = |&point: &Point| {
        threat_made(state, point).is_some_and(|row| row.shape == RowShape::Four)
            && threat_blocked(state, point).is_none()
    };
    legal_moves(state).filter(is_spare_four).collect()
}
