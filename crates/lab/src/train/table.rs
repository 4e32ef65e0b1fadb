//! A table of weights in which each row is a sum of shared *parts*, and the parts are what the
//! optimiser, Adam, fits.
//!
//! Most rows are rarely used. A rare row shares its parts with common rows and with the weights for
//! other rules, so it is sensible long before it has been seen often. A batch pays only for the
//! rows that it uses.
//!
//! The engine has separate weights for each rule, and under Renju for each colour. Each of these is
//! a *weight set*, and the table has a full copy of its rows for each.
//!
//! A batch is learned by these calls, in this order:
//!
//! 1. [`WeightTable::in_use_flags`], to flag the rows that the batch uses.
//! 2. [`WeightTable::recompute_rows_in_use`], to bring the weights of those rows up to date.
//! 3. [`WeightTable::rows`], to read the weights and add to their gradients.
//! 4. [`WeightTable::step`], to move the parts against those gradients and clear the flags.

use std::hash::Hash;
use std::ops::Range;
use std::{array, mem};

use gomoku_engine::internals::net::WeightSet;
use rustc_hash::FxHashMap;

use super::vector::FloatVector;

/// What Adam's running mean of the gradient keeps at each step, and what it takes of the new
/// gradient.
const MOMENTUM_KEPT: f32 = 0.9;
const MOMENTUM_TAKEN: f32 = 0.1;
/// What Adam's running mean of the squared gradient keeps at each step, and what it takes of the
/// new one.
const VARIANCE_KEPT: f32 = 0.995;
const VARIANCE_TAKEN: f32 = 0.005;
/// Adam's epsilon. Gradients are sums over a batch, so this slows the parts that few samples touch.
const EPSILON: f32 = 0.02;
/// This is added to each gradient, to keep an idle weight's means from becoming subnormal, which is
/// slow.
const TINY: f32 = 1e-12;

/// How a part starts and learns.
#[derive(Clone, Copy)]
pub(crate) struct PartSettings {
    pub learning_rate: f32,
    /// The share of itself that it loses at each step.
    pub weight_decay: f32,
    /// Each of its weights starts at random, within `spread` of `mean`.
    pub mean: f32,
    pub spread: f32,
}

/// One of the terms of a row. All rows that name the same `id` share the part, whose settings are
/// those of the first.
pub(crate) struct PartSpec<Id> {
    pub id: Id,
    pub settings: PartSettings,
}

struct Part<const N: usize> {
    value: FloatVector<N>,
    gradient: FloatVector<N>,
    momentum: FloatVector<N>,
    variance: FloatVector<N>,
    learning_rate: f32,
    weight_decay: f32,
}

impl<const N: usize> Part<N> {
    fn new(settings: PartSettings, random: &mut impl FnMut() -> f32) -> Self {
        Self {
            value: FloatVector(array::from_fn(|_| settings.mean + settings.spread * random())),
            gradient: FloatVector::ZERO,
            momentum: FloatVector::ZERO,
            variance: FloatVector::ZERO,
            learning_rate: settings.learning_rate,
            weight_decay: settings.weight_decay,
        }
    }

    /// Takes one step of Adam against the gradient, at `pace` times the full learning rate, and
    /// clears the gradient.
    #[inline(always)]
    fn step(&mut self, pace: f32, bias_correction: f32) {
        let gradient = mem::take(&mut self.gradient) + FloatVector::splat(TINY);
        self.momentum = self.momentum * MOMENTUM_KEPT + gradient * MOMENTUM_TAKEN;
        self.variance = self.variance * VARIANCE_KEPT + gradient * gradient * VARIANCE_TAKEN;
        let direction = self
            .momentum
            .zip_with(self.variance, |momentum, variance| momentum / (variance.sqrt() + EPSILON));
        let decayed = self.value * (1.0 - pace * self.weight_decay);
        self.value = decayed + direction * (-pace * bias_correction * self.learning_rate);
    }
}

/// The rows of one set of weights, and the gradients that are being summed for the next step.
pub(crate) struct WeightRows<'a, const N: usize> {
    pub weights: &'a mut [FloatVector<N>],
    pub gradients: &'a mut [FloatVector<N>],
}

/// The rows of every [`WeightSet`] in turn, with `N` weights in a row.
pub(crate) struct WeightTable<const N: usize> {
    /// Each row, rounded as the engine will have it, so that the fit allows for the rounding. Only
    /// the rows in use are up to date.
    rows: Vec<FloatVector<N>>,
    gradients: Vec<FloatVector<N>>,
    /// What each row is before its parts are added.
    bases: Vec<FloatVector<N>>,
    /// The indices of each row's parts.
    parts_of_rows: Vec<Box<[u32]>>,
    /// Whether the batch that is being learned uses each row.
    in_use: Vec<bool>,
    parts: Vec<Part<N>>,
    /// The number that stands for 1 in the weights file.
    fixed_point_one: f32,
    steps_taken: i32,
}

impl<const N: usize> WeightTable<N> {
    /// `parts_of` gives the parts of each row of each set, and `random` a number from -1 to 1.
    pub(crate) fn new<Id: Eq + Hash>(
        rows_per_set: usize,
        fixed_point_one: i32,
        parts_of: impl Fn(WeightSet, usize) -> Vec<PartSpec<Id>>,
        mut random: impl FnMut() -> f32,
    ) -> Self {
        let mut parts = Vec::new();
        // There are millions of look-ups, which the standard hasher would make slow.
        let mut indices = FxHashMap::default();
        let mut index_of = |spec: PartSpec<Id>| {
            *indices.entry(spec.id).or_insert_with(|| {
                parts.push(Part::new(spec.settings, &mut random));
                parts.len() as u32 - 1
            })
        };
        let mut parts_of_rows = Vec::new();
        for weight_set in WeightSet::ALL {
            for row in 0..rows_per_set {
                parts_of_rows
                    .push(parts_of(weight_set, row).into_iter().map(&mut index_of).collect());
            }
        }
        let row_count = parts_of_rows.len();
        Self {
            rows: vec![FloatVector::ZERO; row_count],
            gradients: vec![FloatVector::ZERO; row_count],
            bases: vec![FloatVector::ZERO; row_count],
            parts_of_rows,
            in_use: vec![false; row_count],
            parts,
            fixed_point_one: fixed_point_one as f32,
            steps_taken: 0,
        }
    }

    #[inline(always)]
    fn range_of(&self, weight_set: WeightSet) -> Range<usize> {
        let rows_per_set = self.rows.len() / WeightSet::ALL.len();
        let start = weight_set as usize * rows_per_set;
        start..start + rows_per_set
    }

    pub(crate) fn numbers_per_set(&self) -> usize {
        N * self.rows.len() / WeightSet::ALL.len()
    }

    /// Makes a weights file's numbers the base of one weight set's rows, so that the parts learn
    /// only what those numbers lack. Parts are shared between the sets, so this zeroes the parts of
    /// all of them. Call it for each set that will be used, before any step.
    pub(crate) fn resume_from(&mut self, weight_set: WeightSet, numbers: &[i16]) {
        let range = self.range_of(weight_set);
        for (base, numbers) in self.bases[range].iter_mut().zip(numbers.chunks(N)) {
            *base =
                FloatVector(array::from_fn(|lane| f32::from(numbers[lane]) / self.fixed_point_one));
        }
        for part in &mut self.parts {
            part.value = FloatVector::ZERO;
        }
    }

    /// A flag for each row of `weight_set`, to be raised if the next batch uses the row.
    #[inline(always)]
    pub(crate) fn in_use_flags(&mut self, weight_set: WeightSet) -> &mut [bool] {
        let range = self.range_of(weight_set);
        &mut self.in_use[range]
    }

    /// Works out the weights of each flagged row afresh, from its base and its parts.
    #[inline(always)]
    pub(crate) fn recompute_rows_in_use(&mut self) {
        for row in 0..self.rows.len() {
            if self.in_use[row] {
                self.rows[row] = self.rounded_sum_of_parts(row);
            }
        }
    }

    #[inline(always)]
    pub(crate) fn rows(&mut self, weight_set: WeightSet) -> WeightRows<'_, N> {
        let range = self.range_of(weight_set);
        WeightRows { weights: &mut self.rows[range.clone()], gradients: &mut self.gradients[range] }
    }

    #[inline(always)]
    fn rounded_sum_of_parts(&self, row: usize) -> FloatVector<N> {
        /// Adding 1.5 * 2²³ and taking it off again rounds an `f32`, faster than `round` does.
        const ROUNDER: f32 = 12_582_912.0;
        let mut sum = self.bases[row];
        for &part in &self.parts_of_rows[row] {
            sum += self.parts[part as usize].value;
        }
        let scaled = sum * self.fixed_point_one;
        let rounded = scaled + FloatVector::splat(ROUNDER) + FloatVector::splat(-ROUNDER);
        rounded * (1.0 / self.fixed_point_one)
    }

    /// Takes one step of Adam, at `pace` times the full learning rate, for the parts of the rows in
    /// use. Afterwards no row is in use.
    #[inline(always)]
    pub(crate) fn step(&mut self, pace: f32) {
        let mut has_gradient = vec![false; self.parts.len()];
        for row in 0..self.rows.len() {
            if !self.in_use[row] {
                continue;
            }
            self.in_use[row] = false;
            let gradient = mem::take(&mut self.gradients[row]);
            for &part in &self.parts_of_rows[row] {
                self.parts[part as usize].gradient += gradient;
                has_gradient[part as usize] = true;
            }
        }

        self.steps_taken += 1;
        // This is Adam's correction for a variance that started at zero.
        let bias_correction = (1.0 - VARIANCE_KEPT.powi(self.steps_taken)).sqrt();
        for (part, has_gradient) in self.parts.iter_mut().zip(has_gradient) {
            if has_gradient {
                part.step(pace, bias_correction);
            }
        }
    }

    /// A set's rows, as the weights file has them.
    pub(crate) fn numbers(&self, weight_set: WeightSet) -> Vec<i16> {
        let mut numbers = Vec::with_capacity(self.numbers_per_set());
        for row in self.range_of(weight_set) {
            let scaled = self.rounded_sum_of_parts(row) * self.fixed_point_one;
            numbers.extend(scaled.0.map(|weight| weight as i16));
        }
        numbers
    }
}
