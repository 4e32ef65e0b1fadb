//! A table of weights whose rows are sums of shared parts, fitted with Adam.
//!
//! Most rows are rarely used. Built from parts that common rows and the other rules share, a rare
//! row is sensible long before it has been seen often. A batch pays only for the rows that it uses.

use std::collections::HashMap;

use gomoku_engine::internals::net::Role;

use super::lanes::Lanes;

/// One of the terms of a row.
#[derive(Clone, Copy)]
pub struct Part {
    /// Any numbers that tell it from the other parts.
    pub name: [usize; 4],
    /// How fast it learns, and the share of itself that it loses at each step.
    pub rate: f32,
    pub decay: f32,
    /// It starts at random within `spread` of `mean`.
    pub mean: f32,
    pub spread: f32,
}

struct Parameter<const N: usize> {
    value: Lanes<N>,
    gradient: Lanes<N>,
    momentum: Lanes<N>,
    energy: Lanes<N>,
    rate: f32,
    decay: f32,
}

/// The same number of rows for each role, of `N` weights each.
pub struct Table<const N: usize> {
    /// Each rounded as the engine will have it, so that the fit allows for the rounding. Only the
    /// rows in use are up to date.
    rows: Vec<Lanes<N>>,
    gradients: Vec<Lanes<N>>,
    /// What each row is before its parts are added.
    base: Vec<Lanes<N>>,
    recipes: Vec<Box<[u32]>>,
    parts: Vec<Parameter<N>>,
    in_use: Vec<bool>,
    /// The fixed-point 1 of the weights file.
    one: f32,
    steps: i32,
}

impl<const N: usize> Table<N> {
    /// `recipe` gives the parts of each of a role's `rows`, and `random` a number from -1 to 1.
    pub fn new(
        rows: usize,
        one: i32,
        recipe: impl Fn(Role, usize) -> Vec<Part>,
        mut random: impl FnMut() -> f32,
    ) -> Self {
        let (mut numbers, mut parts, zero) = (HashMap::new(), Vec::new(), Lanes::ZERO);
        let mut number = |Part { name, rate, decay, mean, spread }| {
            *numbers.entry(name).or_insert_with(|| {
                let value = Lanes(std::array::from_fn(|_| mean + spread * random()));
                let (gradient, momentum, energy) = (zero, zero, zero);
                parts.push(Parameter { value, gradient, momentum, energy, rate, decay });
                parts.len() as u32 - 1
            })
        };
        let all = Role::ALL.into_iter().flat_map(|role| (0..rows).map(move |row| (role, row)));
        let recipes: Vec<Box<_>> = all
            .map(|(role, row)| recipe(role, row).into_iter().map(&mut number).collect())
            .collect();
        let zeros = || vec![zero; recipes.len()];
        Self {
            rows: zeros(),
            gradients: zeros(),
            base: zeros(),
            in_use: vec![false; recipes.len()],
            recipes,
            parts,
            one: one as f32,
            steps: 0,
        }
    }

    #[inline(always)]
    fn range(&self, role: Role) -> std::ops::Range<usize> {
        let count = self.rows.len() / Role::ALL.len();
        role as usize * count..(role as usize + 1) * count
    }

    /// Starts from a weights file's numbers, so that the parts learn only what those lack.
    pub fn resume(&mut self, role: Role, numbers: &mut impl Iterator<Item = i16>) {
        let range = self.range(role);
        let base = self.base[range].iter_mut().flat_map(|row| &mut row.0);
        base.zip(numbers).for_each(|(base, number)| *base = f32::from(number) / self.one);
        self.parts.iter_mut().for_each(|part| part.value = Lanes::ZERO);
    }

    /// Where to mark the rows of `role` that the next batch uses.
    #[inline(always)]
    pub fn in_use(&mut self, role: Role) -> &mut [bool] {
        let range = self.range(role);
        &mut self.in_use[range]
    }

    /// A role's rows, and the gradients that are summed for the next step.
    #[inline(always)]
    pub fn of(&mut self, role: Role) -> (&mut [Lanes<N>], &mut [Lanes<N>]) {
        let range = self.range(role);
        (&mut self.rows[range.clone()], &mut self.gradients[range])
    }

    #[inline(always)]
    fn composed(&self, row: usize) -> Lanes<N> {
        // Adding and taking away this much rounds an f32, faster than `round` does.
        const ROUNDER: f32 = 12_582_912.0;
        let mut sum = self.base[row];
        for &part in &self.recipes[row] {
            sum += self.parts[part as usize].value;
        }
        (sum * self.one + Lanes::all(ROUNDER) + Lanes::all(-ROUNDER)) * (1.0 / self.one)
    }

    /// Brings the rows in use up to date.
    #[inline(always)]
    pub fn compose(&mut self) {
        for row in 0..self.rows.len() {
            if self.in_use[row] {
                self.rows[row] = self.composed(row);
            }
        }
    }

    /// One step of Adam at `pace` times the full rate, for the parts of the rows in use.
    #[inline(always)]
    pub fn step(&mut self, pace: f32) {
        let mut touched = vec![false; self.parts.len()];
        for row in 0..self.rows.len() {
            if std::mem::take(&mut self.in_use[row]) {
                let gradient = std::mem::replace(&mut self.gradients[row], Lanes::ZERO);
                for &part in &self.recipes[row] {
                    self.parts[part as usize].gradient += gradient;
                    touched[part as usize] = true;
                }
            }
        }
        self.steps += 1;
        let warm_up = (1.0 - 0.995_f32.powi(self.steps)).sqrt();
        // Gradients are sums over a batch. This floor slows the parts that few samples touch.
        const FLOOR: f32 = 0.02;
        // This keeps an idle lane's averages from becoming subnormal, which is very slow.
        const TINY: f32 = 1e-12;
        for (part, touched) in self.parts.iter_mut().zip(touched) {
            if touched {
                let slope = std::mem::replace(&mut part.gradient, Lanes::ZERO) + Lanes::all(TINY);
                part.momentum = part.momentum * 0.9 + slope * 0.1;
                part.energy = part.energy * 0.995 + slope * slope * 0.005;
                let way = part.momentum.zip(part.energy, |m, e| m / (e.sqrt() + FLOOR));
                part.value =
                    part.value * (1.0 - pace * part.decay) + way * (-pace * warm_up * part.rate);
            }
        }
    }

    /// A role's rows, as the weights file has them.
    pub fn numbers(&self, role: Role) -> impl Iterator<Item = i16> {
        self.range(role).flat_map(|row| self.composed(row).0.map(|it| (it * self.one) as i16))
    }
}
