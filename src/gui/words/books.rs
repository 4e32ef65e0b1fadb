//! The words for opening books.

use gomoku_book::{SkipReason, VerdictSource};
use gomoku_catalogue::tr;
use gomoku_rules::Colour;

use super::{game_count, number, one_line};

/// The name of an opening book, which may have been given none.
pub fn book_name(given_name: &str) -> String {
    if given_name.is_empty() { tr!("Opening book") } else { one_line(given_name).into() }
}

pub fn position_count(count: usize) -> String {
    tr!("{} position" | "{} positions" % count, number(count))
}

/// A book's verdict on a position: who wins it, if that is known.
pub fn book_verdict(winner: Option<Colour>) -> String {
    match winner {
        Some(Colour::Black) => tr!("Black wins"),
        Some(Colour::White) => tr!("White wins"),
        None => tr!("Undecided"),
    }
}

pub fn verdict_source(source: VerdictSource) -> String {
    match source {
        VerdictSource::Hand => tr!("marked by hand"),
        VerdictSource::Engine => tr!("proved by the engine"),
        VerdictSource::Label => tr!("decided by its label"),
        VerdictSource::Moves => tr!("decided by its book moves"),
    }
}

/// Says that a merge has left out this many games, and why.
pub fn left_out_of_merge(reason: SkipReason, games: usize) -> String {
    let games = game_count(games);
    match reason {
        SkipReason::AlreadyCounted => tr!("Left out (already in the book): {}", games),
        SkipReason::OtherRule => tr!("Left out (another rule): {}", games),
        SkipReason::OtherSize => tr!("Left out (another board size): {}", games),
        SkipReason::SetUpStones => tr!("Left out from where stones are set up: {}", games),
    }
}
