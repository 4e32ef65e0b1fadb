//! What an engine has found in a position, in a form that can be kept with a game.

use std::fmt;

use super::{Point, Rule};

/// How good a position is for the side to move. Plies count both sides' moves, up to and including the five.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum Score {
    /// The log-odds of winning, in units of 1/256.
    Value(i32),
    WinIn(usize),
    LossIn(usize),
}

impl Score {
    pub const LOGIT: i32 = 256;
    /// The best fit that `gomoku-cli calibrate` finds.
    pub const CALIBRATED_LOGIT: i32 = 312;

    /// The same score as the other side had it, a move earlier.
    pub fn for_last_mover(self) -> Self {
        match self {
            Self::Value(value) => Self::Value(-value),
            Self::WinIn(plies) => Self::LossIn(plies + 1),
            Self::LossIn(plies) => Self::WinIn(plies + 1),
        }
    }

    /// The expected result, from 0 for a loss to 1 for a win, on the scale that the network learns.
    pub fn expectation(self) -> f32 {
        self.logistic(Self::LOGIT)
    }

    /// The same as games bear it out. This is the one to show.
    pub fn chance(self) -> f32 {
        self.logistic(Self::CALIBRATED_LOGIT)
    }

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

#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Line {
    pub score: Score,
    /// Never empty.
    pub moves: Vec<Point>,
}

/// The moves, with spaces between.
impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.moves.iter().map(Point::to_string).collect::<Vec<_>>().join(" "))
    }
}

/// What a search is to find out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename = "Aim")]
pub enum SearchGoal {
    Best,
    /// A line for every legal point, which shows those that lose.
    Defences,
    /// The moves whose scores are nearest to this one.
    Balance(i16),
}

/// The result of one search.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Findings {
    /// They say nothing of the same stones under another.
    pub rule: Rule,
    pub goal: SearchGoal,
    /// The points that were not considered for the first move, in order.
    pub left_out: Vec<Point>,
    pub depth: usize,
    /// Those that suit the aim come first.
    pub lines: Vec<Line>,
}

impl Findings {
    pub fn is_same_search(&self, other: &Self) -> bool {
        (self.rule, self.goal, &self.left_out) == (other.rule, other.goal, &other.left_out)
    }

    /// Moves every point. `None` if one has nowhere to go.
    pub(super) fn move_points(&mut self, to: impl Fn(Point) -> Option<Point>) -> Option<()> {
        let moves = self.lines.iter_mut().flat_map(|line| &mut line.moves);
        let mut points = moves.chain(&mut self.left_out);
        points.try_for_each(|point| to(*point).map(|moved| *point = moved))?;
        self.left_out.sort_unstable();
        Some(())
    }
}
