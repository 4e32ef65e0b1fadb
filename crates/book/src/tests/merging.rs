//! Games and other books are merged into a book.
//!
//! The sample book has the lines `h8 h9 i9 g7 j10`, `h8 h9 i9 i10` and `h8 i9 i7`. The comment
//! after `h8 h9 i9` is "Kagetsu, the flower", and that after `h8 i9 i7` is "Hogetsu\nis no flower".

use std::sync::Arc;

use gomoku_rules::{Rule, Size};

use super::{
    BLACK, WHITE, edit, empty_book, listed_moves, merged, record, sample_book, set_winner, winner,
};
use crate::testing::entry_at;
use crate::{Book, BookChange, BookEntry, MergeAs, SkipReason};

fn merge_book(book: &mut Book, other: &Book) {
    let change = book.change_that_merges(other).unwrap();
    let change = book.add_implied_verdicts(change);
    book.apply(Arc::new(change));
}

#[test]
fn a_merge_keeps_both_books_notes_once_and_works_out_what_their_verdicts_imply() {
    let mut other = sample_book();
    set_winner(&mut other, "h8 i9 i7", WHITE);
    // This is the position after h8 h9 i9, turned.
    edit(&mut other, "h8 g8 g7", |entry| Some(BookEntry { comment: "Strong".into(), ..entry }));

    let mut book = sample_book();
    merge_book(&mut book, &other);
    assert_eq!(entry_at(&book, "h8 h9 i9").unwrap().comment, "Kagetsu, the flower\nStrong");
    assert_eq!(entry_at(&book, "h8 i9 i7").unwrap().comment, "Hogetsu\nis no flower");
    // Black's only move after h8 i9 loses, so White wins by i9.
    assert_eq!(winner(&book, "h8"), WHITE);
}

#[test]
fn a_book_of_another_size_is_not_merged() {
    assert!(sample_book().change_that_merges(&Book::new(Rule::Renju, Size::MIN)).is_none());
}

#[test]
fn neither_games_nor_verdicts_come_in_from_another_rule() {
    let mut freestyle = Book::new(Rule::Freestyle, Size::DEFAULT);
    let skipped = freestyle.merge_record(&mut BookChange::default(), &record("h8"), MergeAs::Game);
    assert_eq!(skipped, Some(SkipReason::OtherRule));

    let mut renju = sample_book();
    set_winner(&mut renju, "h8 h9", BLACK);
    merge_book(&mut freestyle, &renju);
    assert_eq!(listed_moves(&freestyle, "h8").len(), 2);
    assert_eq!(winner(&freestyle, "h8 h9"), None);
}

#[test]
fn games_that_two_books_have_both_counted_count_once_in_their_merge() {
    let games = ["h8 h9", "h8 i9", "h8 h10"].map(record);
    // Both books have the second game.
    let mut book = merged(empty_book(), &games[..2], MergeAs::Game);
    merge_book(&mut book, &merged(empty_book(), &games[1..], MergeAs::Game));

    let games_at = |moves| entry_at(&book, moves).unwrap().games;
    assert_eq!(games_at("h8"), 3);
    assert_eq!(games_at("h8 i9"), 1);
    assert_eq!(games_at("h8 h10"), 1);
    let skipped = book.merge_record(&mut BookChange::default(), &games[2], MergeAs::Game);
    assert_eq!(skipped, Some(SkipReason::AlreadyCounted));
}
