//! The slow work on opening books.

use std::collections::BTreeMap;

use gomoku_app::Notice;
use gomoku_app::task::{BookSource, BookTask, Material, Merged, Opened};
use gomoku_book::{Book, BookChange, ExaminationUpdate, MergeAs, SkipReason};
use gomoku_engine::Stop;
use gomoku_library::{Library, LibraryError, LibraryFile, Shelf, fold};
use gomoku_record::Record;
use gomoku_rules::Rule;
use gomoku_store::opened::{Contents, Origin};
use gomoku_store::{BadFile, Problem, outside};

use super::Runtime;
use super::worker::{Worker, alone};

/// So many of the comments that fit a search are listed.
const MOST_FOUND: usize = 200;

impl Runtime {
    pub(super) fn start_on_book(&self, task: BookTask) {
        match task {
            BookTask::List(it) => {
                self.shelver.run(self.to(it), |library, _, _| library.shelf().covers())
            }
            BookTask::Open(source, it) => {
                self.shelver.run(self.to(it), |library, _, _| match source {
                    BookSource::Shelf(id) => library.shelf().load(id),
                    BookSource::Imported(id) => library.load_book(id),
                    BookSource::New(name, rule, size) => {
                        library.shelf().create(&name, Book::new(rule, size))
                    }
                })
            }
            BookTask::Edit(cover, book, edits, it) => self
                .shelver
                .run(self.to(it), move |library, _, _| library.shelf().save(&cover, &book, &edits)),
            BookTask::Export(cover, book, target, encoding, it) => {
                alone(self.to(it), move |stop| {
                    let (bytes, losses) = cover.export(&book, target, encoding, stop)?;
                    Ok((bytes.into(), losses))
                })
            }
            BookTask::Merge(book, material, it) => self
                .librarian
                .run(self.to(it), move |library, stop, _| merge(library, &book, material, stop)),
            BookTask::Search(book, words, it) => {
                alone(self.to(it), move |_| book.search_comments(&words, MOST_FOUND, fold))
            }
            BookTask::Unfold(book, line, it) => {
                alone(self.to(it), move |stop| book.branch(&line, stop))
            }
            BookTask::Examine(book, line, it) => {
                Worker::spawn(|| ()).run(self.to(it), move |(), stop, tell| {
                    book.examine(&line, stop, tell);
                    ExaminationUpdate::Finished
                })
            }
        }
    }
}

/// A RenLib library goes on the shelf. If that cannot be written, it opens as any other file does.
/// Another tree opens as a book if one has been made of it.
pub fn open(shelf: &Shelf, origin: Origin, rule: Rule, stop: &Stop) -> Result<Opened, Problem> {
    let (mut contents, source) = Contents::fetch(origin, rule)?;
    if let Some((bytes, path)) = source.as_renlib().zip(contents.path.as_deref())
        && let file = (LibraryFile { bytes, path, encoding: contents.encoding, rule: None })
        && let Ok(Some((cover, book, warnings))) = shelf.open_file(&file, None)
    {
        contents.warn(1, warnings);
        return Ok(Opened::Book(cover, book, contents));
    }
    let (games, contents) = contents.list(source, stop)?;
    let only = games.get(&0).filter(|_| games.len() == 1 && contents.path.is_some());
    Ok(match only.map(|record| shelf.holding(record)) {
        Some(Ok(Some((cover, book)))) => Opened::Book(cover, book, contents),
        _ => Opened::Games(games, contents),
    })
}

fn merge(
    library: &mut Library,
    book: &Book,
    material: Material,
    stop: &Stop,
) -> Result<Merged, Notice> {
    let (mut change, mut skipped, mut contents) =
        (BookChange::default(), BTreeMap::new(), Contents::default());
    let mut add = |record: &Record| {
        if let Some(reason) = book.merge_record(&mut change, record, MergeAs::of(record)) {
            *skipped.entry(reason).or_default() += 1;
        }
    };
    match material {
        Material::Book(id) => {
            let merging =
                book.merge_book(&library.shelf().load(id).map_err(Notice::BookNotOpened)?.1);
            skipped.extend(merging.is_none().then_some((SkipReason::OtherSize, 1)));
            change = merging.unwrap_or_default();
        }
        Material::Games(selection, held) => {
            let visit = |record: std::sync::Arc<Record>| {
                add(&record);
                Ok::<_, LibraryError>(())
            };
            library.each((&selection, &held), stop, visit).map_err(Notice::BookNotOpened)?;
        }
        Material::File(path) => {
            let name = outside::name(&path);
            let read = Contents::fetch(Origin::File(path, None), book.rule).and_then(
                |(mut it, source)| {
                    it.visit(&source, stop, |record| add(&record))?;
                    Ok(it)
                },
            );
            contents = read.map_err(|problem| Notice::NotOpened(BadFile { name, problem }))?;
        }
    }
    Ok(Merged { revision: book.revision(book.back_up_verdicts(change)), skipped, contents })
}
