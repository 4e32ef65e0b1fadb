//! The network and the local policy as they learn, one batch of samples at a time.
//!
//! A *sample* is one searched position. The *local policy* is a small model that scores a move from
//! its own cell. Both models have a *weight set* for each rule, or under Renju for each colour.

use gomoku_engine::internals::net::WeightSet;
use gomoku_engine::internals::{Simd, Weights};

use super::local_policy::LocalPolicyModel;
use super::loss::{MeanLosses, PassKind};
use super::network::NetworkModel;
use super::sample::Sample;

pub(crate) struct Learner<'a> {
    network: NetworkModel,
    local_policy: LocalPolicyModel,
    /// The weights that training went on from.
    earlier: Option<&'a Weights>,
    /// Whether each set of weights has learned from any sample.
    has_learned: [bool; WeightSet::ALL.len()],
}

impl<'a> Learner<'a> {
    /// Starts from the `earlier` weights, or else from random ones that `seed` decides.
    pub(crate) fn new(earlier: Option<&'a Weights>, seed: u64) -> Self {
        let mut network = NetworkModel::new(seed);
        let mut local_policy = LocalPolicyModel::new();
        if let Some(weights) = earlier {
            for weight_set in WeightSet::ALL {
                let numbers = weights.numbers(weight_set);
                let (for_network, for_local_policy) =
                    numbers.split_at(network.table.numbers_per_set());
                network.table.resume_from(weight_set, for_network);
                local_policy.table.resume_from(weight_set, for_local_policy);
            }
        }
        Self { network, local_policy, earlier, has_learned: [false; _] }
    }

    /// Adds the batch's losses to `losses`, and changes no weight.
    pub(crate) fn measure(&mut self, batch: &mut [Sample], losses: &mut MeanLosses) {
        self.add_up_losses(batch, PassKind::Measure, losses);
    }

    /// Adds the batch's losses to `losses`, and moves the weights one step to reduce them, at
    /// `pace` times the full learning rate.
    pub(crate) fn learn(&mut self, batch: &mut [Sample], pace: f32, losses: &mut MeanLosses) {
        self.add_up_losses(batch, PassKind::Learn, losses);
        for sample in batch {
            self.has_learned[sample.weight_set as usize] = true;
        }
        Simd::in_use().run(
            #[inline(always)]
            |_| {
                self.network.table.step(pace);
                self.local_policy.table.step(pace);
            },
        );
    }

    /// A pass that learns also adds up the gradients, for the next step.
    fn add_up_losses(&mut self, batch: &mut [Sample], kind: PassKind, means: &mut MeanLosses) {
        // The samples of a weight set are taken together, since one set's rows fit in the cache.
        batch.sort_by_key(|sample| sample.weight_set);
        Simd::in_use().run(
            #[inline(always)]
            |_| {
                self.network.prepare_for(batch);
                self.local_policy.prepare_for(batch);
                for sample in &*batch {
                    let losses = self.network.losses(sample, kind);
                    means.value.add(losses.value);
                    means.draw.add(losses.draw);
                    if let Some(loss) = losses.policy {
                        means.policy.add(loss);
                    }
                    if let Some(loss) = self.local_policy.loss(sample, kind) {
                        means.local_policy.add(loss);
                    }
                }
            },
        );
    }

    pub(crate) fn weights_file(&self) -> Vec<u8> {
        let mut numbers = Vec::new();
        for weight_set in WeightSet::ALL {
            // A set with no games of its own keeps its earlier weights, since the parts that it
            // shares with other sets have been fitted only to their games.
            if let Some(earlier) = self.earlier
                && !self.has_learned[weight_set as usize]
            {
                numbers.extend_from_slice(&earlier.numbers(weight_set));
            } else {
                numbers.extend(self.network.table.numbers(weight_set));
                numbers.extend(self.local_policy.table.numbers(weight_set));
            }
        }
        Weights::write(&numbers)
    }
}

#[cfg(test)]
mod tests {
    use gomoku_engine::internals::{EngineParameters, seeded_rng};
    use gomoku_rules::Rule;

    use super::*;
    use crate::selfplay;

    #[test]
    fn training_goes_on_from_exactly_the_weights_that_it_is_given() {
        let built_in = Weights::built_in();
        let learner = Learner { has_learned: [true; _], ..Learner::new(Some(&built_in), 0) };
        // `assert_eq!` would print the whole file.
        assert!(learner.weights_file() == include_bytes!("../../../engine/src/net/weights.bin"));
    }

    #[test]
    fn a_rule_with_no_games_keeps_its_earlier_weights() {
        let game = selfplay::play(&EngineParameters::default(), Some(Rule::Renju), 20, 1);
        let mut batch = Sample::all_of(&game, &mut seeded_rng(0));
        let earlier = Weights::built_in();
        let mut learner = Learner::new(Some(&earlier), 0);
        for _ in 0..5 {
            learner.learn(&mut batch, 1.0, &mut MeanLosses::default());
        }

        let later = Weights::read(&learner.weights_file()).unwrap();
        let has_changed =
            |&weight_set: &WeightSet| later.numbers(weight_set) != earlier.numbers(weight_set);
        let changed: Vec<_> = WeightSet::ALL.into_iter().filter(has_changed).collect();
        assert_eq!(changed, [WeightSet::RenjuBlack, WeightSet::RenjuWhite]);
    }
}
