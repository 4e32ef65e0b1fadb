//! The engine's [network](crate::engine::net::layers) in floating point, with its losses and their
//! gradients.

use rand::RngExt;

use super::samples::{Move, Sample};
use super::table::Table;
use super::{parts, softmax};
use crate::engine::board::Cell;
use crate::engine::net::LANES;
use crate::engine::net::layers::{self, ONE, REGIONS, ROWS, row};
use crate::engine::seeded;

type Lanes = super::lanes::Lanes<LANES>;

const CEILING: f32 = layers::CEILING as f32 / ONE as f32;
const NO_CEILING: f32 = 1e9;
const REGION_SCALE: f32 = 1.0 / (1 << layers::REGION_SHIFT) as f32;
const BOARD_SCALE: f32 = 1.0 / (1 << layers::BOARD_SHIFT) as f32;
const POOL_SCALE: f32 = 1.0 / (1 << layers::POOL_SHIFT) as f32;
/// What the other losses count for, beside that of the value.
const DRAW_WEIGHT: f32 = 0.05;
const POLICY_WEIGHT: f32 = 0.1;

pub struct Model {
    pub table: Table<LANES>,
    /// By cell, and zero between samples: each point's vector.
    points: Vec<Lanes>,
    /// The same for the policy's gradient at each move, before its convolution.
    move_slopes: Vec<Lanes>,
    /// By move: its convolution, and what is wanted of it.
    moves: Vec<[Lanes; 2]>,
    scores: Vec<f32>,
}

/// The stages above the points, or their gradients.
#[derive(Clone, Copy)]
struct Stages {
    sums: [Lanes; REGIONS],
    regions: [Lanes; REGIONS],
    all_points: Lanes,
    all_regions: Lanes,
    whole: Lanes,
    judged: Lanes,
}

impl Stages {
    const ZERO: Self = Self {
        sums: [Lanes::ZERO; _],
        regions: [Lanes::ZERO; _],
        all_points: Lanes::ZERO,
        all_regions: Lanes::ZERO,
        whole: Lanes::ZERO,
        judged: Lanes::ZERO,
    };
}

/// A role's rows with their gradients.
struct Rows<'a> {
    weights: &'a [Lanes],
    slopes: &'a mut [Lanes],
}

impl Rows<'_> {
    #[inline(always)]
    fn times(&self, matrix: usize, input: &Lanes) -> Lanes {
        let mut sum = Lanes::ZERO;
        for (&row, &input) in self.weights[matrix..][..LANES].iter().zip(&input.0) {
            sum += row * input;
        }
        sum
    }

    /// Adds to the matrix's gradient, and returns that of its `input`. An input of 0 was clipped, and
    /// needs none.
    #[inline(always)]
    fn back(&mut self, matrix: usize, input: &Lanes, slope: Lanes) -> Lanes {
        let mut back = Lanes::ZERO;
        let mut lanes = 0_u32;
        for lane in 0..LANES {
            lanes |= u32::from(input.0[lane] != 0.0) << lane;
        }
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize;
            lanes &= lanes - 1;
            self.slopes[matrix + lane] += slope * input.0[lane];
            back.0[lane] = self.weights[matrix + lane].dot(slope);
        }
        back
    }

    /// Adds to the gradient of a layer's `bias`, and returns the gradient under its clipping.
    #[inline(always)]
    fn unclip(&mut self, bias: usize, output: Lanes, slope: Lanes) -> Lanes {
        let slope = slope.through(output, NO_CEILING);
        self.slopes[bias] += slope;
        slope
    }
}

/// The vector at `cell`, the sum of those beside it, and the sum of those at its corners.
#[inline(always)]
fn around(grid: &[Lanes], cell: Cell) -> [Lanes; 3] {
    let [[a, b, c, d], [e, f, g, h]] = cell.rings();
    [
        grid[cell.index()],
        (grid[a] + grid[b]) + (grid[c] + grid[d]),
        (grid[e] + grid[f]) + (grid[g] + grid[h]),
    ]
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
        Self { table, points: grid(), move_slopes: grid(), moves: Vec::new(), scores: Vec::new() }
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
        let (value, value_slope) = logistic(stages.judged.dot(weights[row::VALUE]), sample.target);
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
            let mut slopes = Stages::ZERO;
            if policy.is_some() {
                self.learn_choice(sample, &stages, &mut slopes);
            }
            let outputs = [value_slope, DRAW_WEIGHT * draw_weight * draw_slope];
            self.descend(sample, &stages, outputs, &mut slopes);
            self.learn_points(sample, &slopes);
        }
        for point in &sample.points {
            self.points[point.cell.index()] = Lanes::ZERO;
        }
        [Some(value), Some(draw_weight * draw), policy]
    }

    #[inline(always)]
    fn rise(&mut self, sample: &Sample) -> Stages {
        let (weights, slopes) = self.table.of(sample.role);
        let (rows, mut it) = (Rows { weights, slopes }, Stages::ZERO);
        for point in &sample.points {
            let mut sum = weights[usize::from(point.rows[0])];
            for &row in &point.rows[1..] {
                sum += weights[usize::from(row)];
            }
            self.points[point.cell.index()] = sum.clipped(CEILING);
            it.sums[usize::from(point.region)] += sum.clipped(CEILING);
        }
        for (sum, region) in it.sums.iter_mut().zip(&mut it.regions) {
            it.all_points += *sum * BOARD_SCALE;
            *sum = *sum * REGION_SCALE;
            *region =
                (rows.times(row::REGION, sum) + weights[row::REGION_BIAS]).clipped(NO_CEILING);
            it.all_regions += *region * POOL_SCALE;
        }
        let both = rows.times(row::WHOLE_FROM_POINTS, &it.all_points)
            + rows.times(row::WHOLE_FROM_REGIONS, &it.all_regions);
        it.whole = (both + weights[row::WHOLE_BIAS]).clipped(NO_CEILING);
        let judged = rows.times(row::JUDGE, &it.whole);
        it.judged = (judged + weights[row::JUDGE_BIAS]).clipped(NO_CEILING);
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
            let mut look = weights[row::KERNEL_BIAS];
            for (points, &kernel) in
                around(&self.points, cell).into_iter().zip(&weights[row::KERNEL..])
            {
                look += points * kernel;
            }
            let near = |offset| weights[row::OFFSETS + usize::from(offset)];
            let (look, want) =
                (look.clipped(NO_CEILING), wants[usize::from(region)] + near(theirs) + near(ours));
            self.moves.push([look, want]);
            self.scores.push(look.dot(want));
        }
        softmax(&mut self.scores, best)
    }

    #[inline(always)]
    fn learn_choice(&mut self, sample: &Sample, stages: &Stages, back: &mut Stages) {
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

    /// Carries the slopes of the value and the draw, with those in `back`, down to the regions' sums.
    #[inline(always)]
    fn descend(&mut self, sample: &Sample, it: &Stages, outputs: [f32; 2], back: &mut Stages) {
        let (weights, slopes) = self.table.of(sample.role);
        let mut rows = Rows { weights, slopes };
        for (output, slope) in [row::VALUE, row::DRAW].into_iter().zip(outputs) {
            rows.slopes[output] += it.judged * slope;
            back.judged += weights[output] * slope;
        }
        let judged = rows.unclip(row::JUDGE_BIAS, it.judged, back.judged);
        back.whole += rows.back(row::JUDGE, &it.whole, judged);
        let whole = rows.unclip(row::WHOLE_BIAS, it.whole, back.whole);
        back.all_points = rows.back(row::WHOLE_FROM_POINTS, &it.all_points, whole) * BOARD_SCALE;
        back.all_regions = rows.back(row::WHOLE_FROM_REGIONS, &it.all_regions, whole) * POOL_SCALE;
        for region in 0..REGIONS {
            let slope = back.regions[region] + back.all_regions;
            let slope = rows.unclip(row::REGION_BIAS, it.regions[region], slope);
            let own = rows.back(row::REGION, &it.sums[region], slope) * REGION_SCALE;
            back.sums[region] = own + back.all_points;
        }
    }

    #[inline(always)]
    fn learn_points(&mut self, sample: &Sample, back: &Stages) {
        let (weights, slopes) = self.table.of(sample.role);
        for point in &sample.points {
            let vector = self.points[point.cell.index()];
            let mut slope = back.sums[usize::from(point.region)];
            if sample.best.is_some() {
                for (moves, kernel) in
                    around(&self.move_slopes, point.cell).into_iter().zip(row::KERNEL..)
                {
                    slope += moves * weights[kernel];
                    slopes[kernel] += moves * vector;
                }
            }
            let slope = slope.through(vector, CEILING);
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
    use super::*;
    use crate::engine::board::Position;
    use crate::engine::net::{Evaluator, POLICY_ONE, Role};
    use crate::engine::{Score, Simd, Weights};
    use crate::game::Rule;
    use crate::game::testing::{point, state};
    use crate::lab::shard::Turn;

    fn position() -> Position {
        Position::new(&state(Rule::Freestyle, "h8 i9 f6 g9 h9 h7 j6 c12")).unwrap()
    }

    /// A sample, and a model with the built-in weights that is ready for it.
    fn prepared() -> (Sample, Model) {
        let turn = Turn { played: point("h10"), best: point("h10"), score: Score::Value(0) };
        let batch = [Sample::new(&mut position(), turn, (0.1, true), &mut seeded(1))];
        let (mut model, role) = (Model::new(0), Role::Freestyle);
        model.table.resume(role, &mut Weights::built_in().numbers(role));
        model.prepare(&batch);
        let [sample] = batch;
        (sample, model)
    }

    #[test]
    fn it_gives_the_engines_own_numbers_but_for_rounding() {
        let ((sample, mut model), weights, position) =
            (prepared(), Weights::built_in(), position());
        let mut evaluator = Evaluator::new(&weights, &position, Simd::in_use());
        let stages = model.rise(&sample);
        let value = stages.judged.dot(model.table.of(sample.role).0[row::VALUE]);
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
    fn each_tables_gradient_is_the_slope_of_the_loss() {
        let (sample, mut model) = prepared();
        model.losses(&sample, true);
        let (weights, gradients) = model.table.of(sample.role);
        let (weights, gradients) = (weights.to_vec(), gradients.to_vec());
        let matrices = (row::REGION..row::REGION_BIAS).step_by(LANES);
        let starts: Vec<_> = [0, row::OUR_CODES, row::THEIR_CODES]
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
