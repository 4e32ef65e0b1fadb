//! Learns the value of a position: the engine's network in floating point, with a logistic loss.

use std::array::from_fn;
use std::sync::LazyLock;

use rand::RngExt;

use super::table::{Table, add, pairs, strongest};
use crate::engine::board::{Code, Position, Shape};
use crate::engine::net::Role;
use crate::engine::net::value::{CEILING, HIDDEN, INPUTS, LANES, ONE, Weights};
use crate::engine::seeded;

const VECTOR_RATE: f32 = 0.0006;
const VECTOR_DECAY: f32 = 0.2;
const LAYER_RATE: f32 = 0.002;
const LAYER_DECAY: f32 = 0.01;

/// Where each layer's weights start among a role's.
const HIDDEN_AT: usize = INPUTS;
const HIDDEN_BIAS_AT: usize = HIDDEN_AT + HIDDEN * INPUTS;
const OUTPUT_AT: usize = HIDDEN_BIAS_AT + HIDDEN;
const OUTPUT_BIAS_AT: usize = OUTPUT_AT + HIDDEN;
const LAYERS: usize = Weights::LAYER_NUMBERS;

/// The shapes of each code that has a vector. A cell with no friend in line counts for nothing, so
/// that the value does not depend on how much empty board there is.
static CODES: LazyLock<Vec<Option<[Shape; 4]>>> = LazyLock::new(|| {
    let codes = Code::combinations().map(|shapes| (shapes[0] >= Shape::Two).then_some(shapes));
    codes.chain(std::iter::repeat(None)).take(Code::ROWS).collect()
});

pub struct Sample {
    role: Role,
    /// For the side to move and then the other: each vector's row, and on how many cells it stands.
    rows: [Box<[(u16, u16)]>; 2],
    target: f32,
}

impl Sample {
    pub fn new(position: &Position, target: f32) -> Self {
        let us = position.to_move();
        let rows = [us, !us].map(|colour| {
            let first = Role::of(position.rule(), colour) as usize * Code::ROWS;
            let codes =
                position.free().into_iter().map(|cell| position.codes(cell)[colour].index());
            let mut codes: Vec<_> = codes.filter(|&code| CODES[code].is_some()).collect();
            codes.sort_unstable();
            let runs = codes.chunk_by(|a, b| a == b);
            runs.map(|run| ((first + run[0]) as u16, run.len() as u16)).collect()
        });
        Self { role: Role::of(position.rule(), us), rows, target }
    }
}

pub struct Model {
    vectors: Table<LANES>,
    layers: Table<1>,
}

impl Model {
    pub fn new(seed: u64) -> Self {
        let mut random = seeded(seed);
        let recipe = |row: usize| {
            let Some(shapes) = CODES[row % Code::ROWS] else { return Vec::new() };
            let role = 1 + row / Code::ROWS;
            let mut parts = [pairs(0, shapes), pairs(role, shapes)].concat();
            parts.extend([(0, 2), (0, 3), (0, 4), (role, 3)].map(|(f, n)| strongest(f, n, shapes)));
            parts
        };
        let rows = 0..Role::ALL.len() * Code::ROWS;
        let vectors = Table::new(rows.map(recipe), ONE, |[family, kind, ..]| {
            if (family, kind) == (0, 2) { random.random_range(-0.005..0.005) } else { 0.0 }
        });

        let recipe = |row| vec![[0, row % LAYERS, 0, 0], [1 + row / LAYERS, row % LAYERS, 0, 0]];
        let rows = 0..Role::ALL.len() * LAYERS;
        let layers = Table::new(rows.map(recipe), ONE, |[family, index, ..]| match index {
            _ if family > 0 => 0.0,
            ..HIDDEN_AT | HIDDEN_BIAS_AT..OUTPUT_AT => 0.5,
            _ => random.random_range(-0.25..0.25),
        });
        Self { vectors, layers }
    }
}

fn activate(x: f32) -> f32 {
    x.clamp(0.0, f32::from(CEILING) / ONE as f32)
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    // Eight running sums, as one would forbid the compiler to use vectors.
    let mut sums = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        sums = from_fn(|i| sums[i] + a[i] * b[i]);
    }
    sums.iter().sum()
}

impl super::Model for Model {
    type Sample = Sample;

    fn loss(&mut self, sample: &Sample, learn: bool) -> f32 {
        let first = sample.role as usize * LAYERS;
        let layers = self.layers.rows[first..][..LAYERS].as_flattened();
        let neuron = |i: usize| HIDDEN_AT + i * INPUTS..HIDDEN_AT + (i + 1) * INPUTS;

        let sums = sample.rows.each_ref().map(|rows| {
            let mut sum = [0.0; LANES];
            for &(row, count) in rows {
                add(&mut sum, &self.vectors.rows[usize::from(row)], count.into());
            }
            sum
        });
        let input: [f32; INPUTS] = from_fn(|i| activate(sums.as_flattened()[i] + layers[i]));
        let hidden: [f32; HIDDEN] =
            from_fn(|i| activate(dot(&layers[neuron(i)], &input) + layers[HIDDEN_BIAS_AT + i]));
        let logit = dot(&layers[OUTPUT_AT..OUTPUT_BIAS_AT], &hidden) + layers[OUTPUT_BIAS_AT];
        let logit = logit.clamp(-30.0, 30.0);

        if learn {
            let slope = 1.0 / (1.0 + (-logit).exp()) - sample.target;
            let gradients = self.layers.gradients[first..][..LAYERS].as_flattened_mut();
            gradients[OUTPUT_BIAS_AT] += slope;
            add(&mut gradients[OUTPUT_AT..], &hidden, slope);
            let mut back = [0.0; INPUTS];
            for i in (0..HIDDEN).filter(|&i| hidden[i] > 0.0) {
                let slope = slope * layers[OUTPUT_AT + i];
                gradients[HIDDEN_BIAS_AT + i] += slope;
                add(&mut gradients[neuron(i)], &input, slope);
                add(&mut back, &layers[neuron(i)], slope);
            }
            let back: [f32; INPUTS] = from_fn(|i| if input[i] > 0.0 { back[i] } else { 0.0 });
            add(gradients, &back, 1.0);
            for (rows, back) in sample.rows.iter().zip(back.as_chunks::<LANES>().0) {
                for &(row, count) in rows {
                    add(&mut self.vectors.gradients[usize::from(row)], back, count.into());
                }
            }
        }
        logit.exp().ln_1p() - sample.target * logit
    }

    fn step(&mut self, pace: f32) {
        self.vectors.step(VECTOR_RATE * pace, VECTOR_DECAY);
        self.layers.step(LAYER_RATE * pace, LAYER_DECAY);
    }

    fn resume(&mut self, roles: [&[i16]; Role::ALL.len()]) {
        self.vectors.resume(roles.map(|numbers| &numbers[..Code::ROWS * LANES]));
        self.layers.resume(roles.map(|numbers| &numbers[Code::ROWS * LANES..][..LAYERS]));
    }

    fn numbers(&self, role: Role) -> Vec<i16> {
        let rows = |count: usize| role as usize * count..(role as usize + 1) * count;
        [self.vectors.numbers(rows(Code::ROWS)), self.layers.numbers(rows(LAYERS))].concat()
    }
}
