//! Editing a book, from one window and from two.
//!
//! An `OpenBook` stands for one window. The book of `of_tree` has several lines after `h8 h7`, and
//! one other, `h8 g7 g9`.

use gomoku_book::testing::entry_at;
use gomoku_book::{Book, BookChange, MergeAs, VerdictSource};
use gomoku_library::BookSaved;
use gomoku_record::Record;
use gomoku_rules::testing::game;
use gomoku_rules::{Colour, Rule, Size};

use super::OpenBook;
use crate::testing::Home;

#[test]
fn two_windows_keep_each_others_edits() {
    let home = Home::new();
    let mut first = OpenBook::of_tree(&home);
    let mut second = first.reloaded();

    first.set_comment("h8", "One");
    first.set_comment("h8 g7 g9", "Sharp");
    second.mark_as_white_win("h8 g7 g9");
    for typed in ["T", "Tw", "Two"] {
        second.set_comment("h8", typed);
    }

    let merged = first.reloaded();
    assert_eq!(merged.comment("h8"), "One\nTwo");
    assert_eq!(merged.comment("h8 g7 g9"), "Sharp");
    // Black's only move after h8 g7 loses, so it follows that White wins after h8.
    let verdict = entry_at(&merged.book, "h8").unwrap().verdict.unwrap();
    assert_eq!(verdict.winner, Colour::White);
    assert_eq!(verdict.source, VerdictSource::Moves);
}

#[test]
fn two_comments_that_begin_or_end_alike_both_stay_whole() {
    for (one, other) in [("Black is better.", "Bad for White."), ("Go left", "t is best")] {
        let home = Home::new();
        let mut first = OpenBook::of_tree(&home);
        let mut second = first.reloaded();
        first.set_comment("h8", one);
        // The second window saves its comment at each key.
        for typed in 1..=other.len() {
            second.set_comment("h8", &other[..typed]);
        }
        assert_eq!(first.reloaded().comment("h8"), format!("{one}\n{other}"));
    }
}

#[test]
fn an_edit_brings_back_a_book_that_another_window_has_deleted() {
    let home = Home::new();
    let mut opened = OpenBook::of_tree(&home);
    opened.store.delete(opened.metadata.id).unwrap();
    assert_eq!(opened.set_comment("h8", "Kept"), BookSaved::AfterDeletion);

    // Making another book deletes this one for good.
    opened.store.delete(opened.metadata.id).unwrap();
    opened.store.create("Other", Book::new(Rule::Renju, Size::DEFAULT)).unwrap();
    assert_eq!(opened.set_comment("h8 g7", "Kept"), BookSaved::AfterDeletion);

    let reloaded = opened.reloaded();
    assert_eq!(reloaded.comment("h8"), "Kept");
    assert_eq!(reloaded.comment("h8 g7"), "Kept");
    assert_eq!(reloaded.export(), opened.export());
}

#[test]
fn a_game_that_was_merged_is_not_counted_again_later() {
    let home = Home::new();
    let mut opened = OpenBook::of_tree(&home);
    let record = Record::study(game(Rule::Renju, "h8 a1"));
    // The game is merged twice, and the book is loaded afresh after each.
    for _ in 0..2 {
        let mut change = BookChange::default();
        opened.book.merge_record(&mut change, &record, MergeAs::Game);
        opened.revise(opened.book.make_revision(change));
        opened = opened.reloaded();
    }
    assert_eq!(entry_at(&opened.book, "h8 a1").unwrap().games, 1);
}
