//! What the user is told about their files.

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
    /// Pasted text has no name.
    NotOpened(BadFile),
    NotExported(String, IoError),
    /// The file of this name is written.
    Exported(String),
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
    Deleted(GameId, Arc<Record>),
    /// An imported game, a collection or a book was deleted.
    Removed(DeletedItem),
    NotDeleted(IoError),
    ProgressSetAside(BadFile),
    ProgressUnread(BadFile),
}

#[derive(Default)]
pub struct Notices {
    /// The most pressing first.
    pub shown: Vec<Notice>,
    /// Bad files whose notices were dismissed. Every listing finds them again.
    acknowledged: Vec<BadFile>,
}

impl Notices {
    pub fn show(&mut self, notice: Notice) {
        if let Notice::Panicked(_)
        | Notice::SeatedOnline
        | Notice::Exported(_)
        | Notice::BookNotSaved(_)
        | Notice::BookNotOpened(_) = notice
        {
            self.shown.retain(|old| discriminant(old) != discriminant(&notice));
        }
        self.shown.insert(0, notice);
    }

    pub fn dismiss(&mut self) -> Option<Notice> {
        let notice = (!self.shown.is_empty()).then(|| self.shown.remove(0));
        if let Some(Notice::Skipped(file)) = &notice {
            self.acknowledged.push(file.clone());
        }
        notice
    }

    /// Only what matters to every screen follows the user to the next.
    pub fn leave_screen(&mut self) {
        self.shown.retain(|notice| {
            matches!(
                notice,
                Notice::NotSaved(..)
                    | Notice::BookNotSaved(_)
                    | Notice::BookNews(_)
                    | Notice::BookRevived(_)
                    | Notice::HostedDamage(_)
                    | Notice::Settings(_)
                    | Notice::ProgressSetAside(_)
                    | Notice::Panicked(_)
                    | Notice::Crashed(_)
            )
        });
    }

    pub fn set_skipped(&mut self, files: Vec<BadFile>) {
        self.shown.retain(|notice| !matches!(notice, Notice::Skipped(_)));
        let news = files.into_iter().filter(|file| !self.acknowledged.contains(file));
        self.shown.extend(news.map(Notice::Skipped));
    }

    /// Shows the notice while there is a fault, and no longer.
    pub fn set_health(&mut self, subject: FileKind, health: Result<(), IoError>) {
        self.shown.retain(|shown| !matches!(shown, Notice::NotSaved(old, _) if *old == subject));
        if let Err(fault) = health {
            self.show(Notice::NotSaved(subject, fault));
        }
    }

    pub fn retract_deletion(&mut self) {
        if let Some(Notice::Deleted(..)) = self.shown.first() {
            self.shown.remove(0);
        }
    }
}
