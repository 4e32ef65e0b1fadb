//! The coach's words on single moves. The window shares most of them with the command line.

use gomoku_catalogue::tr;
use gomoku_coach::{Grade, Reason};
use gomoku_rules::Colour;

pub use crate::commentary::reasons::*;

/// Tells the user why their own move was a mistake, without naming the better one.
pub fn own_mistake(reason: &Reason, mover: Colour) -> String {
    let mistake = Mistake { mover, is_readers: true, names_better_move: false };
    explain(reason, mistake, None)
}

pub fn grade(grade: Grade) -> String {
    match grade {
        Grade::Best => tr!("Best"),
        Grade::Good => tr!("Good"),
        Grade::Inaccuracy => tr!("Inaccuracy"),
        Grade::Mistake => tr!("Mistake"),
        Grade::Blunder => tr!("Blunder"),
    }
}
