//! Makes a book of a tree of moves, and tells such a tree from the record of a game.

mod record;
mod renlib;

use gomoku_record::Record;
pub use renlib::{RenlibBook, read_renlib};

/// A tree with fewer lines than this is taken for a game.
const MIN_BOOK_LINES: usize = 3;

/// Whether a record is a tree of openings, and not somebody's game or a set of problems.
pub fn is_book(record: &Record) -> bool {
    let game = &record.game;
    let is_game = names_a_player(record) || record.stated_result.is_some();
    let has_set_up_stones = game.start().has_stones() || game.set_ups().next().is_some();
    if is_game || has_set_up_stones {
        return false;
    }
    let tree = game.tree();
    let ends_of_lines = tree.walk().filter(|node| tree.children(node.id).next().is_none());
    ends_of_lines.take(MIN_BOOK_LINES).count() == MIN_BOOK_LINES
}

pub fn names_a_player(record: &Record) -> bool {
    !record.first.to_string().is_empty() || !record.second.to_string().is_empty()
}
