//! Fits the engine's weights to its own searched games. The same games and seed give the same weights.

mod lanes;
mod look;
mod network;
mod parts;
mod rows;
mod samples;
mod table;

use gomoku_engine::internals::net::Role;
use gomoku_engine::internals::{Simd, Weights, seeded};
use rand::Rng;
use rand::seq::SliceRandom;
use samples::Sample;

use super::corpus::{Block, Corpus, CorpusError};

const BATCH: usize = 1024;
/// The blocks of games whose positions are in memory at once, and are shuffled together.
const POOL: usize = 48;
/// The part of the full rate at which earlier weights learn, so that they forget little.
const RESUMED_PACE: f32 = 0.5;
/// One game in this many is held out, whole, to measure the fit.
const HELD_OUT: usize = 25;
const MODELS: [&str; 4] = ["value", "draw", "policy", "look"];

/// The loss of each of the [`MODELS`], if the sample has something to teach it.
type Losses = [Option<f32>; MODELS.len()];

/// A model's mean losses in one pass over the games.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EpochLoss {
    pub model: &'static str,
    pub number: usize,
    pub training: f64,
    pub held_out: f64,
}

#[derive(Clone, Copy)]
pub struct TrainingPlan<'a> {
    /// The weights to go on from.
    pub earlier: Option<&'a Weights>,
    pub epochs: usize,
    pub seed: u64,
}

pub struct Trained {
    pub weights_file: Vec<u8>,
    pub losses: Vec<EpochLoss>,
}

/// The weights file, and how the fit went. `progress` is told each number of games that was learned.
pub fn train(
    corpus: &Corpus,
    plan: TrainingPlan,
    progress: impl Fn(usize),
) -> Result<Trained, CorpusError> {
    let (mut learner, mut random, mut epochs) = (Learner::new(plan), seeded(plan.seed), Vec::new());
    let mut blocks = corpus.blocks().to_vec();
    let pools = blocks.len().div_ceil(POOL);
    let first_pace = if plan.earlier.is_some() { RESUMED_PACE } else { 1.0 };
    for epoch in 0..plan.epochs {
        let (mut training, mut held_out) = (Means::default(), Means::default());
        blocks.shuffle(&mut random);
        for (blocks, pool) in blocks.chunks(POOL).zip(epoch * pools..) {
            let mut samples = read(corpus, blocks, false, &mut random)?;
            samples.shuffle(&mut random);
            let batches = samples.len().div_ceil(BATCH);
            for (index, batch) in samples.chunks_mut(BATCH).enumerate() {
                let done = pool as f32 + index as f32 / batches as f32;
                let left = 1.0 - done / (plan.epochs * pools) as f32;
                learner.take(batch, Some(first_pace * left), &mut training);
            }
            progress(blocks.iter().map(|block| block.games).sum());
        }
        // The same samples each time, so that the epochs can be compared.
        for blocks in corpus.blocks().chunks(POOL) {
            learner.take(&mut read(corpus, blocks, true, &mut seeded(0))?, None, &mut held_out);
        }
        epochs.extend(MODELS.into_iter().enumerate().map(|(index, model)| EpochLoss {
            model,
            number: epoch + 1,
            training: training.mean(index),
            held_out: held_out.mean(index),
        }));
    }
    Ok(Trained { weights_file: learner.file(), losses: epochs })
}

/// The samples of the games in `blocks` that are held out, or of those that are not.
fn read(
    corpus: &Corpus,
    blocks: &[Block],
    held_out: bool,
    random: &mut impl Rng,
) -> Result<Vec<Sample>, CorpusError> {
    let mut samples = Vec::new();
    for &block in blocks {
        for (game, number) in corpus.read(block)?.iter().zip(block.first + 1..) {
            if (number % HELD_OUT == 0) == held_out {
                samples::collect(game, random, &mut samples);
            }
        }
    }
    Ok(samples)
}

/// Each model's total loss, and its number of samples.
#[derive(Default)]
struct Means([(f64, u64); MODELS.len()]);

impl Means {
    fn add(&mut self, losses: Losses) {
        for (mean, loss) in self.0.iter_mut().zip(losses) {
            *mean = loss.map_or(*mean, |loss| (mean.0 + f64::from(loss), mean.1 + 1));
        }
    }

    fn mean(&self, model: usize) -> f64 {
        self.0[model].0 / self.0[model].1.max(1) as f64
    }
}

struct Learner<'a> {
    network: network::Model,
    look: look::Model,
    earlier: Option<&'a Weights>,
    is_taught: [bool; Role::ALL.len()],
}

impl<'a> Learner<'a> {
    fn new(TrainingPlan { earlier, seed, .. }: TrainingPlan<'a>) -> Self {
        let (network, look) = (network::Model::new(seed), look::Model::new());
        let mut learner = Self { network, look, earlier, is_taught: Default::default() };
        if let Some(weights) = earlier {
            for role in Role::ALL {
                let mut numbers = weights.numbers(role);
                learner.network.table.resume(role, &mut numbers);
                learner.look.table.resume(role, &mut numbers);
            }
        }
        learner
    }

    /// Adds up the batch's losses. Given a `pace`, it also learns from it, at that part of the full rate.
    fn take(&mut self, batch: &mut [Sample], pace: Option<f32>, means: &mut Means) {
        // One role's rows at a time fit in the cache.
        batch.sort_by_key(|sample| sample.role);
        Simd::in_use().run(
            #[inline(always)]
            |_| {
                self.network.prepare(batch);
                self.look.prepare(batch);
                for sample in &*batch {
                    self.is_taught[sample.role as usize] |= pace.is_some();
                    let [value, draw, policy] = self.network.losses(sample, pace.is_some());
                    means.add([value, draw, policy, self.look.loss(sample, pace.is_some())]);
                }
                if let Some(pace) = pace {
                    self.network.table.step(pace);
                    self.look.table.step(pace);
                }
            },
        );
    }

    fn file(&self) -> Vec<u8> {
        let numbers = |role| match self.earlier {
            // Its shared parts have moved to suit other rules, with no game of its own to object.
            Some(earlier) if !self.is_taught[role as usize] => earlier.numbers(role).collect(),
            _ => Vec::from_iter(
                self.network.table.numbers(role).chain(self.look.table.numbers(role)),
            ),
        };
        Weights::write(Role::ALL.into_iter().flat_map(numbers))
    }
}

/// Turns `scores` into the slopes of the softmax's loss for the `best` one, and returns that loss.
#[inline(always)]
fn softmax(scores: &mut [f32], best: usize) -> f32 {
    let top = scores.iter().fold(f32::MIN, |top, &score| top.max(score));
    scores.iter_mut().for_each(|score| *score = (*score - top).max(-30.0).exp());
    let total: f32 = scores.iter().sum();
    scores.iter_mut().for_each(|odds| *odds /= total);
    let loss = -scores[best].ln();
    scores[best] -= 1.0;
    loss
}

#[cfg(test)]
mod tests {
    use gomoku_engine::internals::EngineParameters;
    use gomoku_rules::Rule;

    use super::*;
    use crate::selfplay;

    #[test]
    fn training_goes_on_from_exactly_the_weights_that_it_is_given() {
        let plan = TrainingPlan { earlier: Some(&Weights::built_in()), epochs: 1, seed: 0 };
        let learner = Learner { is_taught: [true; _], ..Learner::new(plan) };
        assert!(learner.file() == include_bytes!("../../../engine/src/net/weights.bin"));
    }

    #[test]
    fn a_rule_with_no_games_keeps_its_earlier_weights() {
        let (earlier, mut batch) = (Weights::built_in(), Vec::new());
        let game = selfplay::play(&EngineParameters::default(), Some(Rule::Renju), 20, 1);
        samples::collect(&game, &mut seeded(0), &mut batch);
        let mut learner =
            Learner::new(TrainingPlan { earlier: Some(&earlier), epochs: 1, seed: 0 });
        (0..5).for_each(|_| learner.take(&mut batch, Some(1.0), &mut Means::default()));

        let later = Weights::read(&learner.file()).unwrap();
        let has_changed = |&role: &Role| !later.numbers(role).eq(earlier.numbers(role));
        let changed: Vec<_> = Role::ALL.into_iter().filter(has_changed).collect();
        assert_eq!(changed, [Role::RenjuBlack, Role::RenjuWhite]);
    }
}
