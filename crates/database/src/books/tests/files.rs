//! Opening and importing RenLib files as books, and exporting them again.

use encoding_rs::{GBK, WINDOWS_1251};
use gomoku_engine::Stop;
use gomoku_library::{BookNotice, GameLocation, Selection};
use gomoku_record::{ExportFormat, Loss, Losses};

use super::{TREE, Window, renlib, wide_tree};
use crate::testing::Home;

#[test]
fn a_file_comes_out_as_it_went_in() {
    for sgf in [TREE, &wide_tree(900)] {
        let home = Home::new();
        let bytes = renlib(sgf);
        assert!(Window::open(&home, "Tree.lib", &bytes).reloaded().export() == bytes);
    }
}

#[test]
fn a_file_comes_out_with_the_users_edits() {
    let home = Home::new();
    let mut window = Window::open_tree(&home);
    // This is the tree's h8 h7, upside down.
    window.set_comment("h8 h9", "Mine");
    window.mark_as_white_win("h8 g7 g9");
    window.add_line("h8 g7 c3 d4");
    window.add_line("h8 g7 b2");
    window.delete_last_move("h8 h7 g7 g9 i7 f7");
    // The win for White is written as the label `c`, which marks Black's move as losing.
    let edited = "(;GM[4]SZ[15];B[hh](;W[hi]C[Mine](;B[gi];W[gg]LB[ii:a];B[ii]C[First];W[ji])
        (;B[ii];W[gg];B[gi]C[Second];W[ji];B[aa]))(;W[gi]LB[gg:c](;B[gg])(;B[cm];W[dl])(;B[bn])))";
    assert_eq!(window.reloaded().export(), renlib(edited));
}

#[test]
fn lines_below_a_deleted_move_are_written_where_they_can_still_be_reached() {
    let home = Home::new();
    let mut window = Window::open_tree(&home);
    window.delete_last_move("h8 h7 i7 g9");
    let copy = window.exported_copy();
    assert!(copy.has_line("h8 h7 g7 g9 i7 j7 a15"));
    assert!(copy.has_line("h8 h7 g7 g9 i7 f7"));
}

#[test]
fn text_keeps_its_encoding_and_what_does_not_fit_is_named() {
    let in_russian =
        TREE.replace("Direct", "Чёрные выигрывают в этом варианте после сильного хода");
    let bytes = renlib(&in_russian);
    let home = Home::new();
    let mut window = Window::open(&home, "Tree.lib", &bytes);
    assert_eq!(window.metadata.encoding(), Some(WINDOWS_1251));
    assert_eq!(window.export(), bytes);

    window.set_comment("h8", "黑胜");
    let losses_in = |encoding| {
        let Window { metadata, book, .. } = &window;
        let exported = metadata.export(book, ExportFormat::Lib, encoding, &Stop::default());
        exported.unwrap().losses
    };
    assert_eq!(losses_in(None), [Loss::Characters].into());
    assert_eq!(losses_in(Some(GBK)), Losses::new());
}

#[test]
fn a_changed_file_keeps_its_book_and_another_file_gets_its_own() {
    let home = Home::new();
    let mut old = Window::open_tree(&home);
    old.set_comment("h8 h7", "Mine");
    old.set_comment("h8 g7 g9", "On a line that goes");

    let changed = TREE.replace("Direct", "Theirs").replace("(;W[gi];B[gg])", "(;W[aa])");
    let new = Window::open(&home, "Tree.lib", &renlib(&changed)).reloaded();
    assert_eq!(new.metadata.id, old.metadata.id);
    assert_eq!(new.metadata.notice, Some(BookNotice::FileChanged));
    let copy = new.exported_copy();
    assert_eq!(copy.comment("h8 h7"), "Mine\nTheirs");
    assert_eq!(copy.comment("h8 g7 g9"), "On a line that goes");
    assert!(copy.has_line("h8 a15"));

    let unrelated = Window::open(&home, "Tree.lib", &renlib(&wide_tree(9))).metadata;
    assert_eq!(unrelated.name, "Tree (2)");
    assert_eq!(unrelated.notice, Some(BookNotice::NameTaken("Tree".into())));
}

#[test]
fn a_file_that_is_imported_and_opened_is_one_book_and_its_row_has_the_edits() {
    let home = Home::new();
    home.import(home.write("Tree.lib", renlib(TREE)));
    let mut window = Window::open_tree(&home);
    window.set_comment("h8", "Mine");

    let hits = home.all();
    assert_eq!(hits.listed, 1);
    assert_eq!(hits.results.games(), 0, "a book is no game");
    let GameLocation::Imported(id) = hits.games[0].location else { panic!("it is not imported") };
    assert_eq!(home.library().book_of_imported_tree(id).unwrap().metadata.id, window.metadata.id);

    let row = Selection::Games(vec![GameLocation::Imported(id)]);
    let export_row = |format| home.library().export(&row, &[], format, &Stop::default()).unwrap();
    assert_eq!(export_row(ExportFormat::Lib), window.export());
    assert!(String::from_utf8(export_row(ExportFormat::Sgf)).unwrap().contains("C[Mine]"));
    assert_eq!(window.store.list().unwrap().len(), 1);
}
