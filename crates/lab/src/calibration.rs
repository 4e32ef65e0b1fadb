//! How well the engine's estimates foretell the results of its games.

use gomoku_engine::Score;

use super::shard::SearchedGame;

/// Each estimate, for the side that it favours, with that side's result from 0 to 1.
#[derive(Default)]
pub struct Forecasts(Vec<(i32, f32)>);

/// The estimates that show as a chance within some range.
pub struct Band {
    pub positions: usize,
    pub shown: f32,
    pub scored: f32,
}

impl Forecasts {
    /// A game that was broken off undecided counts as a draw.
    pub fn add(&mut self, game: &SearchedGame) {
        let last = game.turns.last().map(|turn| turn.score);
        let mut result =
            last.filter(|it| !matches!(it, Score::Value(_))).map_or(0.5, Score::expectation);
        for turn in game.turns.iter().rev() {
            if let Score::Value(value) = turn.score {
                self.0.push((value.abs(), if value < 0 { 1.0 - result } else { result }));
            }
            result = 1.0 - result;
        }
    }

    pub fn band(&self, chances: std::ops::Range<f32>) -> Option<Band> {
        let all = self.0.iter().map(|&(value, result)| (Score::Value(value).chance(), result));
        let (shown, scored): (Vec<f32>, Vec<f32>) =
            all.filter(|it| chances.contains(&it.0)).unzip();
        let mean = |values: &[f32]| values.iter().sum::<f32>() / values.len() as f32;
        (!shown.is_empty()).then(|| Band {
            positions: shown.len(),
            shown: mean(&shown),
            scored: mean(&scored),
        })
    }

    /// The score for each unit of log-odds under which the results are likeliest.
    pub fn best_scale(&self) -> i32 {
        let loss = |scale: i32| -> f64 {
            let term = |&(value, result): &(i32, f32)| {
                let logit = (f64::from(value) / f64::from(scale)).min(30.0);
                logit.exp().ln_1p() - f64::from(result) * logit
            };
            self.0.iter().map(term).sum()
        };
        let losses = (64..=1024).step_by(4).map(|scale| (scale, loss(scale)));
        losses.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(scale, _)| scale)
    }
}

#[cfg(test)]
mod tests {
    use gomoku_rules::testing::point;
    use gomoku_rules::{Rule, Size};

    use super::*;
    use crate::shard::Turn;

    #[test]
    fn an_estimate_that_wins_three_times_in_four_is_worth_those_odds() {
        let mut forecasts = Forecasts::default();
        for end in [Score::WinIn(1), Score::WinIn(1), Score::WinIn(1), Score::LossIn(2)] {
            let turn = |score| Turn { played: point("a1"), best: point("a1"), score };
            let turns = [Score::Value(440), Score::Value(-440), end].map(turn).to_vec();
            forecasts.add(&SearchedGame {
                rule: Rule::Freestyle,
                size: Size::DEFAULT,
                opening: vec![],
                turns,
            });
        }
        let band = forecasts.band(0.5..1.0).unwrap();
        // 440 / ln 3
        assert_eq!((band.positions, band.scored, forecasts.best_scale()), (8, 0.75, 400));
    }
}
