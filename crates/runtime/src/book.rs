//! Runs the tasks on opening books.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use gomoku_app::Notice;
use gomoku_app::task::{BookSource, BookTask, LoadedBook, MergeSource, Merged};
use gomoku_book::{Book, BookChange, ExaminationUpdate, MergeAs, SkipReason};
use gomoku_engine::Stop;
use gomoku_library::{Library, LibraryError, fold};
use gomoku_record::Record;
use gomoku_store::opened::{Contents, Origin};
use gomoku_store::{BadFile, Problem, outside};

use crate::Runtime;

/// A search of a book's comments lists at most so many positions.
const MOST_FOUND: usize = 200;

impl Runtime {
    pub(crate) fn start_book_task(&self, task: BookTask) {
        match task {
            BookTask::List { ticket } => {
                self.books.run(self.replier(ticket), |library, _| library.shelf().covers());
            }
            BookTask::Open { source, ticket } => {
                self.books.run(self.replier(ticket), |library, _| open(library, source));
            }
            BookTask::Save { cover, book, edits, ticket } => {
                self.books.run(self.replier(ticket), move |library, _| {
                    library.shelf().save(&cover, &book, &edits)
                });
            }
            BookTask::Export { cover, book, target, encoding, ticket } => {
                self.replier(ticket).spawn(move |stop| {
                    let (bytes, losses) = cover.export(&book, target, encoding, stop)?;
                    Ok((bytes.into(), losses))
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
                    book.examine(&branch, replier.stop(), &|progress| replier.send(progress));
                    replier.send(ExaminationUpdate::Finished);
                });
            }
        }
    }
}

fn open(library: &mut Library, source: BookSource) -> LoadedBook {
    match source {
        BookSource::Stored(id) => library.shelf().load(id),
        BookSource::Imported(id) => library.load_book(id),
        BookSource::New { name, rule, size } => {
            library.shelf().create(&name, Book::new(rule, size))
        }
    }
}

/// Works out what `source` would add to `book`. If it cannot be read, the notice says why.
fn merge(
    library: &mut Library,
    book: &Book,
    source: MergeSource,
    stop: &Stop,
) -> Result<Merged, Notice> {
    let mut merger = Merger { book, change: BookChange::default(), skipped: BTreeMap::new() };
    let mut contents = Contents::default();
    match source {
        MergeSource::Book(id) => {
            let (_, other) = library.shelf().load(id).map_err(Notice::BookNotOpened)?;
            merger.add_book(&other);
        }
        MergeSource::Games { selection, unsaved } => {
            let add = |record: Arc<Record>| {
                merger.add_game(&record);
                Ok::<_, LibraryError>(())
            };
            library.each((&selection, &unsaved), stop, add).map_err(Notice::BookNotOpened)?;
        }
        MergeSource::File(path) => {
            let name = outside::name(&path);
            let added = merger.add_file(path, stop);
            contents = added.map_err(|problem| Notice::NotOpened(BadFile { name, problem }))?;
        }
    }
    let revision = book.revision(book.back_up_verdicts(merger.change));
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
    fn add_file(&mut self, path: PathBuf, stop: &Stop) -> Result<Contents, Problem> {
        let (mut contents, source) = Contents::fetch(Origin::File(path, None), self.book.rule)?;
        contents.visit(&source, stop, |record| self.add_game(&record))?;
        Ok(contents)
    }
}
