//! Fits the search's constants by simultaneous perturbation (SPSA).
//!
//! In each round, every constant is pushed one way for one contestant and the other way for the
//! other. After a few games, each constant moves towards the value that the winner had. A
//! constant's *step* is how far it is pushed.

use gomoku_engine::internals::{EngineParameters, Tuning, seeded_rng};
use gomoku_engine::{SearchRequest, Stop, splitmix64};
use rand::{Rng, RngExt};

use crate::matches::{self, Contestant, ContestantEngine, FinishedGame, MatchConditions, Tally};

/// The part of its step by which a constant moves, at first, when its side wins both games of a
/// pair.
const LEARNING_RATE: f64 = 0.05;
/// The part of that rate which is lost, little by little, by the end of the run.
const RATE_DECAY: f64 = 0.8;

/// One constant as it is being fitted.
struct Estimate {
    value: f64,
    step: f64,
    /// The step, with the sign in which this round pushes it for the first contestant.
    push: f64,
}

/// Plays `conditions.games` games, starting from the constants of `parameters`, and returns the
/// fitted constants. A round has one pair of games for each job. `on_game` is called after each
/// game.
pub fn tune(
    parameters: &EngineParameters,
    request: SearchRequest,
    conditions: &MatchConditions,
    stop: &Stop,
    mut on_game: impl FnMut(&FinishedGame),
) -> Tuning {
    let mut estimates = starting_estimates(parameters.tuning);
    let mut rng = seeded_rng(conditions.seed);
    let games_per_round = 2 * conditions.jobs;
    for games_played in (0..conditions.games).step_by(games_per_round) {
        if stop.is_raised() {
            break;
        }
        for estimate in &mut estimates {
            estimate.push = if rng.random() { estimate.step } else { -estimate.step };
        }
        let contestant = |direction: f64| {
            let parameters = EngineParameters {
                tuning: pushed_tuning(&estimates, direction),
                ..parameters.clone()
            };
            let program = ContestantEngine::BuiltIn { level: None, parameters };
            Contestant { name: String::new(), program, request }
        };
        let round = round_conditions(conditions, games_played, games_per_round, &mut rng);
        let mut tally = Tally::default();
        matches::play([&contestant(1.0), &contestant(-1.0)], &round, stop, |game| {
            tally.add(game.number, game.winner());
            on_game(&game);
        });

        let pace = 1.0 - RATE_DECAY * games_played as f64 / conditions.games as f64;
        let lead = tally.wins() as f64 - tally.losses() as f64;
        let gain = LEARNING_RATE * pace * lead / 2.0;
        for estimate in &mut estimates {
            estimate.value += gain * estimate.push;
        }
    }
    pushed_tuning(&estimates, 0.0)
}

fn starting_estimates(mut tuning: Tuning) -> Vec<Estimate> {
    let mut estimates = Vec::new();
    for number in tuning.numbers() {
        estimates.push(Estimate {
            value: (*number.value).into(),
            step: number.step.into(),
            push: 0.0,
        });
    }
    estimates
}

/// The constants, each moved by `direction` times its push: 1 for the first contestant, -1 for the
/// second, and 0 for the values as they stand.
fn pushed_tuning(estimates: &[Estimate], direction: f64) -> Tuning {
    let mut tuning = Tuning::default();
    for (number, estimate) in tuning.numbers().into_iter().zip(estimates) {
        *number.value = (estimate.value + direction * estimate.push).round() as i32;
    }
    tuning
}

/// A round takes the next of the given openings, or else new ones from a seed of its own.
fn round_conditions(
    conditions: &MatchConditions,
    games_played: usize,
    games: usize,
    rng: &mut impl Rng,
) -> MatchConditions {
    let openings = conditions.openings.iter().cycle().skip(games_played / 2).take(games / 2);
    MatchConditions {
        games,
        seed: splitmix64(rng.random()),
        openings: openings.cloned().collect(),
        ..*conditions
    }
}
