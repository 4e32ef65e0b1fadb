//! A fixed piece of work. Its node count identifies the search, and its time measures the machine.

use std::hint::black_box;
use std::time::{Duration, Instant};

use gomoku_engine::internals::board::Position;
use gomoku_engine::internals::net::Evaluator;
use gomoku_engine::internals::{Simd, Weights};
use gomoku_engine::{Engine, Limits, SearchRequest, Stop};
use gomoku_rules::{Action, Rule, Size, State, parse_moves};

/// The depth at which the published figures are measured.
pub const DEFAULT_DEPTH: usize = 14;
/// The size of the engine's transposition table.
const TABLE_BYTES: usize = 16 << 20;

/// What the searches of all the positions took together.
#[derive(Default)]
pub struct BenchResult {
    /// The nodes, which are the same on every run and machine.
    pub nodes: u64,
    /// The time.
    pub elapsed: Duration,
}

fn positions() -> [State; 6] {
    [
        position(Rule::Freestyle, 15, "h8 h9 j10"),
        position(Rule::Freestyle, 15, "c4 e5 d7 f4 g6"),
        position(Rule::Freestyle, 20, "d15 f16 g13 e12"),
        position(Rule::Standard, 15, "l12 j11 m9 k8 i9"),
        position(Rule::Renju, 15, "h8 i9 f6 g9 h9 h7"),
        position(Rule::Renju, 15, "h8 h9 h6 i7 g9 g7"),
    ]
}

fn position(rule: Rule, lines: usize, moves: &str) -> State {
    let mut state = State::new(rule, Size::new(lines).expect("the size is in range"));
    for point in parse_moves(moves).expect("the moves are well formed") {
        state.apply(Action::Place(point)).expect("the moves are legal");
    }
    state
}

/// Searches each position to `depth`, with a new engine.
pub fn run(depth: usize) -> BenchResult {
    let request = SearchRequest::new(Limits { depth: Some(depth), ..Limits::default() });
    let mut total = BenchResult::default();
    for state in positions() {
        let result = Engine::new(TABLE_BYTES).analyse(&state, &request, &Stop::default(), |_| {});
        total.nodes += result.nodes;
        total.elapsed += result.elapsed;
    }
    total
}

/// The median time that the network takes on `simd` to follow a move and value the new position.
pub fn network_nanoseconds(simd: Simd) -> f64 {
    const REPEATS: u32 = 1000;
    let weights = Weights::built_in();
    let mut times = Vec::new();
    for state in positions() {
        let mut position = Position::new(&state).expect("the game is under way");
        let mut evaluator = Evaluator::new(&weights, &position, simd);
        for cell in position.sensible_moves() {
            position.play(cell);
            let started = Instant::now();
            for _ in 0..REPEATS {
                black_box(evaluator.evaluate(black_box(&position)));
            }
            times.push(started.elapsed());
            position.undo();
        }
    }
    times.sort_unstable();
    let median = times[times.len() / 2];
    median.as_nanos() as f64 / f64::from(REPEATS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_engines_signature_is_its_node_count() {
        assert_eq!(run(5).nodes, gomoku_engine::SIGNATURE);
    }
}
