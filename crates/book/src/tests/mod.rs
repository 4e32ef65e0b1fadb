//! The book's tests, by subject, and the helpers that they share. Most start from
//! [`sample_tree`], whose documentation draws it.

mod files;
mod looking_up;
mod merging;
mod verdicts;

use std::sync::Arc;

use gomoku_record::Record;
use gomoku_rules::testing::{game, state};
use gomoku_rules::{Colour, Rule, Size};

use crate::testing::{entry_at, line, sample_tree};
use crate::{Book, BookChange, BookEntry, BookVerdict, MergeAs, SymmetryKeys, VerdictSource};

// These are winners, in the form that `winner` returns and `set_winner` takes.
const BLACK: Option<Colour> = Some(Colour::Black);
const WHITE: Option<Colour> = Some(Colour::White);

fn empty_book() -> Book {
    Book::new(Rule::Renju, Size::DEFAULT)
}

/// An empty book into which the sample tree has been merged.
fn sample_book() -> Book {
    merged(empty_book(), &[sample_tree()], MergeAs::Tree)
}

/// A record of one line of Renju.
fn record(moves: &str) -> Record {
    Record::study(game(Rule::Renju, moves))
}

/// The book with all of the `records` merged in.
fn merged(mut book: Book, records: &[Record], merge_as: MergeAs) -> Book {
    let mut change = BookChange::default();
    for record in records {
        let skip_reason = book.merge_record(&mut change, record, merge_as);
        assert_eq!(skip_reason, None);
    }
    let change = book.add_implied_verdicts(change);
    book.apply(Arc::new(change));
    book
}

/// Edits the position after `moves`, as [`Book::change_that_edits`] does, and applies the change.
fn edit(book: &mut Book, moves: &str, edit: impl FnOnce(BookEntry) -> Option<BookEntry>) {
    let change = book.change_that_edits(&line(moves), edit);
    book.apply(Arc::new(change));
}

fn set_winner(book: &mut Book, moves: &str, winner: Option<Colour>) {
    let verdict = winner.map(|winner| BookVerdict { winner, source: VerdictSource::Hand });
    edit(book, moves, |entry| Some(BookEntry { verdict, ..entry }));
}

fn winner(book: &Book, moves: &str) -> Option<Colour> {
    Some(entry_at(book, moves)?.verdict?.winner)
}

/// The distinct book moves after `moves`, each as its point followed by its label.
fn listed_moves(book: &Book, moves: &str) -> Vec<String> {
    let state = state(Rule::Renju, moves);
    let moves = book.distinct_moves(state.board(), SymmetryKeys::of(&state));
    moves.iter().map(|next| format!("{}{}", next.point.unwrap(), next.entry.label)).collect()
}
