//! The words for the library: its columns and filters, and what can go wrong with its database.

use gomoku_catalogue::tr;
use gomoku_library::{ImportIssue, ImportIssueKind, LibraryError, ResultKind, SortColumn};
use gomoku_record::ReadError;
use gomoku_rules::Colour;
use gomoku_store::user_files;

use super::file_errors::{self, Access};
use super::{colour, colour_won, one_line};

pub fn heading(column: SortColumn) -> String {
    match column {
        SortColumn::Black => colour(Colour::Black),
        SortColumn::White => colour(Colour::White),
        SortColumn::BlackRating | SortColumn::WhiteRating => "Elo".into(),
        SortColumn::Result => tr!("Result"),
        SortColumn::Moves => tr!("column" => "Moves"),
        SortColumn::Opening => tr!("Opening"),
        SortColumn::Event => tr!("Event"),
        SortColumn::Date => tr!("Date"),
    }
}

pub fn result_kind(kind: ResultKind) -> String {
    match kind {
        ResultKind::BlackWon => colour_won(Colour::Black),
        ResultKind::WhiteWon => colour_won(Colour::White),
        ResultKind::Draw => tr!("Draw"),
        ResultKind::Unfinished => tr!("No result"),
    }
}

/// Names the games in which a player had this colour.
pub fn as_colour(colour: Colour) -> String {
    match colour {
        Colour::Black => tr!("As Black"),
        Colour::White => tr!("As White"),
    }
}

/// Says what is wrong with the library's database, which is the file at `path`.
pub fn error(error: &LibraryError, path: &str) -> String {
    match error {
        LibraryError::Newer(_) => tr!(
            "The imported games in “{}” come from a newer Gomoku. The file is left as it is; update the app to use it.",
            path
        ),
        LibraryError::Damaged(cause) => tr!(
            "“{}” is damaged ({}). Rebuilding saves every game that can still be read. Your own games are not in it.",
            path,
            one_line(cause)
        ),
        LibraryError::DamagedIndex => tr!(
            "The index is damaged, so games may be missing from the list. Rebuilding it mends that."
        ),
        LibraryError::Busy => {
            tr!("The library is busy with other work. Try again when that is done.")
        }
        LibraryError::Gone => {
            tr!("That is no longer in the library. Import it again to bring it back.")
        }
        LibraryError::Disk(cause) => {
            tr!("“{}” cannot be used: {}.", path, file_errors::disk_error(cause, Access::Write))
        }
    }
}

/// Says what an import found amiss in one file.
pub fn import_issue(issue: &ImportIssue) -> String {
    let file = one_line(&user_files::display_name(&issue.path));
    match &issue.kind {
        ImportIssueKind::LeftOut(error) => {
            tr!("Left out of “{}”: {}", file, file_errors::file_error(error))
        }
        ImportIssueKind::Warning(warning) => {
            tr!("In “{}”: {}", file, file_errors::warning(warning))
        }
        ImportIssueKind::NoGame => {
            tr!("In “{}”: {}", file, file_errors::read_error(&ReadError::NoGame))
        }
    }
}
