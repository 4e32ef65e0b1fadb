//! A line of moves. A book's lines start on the empty board, with Black to move.

use gomoku_rules::{Action, Board, Colour, Point, Size};

/// A move: a stone on a point, or `None` for a pass.
pub type StoneOrPass = Option<Point>;

/// The moves that lead to a position from the empty board, Black's first.
pub type BookLine = Vec<StoneOrPass>;

/// A move, as the rules take it.
pub fn to_action(step: StoneOrPass) -> Action {
    step.map_or(Action::Pass, Action::Place)
}

/// A move of the rules, as a book takes it. `action` must be a stone or a pass.
pub fn from_action(action: Action) -> StoneOrPass {
    if let Action::Place(point) = action { Some(point) } else { None }
}

/// The side that has made the last move of a line with this number of `moves`.
pub fn last_mover(moves: usize) -> Colour {
    if moves % 2 == 1 { Colour::Black } else { Colour::White }
}

/// The stones after a line of moves.
pub fn board_after(line: &[StoneOrPass], size: Size) -> Board {
    let mut board = Board::new(size);
    for (moves, &step) in (1..).zip(line) {
        if let Some(point) = step {
            board.set(point, Some(last_mover(moves)));
        }
    }
    board
}
