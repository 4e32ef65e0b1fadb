//! Checks the floating-point network against the engine's integer one, and its gradients against
//! the loss.

use std::ops::Range;
use std::slice;

use gomoku_engine::internals::board::Position;
use gomoku_engine::internals::net::{Evaluator, POLICY_ONE};
use gomoku_engine::internals::{Simd, Weights};
use gomoku_rules::testing::point;
use gomoku_rules::{Rule, Score, Size, State};

use super::*;
use crate::shard::SearchedMove;
use crate::train::sample::ValueTarget;

const MOVES: &str = "h8 i9 f6 g9 h9 h7 j6 c12";

fn position(board_size: usize, moves: &str) -> Position {
    let state = State::new(Rule::Freestyle, Size::new(board_size).unwrap());
    let mut position = Position::new(&state).unwrap();
    for name in moves.split(' ') {
        position.play(point(name).into());
    }
    position
}

fn sample_of(position: &mut Position) -> Sample {
    let searched =
        SearchedMove { played: point("h10"), best: point("h10"), score: Score::Value(0) };
    let target = ValueTarget { expected_result: 0.1, game_was_drawn: true };
    Sample::new(position, searched, target, &mut seeded_rng(1))
}

/// A model with the built-in weights, which is ready for `sample`.
fn built_in_model(sample: &Sample) -> NetworkModel {
    let mut model = NetworkModel::new(0);
    model.table.resume_from(sample.weight_set, &Weights::built_in().numbers(sample.weight_set));
    model.prepare_for(slice::from_ref(sample));
    model
}

fn engines_value_logit(position: &Position) -> f32 {
    let weights = Weights::built_in();
    let value = Evaluator::new(&weights, position, Simd::in_use()).evaluate(position);
    value as f32 / ONE as f32
}

#[test]
fn it_gives_the_engines_own_numbers_but_for_rounding() {
    let mut position = position(15, MOVES);
    let sample = sample_of(&mut position);
    let mut model = built_in_model(&sample);
    let stages = model.forward(&sample);
    assert!((stages.value_logit() - engines_value_logit(&position)).abs() < 0.05);

    // The scores of the moves agree too.
    let weights = Weights::built_in();
    let evaluator = Evaluator::new(&weights, &position, Simd::in_use());
    let cells = sample.moves.iter().map(|input| input.cell).collect();
    let mut engines_scores = Vec::new();
    evaluator.score_moves(&position, cells, |_, score| engines_scores.push(score));
    assert!(engines_scores.len() > 50);

    model.policy_loss(&sample, &stages, 0);
    for (KeyAndQuery { key, query }, score) in model.moves.iter().zip(engines_scores) {
        assert!((key.dot(*query) - score as f32 / POLICY_ONE as f32).abs() < 0.15);
    }
}

#[test]
fn the_engine_agrees_where_a_regions_sum_is_too_large_for_an_i16() {
    let mut position = position(22, "l13 h17 k12 h11 m12 q14 k13");
    let sample = sample_of(&mut position);
    let stages = built_in_model(&sample).forward(&sample);

    let largest_input = stages.region_inputs.iter().flat_map(|input| input.0).fold(0.0, f32::max);
    assert!(largest_input / REGION_INPUT_SCALE * ONE as f32 > f32::from(i16::MAX));
    assert!((stages.value_logit() - engines_value_logit(&position)).abs() < 0.1);
}

/// The rows of each table, matrix and vector of the network.
fn groups_of_rows() -> Vec<Range<usize>> {
    let mut starts =
        vec![row::STRAIGHT_PATTERNS, row::DIAGONAL_PATTERNS, row::OUR_CODES, row::THEIR_CODES];
    starts.extend((row::MATRICES..row::VECTORS).step_by(LANES));
    starts.extend(row::VECTORS..=row::OFFSETS);
    starts.push(ROWS);
    starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

#[test]
fn each_gradient_is_the_slope_of_the_loss() {
    /// Each step along a gradient is of the length that should change the loss by this much.
    const CHANGE: f32 = 5e-5;
    let sample = sample_of(&mut position(15, MOVES));
    let mut model = built_in_model(&sample);
    model.losses(&sample, PassKind::Learn);
    let weights = model.table.rows(sample.weight_set).weights.to_vec();
    let gradients = model.table.rows(sample.weight_set).gradients.to_vec();

    for group in groups_of_rows() {
        let mut loss_after_step = |step: f32| {
            let moved = model.table.rows(sample.weight_set).weights;
            moved.copy_from_slice(&weights);
            for row in group.clone() {
                moved[row] += gradients[row] * step;
            }
            let losses = model.losses(&sample, PassKind::Measure);
            losses.value + DRAW_WEIGHT * losses.draw + POLICY_WEIGHT * losses.policy.unwrap()
        };
        let squared_length: f32 = gradients[group.clone()].iter().map(|row| row.dot(*row)).sum();
        let step = CHANGE / squared_length;
        let ratio = (loss_after_step(step) - loss_after_step(-step)) / (2.0 * CHANGE);
        assert!((ratio - 1.0).abs() < 0.05, "rows {group:?}: {ratio}");
    }
}
