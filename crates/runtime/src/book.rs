//! Runs the tasks on opening books.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use gomoku_app::Notice;
use gomoku_app::task::{BookSource, BookTask, LoadedBook, MergeSource, Merged};
use gomoku_book::{Book, BookChange, ExaminationUpdate, MergeAs, SkipReason};
use gomoku_database::Database;
use gomoku_engine::Stop;
use gomoku_library::{LibraryError, fold};
use gomoku_record::Record;
use gomoku_store::{BadFile, FileContents, FileError, FileOrText, FileReader, user_files};

use crate::Runtime;

/// A search of a book's comments lists at most so many positions.
const MOST_FOUND: usize = 200;

impl Runtime {
    pub(crate) fn start_book_task(&self, task: BookTask) {
        match task {
            BookTask::List { ticket } => {
                self.books.run(self.replier(ticket), |library, _| library.books().list());
            }
            BookTask::Open { source, ticket } => {
                self.books.run(self.replier(ticket), |library, _| open(library, source));
            }
            BookTask::Save { metadata, book, edits, ticket } => {
                self.books.run(self.replier(ticket), move |library, _| {
                    library.books().save(&metadata, &book, &edits)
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
                self.library.run(self.replier(ticket), move |library, stop| {
                    merge(library, &book, source, stop)
                });
            }
            BookTask::Search { book, words, ticket } => {
                self.replier(ticket).spawn(move |_| book.search_comments(&words, MOST_FOUND, fold));
            }
            BookTask::Unfold { book, branch, ticket } => {
                self.replier(ticket).spawn(move |stop| book.branch(&branch, stop));
            }
            BookTask::Examine { book, branch, ticket } => {
                self.replier(ticket).spawn_streaming(move |replier| {
                    book.examine(&branch, replier.stop(), &|update| replier.send(update));
                    replier.send(ExaminationUpdate::Finished);
                });
            }
        }
    }
}

fn open(library: &mut Database, source: BookSource) -> LoadedBook {
    match source {
        BookSource::Stored(id) => library.books().load(id),
        BookSource::Imported(id) => library.load_book(id),
        BookSource::New { name, rule, size } => {
            library.books().create(&name, Book::new(rule, size))
        }
    }
}

/// Works out what `source` would add to `book`. If it cannot be read, the notice says why.
fn merge(
    library: &mut Database,
    book: &Book,
    source: MergeSource,
    stop: &Stop,
) -> Result<Merged, Notice> {
    let mut merger = Merger { book, change: BookChange::default(), skipped: BTreeMap::new() };
    let mut contents = FileContents::default();
    match source {
        MergeSource::Book(id) => {
            let other = library.books().load(id).map_err(Notice::BookNotOpened)?;
            merger.add_book(&other.book);
        }
        MergeSource::Games { selection, unsaved } => {
            let add = |record: Arc<Record>| {
                merger.add_game(&record);
                Ok::<_, LibraryError>(())
            };
            library
                .for_each_game(&selection, &unsaved, stop, add)
                .map_err(Notice::BookNotOpened)?;
        }
        MergeSource::File(path) => {
            let name = user_files::display_name(&path);
            let added = merger.add_file(path, stop);
            contents = added.map_err(|error| Notice::NotOpened(BadFile { name, error }))?;
        }
    }
    let revision = book.revision(book.add_implied_verdicts(merger.change));
    Ok(Merged { revision, skipped: merger.skipped, contents })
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
        if let Some(reason) = self.book.merge_record(&mut self.change, record, MergeAs::of(record))
        {
            *self.skipped.entry(reason).or_default() += 1;
        }
    }

    fn add_book(&mut self, other: &Book) {
        match self.book.merge_book(other) {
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
