//! What a teacher would say: threats, reasons, grades, hints, puzzles and lessons.
//!
//! A claim about a position comes from the plain rules or from a proof by the solver, never from the
//! engine's estimates. Outside `survey`, every search is bounded by nodes, so the coach says the same on
//! any machine.

pub mod analysis;
mod contrast;
pub mod course;
mod figure;
mod habit;
mod hint;
pub mod insight;
pub mod position;
pub mod position_graph;
pub mod problem;
pub mod progress;
pub mod puzzle;
pub mod rating;
mod reason;
mod review;
mod row;
#[cfg(test)]
mod tests;
mod verdict;

pub use contrast::{Benefit, Drawback, MoveComparison};
pub use figure::{DirectThreat, ThreatKind, direct_threats};
use gomoku_engine::{Engine, Limits, Line, SearchRequest, Stop};
use gomoku_rules::{Action, Point, State};
pub use habit::{Habit, Remedy};
pub use hint::{Hint, HintArea, HintIdea};
pub use reason::{ForcedWin, Reason, WinKind, why_move_loses};
pub use review::{Oversight, Review, ReviewEffort, review};
pub use row::{RowShape, StoneRow, rows};
pub use verdict::{Advice, Grade, Judge, Judgement};

/// The engine's best line, with its score.
fn think(state: &State, nodes: u64, stop: &Stop) -> Option<Line> {
    let request = SearchRequest { thorough: true, ..SearchRequest::new(Limits::nodes(nodes)) };
    Engine::new(4 << 20).analyse(state, &request, stop, |_| {}).lines.into_iter().next()
}

/// Whether the computer, waiting for the other side to move, takes a draw: when it stands worse, or
/// when a long game is even.
pub fn accepts_draw(state: &State, stop: &Stop) -> bool {
    let is_long = state.board().stones().count() >= 40;
    let theirs = think(state, Judge::NODES, stop).map_or(0.5, |line| line.score.expectation());
    theirs >= if is_long { 0.42 } else { 0.8 }
}

fn best_move(state: &State, stop: &Stop) -> Option<Point> {
    Some(think(state, Judge::NODES, stop)?.moves[0])
}

/// The position after a legal move.
fn after(state: &State, point: Point) -> State {
    let mut state = state.clone();
    state.apply(Action::Place(point)).expect("the coach looks only at legal moves");
    state
}

/// The same stones, with the other side to move.
fn passed(state: &State) -> State {
    State::set_up(state.rule(), state.board().clone(), !state.turn())
}
