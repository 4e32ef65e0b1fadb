//! Fits the engine's weights to its own searched games. The same games and seed give the same
//! weights.
//!
//! Start at [`train`]. Each searched position becomes a *sample*, and four *models* learn from it:
//! the network's value, draw and policy outputs, and the local policy. One game in 25 is *held out*
//! of the training, to measure the fit.

mod learner;
mod local_policy;
mod loss;
mod network;
mod parts;
mod sample;
mod table;
mod vector;

use gomoku_engine::internals::{Weights, seeded_rng};
use learner::Learner;
use loss::MeanLosses;
use rand::Rng;
use rand::seq::SliceRandom;
use sample::Sample;

use crate::corpus::{Corpus, CorpusError, GameBlock};

const SAMPLES_PER_BATCH: usize = 1024;
/// A *pool* is the blocks of games whose samples are in memory at once, and are shuffled together.
const BLOCKS_PER_POOL: usize = 48;
/// The *pace* is a share of the full learning rate. Training that goes on from earlier weights
/// starts at this pace, so that they forget little.
const RESUMED_PACE: f32 = 0.5;
const GAMES_PER_HELD_OUT_GAME: usize = 25;

/// How to train.
#[derive(Clone, Copy)]
pub struct TrainingPlan<'a> {
    /// The weights to go on from. With none, training starts from random ones.
    pub earlier: Option<&'a Weights>,
    /// The number of passes over the games.
    pub epochs: usize,
    /// Decides the first weights, and the order of the samples.
    pub seed: u64,
}

/// What training has made.
pub struct Trained {
    /// The bytes of a weights file.
    pub weights_file: Vec<u8>,
    /// The loss of each model in each epoch.
    pub losses: Vec<EpochLoss>,
}

/// One model's mean losses in one pass over the games.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EpochLoss {
    /// The model: `value`, `draw`, `policy`, or `look` for the local policy.
    pub model: &'static str,
    /// The epoch, from 1.
    pub number: usize,
    /// The loss on the games that it learned from.
    pub training: f64,
    /// The loss on the held-out games.
    pub held_out: f64,
}

/// What a game is used for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Split {
    Training,
    HeldOut,
}

/// Trains on `corpus`. `progress` is called now and then, with the number of games learned since
/// its last call.
pub fn train(
    corpus: &Corpus,
    plan: TrainingPlan,
    progress: impl Fn(usize),
) -> Result<Trained, CorpusError> {
    let mut learner = Learner::new(plan.earlier, plan.seed);
    let mut rng = seeded_rng(plan.seed);
    let mut blocks = corpus.blocks().to_vec();
    let pools_per_epoch = blocks.len().div_ceil(BLOCKS_PER_POOL);
    let first_pace = if plan.earlier.is_some() { RESUMED_PACE } else { 1.0 };

    let mut losses = Vec::new();
    for epoch in 0..plan.epochs {
        let mut training = MeanLosses::default();
        blocks.shuffle(&mut rng);
        for (pool_index, pool) in blocks.chunks(BLOCKS_PER_POOL).enumerate() {
            let mut samples = read_samples(corpus, pool, Split::Training, &mut rng)?;
            samples.shuffle(&mut rng);
            let batch_count = samples.len().div_ceil(SAMPLES_PER_BATCH);
            for (batch_index, batch) in samples.chunks_mut(SAMPLES_PER_BATCH).enumerate() {
                // The pace falls steadily, to zero at the end of the last epoch.
                let whole_pools_done = epoch * pools_per_epoch + pool_index;
                let pools_done = whole_pools_done as f32 + batch_index as f32 / batch_count as f32;
                let share_left = 1.0 - pools_done / (plan.epochs * pools_per_epoch) as f32;
                learner.learn(batch, first_pace * share_left, &mut training);
            }
            progress(pool.iter().map(|block| block.game_count).sum());
        }

        let held_out = held_out_losses(corpus, &mut learner)?;
        for ((model, training), (_, held_out)) in training.named().into_iter().zip(held_out.named())
        {
            losses.push(EpochLoss { model, number: epoch + 1, training, held_out });
        }
    }
    Ok(Trained { weights_file: learner.weights_file(), losses })
}

fn held_out_losses(corpus: &Corpus, learner: &mut Learner) -> Result<MeanLosses, CorpusError> {
    let mut losses = MeanLosses::default();
    for pool in corpus.blocks().chunks(BLOCKS_PER_POOL) {
        // A fixed seed gives the same samples each time, so that the epochs can be compared.
        let mut samples = read_samples(corpus, pool, Split::HeldOut, &mut seeded_rng(0))?;
        learner.measure(&mut samples, &mut losses);
    }
    Ok(losses)
}

fn read_samples(
    corpus: &Corpus,
    blocks: &[GameBlock],
    wanted: Split,
    rng: &mut impl Rng,
) -> Result<Vec<Sample>, CorpusError> {
    let mut samples = Vec::new();
    for &block in blocks {
        for (index, game) in corpus.read(block)?.iter().enumerate() {
            let number = block.games_before + index + 1;
            let is_held_out = number.is_multiple_of(GAMES_PER_HELD_OUT_GAME);
            let split = if is_held_out { Split::HeldOut } else { Split::Training };
            if split == wanted {
                samples.extend(Sample::all_of(game, rng));
            }
        }
    }
    Ok(samples)
}
