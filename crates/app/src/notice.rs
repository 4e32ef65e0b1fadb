//! The notices that are shown above a screen, most of them about the user's files.

use std::mem::discriminant;
use std::path::PathBuf;
use std::sync::Arc;

use gomoku_library::{BookNotice, DeletedItem, LibraryError};
use gomoku_record::Record;
use gomoku_store::{BadFile, FileKind, GameId, IoError, UnusableSettings};

#[derive(Clone, Debug)]
pub enum Notice {
    NotSaved(FileKind, IoError),
    Settings(UnusableSettings),
    /// A file could not be read. For pasted text, the name is empty.
    NotOpened(BadFile),
    /// The file of this name could not be written.
    NotExported(String, IoError),
    /// The file of this name is written.
    Exported(String),
    /// The disk has refused edits of a book, which are kept to be tried again.
    BookNotSaved(LibraryError),
    BookNotOpened(LibraryError),
    BookNews(BookNotice),
    /// The book of this name was deleted in another window, and an edit has brought it back.
    BookRevived(String),
    NoClipboard,
    /// Another screen was asked for in the middle of an online game.
    SeatedOnline,
    /// What the app's own host has found damaged among its games.
    HostedDamage(String),
    /// A worker has just panicked. The log has the details.
    Panicked(PathBuf),
    /// The app panicked when it last ran, and left this log.
    Crashed(PathBuf),
    /// A file in the library that is not listed.
    Skipped(BadFile),
    /// A saved game was deleted. The record is kept here, so that the user can restore it.
    Deleted(GameId, Arc<Record>),
    /// An imported game, a collection or a book was deleted.
    Removed(DeletedItem),
    NotDeleted(IoError),
    /// The file of progress was damaged, and has been kept under another name.
    ProgressSetAside(BadFile),
    /// The file of progress cannot be read, and is left as it is.
    ProgressUnread(BadFile),
}

#[derive(Default)]
pub struct Notices {
    /// The notices that wait to be read. The screen shows the first.
    pub shown: Vec<Notice>,
    /// Bad files whose notices were dismissed. Every listing finds them again.
    acknowledged: Vec<BadFile>,
}

impl Notice {
    /// Whether an older notice of the same kind has nothing to add to this one.
    fn replaces_its_kind(&self) -> bool {
        matches!(
            self,
            Self::Panicked(_)
                | Self::SeatedOnline
                | Self::Exported(_)
                | Self::BookNotSaved(_)
                | Self::BookNotOpened(_)
        )
    }

    /// Whether it still matters when the user has gone on to another screen.
    fn outlasts_its_screen(&self) -> bool {
        matches!(
            self,
            Self::NotSaved(..)
                | Self::BookNotSaved(_)
                | Self::BookNews(_)
                | Self::BookRevived(_)
                | Self::HostedDamage(_)
                | Self::Settings(_)
                | Self::ProgressSetAside(_)
                | Self::Panicked(_)
                | Self::Crashed(_)
        )
    }
}

impl Notices {
    pub fn show(&mut self, notice: Notice) {
        if notice.replaces_its_kind() {
            self.shown.retain(|old| discriminant(old) != discriminant(&notice));
        }
        self.shown.insert(0, notice);
    }

    /// Takes away the first notice, and returns it.
    pub fn dismiss(&mut self) -> Option<Notice> {
        if self.shown.is_empty() {
            return None;
        }
        let notice = self.shown.remove(0);
        if let Notice::Skipped(file) = &notice {
            self.acknowledged.push(file.clone());
        }
        Some(notice)
    }

    pub fn leave_screen(&mut self) {
        self.shown.retain(Notice::outlasts_its_screen);
    }

    /// Names the files that a listing has had to skip, in the place of those of the last listing.
    pub fn set_skipped(&mut self, files: Vec<BadFile>) {
        self.shown.retain(|notice| !matches!(notice, Notice::Skipped(_)));
        let unacknowledged = files.into_iter().filter(|file| !self.acknowledged.contains(file));
        self.shown.extend(unacknowledged.map(Notice::Skipped));
    }

    /// Shows that files of this `kind` are not being saved, for as long as `status` is an error.
    pub fn set_save_status(&mut self, kind: FileKind, status: Result<(), IoError>) {
        self.shown.retain(|shown| !matches!(shown, Notice::NotSaved(old, _) if *old == kind));
        if let Err(error) = status {
            self.show(Notice::NotSaved(kind, error));
        }
    }

    /// Takes back the notice of a deletion that has failed.
    pub fn retract_deletion(&mut self) {
        if let Some(Notice::Deleted(..)) = self.shown.first() {
            self.shown.remove(0);
        }
    }
}
