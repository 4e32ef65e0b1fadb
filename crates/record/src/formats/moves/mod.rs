//! Typed lists of moves, such as `1. h8 i9 2. j10`, of one game or several.
//!
//! People type these in any way, so reading takes three steps: [`line`](mod@line) says what each
//! line is, [`layout`] says how the lines make up games, and [`read`] plays one game's lines.

mod layout;
mod line;
mod read;

use gomoku_rules::{Action, Size};
pub use layout::Layout;
pub use line::{has_a_clean_line, is_only_moves, resembles};
pub use read::{read_next, warn_of_brackets};

use crate::{Record, moves_leading_to};

/// The main line's moves on one line. The board's size stands above them if it is unusual, and
/// stands alone for a game with no moves.
pub fn write(record: &Record) -> String {
    let line = record.game.plain_line_to(record.end());
    let mut moves = moves_leading_to(line.start());
    moves.extend(line.moves_to(line.end()));
    let words: Vec<_> = moves.into_iter().filter_map(Action::notation).collect();

    let size = line.start().size();
    if words.is_empty() {
        format!("{size}\n")
    } else if size == Size::DEFAULT {
        format!("{}\n", words.join(" "))
    } else {
        format!("{size}\n{}\n", words.join(" "))
    }
}
