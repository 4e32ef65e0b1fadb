//! The notices that are shown above a screen, most of them about the user's files.

use std::mem::discriminant;
use std::path::PathBuf;
use std::sync::Arc;

use gomoku_library::{BookNotice, DeletedItem, LibraryError};
use gomoku_record::Record;
use gomoku_rules::Level;
use gomoku_store::{BadFile, FileKind, GameId, IoError, UnusableSettings};

/// A message for the user, which stays until they dismiss it or, for most kinds, leave the screen.
#[derive(Clone, Debug)]
pub enum Notice {
    /// The disk refuses to write files of this kind.
    NotSaved(FileKind, IoError),
    /// The file of settings could not be used.
    Settings(UnusableSettings),
    /// A file could not be read. For pasted text, the name is empty.
    NotOpened(BadFile),
    /// The file of this name could not be written.
    NotExported(String, IoError),
    /// The file of this name has been written.
    Exported(String),
    /// The disk has refused edits of a book, which are kept to be tried again.
    BookNotSaved(LibraryError),
    BookNotOpened(LibraryError),
    /// A book has been updated from its file, renamed or salvaged, without the user's asking.
    BookChanged(BookNotice),
    /// The book of this name was deleted in another window, and an edit has brought it back.
    BookRevived(String),
    /// A rated game against this level was broken off in a lost position.
    CountedAsLoss(Level),
    NoClipboard,
    /// Another screen was asked for in the middle of an online game.
    SeatedOnline,
    /// The server that this app runs for online play has found this damage among its stored games.
    HostedDamage(String),
    /// A worker has just panicked. The log has the details.
    Panicked(PathBuf),
    /// The app panicked when it last ran, and left this log.
    Crashed(PathBuf),
    /// A file of a game or a lesson could not be read, and has been left out of its list.
    Skipped(BadFile),
    /// One of the user's own games was deleted. Its record is kept here, so that they can restore
    /// it.
    OwnGameDeleted(GameId, Arc<Record>),
    /// An imported game, a collection or a book was deleted, and can be restored.
    LibraryItemDeleted(DeletedItem),
    /// The file of one of the user's own games could not be deleted.
    NotDeleted(IoError),
    /// The file of progress was damaged, and has been kept under another name.
    ProgressSetAside(BadFile),
    /// The file of progress cannot be read, and is left as it is.
    ProgressUnread(BadFile),
}

/// The queue of notices.
#[derive(Default)]
pub struct Notices {
    /// The notices that wait to be read. The screen shows the first.
    pub waiting: Vec<Notice>,
    /// The skipped files whose notices the user has dismissed. Each listing of their folder finds
    /// them again, and must not bring the notices back.
    dismissed_files: Vec<BadFile>,
}

impl Notice {
    /// Whether an older notice of the same kind has nothing to add to this one.
    fn replaces_its_kind(&self) -> bool {
        matches!(
            self,
            Self::Panicked(_)
                | Self::CountedAsLoss(_)
                | Self::SeatedOnline
                | Self::Exported(_)
                | Self::BookNotSaved(_)
                | Self::BookNotOpened(_)
        )
    }

    /// Whether the notice still matters when the user has gone on to another screen.
    fn outlasts_its_screen(&self) -> bool {
        matches!(
            self,
            Self::NotSaved(..)
                | Self::BookNotSaved(_)
                | Self::BookChanged(_)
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
    /// Puts `notice` in front of those that wait.
    pub fn show(&mut self, notice: Notice) {
        if notice.replaces_its_kind() {
            self.waiting.retain(|old| discriminant(old) != discriminant(&notice));
        }
        self.waiting.insert(0, notice);
    }

    /// Takes away the first notice, and returns it.
    pub fn dismiss(&mut self) -> Option<Notice> {
        if self.waiting.is_empty() {
            return None;
        }
        let notice = self.waiting.remove(0);
        if let Notice::Skipped(file) = &notice {
            self.dismissed_files.push(file.clone());
        }
        Some(notice)
    }

    /// Drops the notices that matter only on the screen that the user is leaving.
    pub fn leave_screen(&mut self) {
        self.waiting.retain(Notice::outlasts_its_screen);
    }

    /// Replaces all [`Notice::Skipped`] notices with one for each of `files`, which could not be
    /// read when their folder was listed. A file whose notice was dismissed gets no new one.
    pub fn set_skipped(&mut self, files: Vec<BadFile>) {
        self.waiting.retain(|notice| !matches!(notice, Notice::Skipped(_)));
        let undismissed = files.into_iter().filter(|file| !self.dismissed_files.contains(file));
        self.waiting.extend(undismissed.map(Notice::Skipped));
    }

    /// Shows that files of this `kind` are not being saved, for as long as `status` is an error.
    pub fn set_save_status(&mut self, kind: FileKind, status: Result<(), IoError>) {
        self.waiting.retain(|notice| !matches!(notice, Notice::NotSaved(old, _) if *old == kind));
        if let Err(error) = status {
            self.show(Notice::NotSaved(kind, error));
        }
    }

    /// Takes back the notice that a game was deleted, since deleting its file has failed.
    pub fn retract_deletion(&mut self) {
        if let Some(Notice::OwnGameDeleted(..)) = self.waiting.first() {
            self.waiting.remove(0);
        }
    }
}
