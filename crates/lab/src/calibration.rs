//! How well the engine's estimates foretell the results of its games.
//!
//! An *estimate* is a search's score that is neither a win nor a loss, and stands for a chance of
//! winning. A result is 1 for a win, 0.5 for a draw and 0 for a loss.

use std::ops::Range;

use gomoku_rules::Score;

use crate::shard::SearchedGame;

/// An estimate and the game's result, both for the side that the estimate favours.
struct Forecast {
    value: i32,
    result: f32,
}

/// The estimates of many games, each with how its game ended.
#[derive(Default)]
pub struct Forecasts(Vec<Forecast>);

/// The estimates whose chances lie within some range.
pub struct Band {
    /// How many estimates there are.
    pub positions: usize,
    /// The mean of the chances that the engine shows for them.
    pub shown: f32,
    /// The mean of the results that followed.
    pub scored: f32,
}

impl Forecasts {
    /// Adds each estimate of a game. A game that was broken off undecided counts as a draw.
    pub fn add(&mut self, game: &SearchedGame) {
        // This is the result for the side to move, which changes with each step back through the
        // game.
        let mut result = match game.moves.last().map(|last| last.score) {
            Some(Score::WinIn(_)) => 1.0,
            Some(Score::LossIn(_)) => 0.0,
            Some(Score::Value(_)) | None => 0.5,
        };
        for searched in game.moves.iter().rev() {
            if let Score::Value(value) = searched.score {
                let for_favourite = if value < 0 { 1.0 - result } else { result };
                self.0.push(Forecast { value: value.abs(), result: for_favourite });
            }
            result = 1.0 - result;
        }
    }

    /// Sums up the estimates that show a chance within `chances`, if there are any.
    pub fn band(&self, chances: Range<f32>) -> Option<Band> {
        let mut positions = 0;
        let mut total_shown = 0.0;
        let mut total_scored = 0.0;
        for forecast in &self.0 {
            let chance = Score::Value(forecast.value).chance();
            if chances.contains(&chance) {
                positions += 1;
                total_shown += chance;
                total_scored += forecast.result;
            }
        }
        if positions == 0 {
            return None;
        }
        let count = positions as f32;
        Some(Band { positions, shown: total_shown / count, scored: total_scored / count })
    }

    /// The scale that fits the results best, as the points of score that make one unit of log-odds.
    pub fn best_scale(&self) -> i32 {
        // The range is narrow enough to try every fourth scale.
        let losses = (64..=1024).step_by(4).map(|scale| (scale, self.cross_entropy(scale)));
        let best = losses.min_by(|(_, a), (_, b)| a.total_cmp(b));
        best.map_or(0, |(scale, _)| scale)
    }

    fn cross_entropy(&self, scale: i32) -> f64 {
        let loss = |forecast: &Forecast| {
            // The cap keeps the exponential finite.
            let logit = (f64::from(forecast.value) / f64::from(scale)).min(30.0);
            logit.exp().ln_1p() - f64::from(forecast.result) * logit
        };
        self.0.iter().map(loss).sum()
    }
}

#[cfg(test)]
mod tests {
    use gomoku_rules::testing::point;
    use gomoku_rules::{Rule, Size};

    use super::*;
    use crate::shard::SearchedMove;

    fn game(scores: [Score; 3]) -> SearchedGame {
        let searched = |score| SearchedMove { played: point("a1"), best: point("a1"), score };
        let moves = scores.map(searched).to_vec();
        SearchedGame { rule: Rule::Freestyle, size: Size::DEFAULT, opening: Vec::new(), moves }
    }

    #[test]
    fn an_estimate_that_wins_three_times_in_four_is_worth_those_odds() {
        let mut forecasts = Forecasts::default();
        for end in [Score::WinIn(1), Score::WinIn(1), Score::WinIn(1), Score::LossIn(2)] {
            forecasts.add(&game([Score::Value(440), Score::Value(-440), end]));
        }
        // Each game has two estimates, one from each side.
        let band = forecasts.band(0.5..1.0).unwrap();
        assert_eq!(band.positions, 8);
        assert_eq!(band.scored, 0.75);
        // Odds of 3 to 1 are ln 3 in log-odds, and 440 / ln 3 is 400.
        assert_eq!(forecasts.best_scale(), 400);
    }
}
