//! Fits the engine's weights to its own searched games. The same games and seed give the same weights.

mod policy;
mod samples;
mod table;
mod value;

use rand::seq::SliceRandom;

use super::shard::SearchedGame;
use crate::engine::net::Role;
use crate::engine::{Weights, seeded};

const BATCH: usize = 1024;
/// One game in this many is held out, whole, to measure the fit.
const HELD_OUT: usize = 25;

/// Something that learns from samples by gradient descent.
trait Model {
    type Sample;

    /// The sample's loss. If `learn`, its gradient is kept for the next `step`.
    fn loss(&mut self, sample: &Self::Sample, learn: bool) -> f32;

    /// Follows the gradients kept, at `pace` times the full rate.
    fn step(&mut self, pace: f32);

    /// Takes its part of each role's numbers in a weights file as its start.
    fn resume(&mut self, roles: [&[i16]; Role::ALL.len()]);

    /// One role's weights, in the order of the file.
    fn numbers(&self, role: Role) -> Vec<i16>;
}

/// The mean losses after one pass over the samples.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Epoch {
    pub model: &'static str,
    pub number: usize,
    pub training: f64,
    pub held_out: f64,
}

/// The weights file. It goes on from the [numbers](Weights::numbers) of an `earlier` one, if that is
/// given. `report` hears of each epoch of each of the two models.
pub fn train(
    games: &[SearchedGame],
    earlier: Option<&[i16]>,
    epochs: usize,
    seed: u64,
    report: impl Fn(Epoch) + Sync,
) -> Vec<u8> {
    let run = Run { games, earlier, epochs, seed, report: &report };
    let (value, policy) = std::thread::scope(|scope| {
        let value = scope.spawn(|| run.fit("value", value::Model::new(seed), samples::values));
        let policy = run.fit("policy", policy::Model::new(), samples::choices);
        (value.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), policy)
    });
    let numbers = |role| [value.numbers(role), policy.numbers(role)].concat();
    Weights::write(Role::ALL.into_iter().flat_map(numbers))
}

struct Run<'a> {
    games: &'a [SearchedGame],
    earlier: Option<&'a [i16]>,
    epochs: usize,
    seed: u64,
    report: &'a (dyn Fn(Epoch) + Sync),
}

impl Run<'_> {
    fn fit<M: Model>(
        &self,
        name: &'static str,
        mut model: M,
        samples_of: fn(&SearchedGame) -> Vec<M::Sample>,
    ) -> M {
        if let Some(numbers) = self.earlier {
            let count = Weights::NUMBERS_A_ROLE;
            model.resume(Role::ALL.map(|role| &numbers[role as usize * count..][..count]));
        }
        let (mut training, mut held_out) = (Vec::new(), Vec::new());
        for (game, number) in self.games.iter().zip(1..) {
            let samples = if number % HELD_OUT == 0 { &mut held_out } else { &mut training };
            samples.extend(samples_of(game));
        }
        let mut random = seeded(self.seed);
        let steps = self.epochs * training.len().div_ceil(BATCH);
        let mut paces = (0..steps).map(|step| 1.0 - step as f32 / steps as f32);
        for number in 1..=self.epochs {
            training.shuffle(&mut random);
            let mut total = 0.0;
            for (batch, pace) in training.chunks(BATCH).zip(&mut paces) {
                total += total_loss(&mut model, batch, true);
                model.step(pace);
            }
            (self.report)(Epoch {
                model: name,
                number,
                training: total / training.len() as f64,
                held_out: total_loss(&mut model, &held_out, false) / held_out.len() as f64,
            });
        }
        model
    }
}

fn total_loss<M: Model>(model: &mut M, samples: &[M::Sample], learn: bool) -> f64 {
    samples.iter().map(|sample| f64::from(model.loss(sample, learn))).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn training_goes_on_from_exactly_the_weights_that_it_is_given() {
        let file = include_bytes!("../../engine/net/weights.bin");
        let numbers: Vec<_> = Weights::numbers(file).unwrap().collect();
        assert!(train(&[], Some(&numbers), 1, 0, |_| {}) == file);
    }
}
