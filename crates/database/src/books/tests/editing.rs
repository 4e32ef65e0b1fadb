//! Editing a book, from one window and from two.

use gomoku_book::testing::entry_at;
use gomoku_book::{Book, BookChange, MergeAs, VerdictSource};
use gomoku_library::BookSaved;
use gomoku_record::Record;
use gomoku_rules::testing::game;
use gomoku_rules::{Colour, Rule, Size};

use super::Window;
use crate::testing::Home;

#[test]
fn two_windows_keep_each_others_edits() {
    let home = Home::new();
    let mut first = Window::open_tree(&home);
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
        let mut first = Window::open_tree(&home);
        let mut second = first.reloaded();
        first.set_comment("h8", one);
        for typed in 1..=other.len() {
            second.set_comment("h8", &other[..typed]);
        }
        assert_eq!(first.reloaded().comment("h8"), format!("{one}\n{other}"));
    }
}

#[test]
fn an_edit_brings_back_a_book_that_another_window_has_deleted() {
    let home = Home::new();
    let mut window = Window::open_tree(&home);
    window.store.delete(window.metadata.id).unwrap();
    assert_eq!(window.set_comment("h8", "Kept"), BookSaved::AfterDeletion);

    // Making another book deletes this one for good.
    window.store.delete(window.metadata.id).unwrap();
    window.store.create("Other", Book::new(Rule::Renju, Size::DEFAULT)).unwrap();
    assert_eq!(window.set_comment("h8 g7", "Kept"), BookSaved::AfterDeletion);

    let reloaded = window.reloaded();
    assert_eq!(reloaded.comment("h8"), "Kept");
    assert_eq!(reloaded.comment("h8 g7"), "Kept");
    assert_eq!(reloaded.export(), window.export());
}

#[test]
fn a_game_that_was_merged_is_not_counted_again_later() {
    let home = Home::new();
    let mut window = Window::open_tree(&home);
    let record = Record::study(game(Rule::Renju, "h8 a1"));
    for _ in 0..2 {
        let mut change = BookChange::default();
        window.book.merge_record(&mut change, &record, MergeAs::Game);
        window.revise(window.book.make_revision(change));
        window = window.reloaded();
    }
    assert_eq!(entry_at(&window.book, "h8 a1").unwrap().games, 1);
}
