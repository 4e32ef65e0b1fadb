//! The questions that the coach puts to the engine's search, which estimates a position, and to its
//! solver, which proves forced wins. Each question is bounded by a number of nodes.

use gomoku_engine::{
    Engine, Limits, Line, SearchRequest, SolverResult, Stop, WinBy, solve, solve_defence,
};
use gomoku_rules::{Point, State};

/// How many nodes the coach usually spends on a search of one position.
pub const STANDARD_NODES: u64 = 150_000;
/// How many plies (moves of either side) are shown of a line that forces nothing.
pub const SHOWN_PLIES: usize = 6;

const TABLE_BYTES: usize = 4 << 20;

/// A request that searches even a position with only one move to play. An engine that is playing a
/// game makes such a move at once, but the coach needs its score.
pub fn thorough_request(limits: Limits) -> SearchRequest {
    SearchRequest { thorough: true, ..SearchRequest::new(limits) }
}

/// The engine's best line, with its score for the side to move. It is `None` if there is no move.
pub fn best_line(state: &State, nodes: u64, stop: &Stop) -> Option<Line> {
    let request = thorough_request(Limits::nodes(nodes));
    let result = Engine::new(TABLE_BYTES).analyse(state, &request, stop, |_| {});
    result.lines.into_iter().next()
}

/// The engine's best move. It is `None` if there is no move.
pub fn best_move(state: &State, stop: &Stop) -> Option<Point> {
    let line = best_line(state, STANDARD_NODES, stop)?;
    Some(line.moves[0])
}

/// The moves and replies of a win for the side to move, if the solver proves one.
pub fn prove_win(state: &State, by: WinBy, nodes: u64, stop: &Stop) -> Option<Vec<Point>> {
    proved_line(solve(state, by, &Limits::nodes(nodes), stop))
}

/// The line by which the side to move loses, if the solver proves that it does. The line starts
/// with the longest defence. It is empty if Black is to move, and could block White's four only by
/// a foul, as Renju defines those.
pub fn prove_loss(state: &State, nodes: u64, stop: &Stop) -> Option<Vec<Point>> {
    // Here, a `Win` is that of the side that has just moved.
    proved_line(solve_defence(state, &Limits::nodes(nodes), stop))
}

fn proved_line(result: SolverResult) -> Option<Vec<Point>> {
    match result {
        SolverResult::Win(line) => Some(line),
        SolverResult::NoWin | SolverResult::Unknown => None,
    }
}
