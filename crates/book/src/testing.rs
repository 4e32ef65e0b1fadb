//! A small tree, and short ways to look into a book, for the tests of this crate and of others.

use gomoku_record::{ReadHints, Record, Source};
use gomoku_rules::parse_moves;

use crate::{Book, BookEntry, BookLine, SymmetryKeys};

const SAMPLE_SGF: &str =
    "(;GM[4]SZ[15]RU[Renju];B[hh](;W[hg]LB[ig:4][aa:far];B[ig]C[Kagetsu, the flower]LB[gi:x]
    (;W[gi];B[jf])(;W[if]))(;W[ig];B[ii]C[Hogetsu\nis no flower]))";

/// A line of stones, from a text such as `h8 h9`.
pub fn line(moves: &str) -> BookLine {
    parse_moves(moves).unwrap().into_iter().map(Some).collect()
}

/// The first record of an SGF text.
pub fn read_sgf(sgf: &str) -> Record {
    let source = Source::new(sgf.into(), ReadHints::default()).unwrap();
    source.games().next().unwrap().unwrap().record
}

/// A tree of Renju with three lines. Labels are in brackets, and there is one more on a15 after h9.
///
/// ```text
/// h8 ─┬─ h9 ── i9 [4] "Kagetsu, the flower" ─┬─ g7 [x] ── j10
///     │                                      └─ i10
///     └─ i9 ── i7 "Hogetsu\nis no flower"
/// ```
pub fn sample_tree() -> Record {
    read_sgf(SAMPLE_SGF)
}

/// What a book says of the position after moves such as `h8 h9`.
pub fn entry_at<'a>(book: &'a Book, moves: &str) -> Option<&'a BookEntry> {
    book.get(SymmetryKeys::of(book.game(&line(moves)).state()).key())
}
