//! Learns which move the search will choose: a softmax over the moves, with a cross-entropy loss.

use super::table::{Table, pairs, strongest};
use crate::engine::board::Code;
use crate::engine::net::Role;
use crate::engine::net::policy::{BLOCK, FEATURES, ONE};

const RATE: f32 = 0.012;
const DECAY: f32 = 0.02;

pub struct Sample {
    pub role: Role,
    /// The features of each move.
    pub moves: Box<[[u16; 5]]>,
    pub best: usize,
}

pub struct Model {
    table: Table<1>,
    odds: Vec<f32>,
}

impl Model {
    pub fn new() -> Self {
        let codes: Vec<_> = Code::combinations().collect();
        let recipe = |row: usize| {
            let (role, feature) = (row / FEATURES, row % FEATURES);
            let (pressure, within) = (feature / BLOCK, feature % BLOCK);
            let whose = within / Code::ROWS;
            if whose >= 2 {
                return vec![[0, 0, feature, 0], [0, 1, feature, role]];
            }
            let Some(&shapes) = codes.get(within % Code::ROWS) else { return Vec::new() };
            let (by_pressure, by_role) = (2 + 2 * pressure + whose, 8 + 2 * role + whose);
            let mut parts =
                [whose, by_pressure, by_role].map(|family| pairs(family, shapes)).concat();
            parts.extend([strongest(by_pressure, 3, shapes), strongest(by_role, 3, shapes)]);
            parts.push(strongest(whose, 4, shapes));
            parts
        };
        let recipes = (0..Role::ALL.len() * FEATURES).map(recipe);
        Self { table: Table::new(recipes, ONE, |_| 0.0), odds: Vec::new() }
    }
}

impl super::Model for Model {
    type Sample = Sample;

    fn loss(&mut self, sample: &Sample, learn: bool) -> f32 {
        let row = |feature: u16| sample.role as usize * FEATURES + usize::from(feature);
        let score =
            |features: &[u16; 5]| features.iter().map(|&f| self.table.rows[row(f)][0]).sum();
        let best: f32 = score(&sample.moves[sample.best]);
        self.odds.clear();
        self.odds.extend(sample.moves.iter().map(|m| (score(m) - best).clamp(-30.0, 30.0).exp()));
        let total: f32 = self.odds.iter().sum();
        if learn {
            self.odds[sample.best] -= total;
            for (features, odds) in sample.moves.iter().zip(&self.odds) {
                let slope = odds / total;
                features.iter().for_each(|&feature| self.table.gradients[row(feature)][0] += slope);
            }
        }
        total.ln()
    }

    fn step(&mut self, pace: f32) {
        self.table.step(RATE * pace, DECAY);
    }

    fn resume(&mut self, roles: [&[i16]; Role::ALL.len()]) {
        self.table.resume(roles.map(|numbers| &numbers[numbers.len() - FEATURES..]));
    }

    fn numbers(&self, role: Role) -> Vec<i16> {
        self.table.numbers(role as usize * FEATURES..(role as usize + 1) * FEATURES)
    }
}
