//! Fits the search's numbers by simultaneous perturbation (SPSA): every number is pushed one way for
//! one side and the other way for the other, and then moves towards the side that won.

use rand::RngExt;

use super::duel::{self, Conditions, Contestant, Program, Tally};
use crate::engine::{Brain, Request, Stop, Tuning, mix, seeded};

/// The part of its step by which a number moves when its side wins both games of a pair, at first.
const RATE: f64 = 0.05;

/// Plays `conditions.games` games, a pair at a time for each job, and reports the numbers so far.
pub fn tune(
    request: Request,
    conditions: &Conditions,
    stop: &Stop,
    mut report: impl FnMut(usize, Tuning),
) {
    let mut values: Vec<_> = Tuning::default().numbers().iter().map(|n| f64::from(*n.1)).collect();
    let steps: Vec<_> = Tuning::default().numbers().iter().map(|n| f64::from(n.2)).collect();
    let (mut random, games) = (seeded(conditions.seed), 2 * conditions.jobs);
    for played in (0..conditions.games).step_by(games).take_while(|_| !stop.is_raised()) {
        let pushes: Vec<_> = steps.iter().map(|&s| if random.random() { s } else { -s }).collect();
        let sides = [1.0, -1.0].map(|way| {
            let tuning =
                rounded(values.iter().zip(&pushes).map(|(value, push)| value + way * push));
            let program =
                Program::Ours { level: None, brain: Brain { tuning, ..Brain::default() } };
            Contestant { name: String::new(), program, request }
        });
        let round = Conditions { games, seed: mix(random.random()), ..conditions.clone() };
        let mut tally = Tally::default();
        duel::play(sides.each_ref(), &round, stop, |game| tally.add(game.number, game.winner()));

        let [wins, _, losses] = tally.wins_draws_losses();
        let pace = 1.0 - 0.8 * played as f64 / conditions.games as f64;
        let gain = RATE * pace * (wins as f64 - losses as f64) / 2.0;
        values.iter_mut().zip(&pushes).for_each(|(value, push)| *value += gain * push);
        report(played + games, rounded(values.iter().copied()));
    }
}

fn rounded(values: impl Iterator<Item = f64>) -> Tuning {
    let mut tuning = Tuning::default();
    for ((_, number, _), value) in tuning.numbers().into_iter().zip(values) {
        *number = value.round() as i32;
    }
    tuning
}
