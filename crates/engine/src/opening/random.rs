//! Random stones that favour neither side, for matches and self-play to start from.

use gomoku_rules::{Action, Point, Rule, Size, State};
use rand::RngExt;

use super::EVEN;
use crate::budget::Budget;
use crate::{Engine, Limits, Score, SearchRequest, Stop, seeded};

const TRIES: usize = 60;
const GLANCE_NODES: u64 = 200;
/// A close look at one opening may take one such part of the limits.
const LOOKS: u32 = 8;

impl Engine {
    /// Up to 12 random stones, Black's first, that a search finds even; or the most even that turn
    /// up within `limits`.
    pub fn balanced_opening(
        &mut self,
        (rule, size): (Rule, Size),
        stones: usize,
        limits: Limits,
        seed: u64,
        stop: &Stop,
    ) -> Vec<Point> {
        let (mut random, mut budget, mut nodes) = (seeded(seed), Budget::start(&limits, stop), 0);
        let mut lean = |state: &State, limits| {
            let analysis = self.analyse(state, &SearchRequest::new(limits), stop, |_| {});
            nodes += analysis.nodes;
            let lean = match analysis.score() {
                Some(Score::Value(value)) => value.abs(),
                _ => i32::MAX,
            };
            (lean, nodes)
        };
        let mut best = (i32::MAX, Vec::new());
        for _ in 0..TRIES {
            let (state, points) = scatter(State::new(rule, size), stones.min(12), &mut random);
            // Most tries are lopsided, which a glance is enough to tell.
            let (mut found, mut nodes) = lean(&state, Limits::nodes(GLANCE_NODES));
            if found < 3 * EVEN {
                (found, nodes) = lean(&state, budget.part(LOOKS));
            }
            if found < best.0 || best.1.is_empty() {
                best = (found, points);
            }
            if found <= EVEN || budget.check(nodes) {
                break;
            }
        }
        best.1
    }
}

/// Plays stones in a random patch of the board, which may touch its edge.
fn scatter(mut state: State, stones: usize, random: &mut impl RngExt) -> (State, Vec<Point>) {
    let patch = random.random_range(5..=8);
    let room = state.size().get() - patch;
    let (left, bottom) = (random.random_range(0..=room), random.random_range(0..=room));
    let mut points = Vec::new();
    while points.len() < stones && state.to_move().is_some() {
        let (x, y) = (random.random_range(0..patch), random.random_range(0..patch));
        let point = Point::new(left + x, bottom + y);
        points.extend(point.filter(|&point| state.apply(Action::Place(point)).is_ok()));
    }
    (state, points)
}
