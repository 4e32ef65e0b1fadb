//! Notices in the UI's own types. `words.slint` words them.

use std::io::ErrorKind;

use gomoku_app::Notice;
use gomoku_coach::puzzle::MAX_PROBLEMS;
use gomoku_library::{LibraryError, News, Removal};
use gomoku_record::ReadError;
use gomoku_store::{BadFile, Fault, Problem, Subject, UnusableSettings};

use super::flaws;
use crate::gui::ui::{Cause, NoticeInfo, NoticeKind};
use crate::gui::words::one_line;

pub fn describe(notice: &Notice) -> NoticeInfo {
    match notice {
        Notice::NotSaved(Subject::Games, cause) => fault(NoticeKind::NotSaved, cause),
        Notice::NotSaved(Subject::Settings, cause) => fault(NoticeKind::SettingsNotSaved, cause),
        Notice::NotSaved(Subject::Progress, cause) => fault(NoticeKind::ProgressNotSaved, cause),
        Notice::ProgressSetAside(file) => {
            NoticeInfo { kind: NoticeKind::ProgressSetAside, ..bad_file(file) }
        }
        Notice::ProgressUnread(file) => bad_file(file),
        Notice::NotDeleted(cause) => fault(NoticeKind::NotDeleted, cause),
        Notice::Settings(UnusableSettings::SetAside(file)) => {
            NoticeInfo { kind: NoticeKind::SettingsSetAside, ..bad_file(file) }
        }
        Notice::Settings(UnusableSettings::LeftAlone(file)) | Notice::Skipped(file) => {
            bad_file(file)
        }
        Notice::NotOpened(BadFile { name, problem: Problem::Content(error) }) => NoticeInfo {
            subject: one_line(name),
            flaw: flaws::error(error),
            ..plain(NoticeKind::NotOpened)
        },
        Notice::NotOpened(file) => bad_file(file),
        Notice::NotExported(name, cause) => {
            NoticeInfo { subject: one_line(name), ..fault(NoticeKind::NotExported, cause) }
        }
        Notice::Exported(name) => {
            NoticeInfo { subject: one_line(name), ..plain(NoticeKind::Exported) }
        }
        Notice::BookNotSaved(failure) => shelf_failure(NoticeKind::BookNotSaved, failure),
        Notice::BookNotOpened(failure) => shelf_failure(NoticeKind::BookNotOpened, failure),
        Notice::BookNews(News::Changed) => plain(NoticeKind::BookChanged),
        Notice::BookNews(News::Namesake(name)) => {
            NoticeInfo { subject: one_line(name), ..plain(NoticeKind::BookNamesake) }
        }
        Notice::BookNews(News::Salvaged(file)) => {
            NoticeInfo { subject: one_line(file), ..plain(NoticeKind::BooksSalvaged) }
        }
        Notice::BookRevived(name) => {
            NoticeInfo { subject: one_line(name), ..plain(NoticeKind::BookRevived) }
        }
        Notice::SeatedOnline => plain(NoticeKind::SeatedOnline),
        Notice::HostedDamage(what) => {
            NoticeInfo { detail: what.as_str().into(), ..plain(NoticeKind::HostedDamage) }
        }
        Notice::NoClipboard => plain(NoticeKind::NoClipboard),
        Notice::Panicked(log) => {
            NoticeInfo { subject: one_line(&log.to_string_lossy()), ..plain(NoticeKind::Panicked) }
        }
        Notice::Crashed(log) => {
            NoticeInfo { subject: one_line(&log.to_string_lossy()), ..plain(NoticeKind::Crashed) }
        }
        Notice::Deleted(_, record) => deleted(&record.title),
        Notice::Removed(Removal::Game { record, .. }) => deleted(&record.title),
        Notice::Removed(Removal::Collection(collection)) => deleted(&collection.name),
        Notice::Removed(Removal::Book(cover)) => deleted(&cover.name),
    }
}

pub fn shelf_failure(kind: NoticeKind, failure: &LibraryError) -> NoticeInfo {
    match failure {
        LibraryError::Disk(cause) => fault(kind, cause),
        LibraryError::Newer(_) => {
            NoticeInfo { subject: "books.db".into(), ..plain(NoticeKind::Newer) }
        }
        // Its own words would speak of rebuilding the library.
        LibraryError::Damaged(why) => NoticeInfo { detail: one_line(why), ..plain(kind) },
        other => NoticeInfo { detail: one_line(&other.to_string()), ..plain(kind) },
    }
}

fn deleted(name: &str) -> NoticeInfo {
    NoticeInfo { subject: one_line(name), ..plain(NoticeKind::Deleted) }
}

fn plain(kind: NoticeKind) -> NoticeInfo {
    NoticeInfo { kind, ..Default::default() }
}

pub fn fault(kind: NoticeKind, fault: &Fault) -> NoticeInfo {
    let cause = match fault.kind {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => Cause::Full,
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => Cause::Denied,
        ErrorKind::NotFound => Cause::Missing,
        _ => Cause::Other,
    };
    NoticeInfo { cause, detail: one_line(&fault.detail), ..plain(kind) }
}

pub fn bad_file(file: &BadFile) -> NoticeInfo {
    let info = match &file.problem {
        Problem::Unreadable(cause) => fault(NoticeKind::Unreadable, cause),
        Problem::SeveralGames => plain(NoticeKind::SeveralGames),
        Problem::NoProblems => plain(NoticeKind::NoProblems),
        Problem::TooManyProblems => NoticeInfo {
            detail: slint::format!("{MAX_PROBLEMS}"),
            ..plain(NoticeKind::TooManyProblems)
        },
        Problem::Lesson(error) => {
            NoticeInfo { detail: one_line(&error.to_string()), ..plain(NoticeKind::BadLesson) }
        }
        Problem::Content(ReadError::Newer(_)) => plain(NoticeKind::Newer),
        Problem::Content(ReadError::Empty) => {
            NoticeInfo { cause: Cause::Empty, ..plain(NoticeKind::Damaged) }
        }
        Problem::Content(error) => NoticeInfo {
            cause: Cause::Flaw,
            flaw: flaws::error(error),
            ..plain(NoticeKind::Damaged)
        },
    };
    NoticeInfo { subject: one_line(&file.name), ..info }
}
