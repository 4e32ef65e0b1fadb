//! Opening and importing RenLib files as books, and exporting them again.
//!
//! `OpenBook::of_tree` opens `TREE`. Its comments are in quotes here, and its label in brackets:
//!
//! ```text
//! h8 ─┬─ h7 "Direct" ─┬─ g7 ── g9 ── i7 [a] "First" ── j7
//!     │               └─ i7 ── g9 ── g7 "Second" ─┬─ f7
//!     └─ g7 ── g9                                 └─ j7 ── a15
//! ```
//!
//! `renlib` converts SGF to a RenLib file. SGF writes a point as two letters, from `aa` at the top
//! left, so `hh` is h8, `hi` h7, `gi` g7 and `gg` g9.

use encoding_rs::{GBK, WINDOWS_1251};
use gomoku_engine::Stop;
use gomoku_library::{BookNotice, GameLocation, Selection};
use gomoku_record::{ExportFormat, Loss, Losses};

use super::{OpenBook, TREE, renlib, wide_tree};
use crate::testing::Home;

#[test]
fn a_file_comes_out_as_it_went_in() {
    for sgf in [TREE, &wide_tree(900)] {
        let home = Home::new();
        let bytes = renlib(sgf);
        let exported = OpenBook::of_file(&home, "Tree.lib", &bytes).reloaded().export();
        // `assert_eq!` would print thousands of bytes.
        assert!(exported == bytes, "the export differs from the file");
    }
}

#[test]
fn a_file_comes_out_with_the_users_edits() {
    let home = Home::new();
    let mut opened = OpenBook::of_tree(&home);
    // This is the tree's h8 h7, upside down.
    opened.set_comment("h8 h9", "Mine");
    opened.mark_as_white_win("h8 g7 g9");
    opened.add_line("h8 g7 c3 d4");
    opened.add_line("h8 g7 b2");
    opened.delete_last_move("h8 h7 g7 g9 i7 f7");

    // This is `TREE` with the new comment, without f7, and with c3 d4 (`cm`, `dl`) and b2 (`bn`).
    // The win for White is written as the label `c`, which marks Black's move as losing.
    let edited = "(;GM[4]SZ[15];B[hh](;W[hi]C[Mine](;B[gi];W[gg]LB[ii:a];B[ii]C[First];W[ji])
        (;B[ii];W[gg];B[gi]C[Second];W[ji];B[aa]))(;W[gi]LB[gg:c](;B[gg])(;B[cm];W[dl])(;B[bn])))";
    assert_eq!(opened.reloaded().export(), renlib(edited));
}

#[test]
fn lines_below_a_deleted_move_are_written_where_they_can_still_be_reached() {
    let home = Home::new();
    let mut opened = OpenBook::of_tree(&home);
    // This cuts the second branch. What followed it can still be reached through the first.
    opened.delete_last_move("h8 h7 i7 g9");
    let copy = opened.exported_copy();
    assert!(copy.has_line("h8 h7 g7 g9 i7 j7 a15"));
    assert!(copy.has_line("h8 h7 g7 g9 i7 f7"));
}

#[test]
fn text_keeps_its_encoding_and_what_does_not_fit_is_reported() {
    let in_russian =
        TREE.replace("Direct", "Чёрные выигрывают в этом варианте после сильного хода");
    let bytes = renlib(&in_russian);
    let home = Home::new();
    let mut opened = OpenBook::of_file(&home, "Tree.lib", &bytes);
    assert_eq!(opened.metadata.encoding(), Some(WINDOWS_1251));
    assert_eq!(opened.export(), bytes);

    // The Russian encoding has no Chinese characters, while GBK has both scripts.
    opened.set_comment("h8", "黑胜");
    let losses_when_exported_in = |encoding| {
        let OpenBook { metadata, book, .. } = &opened;
        let exported = metadata.export(book, ExportFormat::Lib, encoding, &Stop::default());
        exported.unwrap().losses
    };
    let books_own_encoding = None;
    assert_eq!(losses_when_exported_in(books_own_encoding), [Loss::Characters].into());
    assert_eq!(losses_when_exported_in(Some(GBK)), Losses::new());
}

#[test]
fn a_changed_file_keeps_its_book_and_another_file_gets_its_own() {
    let home = Home::new();
    let mut old = OpenBook::of_tree(&home);
    old.set_comment("h8 h7", "Mine");
    old.set_comment("h8 g7 g9", "Not in the new file");

    // The file gets another comment on h7, and `h8 a15` in the place of `h8 g7 g9`. The book then
    // has the contents of both versions, and the user's comments.
    let changed = TREE.replace("Direct", "Theirs").replace("(;W[gi];B[gg])", "(;W[aa])");
    let new = OpenBook::of_file(&home, "Tree.lib", &renlib(&changed)).reloaded();
    assert_eq!(new.metadata.id, old.metadata.id);
    assert_eq!(new.metadata.notice, Some(BookNotice::FileChanged));
    let copy = new.exported_copy();
    assert_eq!(copy.comment("h8 h7"), "Mine\nTheirs");
    assert_eq!(copy.comment("h8 g7 g9"), "Not in the new file");
    assert!(copy.has_line("h8 a15"));

    // A file of the same name with other moves becomes a second book.
    let unrelated = OpenBook::of_file(&home, "Tree.lib", &renlib(&wide_tree(9))).metadata;
    assert_eq!(unrelated.name, "Tree (2)");
    assert_eq!(unrelated.notice, Some(BookNotice::NameTaken("Tree".into())));
}

#[test]
fn a_file_that_is_imported_and_opened_is_one_book_and_the_library_exports_its_edits() {
    let home = Home::new();
    home.import(home.write("Tree.lib", renlib(TREE)));
    let mut opened = OpenBook::of_tree(&home);
    opened.set_comment("h8", "Mine");

    // The library lists the file once, and that entry leads to the open book.
    let hits = home.all();
    assert_eq!(hits.listed, 1);
    assert_eq!(hits.results.games(), 0, "a book is no game");
    let GameLocation::Imported(id) = hits.games[0].location else { panic!("it is not imported") };
    assert_eq!(home.library().book_of_imported_tree(id).unwrap().metadata.id, opened.metadata.id);

    // An export of the entry has the new comment, in either format.
    let selection = Selection::Games(vec![GameLocation::Imported(id)]);
    let export_from_library =
        |format| home.library().export(&selection, &[], format, &Stop::default()).unwrap();
    assert_eq!(export_from_library(ExportFormat::Lib), opened.export());
    assert!(String::from_utf8(export_from_library(ExportFormat::Sgf)).unwrap().contains("C[Mine]"));
    assert_eq!(opened.store.list().unwrap().len(), 1);
}
