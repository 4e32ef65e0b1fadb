use std::fs;

use encoding_rs::{GBK, WINDOWS_1251};
use gomoku_book::Revision;
use gomoku_book::testing::{entry_at, line};
use gomoku_book::{BookChange, BookEntry, MergeAs, VerdictSource};
use gomoku_engine::Stop;
use gomoku_record::{ExportFormat, Losses, Record};
use gomoku_record::{Loss, ReadHints, Source};
use gomoku_rules::Rule;
use gomoku_rules::testing::game;
use gomoku_rules::{Colour, Size};

use super::*;
use crate::testing::Home;
use crate::{GameLocation, Selection};

/// Its main line lies mirrored, and `h8 h7 g7 g9 i7` is reached twice, with other moves after it.
const TREE: &str = "(;GM[4]SZ[15];B[hh](;W[hi]C[Direct](;B[gi];W[gg]LB[ii:a];B[ii]C[First];W[ji])
    (;B[ii];W[gg];B[gi]C[Second](;W[fi])(;W[ji];B[aa])))(;W[gi];B[gg]))";

fn library(sgf: &str) -> Vec<u8> {
    let source = Source::new(sgf.into(), ReadHints::default()).unwrap();
    let book = Book::from_record(&source.games().next().unwrap().unwrap().record);
    book.to_renlib(None, None, &Stop::default()).unwrap().0
}

/// A window with a book open.
struct Window {
    shelf: BookStore,
    cover: BookMetadata,
    book: Book,
}

impl Window {
    fn open(home: &Home, name: &str, bytes: &[u8]) -> Self {
        let (shelf, path) = (home.library().books(), &home.write(name, bytes));
        let file = RenlibFile { bytes, path, encoding: None, rule: None };
        let crate::OpenedRenlib { metadata: cover, book, .. } =
            shelf.open_renlib(&file, None).unwrap().unwrap();
        Self { shelf, cover, book }
    }

    fn again(&self) -> Self {
        let StoredBook { metadata: cover, book } = self.shelf.load(self.cover.id).unwrap();
        Self { shelf: BookStore { path: self.shelf.path.clone() }, cover, book }
    }

    fn revise(&mut self, revision: Revision) -> BookSaved {
        self.book.apply(revision.change.clone());
        self.shelf.save(&self.cover, &self.book, &[BookEdit::Revise(revision)]).unwrap()
    }

    fn edit(
        &mut self,
        moves: &str,
        edit: impl FnOnce(BookEntry) -> Option<BookEntry>,
    ) -> BookSaved {
        self.revise(self.book.revision(self.book.edit(&line(moves), edit)))
    }

    fn comment(&mut self, moves: &str, comment: &str) -> BookSaved {
        self.edit(moves, |it| Some(BookEntry { comment: comment.into(), ..it }))
    }

    fn said(&self, moves: &str) -> &str {
        &entry_at(&self.book, moves).unwrap().comment
    }

    fn export(&self) -> Vec<u8> {
        self.cover.export(&self.book, ExportFormat::Lib, None, &Stop::default()).unwrap().0
    }

    fn length(&self) -> u64 {
        fs::metadata(&self.shelf.path).unwrap().len()
    }
}

/// So many lines of three moves, each with a comment.
fn wide(lines: usize) -> String {
    let name = |index: usize| {
        format!("{}{}", (b'a' + (index % 15) as u8) as char, (b'a' + (index / 15) as u8) as char)
    };
    let line =
        |it: usize| format!("(;W[{}];B[{}]C[Line {it}])", name(it % 45), name(120 + it / 45));
    format!("(;GM[4]SZ[15];B[fe]{})", (0..lines).map(line).collect::<String>())
}

#[test]
fn a_library_comes_out_as_it_went_in_and_then_with_its_edits() {
    for sgf in [TREE, &wide(900)] {
        let bytes = library(sgf);
        assert!(Window::open(&Home::new(), "Tree.lib", &bytes).again().export() == bytes);
    }
    let home = Home::new();
    let mut window = Window::open(&home, "Tree.lib", &library(TREE));
    window.comment("h8 h9", "Mine");
    window.edit("h8 g7 g9", |it| Some(it.with_hand_verdict(Some(Colour::White), Colour::Black)));
    window.edit("h8 g7 c3 d4", Some);
    window.edit("h8 g7 b2", Some);
    window.edit("h8 h7 g7 g9 i7 f7", |_| None);
    let edited = "(;GM[4]SZ[15];B[hh](;W[hi]C[Mine](;B[gi];W[gg]LB[ii:a];B[ii]C[First];W[ji])
        (;B[ii];W[gg];B[gi]C[Second];W[ji];B[aa]))(;W[gi]LB[gg:c](;B[gg])(;B[cm];W[dl])(;B[bn])))";
    assert_eq!(window.again().export(), library(edited));
}

#[test]
fn lines_below_a_deleted_move_are_written_where_they_can_still_be_reached() {
    let home = Home::new();
    let mut window = Window::open(&home, "Tree.lib", &library(TREE));
    window.edit("h8 h7 i7 g9", |_| None);
    let copy = Window::open(&Home::new(), "Copy.lib", &window.export());
    assert!(
        entry_at(&copy.book, "h8 h7 g7 g9 i7 j7 a15").is_some()
            && entry_at(&copy.book, "h8 h7 g7 g9 i7 f7").is_some()
    );
}

#[test]
fn text_keeps_its_encoding_and_what_does_not_fit_is_named() {
    let sgf = TREE.replace("Direct", "Чёрные выигрывают в этом варианте после сильного хода");
    let (bytes, home) = (library(&sgf), Home::new());
    let mut window = Window::open(&home, "Tree.lib", &bytes);
    assert_eq!((window.cover.encoding(), window.export()), (Some(WINDOWS_1251), bytes));
    window.comment("h8", "黑胜");
    let losses = |encoding| {
        window.cover.export(&window.book, ExportFormat::Lib, encoding, &Stop::default()).unwrap().1
    };
    assert_eq!((losses(None), losses(Some(GBK))), ([Loss::Characters].into(), Losses::new()));
}

#[test]
fn two_windows_keep_each_others_edits() {
    let home = Home::new();
    let mut one = Window::open(&home, "Tree.lib", &library(TREE));
    let mut two = one.again();
    one.comment("h8", "One");
    one.comment("h8 g7 g9", "Sharp");
    two.edit("h8 g7 g9", |it| Some(it.with_hand_verdict(Some(Colour::White), Colour::Black)));
    for typed in ["T", "Tw", "Two"] {
        two.comment("h8", typed);
    }
    let both = one.again();
    assert_eq!((both.said("h8"), both.said("h8 g7 g9")), ("One\nTwo", "Sharp"));
    let verdict = entry_at(&both.book, "h8").unwrap().verdict.unwrap();
    assert_eq!((verdict.winner, verdict.source), (Colour::White, VerdictSource::Moves));
}

#[test]
fn two_comments_that_begin_or_end_alike_both_stay_whole() {
    for (first, second) in [("Black is better.", "Bad for White."), ("Go left", "t is best")] {
        let home = Home::new();
        let mut one = Window::open(&home, "Tree.lib", &library(TREE));
        let mut two = one.again();
        one.comment("h8", first);
        for typed in 1..=second.len() {
            two.comment("h8", &second[..typed]);
        }
        assert_eq!(one.again().said("h8"), format!("{first}\n{second}"));
    }
}

#[test]
fn an_edit_brings_back_a_book_that_another_window_has_deleted() {
    let home = Home::new();
    let mut window = Window::open(&home, "Tree.lib", &library(TREE));
    for (is_purged, moves) in [(false, "h8"), (true, "h8 g7")] {
        window.shelf.set_removed(window.cover.id, true).unwrap();
        if is_purged {
            window.shelf.create("Other", Book::new(Rule::Renju, Size::DEFAULT)).unwrap();
        }
        assert_eq!(window.comment(moves, "Kept"), BookSaved::AfterDeletion);
    }
    let back = window.again();
    assert_eq!(
        (back.said("h8"), back.said("h8 g7"), back.export()),
        ("Kept", "Kept", window.export())
    );
}

#[test]
fn the_file_is_as_large_as_what_it_holds() {
    let home = Home::new();
    let mut window = Window::open(&home, "Tree.lib", &library(TREE));
    let small = window.length();
    for length in 1..100 {
        window.comment("h8", &"x".repeat(length));
    }
    assert_eq!(window.length(), small);
    let other = Window::open(&Home::new(), "Wide.lib", &library(&wide(900))).book;
    let merge =
        window.book.revision(window.book.back_up_verdicts(window.book.merge_book(&other).unwrap()));
    window.revise(merge.clone());
    assert!(window.length() > 3 * small && window.again().said("f11 a15 a7") == "Line 0");
    window.revise(merge.reversed());
    assert_eq!((window.length(), window.again().cover.positions), (small, window.cover.positions));
}

#[test]
fn a_game_that_was_merged_is_not_counted_again_later() {
    let home = Home::new();
    let mut window = Window::open(&home, "Tree.lib", &library(TREE));
    for _ in 0..2 {
        let mut change = BookChange::default();
        window.book.merge_record(
            &mut change,
            &Record::study(game(Rule::Renju, "h8 a1")),
            MergeAs::Game,
        );
        window.revise(window.book.revision(change));
        window = window.again();
    }
    assert_eq!(entry_at(&window.book, "h8 a1").unwrap().games, 1);
}

#[test]
fn a_damaged_page_costs_only_what_was_on_it() {
    let (home, bytes) = (Home::new(), library(&wide(400)));
    let mut window = Window::open(&home, "Wide.lib", &bytes);
    window.comment("f11 a15 a7", "Mine");
    let (whole, positions) = (fs::read(&window.shelf.path).unwrap(), window.cover.positions);
    let mut lost_comments = 0;
    for page in 0..whole.len() / 4096 {
        let mut damaged = whole.clone();
        damaged[page * 4096..][..4096].fill(0x55);
        fs::write(&window.shelf.path, damaged).unwrap();
        let rest = window.again();
        assert!(rest.cover.name == "Wide" && rest.cover.positions > positions / 2, "page {page}");
        assert!(
            rest.cover.positions == positions
                || matches!(rest.cover.notice, Some(BookNotice::Salvaged(_)))
        );
        lost_comments +=
            usize::from(entry_at(&rest.book, "f11 a15 a7").is_none_or(|it| it.comment != "Mine"));
        assert_eq!(
            Window::open(&home, "Wide.lib", &bytes).cover.positions,
            positions,
            "the file mends it"
        );
    }
    assert_eq!(lost_comments, 1);
}

#[test]
fn a_changed_file_keeps_its_book_and_another_file_gets_its_own() {
    let home = Home::new();
    let mut old = Window::open(&home, "Tree.lib", &library(TREE));
    old.comment("h8 h7", "Mine");
    old.comment("h8 g7 g9", "On a line that goes");
    let changed = TREE.replace("Direct", "Theirs").replace("(;W[gi];B[gg])", "(;W[aa])");
    let new = Window::open(&home, "Tree.lib", &library(&changed)).again();
    assert_eq!((new.cover.id, &new.cover.notice), (old.cover.id, &Some(BookNotice::FileChanged)));
    let copy = Window::open(&Home::new(), "Copy.lib", &new.export());
    assert_eq!(
        (copy.said("h8 h7"), copy.said("h8 g7 g9")),
        ("Mine\nTheirs", "On a line that goes")
    );
    assert!(entry_at(&copy.book, "h8 a15").is_some());

    let other = Window::open(&home, "Tree.lib", &library(&wide(9))).cover;
    assert_eq!(
        (&*other.name, other.notice),
        ("Tree (2)", Some(BookNotice::NameTaken("Tree".into())))
    );
}

#[test]
fn a_file_that_is_imported_and_opened_is_one_book_and_its_row_has_the_edits() {
    let (home, bytes) = (Home::new(), library(TREE));
    home.import(home.write("Tree.lib", &bytes));
    let mut window = Window::open(&home, "Tree.lib", &bytes);
    window.comment("h8", "Mine");
    let hits = home.all();
    let GameLocation::Imported(id) = hits.games[0].location else { panic!() };
    assert_eq!((hits.listed, hits.results.games()), (1, 0), "a book is no game");
    assert_eq!(home.library().load_book(id).unwrap().metadata.id, window.cover.id);
    let row = Selection::Games(vec![GameLocation::Imported(id)]);
    let export = |target| home.library().export(&row, &[], target, &Stop::default()).unwrap();
    assert_eq!(export(ExportFormat::Lib), window.export());
    assert!(String::from_utf8(export(ExportFormat::Sgf)).unwrap().contains("C[Mine]"));
    assert_eq!(window.shelf.list().unwrap().len(), 1);
}

#[test]
fn each_frozen_shelf_opens_whole() {
    let samples: [&[u8]; _] = [
        include_bytes!("../../../../tests/samples/books-1.db"),
        include_bytes!("../../../../tests/samples/books-2.db"),
    ];
    for sample in samples {
        let home = Home::new();
        home.write("books.db", sample);
        let StoredBook { metadata: cover, book } =
            home.library().book_named("Flowers").unwrap().unwrap();
        assert_eq!((cover.positions, cover.rule, &cover.notice), (9, Rule::Renju, &None));
        let bytes = cover.export(&book, ExportFormat::Lib, None, &Stop::default()).unwrap().0;
        for book in [book, Window::open(&Home::new(), "Copy.lib", &bytes).book] {
            let flower = entry_at(&book, "h8 h7 g7").unwrap();
            assert_eq!(
                (&*flower.comment, &*flower.label, book.position_count()),
                ("Kagetsu, the flower", "4", 9)
            );
            assert_eq!(
                entry_at(&book, "h8 g7").unwrap().verdict.map(|it| it.winner),
                Some(Colour::Black)
            );
        }
    }
}

#[test]
fn five_thousand_comments_take_little_more_than_their_text() {
    let (shelf_home, mut edits) = (Home::new(), Vec::new());
    let shelf = shelf_home.library().books();
    let StoredBook { metadata: cover, mut book } =
        shelf.create("Notes", Book::new(Rule::Renju, Size::DEFAULT)).unwrap();
    let points: Vec<_> = Size::DEFAULT.points().map(Some).collect();
    for index in 0..5000 {
        let line = [points[1], points[20 + index % 50], points[100 + index / 50]];
        let comment = |entry| Some(BookEntry { comment: format!("{index:200}"), ..entry });
        let revision = book.revision(book.edit(&line, comment));
        book.apply(revision.change.clone());
        edits.push(BookEdit::Revise(revision));
    }
    shelf.save(&cover, &book, &edits).unwrap();
    assert_eq!(shelf.load(cover.id).unwrap().metadata.positions, 5052);
    assert!(fs::metadata(&shelf.path).unwrap().len() < 2_500_000);
}
