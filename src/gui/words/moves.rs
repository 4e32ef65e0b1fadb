//! The words for moves, and for the other steps of a game, such as a swap or a resignation.

use gomoku_catalogue::tr;
use gomoku_rules::{Action, ActionError, Colour, Point};

pub fn move_count(count: usize) -> String {
    tr!("{n} move" | "{n} moves" % count)
}

/// A step of a game, in a word or two: "h8", "pass" or "takes Black".
pub fn action(action: Action) -> String {
    match action {
        Action::Place(point) => point.to_string(),
        Action::Pass => tr!("pass"),
        Action::Choose(Colour::Black) => tr!("takes Black"),
        Action::Choose(Colour::White) => tr!("takes White"),
        // The player does something else instead of choosing a colour.
        Action::Waive => tr!("no choice"),
        Action::Declare(count) => tr!("declares {}", count),
        Action::Offer(point) => tr!("offers {}", point),
        Action::Resign(_) => tr!("resigns"),
        Action::TimeOut(_) => tr!("out of time"),
        Action::Agree => tr!("draw agreed"),
        Action::SetUp(_) => tr!("set-up"),
    }
}

/// A move in a list of choices: its point, or with `None` "Pass".
pub fn point_or_pass(point: Option<Point>) -> String {
    match point {
        Some(point) => point.to_string(),
        None => tr!("Pass"),
    }
}

/// Why a move is illegal, as the end of a sentence: "h8 is occupied".
pub fn illegal_move(error: &ActionError) -> String {
    match error {
        ActionError::Opening(_) => tr!("the opening rule does not allow this step"),
        ActionError::GameOver => tr!("the game is already over"),
        ActionError::OffBoard(point, size) => tr!("“{}” is off the {} board", point, size),
        ActionError::Occupied(point) => tr!("{} is occupied", point),
        ActionError::Forbidden(point, _) => tr!("{} is forbidden to Black", point),
    }
}
