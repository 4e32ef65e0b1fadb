//! A table of weights whose rows are sums of shared parts, fitted with Adam.
//!
//! Most codes are rare. Built from parts that common codes share, such as a pair of shapes, a rare
//! code's row is sensible long before it has been seen often.

use std::collections::HashMap;

use crate::engine::board::Shape;

/// The name of a part: any numbers that tell it from the others.
pub type Part = [usize; 4];

/// A code's pairs of shapes, within a `family` of parts.
pub fn pairs(family: usize, shapes: [Shape; 4]) -> [Part; 6] {
    [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)]
        .map(|(a, b)| [family, 2, shapes[a] as usize, shapes[b] as usize])
}

/// A code's `count` strongest shapes, within a `family` of parts.
pub fn strongest(family: usize, count: usize, shapes: [Shape; 4]) -> Part {
    [family, 2 + count, shapes[..count].iter().fold(0, |key, &shape| key << 4 | shape as usize), 0]
}

/// Rows of `N` weights.
pub struct Table<const N: usize> {
    /// Each rounded as the engine will have it, so that the fit allows for the rounding.
    pub rows: Vec<[f32; N]>,
    pub gradients: Vec<[f32; N]>,
    /// What each row is before its parts are added.
    base: Vec<[f32; N]>,
    recipes: Vec<Vec<u32>>,
    parts: Vec<Parameter<N>>,
    /// The fixed-point 1 of the weights file.
    one: f32,
    steps: i32,
}

#[derive(Clone, Copy)]
struct Parameter<const N: usize> {
    value: [f32; N],
    gradient: [f32; N],
    momentum: [f32; N],
    energy: [f32; N],
}

impl<const N: usize> Table<N> {
    /// `recipes` names each row's parts, and `start` gives a part's first values.
    pub fn new(
        recipes: impl Iterator<Item = Vec<Part>>,
        one: i32,
        mut start: impl FnMut(Part) -> f32,
    ) -> Self {
        let (mut numbers, mut parts) = (HashMap::new(), Vec::new());
        let mut number = |part| {
            *numbers.entry(part).or_insert_with(|| {
                let (value, zero) = (std::array::from_fn(|_| start(part)), [0.0; N]);
                parts.push(Parameter { value, gradient: zero, momentum: zero, energy: zero });
                parts.len() as u32 - 1
            })
        };
        let recipes: Vec<Vec<_>> =
            recipes.map(|recipe| recipe.into_iter().map(&mut number).collect()).collect();
        let rows = vec![[0.0; N]; recipes.len()];
        let mut table = Self {
            gradients: rows.clone(),
            base: rows.clone(),
            rows,
            recipes,
            parts,
            one: one as f32,
            steps: 0,
        };
        table.compose();
        table
    }

    /// Starts from a weights file's numbers, so that the parts learn only what those lack.
    pub fn resume<'a>(&mut self, numbers: impl IntoIterator<Item = &'a [i16]>) {
        let base = self.base.as_flattened_mut().iter_mut();
        base.zip(numbers.into_iter().flatten())
            .for_each(|(base, &it)| *base = f32::from(it) / self.one);
        self.parts.iter_mut().for_each(|part| part.value = [0.0; N]);
        self.compose();
    }

    fn compose(&mut self) {
        // Adding and taking away this much rounds an f32, faster than `round` does.
        const ROUNDER: f32 = 12_582_912.0;
        for ((row, recipe), &base) in self.rows.iter_mut().zip(&self.recipes).zip(&self.base) {
            let mut sum = base;
            recipe.iter().for_each(|&part| add(&mut sum, &self.parts[part as usize].value, 1.0));
            *row = sum.map(|weight| (weight * self.one + ROUNDER - ROUNDER) / self.one);
        }
    }

    /// One step of Adam, which also shrinks every part by `decay` times the `rate`.
    pub fn step(&mut self, rate: f32, decay: f32) {
        for (gradient, recipe) in self.gradients.iter_mut().zip(&self.recipes) {
            if *gradient != [0.0; N] {
                recipe
                    .iter()
                    .for_each(|&p| add(&mut self.parts[p as usize].gradient, gradient, 1.0));
                *gradient = [0.0; N];
            }
        }
        self.steps += 1;
        let warm_up = (1.0 - 0.995_f32.powi(self.steps)).sqrt();
        // Gradients are sums over a batch. This floor slows the parts that few samples touch.
        const FLOOR: f32 = 0.05;
        // This keeps an idle part's averages from becoming subnormal, which is very slow.
        const TINY: f32 = 1e-12;
        for Parameter { value, gradient, momentum, energy } in &mut self.parts {
            for i in 0..N {
                let slope = std::mem::take(&mut gradient[i]) + TINY;
                momentum[i] += 0.1 * (slope - momentum[i]);
                energy[i] += 0.005 * (slope * slope - energy[i]);
                value[i] -=
                    rate * (warm_up * momentum[i] / (energy[i].sqrt() + FLOOR) + decay * value[i]);
            }
        }
        self.compose();
    }

    /// The rows in `range`, as the weights file has them.
    pub fn numbers(&self, range: std::ops::Range<usize>) -> Vec<i16> {
        self.rows[range].as_flattened().iter().map(|weight| (weight * self.one) as i16).collect()
    }
}

#[inline]
pub fn add(sum: &mut [f32], other: &[f32], times: f32) {
    sum.iter_mut().zip(other).for_each(|(sum, other)| *sum += times * other);
}
