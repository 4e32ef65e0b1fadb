//! What an engine has found in a position, in a form that can be kept with a game.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Point, Rule};

/// How good a position is for the side to move.
///
/// A *ply* is one side's move. A win or a loss counts plies up to and including the five.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Score {
    /// The log-odds of winning, in units of 1/256.
    Value(i32),
    /// The side to move wins in this many plies.
    WinIn(usize),
    /// The side to move loses in this many plies.
    LossIn(usize),
}

impl Score {
    /// The [`Value`](Self::Value) that stands for log-odds of 1, on the scale that the engine's
    /// neural network is trained on.
    pub const LOGIT: i32 = 256;
    /// The value that stands for log-odds of 1 in real games, as `gomoku-cli calibrate` fits it.
    pub const CALIBRATED_LOGIT: i32 = 312;

    /// This score as the other side saw it, one ply earlier.
    pub fn for_last_mover(self) -> Self {
        match self {
            Self::Value(value) => Self::Value(-value),
            Self::WinIn(plies) => Self::LossIn(plies + 1),
            Self::LossIn(plies) => Self::WinIn(plies + 1),
        }
    }

    /// The expected result, from 0 for a loss to 1 for a win, on the scale of [`Self::LOGIT`].
    pub fn expectation(self) -> f32 {
        self.logistic(Self::LOGIT)
    }

    /// The expected result as real games bear it out. This is the figure to show to a player.
    pub fn chance(self) -> f32 {
        self.logistic(Self::CALIBRATED_LOGIT)
    }

    /// The expected result on a scale where the value `logit` stands for log-odds of 1.
    fn logistic(self, logit: i32) -> f32 {
        match self {
            Self::Value(value) => 1.0 / (1.0 + (-value as f32 / logit as f32).exp()),
            Self::WinIn(_) => 1.0,
            Self::LossIn(_) => 0.0,
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Self::Value(value) => format!("{value:+}"),
            Self::WinIn(plies) => format!("+M{plies}"),
            Self::LossIn(plies) => format!("-M{plies}"),
        })
    }
}

/// A sequence of moves that an engine expects. It displays as the moves, with spaces between.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Line {
    /// What the line is worth to the side that plays its first move.
    pub score: Score,
    /// Both sides' moves by turns. There is always at least one.
    pub moves: Vec<Point>,
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves: Vec<_> = self.moves.iter().map(Point::to_string).collect();
        f.write_str(&moves.join(" "))
    }
}

/// What a search is to find out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
// Saved games know this type by the name `Aim`.
#[serde(rename = "Aim")]
pub enum SearchGoal {
    /// The best moves.
    Best,
    /// A line for every legal point, which shows those that lose.
    Defences,
    /// The moves whose scores are nearest to this [`Score::Value`].
    Balance(i16),
}

/// The result of one search.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Findings {
    /// The rule of the search. The findings say nothing about the same stones under another rule.
    pub rule: Rule,
    /// What the search was to find out.
    pub goal: SearchGoal,
    /// The points that were not considered for the first move, sorted.
    pub left_out: Vec<Point>,
    /// How many plies deep the search went.
    pub depth: usize,
    /// The lines that were found. The ones that best suit the goal come first.
    pub lines: Vec<Line>,
}

impl Findings {
    /// Whether both searches answer the same question, so that the newer findings can replace the
    /// older.
    pub fn is_same_search(&self, other: &Self) -> bool {
        self.rule == other.rule && self.goal == other.goal && self.left_out == other.left_out
    }

    /// Replaces every point by the one that `image` gives for it. Returns `None` if `image` does so
    /// for any point.
    pub(crate) fn map_points(mut self, image: impl Fn(Point) -> Option<Point>) -> Option<Self> {
        let moves = self.lines.iter_mut().flat_map(|line| &mut line.moves);
        for point in moves.chain(&mut self.left_out) {
            *point = image(*point)?;
        }
        self.left_out.sort_unstable();
        Some(self)
    }
}
