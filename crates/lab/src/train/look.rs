//! Learns the look of a move: a softmax over sums of weights, for the move that the search chose.

use gomoku_engine::internals::net::POLICY_ONE;
use gomoku_engine::internals::net::look::FEATURES;

use super::samples::Sample;
use super::table::Table;
use super::{parts, softmax};

pub struct Model {
    pub table: Table<1>,
    scores: Vec<f32>,
}

impl Model {
    pub fn new() -> Self {
        Self { table: Table::new(FEATURES, POLICY_ONE, parts::look, || 0.0), scores: Vec::new() }
    }

    pub fn prepare(&mut self, batch: &[Sample]) {
        for sample in batch {
            let in_use = self.table.in_use(sample.role);
            sample.looks.as_flattened().iter().for_each(|&it| in_use[usize::from(it)] = true);
        }
        self.table.compose();
    }

    /// If `learn`, the gradient is kept for the next step.
    pub fn loss(&mut self, sample: &Sample, learn: bool) -> Option<f32> {
        let best = sample.best.filter(|_| !sample.looks.is_empty())?;
        let (rows, gradients) = self.table.of(sample.role);
        let score =
            |look: &[u16; 5]| look.iter().map(|&it| rows[usize::from(it)].0[0]).sum::<f32>();
        self.scores.clear();
        self.scores.extend(sample.looks.iter().map(score));
        let loss = softmax(&mut self.scores, best);
        for (look, slope) in sample.looks.iter().zip(&self.scores).filter(|_| learn) {
            look.iter().for_each(|&it| gradients[usize::from(it)].0[0] += slope);
        }
        Some(loss)
    }
}
