//! What is asked of a search.

use gomoku_rules::{Point, SearchGoal};
use serde::{Deserialize, Serialize};

use crate::board::{Cell, CellSet};
use crate::limits::Limits;
use crate::personality::Personality;

/// What to search for, and for how long. Start from [`SearchRequest::new`], and change what
/// differs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SearchRequest {
    /// When the search ends.
    pub limits: Limits,
    /// How many of the best moves get a score and a line (MultiPV).
    pub lines: usize,
    /// How many of the best-looking moves are considered at all. `None` considers every sensible
    /// move.
    pub breadth: Option<usize>,
    /// How many threads search. Fewer run if the system has no room for them.
    pub threads: usize,
    /// Whether to go on searching when there is only one move to play, for the sake of its score.
    pub thorough: bool,
    /// How the search's judgement departs from its best.
    pub personality: Personality,
    /// What the moves are ranked by.
    pub goal: SearchGoal,
    /// The points that are not considered for the first move.
    pub left_out: PointSet,
}

impl SearchRequest {
    /// Asks for the best move that one thread finds within `limits`.
    pub fn new(limits: Limits) -> Self {
        Self {
            limits,
            lines: 1,
            breadth: None,
            threads: 1,
            thorough: false,
            personality: Personality::default(),
            goal: SearchGoal::Best,
            left_out: PointSet(CellSet::EMPTY),
        }
    }

    /// Replaces the points that are not considered for the first move.
    pub fn leaving_out(self, points: impl IntoIterator<Item = Point>) -> Self {
        Self { left_out: points.into_iter().collect(), ..self }
    }
}

/// A set of points that is `Copy`. It is serialised as a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Point>", into = "Vec<Point>")]
pub struct PointSet(CellSet);

impl PointSet {
    pub(crate) fn cells(self) -> CellSet {
        self.0
    }
}

impl FromIterator<Point> for PointSet {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        Self(points.into_iter().map(Cell::from).collect())
    }
}

impl From<Vec<Point>> for PointSet {
    fn from(points: Vec<Point>) -> Self {
        points.into_iter().collect()
    }
}

impl From<PointSet> for Vec<Point> {
    fn from(set: PointSet) -> Self {
        set.cells().into_iter().map(Cell::point).collect()
    }
}
