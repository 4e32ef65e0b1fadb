//! What a match shows about the first contestant, and how surely.
//!
//! The two games of an opening are not independent: where it is lopsided, each side wins one. So
//! the spread is measured over pairs.

use std::collections::HashMap;
use std::fmt;

/// The normal quantile for a 95% interval.
const Z: f64 = 1.96;

#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// Games by their half points: losses, draws, wins.
    games: [usize; 3],
    /// Finished pairs by their half points.
    pairs: [usize; 5],
    /// The half points of games whose twin has not ended, by pair.
    unpaired: HashMap<usize, usize>,
}

pub struct ScoreInterval {
    pub low: f64,
    pub high: f64,
}

/// The rating difference at which a player expects `score`. It stops at ±1200.
pub fn elo(score: f64) -> f64 {
    let score = score.clamp(0.001, 0.999);
    400.0 * (score / (1.0 - score)).log10()
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

impl Tally {
    /// Counts game `number`, which contestant `winner` won.
    pub fn add(&mut self, number: usize, winner: Option<usize>) {
        let half_points = winner.map_or(1, |winner| if winner == 0 { 2 } else { 0 });
        self.games[half_points] += 1;
        match self.unpaired.remove(&(number / 2)) {
            Some(twin) => self.pairs[twin + half_points] += 1,
            None => drop(self.unpaired.insert(number / 2, half_points)),
        }
    }

    pub fn games(&self) -> usize {
        self.games.iter().sum()
    }

    pub fn wins(&self) -> usize {
        self.games[2]
    }

    pub fn draws(&self) -> usize {
        self.games[1]
    }

    pub fn losses(&self) -> usize {
        self.games[0]
    }

    pub(crate) fn wins_draws_losses(&self) -> [usize; 3] {
        [self.games[2], self.games[1], self.games[0]]
    }

    /// The share of the points, from 0 to 1.
    pub fn score(&self) -> f64 {
        let [wins, draws, _] = self.wins_draws_losses();
        if self.games() == 0 { 0.5 } else { (2 * wins + draws) as f64 / (2 * self.games()) as f64 }
    }

    /// The number of pairs, and the mean and variance of their scores. The variance allows for one
    /// more pair as far out as can be, so that a short run of like results proves nothing.
    fn spread(&self) -> (f64, f64, f64) {
        let scores = || (0..5).map(|i| (i as f64 / 4.0, self.pairs[i] as f64));
        let count: f64 = scores().map(|(_, times)| times).sum();
        let mean = scores().map(|(score, times)| score * times).sum::<f64>() / count.max(1.0);
        let squares: f64 = scores().map(|(score, times)| (score - mean).powi(2) * times).sum();
        (count, mean, (squares + mean.max(1.0 - mean).powi(2)) / (count + 1.0))
    }

    /// The score's 95% interval: Wilson's, for as many coin tosses as would have this spread.
    pub fn interval(&self) -> ScoreInterval {
        let ((pairs, _, variance), score) = (self.spread(), self.score());
        let tosses = (pairs * score * (1.0 - score) / variance).max(pairs).max(0.5);
        let middle = score + Z * Z / (2.0 * tosses);
        let half = Z * (score * (1.0 - score) / tosses + (Z / (2.0 * tosses)).powi(2)).sqrt();
        let shrink = 1.0 + Z * Z / tosses;
        ScoreInterval {
            low: ((middle - half) / shrink).max(0.0),
            high: ((middle + half) / shrink).min(1.0),
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [wins, draws, losses] = self.wins_draws_losses();
        let ScoreInterval { low, high } = self.interval();
        let (percent, [rating, low, high]) =
            (100.0 * self.score(), [self.score(), low, high].map(elo));
        write!(
            f,
            "+{wins} ={draws} -{losses}  {percent:.1}%  Elo {rating:+.0} [{low:+.0}, {high:+.0}]"
        )
    }
}

/// A sequential test of whether the first contestant is `high` Elo stronger, or only `low`. Each
/// wrong answer has a chance of 5%.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    pub low: f64,
    pub high: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SprtDecision {
    Passed,
    Failed,
}

impl Sprt {
    /// ln(0.95 / 0.05)
    pub const BOUND: f64 = 2.944;

    /// The log-likelihood ratio, in the normal approximation.
    pub fn llr(self, tally: &Tally) -> f64 {
        let (pairs, mean, variance) = tally.spread();
        let (low, high) = (expected_score(self.low), expected_score(self.high));
        pairs * (high - low) * (2.0 * mean - low - high) / (2.0 * variance)
    }

    pub fn decide(self, tally: &Tally) -> Option<SprtDecision> {
        let ratio = self.llr(tally);
        let decision = if ratio > 0.0 { SprtDecision::Passed } else { SprtDecision::Failed };
        (ratio.abs() >= Self::BOUND).then_some(decision)
    }
}

#[cfg(test)]
mod tests {
    use gomoku_engine::internals::seeded;
    use rand::RngExt;

    use super::*;

    /// The tallies, game by game, of a player who is `elo` stronger.
    fn simulate(elo: f64, seed: u64) -> impl Iterator<Item = Tally> {
        let (mut random, mut tally) = (seeded(seed), Tally::default());
        (0..).map(move |number| {
            tally.add(number, Some(usize::from(!random.random_bool(expected_score(elo)))));
            tally.clone()
        })
    }

    #[test]
    fn three_points_in_four_are_191_elo() {
        assert_eq!(elo(0.75).round(), 191.0);
        assert_eq!(elo(0.25).round(), -191.0);
    }

    #[test]
    fn the_interval_holds_the_truth_about_19_times_in_20() {
        let holds = |&seed: &u64| {
            let ScoreInterval { low, high } = simulate(100.0, seed).nth(199).unwrap().interval();
            (low..high).contains(&expected_score(100.0))
        };
        assert!((368..=394).contains(&(0..400).filter(holds).count()));
    }

    #[test]
    fn a_clean_sweep_of_a_few_games_is_not_certainty() {
        let mut tally = Tally::default();
        (0..4).for_each(|number| tally.add(number, Some(0)));
        assert!(tally.interval().low < 0.5);
        assert_eq!(Sprt { low: 0.0, high: 20.0 }.decide(&tally), None);
    }

    #[test]
    fn the_sequential_test_errs_about_once_in_20() {
        let sprt = Sprt { low: 0.0, high: 60.0 };
        for (elo, wrong) in [(0.0, SprtDecision::Passed), (60.0, SprtDecision::Failed)] {
            let decide = |seed| simulate(elo, seed).find_map(|tally| sprt.decide(&tally));
            let errors = (0..300).filter(|&seed| decide(seed) == Some(wrong)).count();
            assert!((3..=24).contains(&errors), "{errors} errors at {elo} Elo");
        }
    }
}
