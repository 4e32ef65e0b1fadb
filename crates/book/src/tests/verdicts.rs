//! Verdicts come from the user, from labels and from the engine, and are *backed up*: a position is
//! won for the side to move if one of its book moves wins, and lost if all of them lose.
//!
//! The sample book has the lines `h8 h9 i9 g7 j10`, `h8 h9 i9 i10` and `h8 i9 i7`.

use std::cell::RefCell;

use gomoku_engine::Stop;
use gomoku_rules::testing::{point, state};
use gomoku_rules::{Action, Rule};
use rand::SeedableRng;
use rand::rngs::StdRng;

use super::{BLACK, WHITE, edit, empty_book, merged, record, sample_book, set_winner, winner};
use crate::testing::{entry_at, line, read_sgf};
use crate::{Book, ExaminationUpdate, MergeAs};

#[test]
fn verdicts_are_backed_up_until_a_new_move_opens_the_question() {
    let mut book = sample_book();
    set_winner(&mut book, "h8 h9 i9 g7 j10", BLACK);
    assert_eq!(winner(&book, "h8 h9 i9 g7"), BLACK);
    assert_eq!(winner(&book, "h8 h9 i9"), None, "White has another move");

    // This is the mirror image of White's other move.
    set_winner(&mut book, "h8 h9 g9 g10", BLACK);
    assert_eq!(winner(&book, "h8 h9 i9"), BLACK);
    assert_eq!(winner(&book, "h8 h9"), BLACK);
    // White still has i9.
    assert_eq!(winner(&book, "h8"), None);

    // An edit with `Some` changes no entry, and only adds its line.
    let new_defence = book.make_revision(book.change_that_edits(&line("h8 h9 i9 a1 a2"), Some));
    assert_eq!(new_defence.growth, 2);
    book.apply(new_defence.change.clone());
    assert_eq!(winner(&book, "h8 h9"), None);

    // Undoing that edit brings the verdict back, and a merged game with a new move removes it
    // again.
    book.apply(new_defence.reversed().change);
    assert_eq!(winner(&book, "h8 h9"), BLACK);
    assert_eq!(entry_at(&book, "h8 h9 i9 a1"), None);

    let with_new_game = merged(book, &[record("h8 h9 i9 b1")], MergeAs::Game);
    assert_eq!(winner(&with_new_game, "h8 h9"), None);
}

/// A book in which White answers h8 with h9, i9 or h10, which in SGF are `hg`, `ig` and `hf`.
fn book_with_labels(labels: &str) -> Book {
    let sgf = format!("(;GM[4]SZ[15]RU[Renju];B[hh]LB{labels}(;W[hg])(;W[ig])(;W[hf]))");
    Book::from_record(&read_sgf(&sgf))
}

#[test]
fn labels_count_as_verdicts() {
    // The labels `c` and `L` mark a move that loses, and `a` and `W` one that wins.
    let winner_with = |labels| winner(&book_with_labels(labels), "h8");
    assert_eq!(winner_with("[hg:c][ig:L12]"), None);
    assert_eq!(winner_with("[hg:c][ig:L][hf:c2]"), BLACK);
    assert_eq!(winner_with("[hg:W]"), WHITE);
    assert_eq!(winner_with("[hg:a][ig:b][hf:c]"), None, "these only name variations");
}

#[test]
fn the_computer_shuns_moves_that_are_labelled_as_lost() {
    let book = book_with_labels("[hg:c][ig:L12]");
    let mut rng = StdRng::seed_from_u64(5);
    for _ in 0..20 {
        let choice = book.choose_move(&state(Rule::Renju, "h8"), &mut rng);
        assert_eq!(choice, Some(Action::Place(point("h10"))));
    }
}

/// Examines the branch after `moves`, writes the results into the book, and returns their number.
fn examine(book: &mut Book, moves: &str) -> usize {
    let updates = RefCell::new(Vec::new());
    book.examine(&line(moves), &Stop::default(), &|update| updates.borrow_mut().push(update));
    let mut searched = 0;
    for update in updates.into_inner() {
        if let ExaminationUpdate::Position { line, winner } = update {
            book.apply(
                book.change_that_edits(&line, |entry| Some(entry.with_engine_result(winner)))
                    .into(),
            );
            searched += 1;
        }
    }
    searched
}

#[test]
fn the_engine_marks_what_it_proves_and_does_not_look_twice() {
    let mut book = empty_book();
    // Black has an open three, and then an open four. The branch has those two positions.
    edit(&mut book, "h8 a1 i8 a3 j8 a5 k8", Some);
    assert_eq!(examine(&mut book, "h8 a1 i8 a3 j8 a5"), 2);
    assert_eq!(examine(&mut book, "h8 a1 i8 a3 j8 a5"), 0);
    // White's only book move, a5, has been proved to lose.
    assert_eq!(winner(&book, "h8 a1 i8 a3 j8"), BLACK);
}
