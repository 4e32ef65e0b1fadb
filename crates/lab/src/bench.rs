//! A fixed piece of work: its node count is the search's signature, and its time the machine's.

use std::hint::black_box;
use std::time::{Duration, Instant};

use gomoku_engine::internals::board::Position;
use gomoku_engine::internals::net::Evaluator;
use gomoku_engine::internals::{Simd, Weights};
use gomoku_engine::{Engine, Limits, SearchRequest, Stop};
use gomoku_rules::{Action, Rule, Size, State, parse_moves};

const TABLE_BYTES: usize = 16 << 20;
pub const DEFAULT_DEPTH: usize = 14;

const POSITIONS: [(Rule, usize, &str); 6] = [
    (Rule::Freestyle, 15, "h8 h9 j10"),
    (Rule::Freestyle, 15, "c4 e5 d7 f4 g6"),
    (Rule::Freestyle, 20, "d15 f16 g13 e12"),
    (Rule::Standard, 15, "l12 j11 m9 k8 i9"),
    (Rule::Renju, 15, "h8 i9 f6 g9 h9 h7"),
    (Rule::Renju, 15, "h8 h9 h6 i7 g9 g7"),
];

fn states() -> [State; POSITIONS.len()] {
    POSITIONS.map(|(rule, lines, moves)| {
        let mut state = State::new(rule, Size::new(lines).expect("the sizes are in range"));
        for point in parse_moves(moves).expect("the moves are well formed") {
            state.apply(Action::Place(point)).expect("the moves are legal");
        }
        state
    })
}

pub struct BenchResult {
    pub nodes: u64,
    pub elapsed: Duration,
}

/// The nodes that a search of each position to `depth` takes in all, and the time.
pub fn run(depth: usize) -> BenchResult {
    let request = SearchRequest::new(Limits { depth: Some(depth), ..Limits::default() });
    let search =
        |state| Engine::new(TABLE_BYTES).analyse(&state, &request, &Stop::default(), |_| {});
    let analyses = states().map(search);
    BenchResult {
        nodes: analyses.iter().map(|a| a.nodes).sum(),
        elapsed: analyses.iter().map(|a| a.elapsed).sum(),
    }
}

/// The nanoseconds that the network takes on `simd` to follow a move and value the result.
pub fn network_nanoseconds(simd: Simd) -> f64 {
    const REPEATS: u32 = 1000;
    let (weights, mut times) = (Weights::built_in(), Vec::new());
    for state in states() {
        let mut position = Position::new(&state).expect("the games are under way");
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
    times[times.len() / 2].as_nanos() as f64 / f64::from(REPEATS)
}

#[test]
fn the_engines_signature_is_its_node_count() {
    assert_eq!(run(5).nodes, gomoku_engine::SIGNATURE);
}
