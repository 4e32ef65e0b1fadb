//! What there is to learn from a searched game.

use super::{policy, value};
use crate::engine::Score;
use crate::engine::board::Position;
use crate::engine::net::Role;
use crate::engine::net::policy::Context;
use crate::game::State;
use crate::lab::shard::SearchedGame;

/// How much of a position's target comes from what followed it, rather than from its own search.
const HINDSIGHT: f32 = 0.7;

/// A sample for each turn where the search would use its weights: not where a five or a quick win
/// decides matters.
fn collect<T>(
    game: &SearchedGame,
    mut sample: impl FnMut(&mut Position, usize) -> Option<T>,
) -> Vec<T> {
    let mut position = Position::new(&State::new(game.rule, game.size)).expect("a new game is on");
    game.opening.iter().for_each(|&point| position.play(point.into()));
    let mut samples = Vec::new();
    for (index, turn) in game.turns.iter().enumerate() {
        if position.forced().is_none() && position.quick_win().is_none() {
            samples.extend(sample(&mut position, index));
        }
        position.play(turn.played.into());
    }
    samples
}

pub fn values(game: &SearchedGame) -> Vec<value::Sample> {
    let mut targets: Vec<_> = game.turns.iter().map(|turn| turn.score.expectation()).collect();
    for index in (1..targets.len()).rev() {
        // What follows a move played on a whim says nothing of the position before it.
        let turn = game.turns[index - 1];
        if turn.played == turn.best && matches!(turn.score, Score::Value(_)) {
            targets[index - 1] += HINDSIGHT * (1.0 - targets[index] - targets[index - 1]);
        }
    }
    collect(game, |position, index| Some(value::Sample::new(position, targets[index])))
}

pub fn choices(game: &SearchedGame) -> Vec<policy::Sample> {
    collect(game, |position, index| {
        // In a lost position, the best move only puts off the end.
        let turn =
            Some(game.turns[index]).filter(|turn| !matches!(turn.score, Score::LossIn(_)))?;
        let (moves, context) = (position.sensible_moves(), Context::new(position));
        let features = |&cell| context.features(position, cell).map(|feature| feature as u16);
        Some(policy::Sample {
            role: Role::of(game.rule, position.to_move()),
            best: moves.iter().position(|&cell| cell == turn.best.into())?,
            moves: moves.iter().map(features).collect(),
        })
    })
}
