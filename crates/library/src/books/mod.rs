//! `books.db`: each opening book as its author's tree, and a row for each position that the user has
//! edited. An edit changes only its own fields of its own row, so two windows keep each other's.

mod cover;
mod first_version;
mod items;
mod salvage;
mod sources;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::path::PathBuf;

pub use cover::{BookId, Cover, News};
use gomoku_book::{Book, Revision};
use gomoku_engine::Stop;
use gomoku_record::{ExportFormat, ExportedFile, Loss, Losses, Record, WriteError};
use gomoku_rules::Rule;
use gomoku_store::Fault;
use rusqlite::Connection;
pub use sources::LibraryFile;

use super::LibraryError;

pub struct Shelf(pub PathBuf);

#[derive(Clone)]
pub enum BookEdit {
    Revise(Revision),
    Rename(String),
    SetRule(Rule),
    /// The user has been told the news.
    Heard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Saved {
    Plainly,
    /// Another window had deleted the book, and it is back.
    Revived,
}

impl BookEdit {
    pub fn apply(&self, cover: &mut Cover) {
        match self {
            Self::Revise(it) => cover.positions = cover.positions.saturating_add_signed(it.growth),
            Self::Rename(name) => cover.name.clone_from(name),
            Self::SetRule(rule) => {
                cover.rule = *rule;
                cover.rule_is_assumed = false;
            }
            Self::Heard => cover.news = None,
        }
    }
}

impl Cover {
    /// All of its book as a file, and what that lacks. Only a RenLib library takes an `encoding`.
    pub fn export(
        &self,
        book: &Book,
        target: ExportFormat,
        encoding: Option<&'static encoding_rs::Encoding>,
        stop: &Stop,
    ) -> Result<(Vec<u8>, Losses), WriteError> {
        if target == ExportFormat::Lib {
            let (bytes, mut losses) = book.to_renlib(self.encoding(), encoding, stop)?;
            // A library is read as Renju, unless its reader says otherwise.
            losses.extend((self.rule != Rule::Renju).then_some(Loss::Rule));
            return Ok((bytes, losses));
        }
        let (title, rule_is_assumed) = (self.name.clone(), self.rule_is_assumed);
        let record = Record { title, rule_is_assumed, ..Record::study(book.to_game(stop)) };
        let ExportedFile { bytes, mut losses } = record.export(target)?;
        // Only our own format can say that a rule is assumed. Another's reader will use their own.
        losses.extend((rule_is_assumed && target != ExportFormat::Ron).then_some(Loss::Rule));
        Ok((bytes, losses))
    }
}

impl Shelf {
    /// Does a job in one transaction. A file that is damaged, or of the first version, is first replaced.
    fn with<T>(
        &self,
        mut job: impl FnMut(&Connection) -> Result<T, LibraryError>,
    ) -> Result<T, LibraryError> {
        self.0.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(Fault::from)?;
        // It keeps a window from writing to a file that another is replacing. In a folder that cannot
        // be written, nobody replaces anything.
        let lock = File::create(self.0.with_extension("lock")).ok();
        lock.iter().for_each(|lock| drop(lock.lock()));
        let mut attempt = || {
            let (mut db, version) = items::connect(&self.0)?;
            if version == 1 {
                return Err(items::damaged("it is of the first version"));
            }
            let db = db.transaction_with_behavior(rusqlite::TransactionBehavior::Deferred)?;
            let done = job(&db)?;
            db.commit()?;
            Ok(done)
        };
        match attempt() {
            Err(damage @ LibraryError::Damaged(_)) => {
                salvage::run(&self.0, damage).and_then(|()| attempt())
            }
            done => done,
        }
    }

    /// By name. Someone who has no book gets no file for them.
    pub fn covers(&self) -> Result<Vec<Cover>, LibraryError> {
        let mut covers = if self.0.exists() { self.with(shelved)? } else { Vec::new() };
        covers.sort_by_cached_key(|it| it.name.to_lowercase());
        Ok(covers)
    }

    pub fn load(&self, id: BookId) -> Result<(Cover, Book), LibraryError> {
        self.with(|db| match items::cover(db, id)? {
            Cover { is_deleted: true, .. } => Err(LibraryError::Gone),
            cover => load(db, cover),
        })
    }

    pub fn create(&self, name: &str, book: Book) -> Result<(Cover, Book), LibraryError> {
        let cover = self.with(|db| add(db, Cover::of(&book, name), &book))?;
        Ok((cover, book))
    }

    /// Takes the cover and the book as they are after the edits.
    pub fn save(
        &self,
        cover: &Cover,
        book: &Book,
        edits: &[BookEdit],
    ) -> Result<Saved, LibraryError> {
        self.with(|db| {
            let stored = match items::cover(db, cover.id) {
                Err(LibraryError::Gone) => {
                    return items::write(db, cover, book).map(|()| Saved::Revived);
                }
                stored => stored?,
            };
            let mut new = Cover { is_deleted: false, ..stored.clone() };
            for edit in edits {
                edit.apply(&mut new);
                if let BookEdit::Revise(revision) = edit {
                    items::revise(db, cover.id, book, revision)?;
                }
            }
            if new != stored {
                items::put_cover(db, &new)?;
            }
            Ok(if stored.is_deleted { Saved::Revived } else { Saved::Plainly })
        })
    }

    pub fn set_removed(&self, id: BookId, is_deleted: bool) -> Result<(), LibraryError> {
        self.with(|db| items::put_cover(db, &Cover { is_deleted, ..items::cover(db, id)? }))
    }
}

/// Those that are not deleted.
fn shelved(db: &Connection) -> Result<Vec<Cover>, LibraryError> {
    Ok(items::covers(db)?.into_iter().filter(|it| !it.is_deleted).collect())
}

fn load(db: &Connection, cover: Cover) -> Result<(Cover, Book), LibraryError> {
    let book = items::read(db, &cover)?;
    Ok((Cover { positions: book.position_count(), ..cover }, book))
}

/// Gives a new book an id, and a name that no other has.
fn add(db: &Connection, mut cover: Cover, book: &Book) -> Result<Cover, LibraryError> {
    let (deleted, others): (Vec<_>, _) =
        items::covers(db)?.into_iter().partition(|it| it.is_deleted);
    // This ends the way back for the books that were deleted.
    deleted.iter().try_for_each(|it| items::purge(db, it.id))?;
    let wanted = cover.name.clone();
    for number in 2.. {
        if others.iter().all(|it| it.name != cover.name) {
            break;
        }
        cover.name = format!("{wanted} ({number})");
        cover.news = cover.origin.digest.map(|_| News::Namesake(wanted.clone()));
    }
    cover.id = items::new_id(db)?;
    items::write(db, &cover, book)?;
    Ok(cover)
}
