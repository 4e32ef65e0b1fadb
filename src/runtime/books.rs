//! The slow work on opening books.

use super::Runtime;
use super::worker::{Worker, alone};
use crate::app::Notice;
use crate::app::task::{BookEdit, BookSource, BookTask, Material, Merged, Opened};
use crate::book::{Book, Change, Examined, Extent, is_book};
use crate::engine::Stop;
use crate::game::Rule;
use crate::library::{Library, LibraryError, Shelf, fingerprint, fold};
use crate::record::{Hints, Record, Source, is_renlib};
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
    let as_games = |(games, contents)| Opened::Games(games, contents);
    let Origin::File(path, encoding) = origin.clone() else {
        return Contents::open(origin, rule, stop).map(as_games);
    };
    let source =
        outside::read(&path).ok().filter(|it| is_renlib(it)).map(|it| fingerprint(&it, encoding));
    if let Some(Ok(Some((cover, book)))) = source.map(|it| shelf.made_from(it)) {
        return Ok(Opened::Book(cover, book, Contents::unread(path, encoding)));
    }
    let (mut games, contents) = Contents::open(origin.clone(), rule, stop)?;
    let only = games.first_entry().filter(|it| !stop.is_raised() && is_book(it.get()));
    let Some((only, source)) = only.zip(source) else { return Ok(as_games((games, contents))) };
    match shelf.adopt(only.remove(), source) {
        Ok((cover, book)) => Ok(Opened::Book(cover, book, contents)),
        Err(_) => Contents::open(origin, rule, stop).map(as_games),
    }
}

fn merge(
    library: &mut Library,
    book: &Book,
    material: Material,
    stop: &Stop,
) -> Result<Merged, Notice> {
    let (mut change, mut misfits) = (Change::default(), 0);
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
            let hints = Hints { rule: Some(book.rule), ..Hints::for_path(&path) };
            let read = || Ok(Source::new(outside::read(&path)?, hints)?);
            let refusal =
                |problem| Notice::NotOpened(BadFile { name: outside::name(&path), problem });
            let (source, mut unread) = (read().map_err(refusal)?, 0);
            for game in source.games().take_while(|_| !stop.is_raised()) {
                match game {
                    Ok(found) => add(&found.record),
                    Err(_) => unread += 1,
                }
            }
            misfits += unread;
        }
    }
    Ok(Merged { revision: book.revision(book.backed_up(change)), misfits })
}
