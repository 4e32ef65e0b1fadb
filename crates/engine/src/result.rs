//! What a search answers.

use std::time::Duration;

use gomoku_rules::{Line, Point, Score};
use serde::{Deserialize, Serialize};

use crate::net::layout::ONE;

/// What a search has found, at its end or after one of its depths.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SearchResult {
    /// The lines, best first. There are none if the game is over, or if every free point is
    /// forbidden or left out.
    pub lines: Vec<Line>,
    /// The last depth that was finished, in plies.
    pub depth: usize,
    /// The number of moves that were tried.
    pub nodes: u64,
    /// The time since the search started.
    pub elapsed: Duration,
    /// The network's raw estimate of how likely a draw is. [`SearchResult::odds`] interprets it.
    pub draw_logit: i32,
}

/// The chances of each result for the side to move, which add up to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Odds {
    /// The chance of a win.
    pub win: f32,
    /// The chance of a draw.
    pub draw: f32,
    /// The chance of a loss.
    pub loss: f32,
}

impl SearchResult {
    /// The first move of the best line.
    pub fn best_move(&self) -> Option<Point> {
        self.lines.first()?.moves.first().copied()
    }

    /// The score of the best line, for the side to move.
    pub fn score(&self) -> Option<Score> {
        Some(self.lines.first()?.score)
    }

    /// The chances of a win, a draw and a loss after the best line.
    pub fn odds(&self) -> Option<Odds> {
        let expected = self.score()?.chance();
        // A draw is half a point to each side, so draws can explain at most all that the weaker
        // side expects. The network estimates what share of that they do explain.
        let share = 1.0 / (1.0 + (-(self.draw_logit as f32) / ONE as f32).exp());
        let half_of_draws = expected.min(1.0 - expected) * share;
        Some(Odds {
            win: expected - half_of_draws,
            draw: 2.0 * half_of_draws,
            loss: 1.0 - expected - half_of_draws,
        })
    }

    /// Whether to prefer this thread's result to another's: a quicker win, or else a deeper search.
    pub(crate) fn is_better_informed_than(&self, other: &Self) -> bool {
        match (self.score(), other.score()) {
            (Some(Score::WinIn(plies)), Some(Score::WinIn(other_plies))) => plies < other_plies,
            (Some(Score::WinIn(_)), _) => true,
            (_, Some(Score::WinIn(_))) => false,
            _ => self.depth > other.depth,
        }
    }
}
