//! The positions that the coach imagines: after a move, after a line of moves, or after a pass.

use gomoku_rules::{Action, ActionError, Colour, Point, State};

/// The position after a move. It panics unless the move is legal.
pub fn after_move(state: &State, point: Point) -> State {
    after_line(state, &[point]).expect("the coach looks only at legal moves")
}

/// The position after a line of moves, or the error of its first illegal move.
pub fn after_line(state: &State, line: &[Point]) -> Result<State, ActionError> {
    let mut state = state.clone();
    for &point in line {
        state.apply(Action::Place(point))?;
    }
    Ok(state)
}

/// The position as if the side to move had passed. It shows what the other side threatens.
pub fn after_pass(state: &State) -> State {
    with_turn(state, !state.turn())
}

/// A position with the stones of `state`, no opening rule, and `colour` to move.
pub fn with_turn(state: &State, colour: Colour) -> State {
    State::set_up(state.rule(), state.board().clone(), colour)
}

/// The points that the side to move may play.
pub fn legal_moves(state: &State) -> impl Iterator<Item = Point> {
    state.size().points().filter(|&point| state.check(point).is_ok())
}

/// Whether a stone of the side to move at `point` would be a foul, as Renju defines them for Black.
pub fn is_forbidden(state: &State, point: Point) -> bool {
    matches!(state.check(point), Err(ActionError::Forbidden(..)))
}

/// How many stones stand on the board.
pub fn stone_count(state: &State) -> usize {
    state.board().stones().count()
}
