//! Books are made of files, and are written as files again.
//!
//! The sample tree has the lines `h8 h9 i9 g7 j10`, `h8 h9 i9 i10` and `h8 i9 i7`. A *library* is a
//! RenLib file.

use std::collections::BTreeMap;

use gomoku_engine::Stop;
use gomoku_record::{ExportFormat, Record};
use gomoku_rules::{Colour, Mark, PropertyValue, Rule};

use super::{BLACK, empty_book, merged, record, sample_book, set_winner, winner};
use crate::compact_tree::NodeNote;
use crate::testing::{entry_at, line, read_sgf, sample_tree};
use crate::{Book, BookEntry, MergeAs, PositionKey, VERSION, VerdictSource, is_book, read_renlib};

fn entries(book: &Book) -> BTreeMap<PositionKey, &BookEntry> {
    book.entries().collect()
}

fn branch_as_record(book: &Book, moves: &str) -> Record {
    Record::study(book.branch_as_game(&line(moves), &Stop::default()))
}

#[test]
fn the_schema_changes_only_with_its_version() {
    gomoku_record::schema_check::assert_frozen!(
        "book",
        VERSION,
        BookEntry,
        NodeNote,
        Mark,
        Colour,
        VerdictSource,
        PropertyValue
    );
}

#[test]
fn a_tree_is_a_book_and_a_single_line_is_none() {
    assert!(is_book(&sample_tree()));
    let single_line = record("h8 h9");
    assert!(!is_book(&single_line));
    let library = single_line.export(ExportFormat::Lib).unwrap();
    assert!(read_renlib(&library.bytes, None, Rule::Renju).unwrap().is_none());
}

#[test]
fn a_library_gives_the_same_book_as_its_tree() {
    // The first two branches reach one position, as `h8 h9 i9 j10` and as `h8 j10 i9 h9`.
    let with_pass_and_transposition = read_sgf(
        "(;GM[4]SZ[15]C[Start];B[hh](;W[hg]TR[hg];B[ig]C[One];W[jf]LB[aa:x];B[];W[bb]C[Far])
        (;W[jf]LB[ig:y];B[ig];W[hg]C[Two])(;W[ih];B[ig]C[Three]))",
    );
    for tree in [sample_tree(), with_pass_and_transposition] {
        let library = tree.export(ExportFormat::Lib).unwrap();
        let read = read_renlib(&library.bytes, None, Rule::Renju).unwrap().unwrap();
        assert_eq!(entries(&read.book), entries(&Book::from_record(&tree)));
        assert!(read.warnings.is_empty());
    }
}

#[test]
fn a_book_comes_back_the_same_from_its_tree() {
    let book = sample_book();
    let copy = merged(empty_book(), &[branch_as_record(&book, "")], MergeAs::Tree);
    // These are the empty board, and the positions after the tree's eight moves.
    assert_eq!(entries(&book).len(), 9);
    assert_eq!(entries(&copy).len(), 9);
    for (key, entry) in book.entries() {
        let copied = copy.get(key).unwrap();
        assert_eq!(copied.comment, entry.comment);
        assert_eq!(copied.label, entry.label);
        assert_eq!(copied.labels.len(), entry.labels.len());
    }
}

#[test]
fn a_branch_has_the_moves_to_its_start_and_those_below_it() {
    // This is the position after h8 h9 i9, turned. The sample tree has three moves below it.
    let branch = branch_as_record(&sample_book(), "h8 g8 g7").game;
    assert_eq!(branch.past().count(), 3);
    assert_eq!(branch.tree().walk().count(), 6);
}

#[test]
fn a_branch_tells_stated_verdicts_from_backed_up_ones_and_keeps_them_as_a_library() {
    let mut book = sample_book();
    set_winner(&mut book, "h8 i9 i7", BLACK);

    let sgf = branch_as_record(&book, "h8 i9").export(ExportFormat::Sgf).unwrap();
    let sgf = String::from_utf8(sgf.bytes).unwrap();
    // `GB[2]` is a win for Black that is stated, and `GB[1]` one that follows from later moves.
    assert_eq!(sgf.matches("GB[2]").count(), 1);
    assert_eq!(sgf.matches("GB[1]").count(), 1);

    let library = branch_as_record(&book, "").export(ExportFormat::Lib).unwrap();
    assert!(library.losses.is_empty());
    let copy = read_renlib(&library.bytes, None, Rule::Renju).unwrap().unwrap().book;
    // A RenLib library states a win by the label `a` on the winning move.
    assert_eq!(entry_at(&copy, "h8 i9 i7").unwrap().label, "a");
    assert_eq!(winner(&copy, "h8 i9"), BLACK);
}
