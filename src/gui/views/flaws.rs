//! What is wrong with a file, in the UI's own types. `flaws.slint` words it.

use std::fmt::Display;

use gomoku_record::{Cause, LeftOut, Limit, Place, ReadError, Wanted, Warning};
use gomoku_rules::{Colour, Illegal};

use crate::gui::ui::{self, Flaw, FlawKind as Kind, PlaceKind};
use crate::gui::words::one_line;

pub fn error(error: &ReadError) -> Flaw {
    match error {
        ReadError::Empty => plain(Kind::Empty),
        ReadError::TooLarge => limit(Limit::File),
        ReadError::NoGame => plain(Kind::NoGame),
        ReadError::Newer(_) => plain(Kind::Newer),
        ReadError::Damaged { place, cause } => placed(*place, cause),
        ReadError::Packed(name) => one(Kind::Packed, name),
        ReadError::BadZip => plain(Kind::BadZip),
        ReadError::Locked => plain(Kind::Locked),
        ReadError::Compression => plain(Kind::Compression),
        ReadError::TooManyMembers => limit(Limit::Members),
        ReadError::InMember(name, inner) => Flaw { member: one_line(name), ..self::error(inner) },
    }
}

pub fn warning(warning: &Warning) -> Flaw {
    let left_out = match warning.left_out {
        LeftOut::Nothing => ui::LeftOut::Nothing,
        LeftOut::Item => ui::LeftOut::Item,
        LeftOut::Branch => ui::LeftOut::Branch,
    };
    let member = one_line(warning.member.as_deref().unwrap_or_default());
    Flaw { left_out, member, ..placed(warning.place, &warning.cause) }
}

fn placed(place: Place, why: &Cause) -> Flaw {
    let (place, at, within) = match place {
        Place::File => (PlaceKind::Nowhere, 0, 0),
        Place::Text { line, column } => (PlaceKind::Text, line, column),
        Place::Byte(number) => (PlaceKind::Byte, number, 0),
        Place::Game(number) => (PlaceKind::Game, number, 0),
        Place::Move { game, number } => (PlaceKind::Move, game, number),
    };
    Flaw { place, at: at as i32, within: within as i32, ..cause(why) }
}

fn plain(kind: Kind) -> Flaw {
    Flaw { kind, ..Flaw::default() }
}

fn one(kind: Kind, first: impl Display) -> Flaw {
    two(kind, first, "")
}

fn two(kind: Kind, first: impl Display, second: impl Display) -> Flaw {
    Flaw {
        first: one_line(&first.to_string()),
        second: one_line(&second.to_string()),
        ..plain(kind)
    }
}

fn limit(limit: Limit) -> Flaw {
    let kind = match limit {
        Limit::File => return one(Kind::FileLimit, limit.get() >> 20),
        Limit::Steps => Kind::StepLimit,
        Limit::Line => Kind::LineLimit,
        Limit::Marks => Kind::MarkLimit,
        Limit::Nesting => Kind::NestingLimit,
        Limit::Values => Kind::ValueLimit,
        Limit::Entries => Kind::EntryLimit,
        Limit::Members => Kind::MemberLimit,
    };
    one(kind, limit.get())
}

fn cause(cause: &Cause) -> Flaw {
    match cause {
        Cause::Syntax(words) => one(Kind::Syntax, words),
        Cause::Expected(Wanted::Like(example), found) => two(Kind::Unlike, found, example),
        Cause::Expected(Wanted::Size, found) => one(Kind::NotASize, found),
        Cause::Expected(Wanted::Colour, found) => one(Kind::NotAColour, found),
        Cause::Expected(Wanted::Result, found) => one(Kind::NotAResult, found),
        Cause::Stray(text) => one(Kind::Stray, text),
        Cause::PointInTitle(text) => one(Kind::PointInTitle, text),
        Cause::CutShort => plain(Kind::CutShort),
        Cause::Limit(which) => limit(*which),
        Cause::Encoding(name) => one(Kind::Encoding, name),
        Cause::Unclosed => plain(Kind::Unclosed),
        Cause::PlayedOn(number) => one(Kind::PlayedOn, number),
        Cause::LinesJoined => plain(Kind::LinesJoined),
        Cause::LinesParted(point) => one(Kind::LinesParted, point),
        Cause::GuessedEncoding(name) => one(Kind::GuessedEncoding, name),
        Cause::GuessedSize(size) => one(Kind::GuessedSize, size),
        Cause::Origin => plain(Kind::Origin),
        Cause::OtherGame(name) => one(Kind::OtherGame, name),
        Cause::RenLibVersion(major, minor) => two(Kind::RenlibVersion, major, minor),
        Cause::NotSquare(width, height) => two(Kind::NotSquare, width, height),
        Cause::OffBoard(point, size) => two(Kind::OffBoard, point, size),
        Cause::MoveCount { stated, found } => two(Kind::MoveCount, stated, found),
        Cause::MoveNumber { number, moves } => two(Kind::MoveNumber, number, moves),
        Cause::OutOfTurn(Colour::Black) => plain(Kind::BlackOutOfTurn),
        Cause::OutOfTurn(Colour::White) => plain(Kind::WhiteOutOfTurn),
        Cause::Resized => plain(Kind::Resized),
        Cause::NoSuchStep(number) => one(Kind::NoSuchStep, number),
        Cause::NoSuchId(element, id) => two(Kind::NoSuchId, element, id),
        Cause::UnknownField(name) => one(Kind::UnknownField, name),
        Cause::UnknownRule(name) => one(Kind::UnknownRule, name),
        Cause::NotMoves(text, lines) => two(Kind::NotMoves, text, lines),
        Cause::Bracketed => plain(Kind::Bracketed),
        Cause::GuessedTurn => plain(Kind::GuessedTurn),
        Cause::OtherFiles(name, count) => two(Kind::OtherFiles, name, count),
        Cause::More(count) => one(Kind::More, count),
        Cause::Size(error) => one(Kind::Size, error.0),
        Cause::Level(error) => one(Kind::Level, error.0),
        Cause::Point(error) => one(Kind::NotAPoint, &error.0),
        Cause::Illegal(why) => illegal(why),
    }
}

pub fn illegal(illegal: &Illegal) -> Flaw {
    match illegal {
        Illegal::Opening(_) => plain(Kind::OpeningRule),
        Illegal::GameOver => plain(Kind::GameOver),
        Illegal::OffBoard(point, size) => two(Kind::OffBoard, point, size),
        Illegal::Occupied(point) => one(Kind::Occupied, point),
        Illegal::Forbidden(point, _) => one(Kind::Forbidden, point),
    }
}
