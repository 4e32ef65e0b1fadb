//! Why a file cannot be read or written, and what is wrong inside one.
//!
//! Unless a function says otherwise, it returns a clause with no full stop, for its caller to put
//! into a sentence. Whatever is quoted from a file is cut down to one short line.

use std::io::ErrorKind;

use gomoku_catalogue::tr;
use gomoku_library::LibraryError;
use gomoku_record::{ContentError, Expected, LeftOut, Location, ReadError, ReadLimit, Warning};
use gomoku_rules::Colour;
use gomoku_store::{FileError, IoError};

use super::{illegal_move, one_line};

/// Whether the disk was asked to read or to write, which changes what a refusal means.
#[derive(Clone, Copy)]
pub enum Access {
    Read,
    Write,
}

/// Why the disk refused.
pub fn disk_error(error: &IoError, access: Access) -> String {
    match error.kind {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => tr!("the disk is full"),
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => match access {
            Access::Read => tr!("permission is denied"),
            Access::Write => tr!("the folder is read-only"),
        },
        ErrorKind::NotFound => match access {
            Access::Read => tr!("there is no such file"),
            Access::Write => tr!("there is no such folder"),
        },
        ErrorKind::NotADirectory => tr!("there is no such folder"),
        _ => one_line(&error.detail).into(),
    }
}

/// Why the database of books cannot be used.
pub fn books_error(error: &LibraryError) -> String {
    match error {
        LibraryError::Disk(error) => disk_error(error, Access::Write),
        // Only the detail is given, since this error's full text speaks of rebuilding the library,
        // and not of books.
        LibraryError::Damaged(detail) => one_line(detail).into(),
        other => one_line(&other.to_string()).into(),
    }
}

/// Why a file is of no use, whether the disk or its content is to blame.
pub fn file_error(error: &FileError) -> String {
    match error {
        FileError::Unreadable(error) => disk_error(error, Access::Read),
        FileError::Content(error) => read_error(error),
        other => one_line(&other.to_string()).into(),
    }
}

/// What is wrong with a file's content, and where.
pub fn read_error(error: &ReadError) -> String {
    match error {
        ReadError::Empty => tr!("It is empty"),
        ReadError::TooLarge => limit(ReadLimit::File),
        ReadError::NoGame => tr!("It holds no game in a known format"),
        ReadError::Newer(_) => tr!("It comes from a newer Gomoku; update the app to open it"),
        ReadError::Damaged { location, cause } => cause_at(*location, cause),
        ReadError::Packed(format) => tr!("It is a {} archive; unpack it first", format),
        ReadError::BadZip => tr!("The zip archive is damaged or cut short"),
        ReadError::Locked => tr!("It is protected by a password; unpack it first"),
        ReadError::Compression => tr!("It is compressed in an unusual way; unpack it first"),
        ReadError::TooManyMembers => limit(ReadLimit::Members),
        ReadError::InMember { name: member, error } => in_archive(member, read_error(error)),
    }
}

/// What was amiss in a file that could still be read, and where.
pub fn warning(warning: &Warning) -> String {
    let cause = cause_at(warning.location, &warning.cause);
    in_archive(warning.member.as_deref().unwrap_or_default(), cause)
}

/// A warning, and what the reader has lost by it, in whole sentences.
pub fn warning_and_its_cost(found: &Warning) -> String {
    let cost = match found.left_out {
        LeftOut::Nothing => String::new(),
        LeftOut::Item => tr!("It is left out."),
        LeftOut::Branch => tr!("The rest of this branch is left out."),
    };
    tr!("{}. {}", warning(found), cost)
}

/// Why the game with this number is left out of an open file, in whole sentences.
pub fn game_left_out(number: usize, error: &ReadError) -> String {
    tr!("{}. {}", read_error(error), tr!("Game {} is left out.", number))
}

/// Puts the name of an archive's file in front of `clause`. `member` is empty outside an archive.
fn in_archive(member: &str, clause: String) -> String {
    if member.is_empty() { clause } else { format!("{} · {clause}", one_line(member)) }
}

fn cause_at(location: Location, why: &ContentError) -> String {
    let why = cause(why);
    match location {
        Location::File => why,
        Location::Text { line, column } => tr!("At line {}, column {}: {}", line, column, why),
        Location::Byte(number) => tr!("At byte {}: {}", number, why),
        Location::Game(number) => tr!("In game {}: {}", number, why),
        Location::Move { game, number } => tr!("In game {}, at move {}: {}", game, number, why),
    }
}

fn cause(cause: &ContentError) -> String {
    match cause {
        ContentError::Syntax(parsers_words) => one_line(parsers_words).into(),
        ContentError::Expected(wanted, found) => unexpected(wanted, &one_line(found)),
        ContentError::Stray(text) => tr!("“{}” is no part of a game", one_line(text)),
        ContentError::PointInTitle(text) => {
            tr!("“{}” is read as a title, although it names a point", one_line(text))
        }
        ContentError::CutShort => tr!("the game is cut short"),
        ContentError::Limit(which) => limit(*which),
        ContentError::Encoding(name) => tr!("the text is not valid {}", name),
        ContentError::Unclosed => tr!("a closing ] is missing"),
        ContentError::PlayedOn(number) => {
            tr!("the five at move {} decides the game, although play goes on", number)
        }
        ContentError::LinesJoined => {
            tr!("these lines are read as one game, but each could be a game of its own")
        }
        ContentError::LinesParted(point) => tr!(
            "each line is read as a game, since {} is played twice, but they could be one game",
            point
        ),
        ContentError::GuessedEncoding(name) => {
            tr!("the file does not say how its text is encoded, and {} is a guess", name)
        }
        ContentError::GuessedSize(size) => tr!("no board size is given, and {} is assumed", size),
        ContentError::UnknownOrigin => {
            tr!("with no header or names above it, a move may count from 0 (.rec) or from 1 (.psq)")
        }
        ContentError::OtherGame(name) => tr!("this is {}, not five in a row", other_game(name)),
        ContentError::RenLibVersion { major, minor } => {
            tr!("RenLib format {}.{} is newer than 3.4", major, minor)
        }
        ContentError::NotSquare { width, height } => {
            tr!("a board is square, not {}×{}", width, height)
        }
        ContentError::OffBoard(point, size) => {
            tr!("“{}” is off the {} board", one_line(point), size)
        }
        ContentError::MoveCount { stated, found } => {
            tr!("{} moves are announced, but {} follow", stated, found)
        }
        ContentError::MoveNumber { number, moves } => {
            tr!("move number {} stands after {} moves", number, moves)
        }
        ContentError::OutOfTurn(Colour::Black) => {
            tr!("Black moves out of turn, so a pass is put in")
        }
        ContentError::OutOfTurn(Colour::White) => {
            tr!("White moves out of turn, so a pass is put in")
        }
        ContentError::Resized => tr!("the board changes its size during the game"),
        ContentError::NoSuchStep(number) => tr!("there is no step {} to refer to", number),
        ContentError::NoSuchId { kind: element, id } => {
            tr!("the file lists no {} with id “{}”", element, one_line(id))
        }
        ContentError::UnknownField(name) => tr!("the field “{}” is not known", one_line(name)),
        ContentError::UnknownRule(name) => tr!("“{}” is not a known rule", one_line(name)),
        ContentError::NotMoves { first_line: text, lines } => tr!(
            "text such as “{}” is kept as a comment, and not read as moves (lines: {})",
            one_line(text),
            lines
        ),
        ContentError::Bracketed => {
            tr!("the moves in brackets are read as played, but could be a variation")
        }
        ContentError::GuessedTurn => {
            tr!("the file does not say who is to move, so the stones are counted")
        }
        ContentError::OtherFiles { first_name: name, count } => tr!(
            "Files such as “{}” hold no game in a known format (files: {})",
            one_line(name),
            count
        ),
        ContentError::More(count) => tr!("{} more remarks, from here on", count),
        ContentError::Size(error) => tr!("a board has 9 to 22 lines, not {}", error.lines),
        ContentError::Level(error) => tr!("levels run from 1 to 10, not {}", error.number),
        ContentError::Point(error) => tr!("“{}” is not a point", one_line(&error.text)),
        ContentError::Illegal(error) => illegal_move(error),
    }
}

fn unexpected(wanted: &Expected, found: &str) -> String {
    match wanted {
        Expected::Like(example) => tr!("expected something like {1}, not “{0}”", found, example),
        Expected::Size => tr!("“{}” is not a board size", found),
        Expected::Colour => tr!("“{}” is not a colour", found),
        Expected::Result => tr!("“{}” is not a result", found),
    }
}

fn other_game(name: &str) -> String {
    match name {
        "Go" => tr!("the game" => "Go"),
        "Othello" => tr!("Othello"),
        other => one_line(other).into(),
    }
}

fn limit(limit: ReadLimit) -> String {
    const MEGABYTE: usize = 1 << 20;
    let most = limit.get();
    match limit {
        ReadLimit::File => tr!("The limit is {} MB in a file", most / MEGABYTE),
        ReadLimit::Steps => tr!("the limit is {} moves in a game", most),
        ReadLimit::Line => tr!("the limit is {} moves in one line", most),
        ReadLimit::Marks => tr!("the limit is {} labels and marks in a game", most),
        ReadLimit::Nesting => tr!("the limit is {} variations within one another", most),
        ReadLimit::Values => tr!("the limit is {} values in one place", most),
        ReadLimit::Entries => {
            tr!("the limit is {} players, tournaments and cities in a file", most)
        }
        ReadLimit::Members => tr!("The limit is {} files in an archive", most),
    }
}
