//! Positions, comments and moves to play are found in a book.
//!
//! The sample book has the lines `h8 h9 i9 g7 j10`, `h8 h9 i9 i10` and `h8 i9 i7`. The comment
//! after `h8 h9 i9` is "Kagetsu, the flower", and that after `h8 i9 i7` ends with "is no flower".

use gomoku_rules::testing::{point, state};
use gomoku_rules::{Action, Rule, Size, Symmetry};
use rand::SeedableRng;
use rand::rngs::StdRng;

use super::{BLACK, edit, empty_book, listed_moves, merged, record, sample_book, set_winner};
use crate::testing::{entry_at, line};
use crate::{Book, MergeAs, SymmetryKeys};

#[test]
fn any_turn_of_the_board_finds_the_same_entry_and_moves() {
    let book = sample_book();
    for symmetry in Symmetry::all() {
        let turned = |name| symmetry.apply(point(name), Size::DEFAULT);
        let moves = format!("{} {} {}", turned("h8"), turned("h9"), turned("i9"));
        assert_eq!(entry_at(&book, &moves).unwrap().comment, "Kagetsu, the flower");
        // The move g7 has the label `x`.
        assert!(listed_moves(&book, &moves).contains(&format!("{}x", turned("g7"))));
    }
}

#[test]
fn any_order_of_moves_finds_the_same_position() {
    let book = sample_book();
    assert!(entry_at(&book, "j10 g7 i9 h9 h8").is_some());
    assert!(entry_at(&book, "h8 h9 i9 g7 j11").is_none());
}

#[test]
fn a_label_is_turned_with_the_board() {
    // After h8 h9, the book has a label on the top row.
    let book = sample_book();
    let upside_down = SymmetryKeys::of(&state(Rule::Renju, "h8 h7"));
    let note = book.get(upside_down.key()).unwrap().note_on_board(&upside_down, book.size);
    let rows: Vec<_> = note.labels.iter().map(|(point, _)| point.row()).collect();
    // Upside down, it is on the bottom row, whose index is 0.
    assert_eq!(rows, [0]);
}

#[test]
fn a_mirror_image_is_no_new_move() {
    let book = sample_book();
    assert_eq!(listed_moves(&book, "h8"), ["h9", "i9"]);
    // The book has h8 h9 i9, so adding its mirror image adds no position.
    let add_mirror_image = book.change_that_edits(&line("h8 h9 g9"), Some);
    assert_eq!(book.make_revision(add_mirror_image).growth, 0);
}

#[test]
fn comments_are_found_unless_their_move_was_deleted() {
    let search = |book: &Book| -> Vec<String> {
        let matches = book.search_comments("FLOWER", 9, str::to_lowercase);
        matches.into_iter().map(|found| found.text).collect()
    };
    let mut book = sample_book();
    assert_eq!(search(&book), ["Kagetsu, the flower", "is no flower"]);

    // This deletes h8 i9, of which h8 g9 is the mirror image.
    edit(&mut book, "h8 g9", |_| None);
    assert_eq!(search(&book).len(), 1);
    assert_eq!(listed_moves(&book, "h8").len(), 1);
}

#[test]
fn the_computer_plays_each_move_as_often_as_the_games_did_but_none_that_loses() {
    // The first three games are images of one position.
    let games = ["h8 h9", "h8 g8", "h8 h7", "h8 i9"].map(record);
    let mut book = merged(empty_book(), &games, MergeAs::Game);
    let mut rng = StdRng::seed_from_u64(5);
    let mut h9_in_400_choices = |book: &Book| {
        let choices =
            (0..400).map(|_| book.choose_move(&state(Rule::Renju, "h8"), &mut rng).unwrap());
        choices.filter(|&choice| choice == Action::Place(point("h9"))).count()
    };
    // Three games in four make about 300.
    assert!((270..330).contains(&h9_in_400_choices(&book)));

    // Once h9 is known to lose for White, it is never played.
    set_winner(&mut book, "h8 h9", BLACK);
    assert_eq!(h9_in_400_choices(&book), 0);

    // The book has no move at the end of a line, or under another rule.
    assert_eq!(book.choose_move(&state(Rule::Renju, "h8 i9"), &mut rng), None);
    assert_eq!(book.choose_move(&state(Rule::Freestyle, "h8"), &mut rng), None);
}
