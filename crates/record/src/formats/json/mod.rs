//! Collections of problems in JSON. They come in two shapes:
//!
//! - An object: `{"defaultSettings": {…}, "puzzles": [{"stones": "H8I9", "side": 1, …}]}`
//! - Bare lists: `[["H8,1", "I9,2"], …]`, where each problem is only its stones with their colours.
//!
//! The problems are parsed one by one, so that a bad one, or a file that is cut short, costs no
//! other.

mod mode;
mod problem;
mod syntax;

use gomoku_rules::{Colour, Point, Size};
use problem::Problem;
use syntax::{after, split_value, syntax_error};

use super::moves;
use crate::error::excerpt;
use crate::reading::{Input, RecordBuilder};
use crate::scan::{self, TokenKind};
use crate::{ContentError, LeftOut, ReadError, Record};

/// The offset at which a collection of either shape begins. Only the first line that starts with a
/// bracket is tried.
pub fn find_start(text: &str) -> Option<usize> {
    let line = scan::lines(text).find(|line| line.starts_with(['{', '[']))?;
    let rest = scan::rest_from(text, line);
    (begins_object(rest) || begins_bare_lists(rest)).then_some(scan::offset(text, line))
}

fn begins_object(text: &str) -> bool {
    let Some(fields) = after(text, '{') else {
        return false;
    };
    fields.starts_with(r#""link""#)
        || fields.starts_with(r#""defaultSettings""#)
        || (fields.starts_with('"') && fields.contains(r#""puzzles""#))
}

fn begins_bare_lists(text: &str) -> bool {
    let Some(lists) = after(text, '[').and_then(|rest| after(rest, '[')) else {
        return false;
    };
    let first_item = lists.trim_start_matches(|c: char| "[],".contains(c) || c.is_whitespace());
    split_value(first_item).is_ok_and(|(item, _)| parse_stone(item.trim_matches('"')).is_ok())
}

/// Whether `text` is JSON, or the start of some, whatever it is about. A list such as
/// `["h8", "i9"]` does not count, since it reads as moves.
pub fn is_json(text: &str) -> bool {
    let first_item = text.trim_start_matches(|c: char| "[{".contains(c) || c.is_whitespace());
    if !text.trim_start().starts_with(['[', '{']) || !first_item.starts_with('"') {
        return false;
    }
    let is_malformed = split_value(text).is_err_and(|error| !error.is_eof());
    !is_malformed && (text.contains('{') || !moves::resembles(text))
}

/// What the problems of one file share.
#[derive(Default)]
pub struct Collection {
    /// The fields that hold for each problem that does not have them itself.
    defaults: Problem,
}

impl Collection {
    /// Reads all but the problems, and leaves `input` at the first of those.
    pub fn open(input: &mut Input) -> Result<Self, ReadError> {
        let text = input.take_all();
        let text = &text[find_start(text).ok_or(ReadError::NoGame)?..];
        let mut collection = Self::default();
        input.rest = match after(text, '[') {
            Some(bare_lists) => bare_lists,
            None => collection.read_object(input, text)?,
        };
        Ok(collection)
    }

    /// Reads the fields of the `object` that is the whole file, in which the defaults may come
    /// after the problems. Returns the text from the first problem on.
    fn read_object<'a>(
        &mut self,
        input: &mut Input,
        object: &'a str,
    ) -> Result<&'a str, ReadError> {
        let mut rest = after(object, '{').ok_or(ReadError::NoGame)?;
        let mut problems = None;
        while let Ok((name, after_name)) = split_value(rest) {
            let value_onwards = after(after_name, ':').unwrap_or(after_name);
            // This comes before the value is split off, which fails for a list that is cut short.
            if name == r#""puzzles""# {
                problems = after(value_onwards, '[');
            }
            let Ok((value, after_value)) = split_value(value_onwards) else {
                break;
            };
            match name.trim_matches('"') {
                "defaultSettings" => self.defaults = Problem::parse(input, value)?,
                // The problems are read later, and the link is no part of any problem.
                "puzzles" | "link" => {}
                other => {
                    input.warn_once(name, ContentError::UnknownField(excerpt(other)), LeftOut::Item)
                }
            }
            rest = after_value;
        }

        // The loop ends silently at an error of syntax. If the list of problems had begun by then,
        // an error within it is reported later, once the sound problems before it have been read.
        match problems {
            Some(problems) if problems.starts_with(']') => Err(ReadError::Empty),
            Some(problems) => Ok(problems),
            None if rest.starts_with('}') => Err(ReadError::NoGame),
            None => match split_value(object) {
                Ok(_) => Err(ReadError::NoGame),
                Err(error) => Err(syntax_error(input, object, &error)),
            },
        }
    }

    /// Reads the next problem, which has this `number` in the file.
    pub fn read_next(&self, input: &mut Input, number: usize) -> Option<Result<Record, ReadError>> {
        if input.rest.is_empty() || input.rest.starts_with(']') {
            return None;
        }
        Some(self.read_problem(input, number))
    }

    fn read_problem(&self, input: &mut Input, number: usize) -> Result<Record, ReadError> {
        // After an error of syntax there is no telling where the next problem begins. So all the
        // text is taken, and the rest is given back only if this problem's end is found.
        let all = input.take_all();
        let (text, rest) = split_value(all).map_err(|error| syntax_error(input, all, &error))?;
        input.rest = rest;

        if rest.is_empty() {
            input.warn_cut_short(text);
        } else if let Some(after_list) = after(rest, ']') {
            warn_of_text_after_end(input, after_list);
        }
        if text.starts_with('[') {
            read_bare_list(input, text)
        } else {
            Problem::parse(input, text)?.to_record(&self.defaults, number, input, text)
        }
    }
}

/// Warns of any text after the file's end. `after_list` follows the `]` of the list of problems.
fn warn_of_text_after_end(input: &mut Input, after_list: &str) {
    // A comma leads to more of the object's fields, which have been read.
    if after_list.starts_with(',') {
        return;
    }
    let after_end = after(after_list, '}').unwrap_or(after_list);
    if let Some(line) = scan::lines(after_end).next() {
        input.warn_stray(line);
    }
}

/// Reads a problem that is only a list of stones. If they are listed in turn, their count says for
/// certain who is to move.
fn read_bare_list(input: &mut Input, text: &str) -> Result<Record, ReadError> {
    let stones: Vec<String> = syntax::parse(input, text)?;
    let mut builder = RecordBuilder::new(Size::DEFAULT);
    let mut turn = Colour::Black;
    let mut are_in_turn = true;
    for written in &stones {
        let (point, colour) = parse_stone(written).map_err(|cause| input.error_at(text, cause))?;
        builder.add_starting_stone(point, colour).map_err(|cause| input.error_at(text, cause))?;
        are_in_turn = are_in_turn && colour == turn;
        turn = !turn;
    }
    if are_in_turn {
        builder.game.set_first_turn(turn);
    } else {
        builder.guess_first_turn(input, text);
    }
    Ok(builder.finish(None))
}

/// `H8,1` is a black stone, and `H8,2` a white one.
fn parse_stone(text: &str) -> Result<(Point, Colour), ContentError> {
    let kinds: Vec<_> = scan::tokens(text).take(3).map(|token| token.kind).collect();
    match kinds[..] {
        [TokenKind::Point(point), TokenKind::Number(1)] => Ok((point, Colour::Black)),
        [TokenKind::Point(point), TokenKind::Number(2)] => Ok((point, Colour::White)),
        _ => Err(ContentError::expected_like("H8,1", text)),
    }
}
