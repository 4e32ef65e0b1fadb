//! The engine's [network](gomoku_engine::internals::net::layers) in floating point, with its losses and their
//! gradients.

use gomoku_engine::internals::board::Cell;
use gomoku_engine::internals::net::LANES;
use gomoku_engine::internals::net::layers::{self, ONE, POOLS, QUARTERS, REGIONS, ROWS, row};
use gomoku_engine::internals::seeded;
use rand::RngExt;

use super::rows::{Lanes, Rows};
use super::samples::{Move, Sample};
use super::table::Table;
use super::{parts, softmax};

const CEILING: f32 = layers::CEILING as f32 / ONE as f32;
const SLOPE: Lanes = Lanes::all(layers::SLOPE as f32 / ONE as f32);
const REGION_SCALE: f32 = 1.0 / (1 << layers::REGION_SHIFT) as f32;
const BOARD_SCALE: f32 = 1.0 / (1 << layers::BOARD_SHIFT) as f32;
const POOL_SCALE: f32 = 1.0 / (1 << layers::POOL_SHIFT) as f32;
const QUARTER_SCALE: f32 = 1.0 / (1 << layers::QUARTER_SHIFT) as f32;
const WORTH_SCALE: f32 = 1.0 / (1 << layers::WORTH_SHIFT) as f32;
/// What the other losses count for, beside that of the value.
const DRAW_WEIGHT: f32 = 0.05;
const POLICY_WEIGHT: f32 = 0.15;

pub struct Model {
    pub table: Table<LANES>,
    /// By cell, and zero between samples: each point's vector.
    points: Vec<Lanes>,
    /// By point: its clipped sum, before that was squared.
    roots: Vec<Lanes>,
    /// By cell, and zero between samples: the policy's gradient at each move, before its convolution.
    move_slopes: Vec<Lanes>,
    /// By move: its convolution, and what is wanted of it.
    moves: Vec<[Lanes; 2]>,
    scores: Vec<f32>,
}

/// The stages above the points. Each `_inputs` is a sum, scaled for its layer.
#[derive(Default)]
struct Stages {
    region_inputs: [Lanes; REGIONS],
    regions: [Lanes; REGIONS],
    quarter_inputs: [Lanes; QUARTERS.len()],
    quarters: [Lanes; QUARTERS.len()],
    pools: [Lanes; POOLS],
    whole: Lanes,
    judged: Lanes,
    worth: Lanes,
}

/// The gradients of the stages that both the value and the policy read.
#[derive(Default)]
struct Slopes {
    regions: [Lanes; REGIONS],
    whole: Lanes,
}

#[inline(always)]
fn sum(vectors: &[Lanes], [a, b, c, d]: [usize; 4]) -> Lanes {
    (vectors[a] + vectors[b]) + (vectors[c] + vectors[d])
}

/// The loss of a logistic output over and above that of the best one, and its slope.
fn logistic(logit: f32, target: f32) -> (f32, f32) {
    let logit = logit.clamp(-30.0, 30.0);
    let least: f32 = [target, 1.0 - target].iter().map(|p| -p * p.max(1e-9).ln()).sum();
    (logit.exp().ln_1p() - target * logit - least, 1.0 / (1.0 + (-logit).exp()) - target)
}

impl Model {
    pub fn new(seed: u64) -> Self {
        let mut random = seeded(seed);
        let table = Table::new(ROWS, ONE, parts::network, || random.random_range(-1.0..1.0));
        let grid = || vec![Lanes::ZERO; Cell::COUNT];
        let (roots, moves, scores) = Default::default();
        Self { table, points: grid(), roots, move_slopes: grid(), moves, scores }
    }

    #[inline(always)]
    pub fn prepare(&mut self, batch: &[Sample]) {
        for sample in batch {
            let in_use = self.table.in_use(sample.role);
            for point in &sample.points {
                point.rows.iter().for_each(|&row| in_use[usize::from(row)] = true);
            }
            in_use[row::REGION..].fill(true);
        }
        self.table.compose();
    }

    /// The losses of the value, the draw and the policy. If `learn`, the gradient of their weighted sum
    /// is kept for the next step.
    #[inline(always)]
    pub fn losses(&mut self, sample: &Sample, learn: bool) -> [Option<f32>; 3] {
        let stages = self.rise(sample);
        let (weights, _) = self.table.of(sample.role);
        let (value, value_slope) = logistic(stages.judged.dot(stages.worth), sample.target);
        // The output is the share of draws among all that the expected result leaves room for.
        let room = 2.0 * sample.target.min(1.0 - sample.target);
        let (draw, draw_slope) =
            logistic(stages.judged.dot(weights[row::DRAW]), f32::from(sample.is_drawn));
        let draw_weight = if sample.is_drawn { 1.0 } else { room };

        let policy = sample.best.map(
            #[inline(always)]
            |best| self.choose(sample, &stages, best),
        );
        if learn {
            let mut slopes = Slopes::default();
            if policy.is_some() {
                self.learn_choice(sample, &stages, &mut slopes);
            }
            let outputs = [value_slope, DRAW_WEIGHT * draw_weight * draw_slope];
            let sums = self.descend(sample, &stages, outputs, slopes);
            self.learn_points(sample, &sums);
        }
        for point in &sample.points {
            self.points[point.cell.index()] = Lanes::ZERO;
        }
        [Some(value), Some(draw_weight * draw), policy]
    }

    #[inline(always)]
    fn rise(&mut self, sample: &Sample) -> Stages {
        let (weights, slopes) = self.table.of(sample.role);
        let (rows, mut it) = (Rows { weights, slopes }, Stages::default());
        self.roots.clear();
        for point in &sample.points {
            let mut sum = weights[usize::from(point.rows[0])];
            for &row in &point.rows[1..] {
                sum += weights[usize::from(row)];
            }
            let root = sum.clipped(CEILING);
            self.roots.push(root);
            let vector = root * (root + SLOPE);
            self.points[point.cell.index()] = vector;
            it.region_inputs[usize::from(point.region)] += vector;
        }
        let [points, regions, peaks, quarters] = &mut it.pools;
        for (input, region) in it.region_inputs.iter_mut().zip(&mut it.regions) {
            *points += *input * BOARD_SCALE;
            *input = *input * REGION_SCALE;
            *region = rows.layer(row::REGION, row::REGION_BIAS, input);
            *regions += *region * POOL_SCALE;
            *peaks = peaks.max(*region);
        }
        for (index, quarter) in QUARTERS.into_iter().enumerate() {
            let input = sum(&it.regions, quarter) * QUARTER_SCALE;
            it.quarter_inputs[index] = input;
            it.quarters[index] = rows.layer(row::QUARTER, row::QUARTER_BIAS, &input);
            *quarters += it.quarters[index] * QUARTER_SCALE;
        }
        let mut whole = weights[row::WHOLE_BIAS];
        for (index, pool) in it.pools.iter().enumerate() {
            whole += rows.times(row::WHOLE + index * LANES, pool);
        }
        it.whole = whole.positive();
        it.judged = rows.layer(row::JUDGE, row::JUDGE_BIAS, &it.whole);
        it.worth = rows.times(row::WORTH, &it.whole) * WORTH_SCALE + weights[row::WORTH_BIAS];
        it
    }

    /// The policy's loss. It leaves each move's slope in `scores`.
    #[inline(always)]
    fn choose(&mut self, sample: &Sample, stages: &Stages, best: usize) -> f32 {
        let (weights, slopes) = self.table.of(sample.role);
        let rows = Rows { weights, slopes };
        let anywhere = rows.times(row::WANT_FROM_WHOLE, &stages.whole) + weights[row::WANT_BIAS];
        let mut wants = [anywhere; REGIONS];
        for (want, region) in wants.iter_mut().zip(&stages.regions) {
            *want += rows.times(row::WANT_FROM_REGION, region);
        }
        self.moves.clear();
        self.scores.clear();
        for &Move { cell, region, offsets: [theirs, ours] } in &sample.moves {
            let own = self.points[cell.index()] * weights[row::KERNEL];
            let mut look = own + weights[row::KERNEL_BIAS];
            for (ring, &kernel) in cell.rings().into_iter().zip(&weights[row::KERNEL + 1..]) {
                look += sum(&self.points, ring) * kernel;
            }
            let near = |offset| weights[row::OFFSETS + usize::from(offset)];
            let (look, want) =
                (look.positive(), wants[usize::from(region)] + near(theirs) + near(ours));
            self.moves.push([look, want]);
            self.scores.push(look.dot(want));
        }
        softmax(&mut self.scores, best)
    }

    #[inline(always)]
    fn learn_choice(&mut self, sample: &Sample, stages: &Stages, back: &mut Slopes) {
        let (weights, slopes) = self.table.of(sample.role);
        let (mut rows, mut wants) = (Rows { weights, slopes }, [Lanes::ZERO; REGIONS]);
        for ((a_move, &[look, want]), slope) in
            sample.moves.iter().zip(&self.moves).zip(&self.scores)
        {
            let (of_want, of_look) =
                (look * (POLICY_WEIGHT * slope), want * (POLICY_WEIGHT * slope));
            wants[usize::from(a_move.region)] += of_want;
            for offset in a_move.offsets {
                rows.slopes[row::OFFSETS + usize::from(offset)] += of_want;
            }
            self.move_slopes[a_move.cell.index()] = rows.unclip(row::KERNEL_BIAS, look, of_look);
        }
        let mut anywhere = Lanes::ZERO;
        for (region, &want) in wants.iter().enumerate() {
            back.regions[region] = rows.back(row::WANT_FROM_REGION, &stages.regions[region], want);
            anywhere += want;
        }
        rows.slopes[row::WANT_BIAS] += anywhere;
        back.whole = rows.back(row::WANT_FROM_WHOLE, &stages.whole, anywhere);
    }

    /// Carries the slopes of the value and the draw, with those in `back`, down to each region's sum.
    #[inline(always)]
    fn descend(
        &mut self,
        sample: &Sample,
        it: &Stages,
        [value, draw]: [f32; 2],
        mut back: Slopes,
    ) -> [Lanes; REGIONS] {
        let (weights, slopes) = self.table.of(sample.role);
        let mut rows = Rows { weights, slopes };
        rows.slopes[row::DRAW] += it.judged * draw;
        rows.slopes[row::WORTH_BIAS] += it.judged * value;
        back.whole += rows.back(row::WORTH, &it.whole, it.judged * (value * WORTH_SCALE));
        let judged = it.worth * value + weights[row::DRAW] * draw;
        let judged = rows.unclip(row::JUDGE_BIAS, it.judged, judged);
        back.whole += rows.back(row::JUDGE, &it.whole, judged);
        let whole = rows.unclip(row::WHOLE_BIAS, it.whole, back.whole);
        let mut pools = [Lanes::ZERO; POOLS];
        for (index, pool) in pools.iter_mut().enumerate() {
            *pool = rows.back(row::WHOLE + index * LANES, &it.pools[index], whole);
        }
        let ([points, regions, peaks, quarters], [_, _, peak, _]) = (pools, it.pools);
        for (index, quarter) in QUARTERS.into_iter().enumerate() {
            let slope =
                rows.unclip(row::QUARTER_BIAS, it.quarters[index], quarters * QUARTER_SCALE);
            let slope = rows.back(row::QUARTER, &it.quarter_inputs[index], slope) * QUARTER_SCALE;
            for region in quarter {
                back.regions[region] += slope;
            }
        }
        let mut sums = [points * BOARD_SCALE; REGIONS];
        for (index, &region) in it.regions.iter().enumerate() {
            let is_peak = region.zip(peak, |own, peak| if own == peak { 1.0 } else { 0.0 });
            let slope = back.regions[index] + regions * POOL_SCALE + peaks * is_peak;
            let slope = rows.unclip(row::REGION_BIAS, region, slope);
            sums[index] += rows.back(row::REGION, &it.region_inputs[index], slope) * REGION_SCALE;
        }
        sums
    }

    #[inline(always)]
    fn learn_points(&mut self, sample: &Sample, sums: &[Lanes; REGIONS]) {
        let (weights, slopes) = self.table.of(sample.role);
        for (point, &root) in sample.points.iter().zip(&self.roots) {
            let (vector, mut slope) =
                (self.points[point.cell.index()], sums[usize::from(point.region)]);
            if sample.best.is_some() {
                let own = self.move_slopes[point.cell.index()];
                slope += own * weights[row::KERNEL];
                slopes[row::KERNEL] += own * vector;
                for (ring, kernel) in point.cell.rings().into_iter().zip(row::KERNEL + 1..) {
                    let moves = sum(&self.move_slopes, ring);
                    slope += moves * weights[kernel];
                    slopes[kernel] += moves * vector;
                }
            }
            let slope = (slope * (root + root + SLOPE)).through(root, CEILING);
            for row in point.rows {
                slopes[usize::from(row)] += slope;
            }
        }
        for a_move in &sample.moves {
            self.move_slopes[a_move.cell.index()] = Lanes::ZERO;
        }
    }
}

#[cfg(test)]
mod tests {
    use gomoku_engine::Score;
    use gomoku_engine::internals::board::Position;
    use gomoku_engine::internals::net::{Evaluator, POLICY_ONE, Role};
    use gomoku_engine::internals::{Simd, Weights};
    use gomoku_rules::testing::point;
    use gomoku_rules::{Rule, Size, State};

    use super::*;
    use crate::shard::Turn;

    const MOVES: &str = "h8 i9 f6 g9 h9 h7 j6 c12";

    fn position(lines: usize, moves: &str) -> Position {
        let state = State::new(Rule::Freestyle, Size::new(lines).unwrap());
        let mut position = Position::new(&state).unwrap();
        moves.split(' ').for_each(|it| position.play(point(it).into()));
        position
    }

    /// A sample, and a model with the built-in weights that is ready for it.
    fn prepared(position: &mut Position) -> (Sample, Model) {
        let turn = Turn { played: point("h10"), best: point("h10"), score: Score::Value(0) };
        let batch = [Sample::new(position, turn, (0.1, true), &mut seeded(1))];
        let (mut model, role) = (Model::new(0), Role::Freestyle);
        model.table.resume(role, &mut Weights::built_in().numbers(role));
        model.prepare(&batch);
        let [sample] = batch;
        (sample, model)
    }

    #[test]
    fn it_gives_the_engines_own_numbers_but_for_rounding() {
        let (mut position, weights) = (position(15, MOVES), Weights::built_in());
        let (sample, mut model) = prepared(&mut position);
        let mut evaluator = Evaluator::new(&weights, &position, Simd::in_use());
        let stages = model.rise(&sample);
        let value = stages.judged.dot(stages.worth);
        assert!((value - evaluator.evaluate(&position) as f32 / ONE as f32).abs() < 0.05);

        model.choose(&sample, &stages, 0);
        let (cells, mut scores) = (sample.moves.iter().map(|it| it.cell).collect(), Vec::new());
        evaluator.score_moves(&position, cells, |_, score| scores.push(score));
        assert!(scores.len() > 50);
        for ([look, want], score) in model.moves.iter().zip(scores) {
            assert!((look.dot(*want) - score as f32 / POLICY_ONE as f32).abs() < 0.15);
        }
    }

    #[test]
    fn the_engine_agrees_where_a_regions_sum_is_too_large_for_an_i16() {
        let (mut position, weights) =
            (position(22, "l13 h17 k12 h11 m12 q14 k13"), Weights::built_in());
        let (sample, mut model) = prepared(&mut position);
        let stages = model.rise(&sample);
        let mut sums = stages.region_inputs.iter().flat_map(|it| it.0).map(|it| it / REGION_SCALE);
        assert!(sums.any(|sum| sum * ONE as f32 > f32::from(i16::MAX)));
        let value = Evaluator::new(&weights, &position, Simd::in_use()).evaluate(&position);
        assert!((stages.judged.dot(stages.worth) - value as f32 / ONE as f32).abs() < 0.1);
    }

    #[test]
    fn each_tables_gradient_is_the_slope_of_the_loss() {
        let (sample, mut model) = prepared(&mut position(15, MOVES));
        model.losses(&sample, true);
        let (weights, gradients) = model.table.of(sample.role);
        let (weights, gradients) = (weights.to_vec(), gradients.to_vec());
        let matrices = (row::REGION..row::REGION_BIAS).step_by(LANES);
        let starts: Vec<_> = [0, row::DIAGONALS, row::OUR_CODES, row::THEIR_CODES]
            .into_iter()
            .chain(matrices)
            .chain(row::REGION_BIAS..=row::OFFSETS)
            .chain([ROWS])
            .collect();
        for rows in starts.windows(2).map(|pair| pair[0]..pair[1]) {
            // A step along the gradient, of a length that should change the loss by this much.
            const CHANGE: f32 = 5e-5;
            let step = CHANGE / gradients[rows.clone()].iter().map(|it| it.dot(*it)).sum::<f32>();
            let [above, below] = [step, -step].map(|step| {
                let moved = model.table.of(sample.role).0;
                moved.copy_from_slice(&weights);
                rows.clone().for_each(|row| moved[row] += gradients[row] * step);
                let [value, draw, policy] = model.losses(&sample, false).map(Option::unwrap);
                value + DRAW_WEIGHT * draw + POLICY_WEIGHT * policy
            });
            let ratio = (above - below) / (2.0 * CHANGE);
            assert!((ratio - 1.0).abs() < 0.05, "rows {rows:?}: {ratio}");
        }
    }
}
