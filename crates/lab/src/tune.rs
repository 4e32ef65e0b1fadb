//! Fits the search's numbers by simultaneous perturbation (SPSA): every number is pushed one way for
//! one side and the other way for the other, and then moves towards the side that won.

use gomoku_engine::internals::{EngineParameters, Tuning, seeded};
use gomoku_engine::{SearchRequest, Stop, splitmix64};
use rand::RngExt;

use super::matches::{self, Contestant, ContestantEngine, FinishedGame, MatchConditions, Tally};

/// The part of its step by which a number moves when its side wins both games of a pair, at first.
const RATE: f64 = 0.05;

/// Plays `conditions.games` games, a pair at a time for each job, from the numbers of `parameters`.
pub fn tune(
    parameters: &EngineParameters,
    request: SearchRequest,
    conditions: &MatchConditions,
    stop: &Stop,
    mut watch: impl FnMut(&FinishedGame),
) -> Tuning {
    let mut start = parameters.tuning;
    let (mut values, steps): (Vec<_>, Vec<_>) =
        start.numbers().iter().map(|it| (f64::from(*it.value), f64::from(it.step))).unzip();
    let (mut random, games) = (seeded(conditions.seed), 2 * conditions.jobs);
    for played in (0..conditions.games).step_by(games).take_while(|_| !stop.is_raised()) {
        let pushes: Vec<_> = steps.iter().map(|&s| if random.random() { s } else { -s }).collect();
        let sides = [1.0, -1.0].map(|way| {
            let tuning =
                rounded(values.iter().zip(&pushes).map(|(value, push)| value + way * push));
            let program = ContestantEngine::BuiltIn {
                level: None,
                parameters: EngineParameters { tuning, ..parameters.clone() },
            };
            Contestant { name: String::new(), program, request }
        });
        // Each round takes the next openings, if they are given.
        let openings = conditions.openings.iter().cycle().skip(played / 2).take(games / 2);
        let (openings, seed) = (openings.cloned().collect(), splitmix64(random.random()));
        let round = MatchConditions { games, seed, openings, ..*conditions };
        let mut tally = Tally::default();
        matches::play(sides.each_ref(), &round, stop, |game| {
            tally.add(game.number, game.winner());
            watch(&game);
        });

        let [wins, _, losses] = tally.wins_draws_losses();
        let pace = 1.0 - 0.8 * played as f64 / conditions.games as f64;
        let gain = RATE * pace * (wins as f64 - losses as f64) / 2.0;
        values.iter_mut().zip(&pushes).for_each(|(value, push)| *value += gain * push);
    }
    rounded(values.into_iter())
}

fn rounded(values: impl Iterator<Item = f64>) -> Tuning {
    let mut tuning = Tuning::default();
    for (number, value) in tuning.numbers().into_iter().zip(values) {
        *number.value = value.round() as i32;
    }
    tuning
}
