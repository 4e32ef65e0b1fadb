//! The file `books.db` itself: its size, its older versions, and what survives damage.

use std::fs;

use gomoku_book::testing::entry_at;
use gomoku_book::{Book, BookEntry};
use gomoku_library::{BookEdit, BookNotice, StoredBook};
use gomoku_rules::{Colour, Rule, Size};

use super::{Window, renlib, wide_tree};
use crate::books::BookStore;
use crate::books::schema::PAGE_SIZE;
use crate::testing::Home;

/// The first line of a wide tree.
const WIDE_LINE: &str = "f11 a15 a7";

fn file_length(store: &BookStore) -> u64 {
    fs::metadata(store.path()).unwrap().len()
}

#[test]
fn the_file_is_as_large_as_what_it_holds() {
    let home = Home::new();
    let mut window = Window::open_tree(&home);
    let small = file_length(&window.store);
    for length in 1..100 {
        window.set_comment("h8", &"x".repeat(length));
    }
    assert_eq!(file_length(&window.store), small);

    let wide_book = Window::open(&Home::new(), "Wide.lib", &renlib(&wide_tree(900))).book;
    let merged = window.book.change_that_merges(&wide_book).unwrap();
    let complete_change = window.book.add_implied_verdicts(merged);
    let merge = window.book.make_revision(complete_change);
    window.revise(merge.clone());
    assert!(file_length(&window.store) > 3 * small);
    assert_eq!(window.reloaded().comment(WIDE_LINE), "Line 0");

    window.revise(merge.reversed());
    assert_eq!(file_length(&window.store), small);
    assert_eq!(window.reloaded().metadata.positions, window.metadata.positions);
}

#[test]
fn five_thousand_comments_take_little_more_than_their_text() {
    let home = Home::new();
    let store = home.library().books();
    let empty_book = Book::new(Rule::Renju, Size::DEFAULT);
    let StoredBook { metadata, mut book } = store.create("Notes", empty_book).unwrap();

    let points: Vec<_> = Size::DEFAULT.points().map(Some).collect();
    let mut edits = Vec::new();
    for number in 0..5000 {
        let line = [points[1], points[20 + number % 50], points[100 + number / 50]];
        let comment = format!("{number:200}");
        let revision = book.make_revision(
            book.change_that_edits(&line, |entry| Some(BookEntry { comment, ..entry })),
        );
        book.apply(revision.change.clone());
        edits.push(BookEdit::Revise(revision));
    }
    store.save(&metadata, &book, &edits).unwrap();

    // These are the empty board, one first move, 50 second moves and 5000 third moves.
    assert_eq!(store.load(metadata.id).unwrap().metadata.positions, 5052);
    assert!(file_length(&store) < 2_500_000);
}

#[test]
fn a_damaged_page_costs_only_what_was_on_it() {
    let home = Home::new();
    let file = renlib(&wide_tree(400));
    let mut window = Window::open(&home, "Wide.lib", &file);
    window.set_comment(WIDE_LINE, "Mine");
    let positions = window.metadata.positions;
    let sound = fs::read(window.store.path()).unwrap();

    let mut pages_with_the_comment = 0;
    for page in 0..sound.len() / PAGE_SIZE {
        let mut damaged = sound.clone();
        damaged[page * PAGE_SIZE..][..PAGE_SIZE].fill(0x55);
        fs::write(window.store.path(), damaged).unwrap();

        let salvaged = window.reloaded();
        assert_eq!(salvaged.metadata.name, "Wide", "page {page}");
        assert!(salvaged.metadata.positions > positions / 2, "page {page}");
        if salvaged.metadata.positions != positions {
            assert!(matches!(salvaged.metadata.notice, Some(BookNotice::Salvaged(_))));
        }
        if !salvaged.has_line(WIDE_LINE) || salvaged.comment(WIDE_LINE) != "Mine" {
            pages_with_the_comment += 1;
        }

        let reopened = Window::open(&home, "Wide.lib", &file);
        assert_eq!(reopened.metadata.positions, positions, "the file mends the book");
    }
    assert_eq!(pages_with_the_comment, 1);
}

#[test]
fn each_frozen_file_of_books_opens_whole() {
    let samples: [&[u8]; _] = [
        include_bytes!("../../../../../tests/samples/books-1.db"),
        include_bytes!("../../../../../tests/samples/books-2.db"),
    ];
    for sample in samples {
        let home = Home::new();
        home.write("books.db", sample);
        let StoredBook { metadata, book } = home.library().book_named("Flowers").unwrap().unwrap();
        assert_eq!(metadata.positions, 9);
        assert_eq!(metadata.rule, Rule::Renju);
        assert_eq!(metadata.notice, None);

        let window = Window { store: home.library().books(), metadata, book };
        for book in [&window.book, &window.exported_copy().book] {
            assert_eq!(book.position_count(), 9);
            let kagetsu = entry_at(book, "h8 h7 g7").unwrap();
            assert_eq!(&*kagetsu.comment, "Kagetsu, the flower");
            assert_eq!(&*kagetsu.label, "4");
            let verdict = entry_at(book, "h8 g7").unwrap().verdict.unwrap();
            assert_eq!(verdict.winner, Colour::Black);
        }
    }
}
