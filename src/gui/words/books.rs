//! The words for opening books.

use gomoku_catalogue::tr;

use super::{number, one_line};

/// The name of an opening book. One that came from pasted text may have been given none.
pub fn book_name(given_name: &str) -> String {
    if given_name.is_empty() { tr!("Opening book") } else { one_line(given_name).into() }
}

pub fn position_count(count: usize) -> String {
    tr!("{} position" | "{} positions" % count, number(count))
}
