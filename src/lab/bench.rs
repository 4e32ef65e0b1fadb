//! A fixed piece of work: its node count is the search's signature, and its time the machine's.

use std::time::Duration;

use crate::engine::{Engine, Limits, Request, Stop};
use crate::game::{Action, Rule, Size, State, parse_moves};

const TABLE_BYTES: usize = 16 << 20;
pub const DEPTH: usize = 14;

const POSITIONS: [(Rule, usize, &str); 6] = [
    (Rule::Freestyle, 15, "h8 h9 j10"),
    (Rule::Freestyle, 15, "c4 e5 d7 f4 g6"),
    (Rule::Freestyle, 20, "d15 f16 g13 e12"),
    (Rule::Standard, 15, "l12 j11 m9 k8 i9"),
    (Rule::Renju, 15, "h8 i9 f6 g9 h9 h7"),
    (Rule::Renju, 15, "h8 h9 h6 i7 g9 g7"),
];

/// The nodes that a search of each position to `depth` takes in all, and the time.
pub fn run(depth: usize) -> (u64, Duration) {
    let request = Request::new(Limits { depth: Some(depth), ..Limits::default() });
    let search = |(rule, lines, moves)| {
        let mut state = State::new(rule, Size::new(lines).expect("the sizes are in range"));
        for point in parse_moves(moves).expect("the moves are well formed") {
            state.apply(Action::Place(point)).expect("the moves are legal");
        }
        Engine::new(TABLE_BYTES).analyse(&state, &request, &Stop::default(), |_| {})
    };
    let analyses = POSITIONS.map(search);
    (analyses.iter().map(|a| a.nodes).sum(), analyses.iter().map(|a| a.elapsed).sum())
}
