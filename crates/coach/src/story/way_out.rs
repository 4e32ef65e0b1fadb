//! Finds the move that a teacher would show as the way out of an attack.
//!
//! A move *holds* if neither the solver nor the search finds a win for the opponent after it. Of the
//! moves that hold, the engine's best is often a counter-attack that a learner cannot follow, so a
//! plain defence is preferred.

use gomoku_engine::{Line, Score};
use gomoku_rules::{Point, State};

use super::prover::Prover;
use super::save::{Danger, Save, forcing_start_of};
use crate::game_move::GameMove;
use crate::lookahead::{after_line, after_move, legal_moves};
use crate::row::{RowShape, threat_made};
use crate::threat::threat_blocked;

/// At most this many moves of one kind are tried.
const MAX_MOVES_TRIED: usize = 2;
/// A plain defence must keep this share of what the best move expects, up to an even game.
const SHARE_TO_KEEP: f32 = 0.4;
/// The expected result of an even game, where a win is 1 and a loss is 0.
const EVEN: f32 = 0.5;

/// A move that holds in the place of a `mistake`, which runs into this `danger`. A foul has none, as
/// it loses by itself. `best` is the score of the position before the mistake.
pub(super) fn find(
    mistake: &GameMove,
    best: Score,
    danger: Option<Danger>,
    prover: &mut Prover,
) -> Option<Save> {
    let state = &mistake.before;
    let plain_defences = danger.map(|danger| danger.plain_defences()).unwrap_or_default();
    let fours = spare_fours(state);
    let others = legal_moves(state).filter(|point| !fours.contains(point)).collect();

    let least_for_plain = SHARE_TO_KEEP * best.expectation().min(EVEN);
    let mut best_of = |mut moves: Vec<Point>, least_expectation| {
        moves.retain(|&point| Some(point) != mistake.point);
        line_that_holds(state, moves, least_expectation, prover)
    };
    let line = best_of(plain_defences, least_for_plain)
        .or_else(|| best_of(others, 0.0))
        .or_else(|| best_of(fours, 0.0))?;
    Some(Save::from_line(state, &line, danger, prover.stop))
}

/// The best plain defence in a position that is lost, with the plies that the opponent's win then
/// takes. A four that only puts the question off is no defence, and its plies do not count.
pub(super) fn longest_defence(
    danger: Danger,
    mut moves: Vec<Point>,
    prover: &mut Prover,
) -> Option<(Save, usize)> {
    let state = danger.before;
    let fours = spare_fours(state);
    moves.retain(|point| !fours.contains(point));
    let line = prover.best_line_among(state, &moves)?;
    let save = Save::from_line(state, &line, Some(danger), prover.stop);

    let slower_win = prover.win(&after_move(state, save.point()))?;
    let plies_of_answer = if save.makes.is_some() { 2 } else { 0 };
    Some((save, slower_win.line.len().saturating_sub(plies_of_answer)))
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
            Score::Value(_) if holds(state, &best, prover) => return Some(best),
            Score::Value(_) => moves.retain(|&other| other != point),
        }
    }
    None
}

/// Whether the first move of `line` holds. A threat can push the opponent's win beyond what the search
/// sees, so it is the position after the line's threats that is tested.
fn holds(state: &State, line: &Line, prover: &mut Prover) -> bool {
    let forcing = forcing_start_of(state, &line.moves);
    let ends_with_own_move = forcing.len() % 2 == 1;
    let tested = if ends_with_own_move { forcing } else { &line.moves[..1] };
    after_line(state, tested).is_ok_and(|reached| !prover.has_win(&reached))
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
