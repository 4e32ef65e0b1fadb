//! The words of each notice: the bar that tells the user about their files.
//!
//! A damaged file is *set aside* when it is kept under another name, and a new one takes its place.

use gomoku_app::Notice;
use gomoku_catalogue::tr;
use gomoku_coach::puzzle::MAX_PROBLEMS;
use gomoku_library::{BookNotice, DeletedItem, LibraryError};
use gomoku_record::ReadError;
use gomoku_store::{BadFile, FileError, FileKind, IoError, UnusableSettings};

use super::file_errors::{Access, books_error, disk_error, file_error, read_error};
use super::one_line;

pub fn notice(notice: &Notice) -> String {
    match notice {
        Notice::NotSaved(subject, error) => not_saved(subject, error),
        Notice::Settings(UnusableSettings::SetAside(file)) => settings_set_aside(file),
        Notice::ProgressSetAside(file) => progress_set_aside(file),
        Notice::Settings(UnusableSettings::LeftAlone(file))
        | Notice::ProgressUnread(file)
        | Notice::Skipped(file) => unusable_file(file),
        Notice::NotOpened(file) => not_opened(file),
        Notice::NotExported(name, error) => {
            tr!("“{}” is not written: {}.", one_line(name), disk_error(error, Access::Write))
        }
        Notice::Exported(name) => tr!("Exported as “{}”.", one_line(name)),
        Notice::BookNotSaved(LibraryError::Newer(_))
        | Notice::BookNotOpened(LibraryError::Newer(_)) => from_newer_app("books.db"),
        Notice::BookNotSaved(error) => tr!(
            "The book's last change is not saved: {}. It is tried again with your next one.",
            books_error(error)
        ),
        Notice::BookNotOpened(error) => tr!("The book cannot be read: {}.", books_error(error)),
        Notice::BookChanged(news) => book_news(news),
        Notice::BookRevived(name) => {
            tr!(
                "“{}” was deleted in another window. It is back, with all your edits.",
                one_line(name)
            )
        }
        Notice::SeatedOnline => {
            tr!("Finish your online game first. Until it ends, there are no hints or analysis.")
        }
        Notice::HostedDamage(damage) => {
            tr!("The file of the games that you host has a fault: {}.", damage)
        }
        Notice::CountedAsLoss(level) => tr!(
            "Level {} had a forced win when the rated game was broken off, so it counts as a loss.",
            level.get()
        ),
        Notice::NoClipboard => tr!("The system's clipboard cannot be reached."),
        Notice::Panicked(log) => tr!(
            "Gomoku ran into a bug. Your games are kept. The details are in “{}”.",
            one_line(&log.to_string_lossy())
        ),
        Notice::Crashed(log) => tr!(
            "Gomoku ran into a bug last time. Your games are kept. The details are in “{}”.",
            one_line(&log.to_string_lossy())
        ),
        Notice::OwnGameDeleted(_, record) => deleted(&record.title),
        Notice::LibraryItemDeleted(DeletedItem::Game { record, .. }) => deleted(&record.title),
        Notice::LibraryItemDeleted(DeletedItem::Collection(collection)) => {
            deleted(&collection.name)
        }
        Notice::LibraryItemDeleted(DeletedItem::Book(book)) => deleted(&book.name),
        Notice::NotDeleted(error) => {
            tr!("The game could not be deleted: {}.", disk_error(error, Access::Write))
        }
    }
}

fn not_saved(subject: &FileKind, error: &IoError) -> String {
    let why = disk_error(error, Access::Write);
    match subject {
        FileKind::Games => {
            tr!("The game is not saved: {}. Play on; saving resumes as soon as it can.", why)
        }
        FileKind::Settings => tr!("The settings are not saved: {}.", why),
        FileKind::Progress => {
            tr!("Your progress is not saved: {}. Saving resumes as soon as it can.", why)
        }
    }
}

fn settings_set_aside(file: &BadFile) -> String {
    tr!(
        "The settings were damaged ({}). Those that could not be read are back at their defaults. The old file is kept as “{}”.",
        damage(file),
        one_line(&file.name)
    )
}

fn progress_set_aside(file: &BadFile) -> String {
    tr!(
        "The file of your progress was damaged ({}). All that could be read is still there. The old file is kept as “{}”.",
        damage(file),
        one_line(&file.name)
    )
}

/// The words for a file, or for pasted text, that the user has asked to open.
fn not_opened(file: &BadFile) -> String {
    let FileError::Content(error) = &file.error else { return unusable_file(file) };
    if file.name.is_empty() {
        tr!("What was pasted cannot be opened. {}.", read_error(error))
    } else {
        tr!("“{}” cannot be opened. {}.", one_line(&file.name), read_error(error))
    }
}

fn unusable_file(file: &BadFile) -> String {
    let name = one_line(&file.name);
    match &file.error {
        FileError::Unreadable(error) => {
            tr!("“{}” cannot be read: {}.", name, disk_error(error, Access::Read))
        }
        FileError::SeveralGames => {
            tr!("“{}” holds several games. Open it as a file to see them.", name)
        }
        FileError::NoProblems => {
            tr!(
                "“{}” has no position with a solution, or with a win that the coach can find.",
                name
            )
        }
        FileError::TooManyProblems => tr!(
            "“{}” has over {} problems. If it is an opening library, open it and choose Drill.",
            name,
            MAX_PROBLEMS
        ),
        FileError::Lesson(error) => {
            tr!("The lesson “{}” is left out ({}).", name, one_line(&error.to_string()))
        }
        FileError::Content(ReadError::Newer(_)) => from_newer_app(&name),
        FileError::Content(_) => {
            tr!("“{}” is damaged ({}). It is left as it is.", name, damage(file))
        }
    }
}

/// How a file is damaged, as a clause that stands in brackets.
fn damage(file: &BadFile) -> String {
    match &file.error {
        FileError::Content(ReadError::Empty) => tr!("the file is empty"),
        other => file_error(other),
    }
}

fn from_newer_app(file_name: &str) -> String {
    tr!("“{}” comes from a newer Gomoku. It is left as it is; update the app to use it.", file_name)
}

fn book_news(news: &BookNotice) -> String {
    match news {
        BookNotice::FileChanged => {
            tr!("The file has changed. The book now has its new lines, and all your edits.")
        }
        BookNotice::NameTaken(name) => tr!(
            "This is not your book “{}”, which came from another file. You can merge the two from the menu.",
            one_line(name)
        ),
        BookNotice::Salvaged(file) => tr!(
            "Your books were damaged, and some lines or notes may be missing. The old file is kept as “{}”.",
            one_line(file)
        ),
    }
}

/// `name` is empty for a game that has no title.
fn deleted(name: &str) -> String {
    if name.is_empty() {
        tr!("The game is deleted.")
    } else {
        tr!("“{}” is removed from the library.", one_line(name))
    }
}
