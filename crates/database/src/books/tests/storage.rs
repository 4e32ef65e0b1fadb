//! The file `books.db` itself: its size, its older versions, and what survives damage.

use std::fs;

use gomoku_book::testing::entry_at;
use gomoku_book::{Book, BookEntry};
use gomoku_library::{BookEdit, BookNotice, StoredBook};
use gomoku_rules::{Colour, Rule, Size};

use super::{OpenBook, renlib, wide_tree};
use crate::books::BookStore;
use crate::books::schema::PAGE_SIZE;
use crate::testing::Home;

/// The first line of a `wide_tree`, which has the comment "Line 0".
const WIDE_LINE: &str = "f11 a15 a7";

fn file_length(store: &BookStore) -> u64 {
    fs::metadata(store.path()).unwrap().len()
}

#[test]
fn the_file_is_as_large_as_what_it_holds() {
    let home = Home::new();
    let mut opened = OpenBook::of_tree(&home);
    let small = file_length(&opened.store);
    // Replacing a comment many times leaves nothing behind.
    for length in 1..100 {
        opened.set_comment("h8", &"x".repeat(length));
    }
    assert_eq!(file_length(&opened.store), small);

    // The file grows with a large merge.
    let wide_book = OpenBook::of_file(&Home::new(), "Wide.lib", &renlib(&wide_tree(900))).book;
    let merged = opened.book.change_that_merges(&wide_book).unwrap();
    let complete_change = opened.book.add_implied_verdicts(merged);
    let merge = opened.book.make_revision(complete_change);
    opened.revise(merge.clone());
    assert!(file_length(&opened.store) > 3 * small);
    assert_eq!(opened.reloaded().comment(WIDE_LINE), "Line 0");

    // It shrinks again when the merge is undone.
    opened.revise(merge.reversed());
    assert_eq!(file_length(&opened.store), small);
    assert_eq!(opened.reloaded().metadata.positions, opened.metadata.positions);
}

#[test]
fn five_thousand_comments_take_little_more_than_their_text() {
    let home = Home::new();
    let store = home.library().books();
    let empty_book = Book::new(Rule::Renju, Size::DEFAULT);
    let StoredBook { metadata, mut book } = store.create("Notes", empty_book).unwrap();

    // Each line has three moves, and a comment that is padded to 200 bytes: 1 MB in all.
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
    let mut opened = OpenBook::of_file(&home, "Wide.lib", &file);
    opened.set_comment(WIDE_LINE, "Mine");
    let positions = opened.metadata.positions;
    let sound = fs::read(opened.store.path()).unwrap();

    // Each of the database's pages is overwritten in turn.
    let mut pages_with_the_comment = 0;
    for page in 0..sound.len() / PAGE_SIZE {
        let mut damaged = sound.clone();
        damaged[page * PAGE_SIZE..][..PAGE_SIZE].fill(0x55);
        fs::write(opened.store.path(), damaged).unwrap();

        let salvaged = opened.reloaded();
        assert_eq!(salvaged.metadata.name, "Wide", "page {page}");
        assert!(salvaged.metadata.positions > positions / 2, "page {page}");
        if salvaged.metadata.positions != positions {
            assert!(matches!(salvaged.metadata.notice, Some(BookNotice::Salvaged(_))));
        }
        if !salvaged.has_line(WIDE_LINE) || salvaged.comment(WIDE_LINE) != "Mine" {
            pages_with_the_comment += 1;
        }

        let reopened = OpenBook::of_file(&home, "Wide.lib", &file);
        assert_eq!(reopened.metadata.positions, positions, "the file mends the book");
    }
    assert_eq!(pages_with_the_comment, 1);
}

#[test]
fn each_frozen_file_of_books_opens_whole() {
    // Each has the book "Flowers", as one version of the format stored it.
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

        let opened = OpenBook { store: home.library().books(), metadata, book };
        for book in [&opened.book, &opened.exported_copy().book] {
            assert_eq!(book.position_count(), 9);
            // These are `h8 h9 i9` and, below, `h8 i9`, turned by half a circle.
            let kagetsu = entry_at(book, "h8 h7 g7").unwrap();
            assert_eq!(&*kagetsu.comment, "Kagetsu, the flower");
            assert_eq!(&*kagetsu.label, "4");
            let verdict = entry_at(book, "h8 g7").unwrap().verdict.unwrap();
            assert_eq!(verdict.winner, Colour::Black);
        }
    }
}
