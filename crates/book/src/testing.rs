//! A small tree, and ways to look into a book, for tests.

use gomoku_record::{ReadHints, Record, Source};
use gomoku_rules::parse_moves;

use crate::{Book, BookEntry, BookLine, SymmetryKeys};

const TREE: &str =
    "(;GM[4]SZ[15]RU[Renju];B[hh](;W[hg]LB[ig:4][aa:far];B[ig]C[Kagetsu, the flower]LB[gi:x]
    (;W[gi];B[jf])(;W[if]))(;W[ig];B[ii]C[Hogetsu\nis no flower]))";

pub fn line(moves: &str) -> BookLine {
    parse_moves(moves).unwrap().into_iter().map(Some).collect()
}

pub fn sample_tree() -> Record {
    let source = Source::new(TREE.into(), ReadHints::default()).unwrap();
    source.games().next().unwrap().unwrap().record
}

pub fn entry_at<'a>(book: &'a Book, moves: &str) -> Option<&'a BookEntry> {
    book.get(SymmetryKeys::of(book.game(&line(moves)).state()).key())
}
