//! Learns the local policy, which judges a move from its own cell alone. A move's score is the sum
//! of its five features' weights, and the softmax of the scores should pick the search's move.
//!
//! A *sample* is one searched position. A row of the table has one weight here, hence `.0[0]`.

use gomoku_engine::internals::net::{MoveFeatures, POLICY_ONE};

use super::loss::{PassKind, softmax_loss};
use super::parts;
use super::sample::Sample;
use super::table::WeightTable;

pub(crate) struct LocalPolicyModel {
    /// A row for each feature, with a single weight.
    pub table: WeightTable<1>,
    /// Space for each move's score, which the loss turns into its gradient.
    scores: Vec<f32>,
}

impl LocalPolicyModel {
    /// A model whose weights are all zero.
    pub(crate) fn new() -> Self {
        let table =
            WeightTable::new(MoveFeatures::COUNT, POLICY_ONE, parts::of_local_policy, || 0.0);
        Self { table, scores: Vec::new() }
    }

    /// Marks the rows of weights that `batch` uses, and brings them up to date.
    pub(crate) fn prepare_for(&mut self, batch: &[Sample]) {
        for sample in batch {
            let in_use = self.table.in_use_flags(sample.weight_set);
            for &feature in sample.move_features.as_flattened() {
                in_use[usize::from(feature)] = true;
            }
        }
        self.table.recompute_rows_in_use();
    }

    /// The sample's loss. A pass that learns also adds up its gradient. Returns `None` if the
    /// sample has nothing to teach the local policy.
    pub(crate) fn loss(&mut self, sample: &Sample, kind: PassKind) -> Option<f32> {
        if sample.move_features.is_empty() {
            return None;
        }
        let best = sample.best?;
        let rows = self.table.rows(sample.weight_set);
        self.scores.clear();
        for features in &sample.move_features {
            let weights = features.iter().map(|&feature| rows.weights[usize::from(feature)].0[0]);
            self.scores.push(weights.sum());
        }
        // This also replaces each score by its gradient.
        let loss = softmax_loss(&mut self.scores, best);

        if kind == PassKind::Learn {
            for (features, gradient) in sample.move_features.iter().zip(&self.scores) {
                for &feature in features {
                    rows.gradients[usize::from(feature)].0[0] += gradient;
                }
            }
        }
        Some(loss)
    }
}
