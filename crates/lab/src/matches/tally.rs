//! What a match shows about the first of its two contestants, number 0, and how sure that is.
//!
//! The two games of an opening are not independent: where it is lopsided, each side wins one. The
//! variance is therefore measured over *pairs* of games. A game gives 0, 1 or 2 *half points*.

use std::collections::HashMap;
use std::fmt;

/// The normal quantile for a 95% interval.
const Z: f64 = 1.96;

/// The results of a match so far, for contestant 0.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// How many games gave each number of half points.
    games: [usize; 3],
    /// How many finished pairs gave each number of half points.
    pairs: [usize; 5],
    /// The half points of each game whose twin, the other game of its pair, has not ended, by the
    /// number of its pair.
    unpaired: HashMap<usize, usize>,
}

/// The range in which the true score lies with 95% confidence.
pub struct ScoreInterval {
    /// The lowest such score, from 0 to 1.
    pub low: f64,
    /// The highest such score, from 0 to 1.
    pub high: f64,
}

/// The scores of the finished pairs, each from 0 to 1.
pub(super) struct PairStatistics {
    pub(super) count: f64,
    pub(super) mean: f64,
    pub(super) variance: f64,
}

/// The rating difference at which a player expects `score`. It stops at ±1200.
pub fn elo(score: f64) -> f64 {
    let score = score.clamp(0.001, 0.999);
    400.0 * (score / (1.0 - score)).log10()
}

/// The score that a player expects who is `elo` stronger.
pub(super) fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

impl Tally {
    /// Counts a game. `winner` is the contestant that won it, or `None` for a draw.
    pub fn add(&mut self, game_number: usize, winner: Option<usize>) {
        let half_points = match winner {
            Some(0) => 2,
            None => 1,
            Some(_) => 0,
        };
        self.games[half_points] += 1;
        let pair = game_number / 2;
        if let Some(twins_half_points) = self.unpaired.remove(&pair) {
            self.pairs[twins_half_points + half_points] += 1;
        } else {
            self.unpaired.insert(pair, half_points);
        }
    }

    /// The number of games that have been counted.
    pub fn games(&self) -> usize {
        self.games.iter().sum()
    }

    /// The number of games that contestant 0 won.
    pub fn wins(&self) -> usize {
        self.games[2]
    }

    /// The number of drawn games.
    pub fn draws(&self) -> usize {
        self.games[1]
    }

    /// The number of games that contestant 0 lost.
    pub fn losses(&self) -> usize {
        self.games[0]
    }

    /// Contestant 0's share of the points, from 0 to 1.
    pub fn score(&self) -> f64 {
        if self.games() == 0 {
            return 0.5;
        }
        (2 * self.wins() + self.draws()) as f64 / (2 * self.games()) as f64
    }

    pub(super) fn pair_statistics(&self) -> PairStatistics {
        let sum_over_pairs = |term: &dyn Fn(f64) -> f64| -> f64 {
            let counts = self.pairs.iter().enumerate();
            counts.map(|(half_points, &count)| term(half_points as f64 / 4.0) * count as f64).sum()
        };
        let count = sum_over_pairs(&|_| 1.0);
        let mean = sum_over_pairs(&|score| score) / count.max(1.0);
        let squares = sum_over_pairs(&|score| (score - mean).powi(2));
        // One more pair is imagined, as far from the mean as can be, so that a short run of equal
        // results proves nothing.
        let furthest = mean.max(1.0 - mean);
        PairStatistics { count, mean, variance: (squares + furthest.powi(2)) / (count + 1.0) }
    }

    /// The score's 95% interval. It is Wilson's, for as many coin tosses as would vary as much as
    /// the pairs do.
    pub fn interval(&self) -> ScoreInterval {
        let pairs = self.pair_statistics();
        let score = self.score();
        // The floors keep a match with no pair yet, or with a score of 0 or 1, from having none.
        let tosses =
            (pairs.count * score * (1.0 - score) / pairs.variance).max(pairs.count).max(0.5);
        let centre = score + Z * Z / (2.0 * tosses);
        let radius = Z * (score * (1.0 - score) / tosses + (Z / (2.0 * tosses)).powi(2)).sqrt();
        let scale = 1.0 + Z * Z / tosses;
        ScoreInterval {
            low: ((centre - radius) / scale).max(0.0),
            high: ((centre + radius) / scale).min(1.0),
        }
    }

    /// The tally after each game of an endless match, in which contestant 0 is `elo` stronger.
    #[cfg(test)]
    pub(super) fn simulated(elo: f64, seed: u64) -> impl Iterator<Item = Self> {
        use rand::RngExt;
        let mut rng = gomoku_engine::internals::seeded_rng(seed);
        let mut tally = Self::default();
        (0..).map(move |game_number| {
            let winner = if rng.random_bool(expected_score(elo)) { 0 } else { 1 };
            tally.add(game_number, Some(winner));
            tally.clone()
        })
    }
}

/// Writes, for example, `+12 =3 -5  67.5%  Elo +127 [-12, +266]`.
impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "+{} ={} -{}", self.wins(), self.draws(), self.losses())?;
        write!(f, "  {:.1}%  Elo {:+.0}", 100.0 * self.score(), elo(self.score()))?;
        let ScoreInterval { low, high } = self.interval();
        write!(f, " [{:+.0}, {:+.0}]", elo(low), elo(high))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_points_in_four_are_191_elo() {
        assert_eq!(elo(0.75).round(), 191.0);
        assert_eq!(elo(0.25).round(), -191.0);
    }

    #[test]
    fn the_interval_holds_the_truth_about_19_times_in_20() {
        let holds_the_truth = |&seed: &u64| {
            let after_200_games = Tally::simulated(100.0, seed).nth(199).unwrap();
            let ScoreInterval { low, high } = after_200_games.interval();
            (low..high).contains(&expected_score(100.0))
        };
        let matches = (0..400).filter(holds_the_truth).count();
        // 19 in 20 would be 380 of the 400.
        assert!((368..=394).contains(&matches), "{matches}");
    }
}
