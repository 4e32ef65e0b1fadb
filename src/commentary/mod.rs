//! The coach's words, which the window and the command line share. The window chooses a language,
//! and the command line leaves them in English.

pub mod attacks;
pub mod reasons;
pub mod slips;
pub mod story;

use gomoku_catalogue::tr;
use gomoku_rules::Colour;

pub fn colour(colour: Colour) -> String {
    match colour {
        Colour::Black => tr!("Black"),
        Colour::White => tr!("White"),
    }
}
