//! The sequential probability ratio test (SPRT), which ends a match as soon as its result is clear.

use super::tally::{Tally, expected_score};

/// A test of whether contestant 0 is `high` Elo stronger, or only `low`. Each wrong answer has a
/// chance of 5%.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    /// The gain in Elo at which the test should fail.
    pub low: f64,
    /// The gain in Elo at which the test should pass.
    pub high: f64,
}

/// How a test has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SprtDecision {
    /// The games favour the higher gain.
    Passed,
    /// The games favour the lower gain.
    Failed,
}

impl Sprt {
    /// The size of the log-likelihood ratio at which the test ends, which is ln(0.95 / 0.05).
    pub const BOUND: f64 = 2.944;

    /// The log-likelihood ratio of the higher gain to the lower, in the normal approximation.
    pub fn llr(self, tally: &Tally) -> f64 {
        let pairs = tally.pair_statistics();
        let low = expected_score(self.low);
        let high = expected_score(self.high);
        pairs.count * (high - low) * (2.0 * pairs.mean - low - high) / (2.0 * pairs.variance)
    }

    /// Returns `None` while more games are needed.
    pub fn decide(self, tally: &Tally) -> Option<SprtDecision> {
        let llr = self.llr(tally);
        if llr >= Self::BOUND {
            Some(SprtDecision::Passed)
        } else if llr <= -Self::BOUND {
            Some(SprtDecision::Failed)
        } else {
            None
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clean_sweep_of_a_few_games_is_not_certainty() {
        let mut tally = Tally::default();
        for game_number in 0..4 {
            tally.add(game_number, Some(0));
        }
        assert!(tally.interval().low < 0.5);
        assert_eq!(Sprt { low: 0.0, high: 20.0 }.decide(&tally), None);
    }

    #[test]
    fn the_test_errs_about_once_in_20() {
        let sprt = Sprt { low: 0.0, high: 60.0 };
        for (true_elo, wrong) in [(0.0, SprtDecision::Passed), (60.0, SprtDecision::Failed)] {
            let decision =
                |seed| Tally::simulated(true_elo, seed).find_map(|tally| sprt.decide(&tally));
            let errors = (0..300).filter(|&seed| decision(seed) == Some(wrong)).count();
            // One in 20 would be 15 of the 300.
            assert!((3..=24).contains(&errors), "{errors} errors at {true_elo} Elo");
        }
    }
}
