//! The engine's network in floating point, with its losses and their gradients.
//!
//! The engine's [layout](gomoku_engine::internals::net::layout) names the stages. `forward` works
//! them out for a sample, and `backward` carries the losses' gradients down through them. All of it
//! is inlined into its caller, which has it compiled for the processor's vector instructions.
//!
//! A *sample* is one searched position. The network has three outputs for it: its *value*, its
//! share of *draws*, and the *policy*, which is a score for each move.

mod backward;
mod forward;
mod layers;
#[cfg(test)]
mod tests;

use gomoku_engine::internals::board::Cell;
use gomoku_engine::internals::net::layout::{
    self, LANES, ONE, QUARTERS, REGIONS, ROWS, row, shift,
};
use gomoku_engine::internals::seeded_rng;
use rand::RngExt;

use super::loss::{PassKind, logistic_loss};
use super::parts;
use super::sample::Sample;
use super::table::WeightTable;
use super::vector::FloatVector;

/// The vector at one stage of the network, or the gradient by that vector.
type Activation = FloatVector<LANES>;

// The engine's fixed-point constants and shifts, as real numbers.
const POINT_CEILING: f32 = layout::POINT_CEILING as f32 / ONE as f32;
const POINT_SLOPE: Activation = Activation::splat(layout::POINT_SLOPE as f32 / ONE as f32);
const REGION_INPUT_SCALE: f32 = scale_of(shift::REGION_INPUT);
const POINT_POOL_SCALE: f32 = scale_of(shift::POINT_POOL);
const REGION_POOL_SCALE: f32 = scale_of(shift::REGION_POOL);
const QUARTER_SCALE: f32 = scale_of(shift::QUARTER);
const OUTPUT_WEIGHTS_SCALE: f32 = scale_of(shift::OUTPUT_WEIGHTS);

/// What the draw's loss counts for, where the value's counts for 1.
const DRAW_WEIGHT: f32 = 0.05;
/// What the policy's loss counts for, where the value's counts for 1.
const POLICY_WEIGHT: f32 = 0.15;

const fn scale_of(shift: u32) -> f32 {
    1.0 / (1 << shift) as f32
}

/// The network's weights, and the space in which one sample is worked out.
pub(crate) struct NetworkModel {
    pub table: WeightTable<LANES>,
    /// Each cell's vector. They are all zero between samples.
    points: Vec<Activation>,
    /// For each of the sample's points, the clipped sum of its rows, before that was squared.
    clipped_sums: Vec<Activation>,
    /// For each of the sample's moves, what its score is the dot product of.
    moves: Vec<KeyAndQuery>,
    /// For each of the sample's moves, the policy loss's derivative by its score.
    score_gradients: Vec<f32>,
    /// For each cell, the gradient of its move's key, below the ReLU. They are all zero between
    /// samples.
    key_gradients: Vec<Activation>,
}

#[derive(Clone, Copy)]
struct KeyAndQuery {
    key: Activation,
    query: Activation,
}

/// The stages above the points, for one sample.
#[derive(Default)]
struct Stages {
    region_inputs: [Activation; REGIONS],
    regions: [Activation; REGIONS],
    quarter_inputs: [Activation; QUARTERS.len()],
    quarters: [Activation; QUARTERS.len()],
    /// The inputs of the trunk: the point pool, the region pool, the max pool and the quarter pool.
    pools: [Activation; layout::POOLS],
    trunk: Activation,
    head: Activation,
    output_weights: Activation,
}

impl Stages {
    #[inline(always)]
    fn value_logit(&self) -> f32 {
        self.head.dot(self.output_weights)
    }
}

/// The derivatives of the whole loss by the two logits that the head gives.
struct LogitGradients {
    value: f32,
    draw: f32,
}

pub(crate) struct NetworkLosses {
    pub value: f32,
    pub draw: f32,
    /// This is `None` if the sample has no move to learn.
    pub policy: Option<f32>,
}

impl NetworkModel {
    /// A network with random weights.
    pub(crate) fn new(seed: u64) -> Self {
        let mut rng = seeded_rng(seed);
        Self {
            table: WeightTable::new(ROWS, ONE, parts::of_network, || rng.random_range(-1.0..1.0)),
            points: vec![Activation::ZERO; Cell::COUNT],
            clipped_sums: Vec::new(),
            moves: Vec::new(),
            score_gradients: Vec::new(),
            key_gradients: vec![Activation::ZERO; Cell::COUNT],
        }
    }

    /// Brings the rows that `batch` uses up to date.
    #[inline(always)]
    pub(crate) fn prepare_for(&mut self, batch: &[Sample]) {
        for sample in batch {
            let in_use = self.table.in_use_flags(sample.weight_set);
            for point in &sample.points {
                for row in point.rows {
                    in_use[usize::from(row)] = true;
                }
            }
            // Every sample uses all the layers above the points.
            in_use[row::MATRICES..].fill(true);
        }
        self.table.recompute_rows_in_use();
    }

    /// The sample's losses. A pass that learns also adds up the gradient of their weighted sum.
    #[inline(always)]
    pub(crate) fn losses(&mut self, sample: &Sample, kind: PassKind) -> NetworkLosses {
        let stages = self.forward(sample);
        let target = sample.target;
        let value = logistic_loss(stages.value_logit(), target.expected_result);

        // The expected result limits how likely a draw can be, and the draw output is the share of
        // that room which draws fill. Where there was little room, a game that was won says little
        // about the share, so its loss counts for less.
        let draw_logit = stages.head.dot(self.table.rows(sample.weight_set).weights[row::DRAW]);
        let draw = logistic_loss(draw_logit, f32::from(target.game_was_drawn));
        let room_for_draws = 2.0 * target.expected_result.min(1.0 - target.expected_result);
        let draw_relevance = if target.game_was_drawn { 1.0 } else { room_for_draws };

        let mut policy = None;
        if let Some(best) = sample.best {
            policy = Some(self.policy_loss(sample, &stages, best));
        }
        if kind == PassKind::Learn {
            let gradients = LogitGradients {
                value: value.gradient,
                draw: DRAW_WEIGHT * draw_relevance * draw.gradient,
            };
            self.backward(sample, &stages, gradients);
        }
        // The next sample uses the same buffer, and reads it also at cells where it has no point.
        for point in &sample.points {
            self.points[point.cell.index()] = Activation::ZERO;
        }
        NetworkLosses { value: value.loss, draw: draw_relevance * draw.loss, policy }
    }
}

#[inline(always)]
fn sum_of_four(vectors: &[Activation], indices: [usize; 4]) -> Activation {
    let [a, b, c, d] = indices;
    (vectors[a] + vectors[b]) + (vectors[c] + vectors[d])
}
