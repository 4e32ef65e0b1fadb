//! What is asked of a search, and what it answers.

use std::time::Duration;

use gomoku_rules::{Colour, Line, Point, Score, SearchGoal, Style};
use serde::{Deserialize, Serialize};

use super::board::{Cell, CellSet};
use super::net::Odds;
use super::{Limits, splitmix64};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SearchRequest {
    pub limits: Limits,
    /// How many of the best moves get a score and a line.
    pub lines: usize,
    /// How many of the best-looking moves are considered at all.
    pub breadth: usize,
    pub threads: usize,
    /// Whether the score is wanted even when there is only one move to play.
    pub thorough: bool,
    pub personality: Personality,
    pub goal: SearchGoal,
    /// Points that are not considered for the first move.
    pub left_out: PointSet,
}

impl SearchRequest {
    /// The best move that one thread finds within `limits`.
    pub fn new(limits: Limits) -> Self {
        Self {
            limits,
            lines: 1,
            breadth: usize::MAX,
            threads: 1,
            thorough: false,
            personality: Personality::default(),
            goal: SearchGoal::Best,
            left_out: PointSet::from(Vec::new()),
        }
    }

    pub fn leaving_out(self, points: impl IntoIterator<Item = Point>) -> Self {
        Self { left_out: PointSet::from(Vec::from_iter(points)), ..self }
    }
}

/// How a player's judgement departs from the engine's best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Personality {
    /// What the opponent's shapes are worth, as a percentage of the same shapes of one's own.
    pub defence: u16,
    /// Added to the value of a move of its own choosing that makes an open three or more.
    pub aggression: i16,
    /// The most by which a position is misjudged, in the units of [`Score::Value`].
    pub noise: u16,
    /// Picks which positions are misjudged which way.
    pub seed: u64,
}

impl Personality {
    pub const EVEN: u16 = 100;

    pub(super) fn salt(self, player: Colour) -> u64 {
        let (defence, noise) = (u64::from(self.defence), u64::from(self.noise));
        let bias =
            if self.defence == Self::EVEN { 0 } else { splitmix64(2 * defence + player as u64) };
        bias ^ splitmix64(self.seed).wrapping_mul(noise)
    }
}

impl From<Style> for Personality {
    fn from(style: Style) -> Self {
        let (defence, aggression) = match style {
            Style::Attacking => (85, 110),
            Style::Balanced => (Self::EVEN, 0),
            Style::Defending => (118, -110),
        };
        Self { defence, aggression, noise: 0, seed: 0 }
    }
}

impl Default for Personality {
    fn default() -> Self {
        Style::Balanced.into()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SearchResult {
    /// Best first. There are none if the game is over or every free point is forbidden or left out.
    pub lines: Vec<Line>,
    pub depth: usize,
    pub nodes: u64,
    pub elapsed: Duration,
    /// How likely the network finds a draw here, as [`Odds::new`] takes it.
    pub draw_logit: i32,
}

impl SearchResult {
    pub fn best_move(&self) -> Option<Point> {
        Some(self.lines.first()?.moves[0])
    }

    pub fn odds(&self) -> Option<Odds> {
        Some(Odds::new(self.score()?.chance(), self.draw_logit))
    }

    pub fn score(&self) -> Option<Score> {
        Some(self.lines.first()?.score)
    }
}

/// A set of points that can be copied. It is serialised as a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Point>", into = "Vec<Point>")]
pub struct PointSet(pub(crate) CellSet);

impl From<Vec<Point>> for PointSet {
    fn from(points: Vec<Point>) -> Self {
        Self(points.into_iter().map(Cell::from).collect())
    }
}

impl From<PointSet> for Vec<Point> {
    fn from(set: PointSet) -> Self {
        set.0.into_iter().map(Cell::point).collect()
    }
}
