//! The questions that the coach puts to the engine's search, which estimates a position, and to its
//! solver, which proves forced wins. Each question is bounded by a number of nodes.

use gomoku_engine::{
    Engine, Limits, Line, Score, SearchRequest, SolverResult, Stop, WinBy, solve,
    solve_and_shorten, solve_defence,
};
use gomoku_rules::{Point, State};

/// How many nodes the coach usually spends on a search of one position.
pub const STANDARD_NODES: u64 = 150_000;
/// How many plies (moves of either side) are shown of a line that forces nothing.
pub const SHOWN_PLIES: usize = 6;

/// How many nodes the solver spends on making a win that it has proved shorter.
pub const SHORTENING_NODES: u64 = 60_000;
/// The size of a search's table.
pub const TABLE_BYTES: usize = 4 << 20;

/// A request that searches even a position with only one move to play. An engine that is playing a
/// game makes such a move at once, but the coach needs its score.
pub fn thorough_request(limits: Limits) -> SearchRequest {
    SearchRequest { thorough: true, ..SearchRequest::new(limits) }
}

/// The engine's best line, with its score for the side to move. It is `None` if there is no move.
///
/// In a lost position it starts with the most stubborn *natural* reply, which works against the
/// opponent's threat, and not with a four that merely delays the end.
pub fn best_line(state: &State, nodes: u64, stop: &Stop) -> Option<Line> {
    let request = thorough_request(Limits::nodes(nodes));
    let result = Engine::new(TABLE_BYTES).analyse_for_play(state, &request, stop, |_| {});
    result.lines.into_iter().next()
}

/// The engine's best move. It is `None` if there is no move.
pub fn best_move(state: &State, stop: &Stop) -> Option<Point> {
    let line = best_line(state, STANDARD_NODES, stop)?;
    Some(line.moves[0])
}

/// The most stubborn of the replies that work against what the opponent threatens. It is `None`
/// unless the search sees that they all lose.
pub fn natural_lost_reply(state: &State, nodes: u64, stop: &Stop) -> Option<Point> {
    let request = thorough_request(Limits::nodes(nodes));
    let defence = Engine::new(TABLE_BYTES).analyse_natural_replies(state, &request, stop);
    let Some(Score::LossIn(_)) = defence.score() else { return None };
    defence.best_move()
}

/// The moves and replies of a win for the side to move, if the solver proves one.
pub fn prove_win(state: &State, by: WinBy, nodes: u64, stop: &Stop) -> Option<Vec<Point>> {
    proved_line(solve(state, by, &Limits::nodes(nodes), stop))
}

/// The shortest win by fours and threats that `shortening_nodes` find, if the solver first proves
/// one within `nodes`.
pub fn prove_short_win(
    state: &State,
    nodes: u64,
    shortening_nodes: u64,
    stop: &Stop,
) -> Option<Vec<Point>> {
    let limits = Limits::nodes(nodes);
    proved_line(solve_and_shorten(state, WinBy::Threats, &limits, shortening_nodes, stop))
}

/// The line by which the side to move loses, if the solver proves that it does. The line starts
/// with a natural reply. It is empty if Black is to move, and could block White's four only by a
/// foul, as Renju defines those.
pub fn prove_loss(state: &State, nodes: u64, stop: &Stop) -> Option<Vec<Point>> {
    // Here, a `Win` is that of the side that has just moved.
    proved_line(solve_defence(state, &Limits::nodes(nodes), 0, stop))
}

/// A line as [`prove_loss`] gives it, with more effort spent on finding the winner's shortest way
/// and so the most stubborn replies.
pub fn stubborn_defence(state: &State, nodes: u64, stop: &Stop) -> Option<Vec<Point>> {
    proved_line(solve_defence(state, &Limits::nodes(nodes), SHORTENING_NODES, stop))
}

fn proved_line(result: SolverResult) -> Option<Vec<Point>> {
    match result {
        SolverResult::Win(line) => Some(line),
        SolverResult::NoWin | SolverResult::Unknown => None,
    }
}
