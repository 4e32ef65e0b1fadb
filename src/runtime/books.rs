//! The slow work on opening books.

use super::Runtime;
use super::worker::{Worker, alone};
use crate::app::Notice;
use crate::app::task::{BookEdit, BookSource, BookTask, Material, Merged, Opened};
use crate::book::{Book, Change, Examined, Extent, Transcript, transcribe};
use crate::engine::Stop;
use crate::game::Rule;
use crate::library::{Library, LibraryError, Shelf, fingerprint, fold};
use crate::record::Record;
use crate::store::opened::{Contents, Origin};
use crate::store::{BadFile, Problem, outside};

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
                    BookSource::New(name, rule, size) => library.shelf().create(
                        (&name, None),
                        Book::new(rule, size),
                        Change::default(),
                    ),
                })
            }
            BookTask::Edit(id, edit, it) => {
                self.shelver.run(self.to(it), move |library, _, _| match edit {
                    BookEdit::Change(change, growth) => library.shelf().change(id, &change, growth),
                    BookEdit::Rename(name) => library.shelf().rename(id, &name),
                })
            }
            BookTask::Merge(book, material, it) => self
                .librarian
                .run(self.to(it), move |library, stop, _| merge(library, &book, material, stop)),
            BookTask::Search(book, words, it) => {
                alone(self.to(it), move |_| book.search(&words, MOST_FOUND, fold))
            }
            BookTask::Unfold(book, way, it) => {
                alone(self.to(it), move |stop| book.tree(&way, stop))
            }
            BookTask::Examine(book, way, it) => {
                Worker::spawn(|| ()).run(self.to(it), move |(), stop, tell| {
                    book.examine(&way, stop, tell);
                    Examined::Finished
                })
            }
        }
    }
}

/// A RenLib library goes on the shelf. If that cannot be written, it opens as any other file does.
pub fn open(shelf: &Shelf, origin: Origin, rule: Rule, stop: &Stop) -> Result<Opened, Problem> {
    let (mut contents, source) = Contents::fetch(origin, rule)?;
    if let Some(bytes) = source.as_renlib() {
        let fingerprint = fingerprint(bytes, contents.encoding);
        if let Ok(Some((cover, book))) = shelf.made_from(fingerprint) {
            return Ok(Opened::Book(cover, book, contents));
        }
        let transcript = transcribe(bytes, contents.encoding)?.filter(|_| !stop.is_raised());
        if let Some(Transcript { book, change, warnings }) = transcript
            && let Ok((cover, book)) =
                shelf.create((&contents.title(), Some(fingerprint)), book, change)
        {
            contents.warn(1, warnings);
            return Ok(Opened::Book(cover, book, contents));
        }
    }
    contents.list(source, stop).map(|(games, contents)| Opened::Games(games, contents))
}

fn merge(
    library: &mut Library,
    book: &Book,
    material: Material,
    stop: &Stop,
) -> Result<Merged, Notice> {
    let (mut change, mut misfits, mut contents) = (Change::default(), 0, Contents::default());
    let mut add = |record: &Record| {
        misfits += usize::from(!book.draft(&mut change, record, Extent::of(record)));
    };
    match material {
        Material::Book(id) => {
            let merging = book.merging(&library.shelf().load(id).map_err(Notice::BookNotOpened)?.1);
            misfits = usize::from(merging.is_none());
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
    Ok(Merged { revision: book.revision(book.backed_up(change)), misfits, contents })
}
