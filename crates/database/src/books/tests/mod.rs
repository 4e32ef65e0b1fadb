//! Tests of the store of books, on real files. The books come from RenLib files, which the tests
//! write as SGF and convert.

mod editing;
mod files;
mod storage;

use gomoku_book::testing::{entry_at, line};
use gomoku_book::{Book, BookEntry, Revision};
use gomoku_engine::Stop;
use gomoku_library::{BookEdit, BookMetadata, BookSaved, StoredBook};
use gomoku_record::{ExportFormat, ReadHints, Source};
use gomoku_rules::Colour;

use super::{BookStore, OpenedRenlib, RenlibFile};
use crate::testing::Home;

/// A small tree, whose two branches after `h8 h7` reach one position, and go on differently.
/// Comments are in quotes, and a label is in brackets.
///
/// ```text
/// h8 ─┬─ h7 "Direct" ─┬─ g7 ── g9 ── i7 [a] "First" ── j7
///     │               └─ i7 ── g9 ── g7 "Second" ─┬─ f7
///     └─ g7 ── g9                                 └─ j7 ── a15
/// ```
const TREE: &str = "(;GM[4]SZ[15];B[hh](;W[hi]C[Direct](;B[gi];W[gg]LB[ii:a];B[ii]C[First];W[ji])
    (;B[ii];W[gg];B[gi]C[Second](;W[fi])(;W[ji];B[aa])))(;W[gi];B[gg]))";

/// Returns a tree of `lines` lines of three moves, each with a comment. The first is `f11 a15 a7`.
fn wide_tree(lines: usize) -> String {
    let letter = |number: usize| char::from(b'a' + number as u8);
    let point = |index: usize| format!("{}{}", letter(index % 15), letter(index / 15));
    let mut sgf = String::from("(;GM[4]SZ[15];B[fe]");
    for number in 0..lines {
        let white = point(number % 45);
        let black = point(120 + number / 45);
        sgf += &format!("(;W[{white}];B[{black}]C[Line {number}])");
    }
    sgf + ")"
}

/// Converts an SGF text to the bytes of a RenLib file.
fn renlib(sgf: &str) -> Vec<u8> {
    let source = Source::new(sgf.into(), ReadHints::default()).unwrap();
    let record = source.games().next().unwrap().unwrap().record;
    let (bytes, _) = Book::from_record(&record).to_renlib(None, None, &Stop::default()).unwrap();
    bytes
}

/// A book as one window of the app has it open: a copy in memory, whose edits are saved at once.
struct OpenBook {
    store: BookStore,
    metadata: BookMetadata,
    book: Book,
}

impl OpenBook {
    /// Writes a RenLib file in `home`, and opens it.
    fn of_file(home: &Home, name: &str, bytes: &[u8]) -> Self {
        let store = home.library().books();
        let path = &home.write(name, bytes);
        let file = RenlibFile { bytes, path, encoding: None, rule: None };
        let OpenedRenlib { metadata, book, .. } = store.open_renlib(&file, None).unwrap().unwrap();
        Self { store, metadata, book }
    }

    /// Opens [`TREE`], as the file `Tree.lib`.
    fn of_tree(home: &Home) -> Self {
        Self::of_file(home, "Tree.lib", &renlib(TREE))
    }

    /// Returns the same book as another window would load it from the store.
    fn reloaded(&self) -> Self {
        let StoredBook { metadata, book } = self.store.load(self.metadata.id).unwrap();
        Self { store: BookStore { path: self.store.path.clone() }, metadata, book }
    }

    /// Applies a revision, and saves it.
    fn revise(&mut self, revision: Revision) -> BookSaved {
        self.book.apply(revision.change.clone());
        self.store.save(&self.metadata, &self.book, &[BookEdit::Revise(revision)]).unwrap()
    }

    /// Changes the entry for the position after `moves`. An edit that returns `None` deletes it.
    fn edit(
        &mut self,
        moves: &str,
        edit: impl FnOnce(BookEntry) -> Option<BookEntry>,
    ) -> BookSaved {
        let change = self.book.change_that_edits(&line(moves), edit);
        self.revise(self.book.make_revision(change))
    }

    fn add_line(&mut self, moves: &str) {
        self.edit(moves, Some);
    }

    fn delete_last_move(&mut self, moves: &str) {
        self.edit(moves, |_| None);
    }

    /// Marks the position after `moves`, whose last is Black's, as a win for White.
    fn mark_as_white_win(&mut self, moves: &str) {
        self.edit(moves, |entry| Some(entry.with_hand_verdict(Some(Colour::White), Colour::Black)));
    }

    fn set_comment(&mut self, moves: &str, comment: &str) -> BookSaved {
        self.edit(moves, |entry| Some(BookEntry { comment: comment.into(), ..entry }))
    }

    fn comment(&self, moves: &str) -> &str {
        &entry_at(&self.book, moves).unwrap().comment
    }

    fn has_line(&self, moves: &str) -> bool {
        entry_at(&self.book, moves).is_some()
    }

    /// Returns the book as a RenLib file.
    fn export(&self) -> Vec<u8> {
        let exported = self.metadata.export(&self.book, ExportFormat::Lib, None, &Stop::default());
        exported.unwrap().bytes
    }

    /// Exports the book, and opens that file as another user would.
    fn exported_copy(&self) -> Self {
        Self::of_file(&Home::new(), "Copy.lib", &self.export())
    }
}
