//! Random stones that favour neither side, for matches and self-play to start from.

use gomoku_rules::{Action, Point, Score, State};
use rand::{Rng, RngExt};

use super::EVEN_MARGIN;
use crate::budget::Budget;
use crate::engine::Engine;
use crate::limits::Limits;
use crate::random::seeded_rng;
use crate::request::SearchRequest;
use crate::result::SearchResult;
use crate::stop::Stop;

const MAX_STONES: usize = 12;
const MAX_TRIES: usize = 60;
/// Most tries are lopsided, which a search of this many nodes is enough to tell.
const QUICK_NODES: u64 = 200;
/// The close search of one try may take the limits divided by this.
const CLOSE_SEARCH_DIVISOR: u32 = 8;

/// Finds random moves from `empty` that a search judges even, or else the most even that turn up
/// within `limits`. There are `stones` of them, but no more than 12.
pub fn balanced_opening(
    engine: &mut Engine,
    empty: &State,
    stones: usize,
    limits: Limits,
    seed: u64,
    stop: &Stop,
) -> Vec<Point> {
    let mut rng = seeded_rng(seed);
    let mut budget = Budget::start(&limits, stop);
    let mut nodes = 0;
    let mut best_moves = Vec::new();
    let mut best_imbalance = i32::MAX;
    for _ in 0..MAX_TRIES {
        let mut state = empty.clone();
        let moves = play_at_random(&mut state, stones.min(MAX_STONES), &mut rng);
        let mut imbalance_within = |limits| {
            let result = engine.analyse(&state, &SearchRequest::new(limits), stop, |_| {});
            nodes += result.nodes;
            imbalance(&result)
        };
        let mut imbalance = imbalance_within(Limits::nodes(QUICK_NODES));
        // Only a try that looks nearly even is worth a close search.
        if imbalance < 3 * EVEN_MARGIN {
            imbalance = imbalance_within(budget.share(CLOSE_SEARCH_DIVISOR));
        }
        if imbalance < best_imbalance || best_moves.is_empty() {
            best_imbalance = imbalance;
            best_moves = moves;
        }
        if imbalance <= EVEN_MARGIN || budget.must_stop(nodes) {
            break;
        }
    }
    best_moves
}

/// How far a search's score is from even. A win, a loss or no score at all is as far as can be.
fn imbalance(result: &SearchResult) -> i32 {
    match result.score() {
        Some(Score::Value(value)) => value.abs(),
        _ => i32::MAX,
    }
}

/// Plays stones in a random square patch of the board, which may touch its edge, and returns them.
fn play_at_random(state: &mut State, stones: usize, rng: &mut impl Rng) -> Vec<Point> {
    let width = rng.random_range(5..=8);
    let spare_lines = state.size().get() - width;
    let left = rng.random_range(0..=spare_lines);
    let bottom = rng.random_range(0..=spare_lines);
    let mut moves = Vec::new();
    while moves.len() < stones && state.to_move().is_some() {
        let column = left + rng.random_range(0..width);
        let row = bottom + rng.random_range(0..width);
        if let Some(point) = Point::new(column, row)
            && state.apply(Action::Place(point)).is_ok()
        {
            moves.push(point);
        }
    }
    moves
}
