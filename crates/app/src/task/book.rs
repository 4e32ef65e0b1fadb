//! Tasks for opening books.

use std::collections::BTreeMap;
use std::path::PathBuf;

use encoding_rs::Encoding;
use gomoku_book::{Book, BookLine, CommentMatch, ExaminationUpdate, Revision, SkipReason};
use gomoku_library::{
    BookEdit, BookId, BookMetadata, BookSaved, ImportedId, LibraryError, Selection, StoredBook,
};
use gomoku_record::ExportFormat;
use gomoku_rules::{Game, Rule, Size};
use gomoku_store::{FileContents, SavedGame};

use super::Exported;
use crate::notice::Notice;
use crate::pending::Ticket;

/// Each `branch` is the line of moves that leads to the part of the book to work on. A `ticket` is
/// what the task replies through.
pub enum BookTask {
    List {
        ticket: Ticket<Result<Vec<BookMetadata>, LibraryError>>,
    },
    Open {
        source: BookSource,
        ticket: Ticket<LoadedBook>,
    },
    /// Stores `edits`. `metadata` and `book` are as they stand after them.
    Save {
        metadata: BookMetadata,
        book: Book,
        edits: Vec<BookEdit>,
        ticket: Ticket<Result<BookSaved, LibraryError>>,
    },
    /// Makes a file of the whole book. With no `encoding`, a RenLib file has the one that it came
    /// in.
    Export {
        metadata: BookMetadata,
        book: Book,
        target: ExportFormat,
        encoding: Option<&'static Encoding>,
        ticket: Ticket<Exported>,
    },
    /// Works out what `source` would add to the book, without changing the book.
    Merge {
        book: Book,
        source: MergeSource,
        ticket: Ticket<Result<Merged, Notice>>,
    },
    /// Finds the positions whose comments have these words.
    Search {
        book: Book,
        words: String,
        ticket: Ticket<Vec<CommentMatch>>,
    },
    /// Makes a tree of variations of a branch.
    Unfold {
        book: Book,
        branch: BookLine,
        ticket: Ticket<Game>,
    },
    /// Looks for forced wins at the ends of a branch's lines.
    Examine {
        book: Book,
        branch: BookLine,
        ticket: Ticket<ExaminationUpdate>,
    },
}

/// Where a book that is to be opened comes from.
pub enum BookSource {
    Stored(BookId),
    /// A tree among the imported games, which is made into a book.
    Imported(ImportedId),
    New {
        name: String,
        rule: Rule,
        size: Size,
    },
}

pub type LoadedBook = Result<StoredBook, LibraryError>;

/// What can be merged into a book.
pub enum MergeSource {
    File(PathBuf),
    Book(BookId),
    /// Games of the library. `unsaved` holds this window's recent games, which the disk may not
    /// have yet.
    Games {
        selection: Selection,
        unsaved: Vec<SavedGame>,
    },
}

/// What a merge would add to a book.
pub struct Merged {
    /// The difference that the merge makes to the book's positions.
    pub revision: Revision,
    /// How many games were left out, whole or in part, for each reason.
    pub skipped: BTreeMap<SkipReason, usize>,
    /// Describes the file that was merged. It is empty for any other source.
    pub contents: FileContents,
}
