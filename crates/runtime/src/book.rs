//! Runs the tasks on opening books.
//!
//! Each task has a *ticket*, through which its reply reaches the app. A task that needs the
//! database runs on one of the two threads that have a handle on it, `books` or `library`. Any
//! other gets a thread of its own. A *branch* is a position, with all the book's lines from there.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use gomoku_app::Notice;
use gomoku_app::task::{BookSource, BookTask, LoadedBook, MergeSource, Merged};
use gomoku_book::{Book, BookChange, ExaminationUpdate, MergeAs, SkipReason};
use gomoku_database::Database;
use gomoku_engine::Stop;
use gomoku_library::{LibraryError, fold as without_case_or_accents};
use gomoku_record::Record;
use gomoku_store::{BadFile, FileContents, FileError, FileOrText, FileReader, user_files};

use crate::Runtime;

/// A search of a book's comments lists at most so many positions.
const MOST_COMMENTS_FOUND: usize = 200;

impl Runtime {
    pub(crate) fn start_book_task(&self, task: BookTask) {
        match task {
            BookTask::List { ticket } => {
                self.books.run(self.replier(ticket), |database, _| database.books().list());
            }
            BookTask::Open { source, ticket } => {
                self.books.run(self.replier(ticket), |database, _| open(database, source));
            }
            BookTask::Save { metadata, book, edits, ticket } => {
                self.books.run(self.replier(ticket), move |database, _| {
                    database.books().save(&metadata, &book, &edits)
                });
            }
            BookTask::Export { metadata, book, target, encoding, ticket } => {
                self.replier(ticket).spawn(move |stop| {
                    let file = metadata.export(&book, target, encoding, stop)?;
                    Ok((file.bytes.into(), file.losses))
                });
            }
            // A merge may read the library's games, so it runs on the library's thread.
            BookTask::Merge { book, source, ticket } => {
                self.library.run(self.replier(ticket), move |database, stop| {
                    work_out_merge(database, &book, source, stop)
                });
            }
            BookTask::Search { book, words, ticket } => {
                self.replier(ticket).spawn(move |_| {
                    book.search_comments(&words, MOST_COMMENTS_FOUND, without_case_or_accents)
                });
            }
            // This writes the branch out as one game, with a variation for each line.
            BookTask::Unfold { book, branch, ticket } => {
                self.replier(ticket).spawn(move |stop| book.branch_as_game(&branch, stop));
            }
            // The engine looks for a forced win in each position of the branch, and reports each.
            BookTask::Examine { book, branch, ticket } => {
                self.replier(ticket).spawn_streaming(move |replier| {
                    book.examine(&branch, replier.stop(), &|update| replier.send(update));
                    replier.send(ExaminationUpdate::Finished);
                });
            }
        }
    }
}

fn open(database: &mut Database, source: BookSource) -> LoadedBook {
    match source {
        BookSource::Stored(id) => database.books().load(id),
        BookSource::Imported(id) => database.book_of_imported_tree(id),
        BookSource::New { name, rule, size } => {
            database.books().create(&name, Book::new(rule, size))
        }
    }
}

/// Works out what `source` would add to `book`. If it cannot be read, the notice says why.
fn work_out_merge(
    database: &mut Database,
    book: &Book,
    source: MergeSource,
    stop: &Stop,
) -> Result<Merged, Notice> {
    let mut merger = Merger { book, change: BookChange::default(), skipped: BTreeMap::new() };
    // This stays empty unless the source is a file.
    let mut file_description = FileContents::default();
    match source {
        MergeSource::Book(id) => {
            let other = database.books().load(id).map_err(Notice::BookNotOpened)?;
            merger.add_book(&other.book);
        }
        MergeSource::Games { selection, unsaved } => {
            let add = |record: Arc<Record>| {
                merger.add_game(&record);
                Ok::<_, LibraryError>(())
            };
            // Games that cannot be read share the notice of a book that cannot, which quotes the
            // database's error.
            database
                .for_each_game(&selection, &unsaved, stop, add)
                .map_err(Notice::BookNotOpened)?;
        }
        MergeSource::File(path) => {
            let name = user_files::display_name(&path);
            let description = merger.add_file(path, stop);
            file_description =
                description.map_err(|error| Notice::NotOpened(BadFile { name, error }))?;
        }
    }
    // A *verdict* says who wins a position. Those that were merged in may decide earlier positions.
    let complete_change = book.add_implied_verdicts(merger.change);
    // A *revision* is a change together with its inverse, so that it can be undone.
    let revision = book.make_revision(complete_change);
    Ok(Merged { revision, skipped: merger.skipped, contents: file_description })
}

/// Collects what a merge adds to a book, and what does not fit it.
struct Merger<'a> {
    book: &'a Book,
    change: BookChange,
    /// How many games were left out, whole or in part, for each reason.
    skipped: BTreeMap<SkipReason, usize>,
}

impl Merger<'_> {
    fn add_game(&mut self, record: &Record) {
        let skip_reason = self.book.merge_record(&mut self.change, record, MergeAs::of(record));
        if let Some(reason) = skip_reason {
            *self.skipped.entry(reason).or_default() += 1;
        }
    }

    /// A book is always a merge's only source, so its change takes the place of the empty one.
    fn add_book(&mut self, other: &Book) {
        match self.book.change_that_merges(other) {
            Some(change) => self.change = change,
            None => *self.skipped.entry(SkipReason::OtherSize).or_default() += 1,
        }
    }

    /// Adds every game of a file, and returns the file's description.
    fn add_file(&mut self, path: PathBuf, stop: &Stop) -> Result<FileContents, FileError> {
        let reader = FileReader::open(FileOrText::file(path), self.book.rule)?;
        reader.for_each_game(stop, |record| self.add_game(&record))
    }
}
