//! What is asked of a search, and what it answers.

use std::time::Duration;

use gomoku_rules::{Aim, Colour, Line, Point, Score, Style};

use super::board::{Cell, CellSet};
use super::net::Odds;
use super::{Limits, mix};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Request {
    pub limits: Limits,
    /// How many of the best moves get a score and a line.
    pub lines: usize,
    /// How many of the best-looking moves are considered at all.
    pub breadth: usize,
    pub threads: usize,
    /// Whether the score is wanted even when there is only one move to play.
    pub thorough: bool,
    pub taste: Taste,
    pub aim: Aim,
    /// Points that are not considered for the first move.
    pub left_out: CellSet,
}

impl Request {
    /// The best move that one thread finds within `limits`.
    pub fn new(limits: Limits) -> Self {
        Self {
            limits,
            lines: 1,
            breadth: usize::MAX,
            threads: 1,
            thorough: false,
            taste: Taste::default(),
            aim: Aim::Best,
            left_out: CellSet::EMPTY,
        }
    }

    pub fn leaving_out(self, points: impl IntoIterator<Item = Point>) -> Self {
        Self { left_out: points.into_iter().map(Cell::from).collect(), ..self }
    }
}

/// How a player's judgement departs from the engine's best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Taste {
    /// What the opponent's shapes are worth, as a percentage of the same shapes of one's own.
    pub defence: u16,
    /// Added to the value of a move of its own choosing that makes an open three or more.
    pub zeal: i16,
    /// The most by which a position is misjudged, in the units of [`Score::Value`].
    pub noise: u16,
    /// Picks which positions are misjudged which way.
    pub seed: u64,
}

impl Taste {
    pub const EVEN: u16 = 100;

    pub(super) fn salt(self, player: Colour) -> u64 {
        let (defence, noise) = (u64::from(self.defence), u64::from(self.noise));
        let bias = if self.defence == Self::EVEN { 0 } else { mix(2 * defence + player as u64) };
        bias ^ mix(self.seed).wrapping_mul(noise)
    }
}

impl From<Style> for Taste {
    fn from(style: Style) -> Self {
        let (defence, zeal) = match style {
            Style::Attacking => (85, 110),
            Style::Balanced => (Self::EVEN, 0),
            Style::Defending => (118, -110),
        };
        Self { defence, zeal, noise: 0, seed: 0 }
    }
}

impl Default for Taste {
    fn default() -> Self {
        Style::Balanced.into()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Analysis {
    /// Best first. There are none if the game is over or every free point is forbidden or left out.
    pub lines: Vec<Line>,
    pub depth: usize,
    pub nodes: u64,
    pub elapsed: Duration,
    /// How likely the network finds a draw here, as [`Odds::new`] takes it.
    pub drawish: i32,
}

impl Analysis {
    pub fn best(&self) -> Option<Point> {
        Some(self.lines.first()?.moves[0])
    }

    pub fn odds(&self) -> Option<Odds> {
        Some(Odds::new(self.score()?.chance(), self.drawish))
    }

    pub fn score(&self) -> Option<Score> {
        Some(self.lines.first()?.score)
    }
}
