//! Reading our own format. Each game is cut out of the text and parsed alone, so that a damaged one
//! costs no other, and a large collection needs only the memory of one.

use ron::error::SpannedError;

use super::split::{self, skip_blank};
use super::{VERSION, from_schema, options, schema};
use crate::error::excerpt;
use crate::reading::Input;
use crate::{ContentError, LeftOut, ReadError, Record};

/// Checks the version, and takes all up to the first game. After an error, nothing is left to read.
pub fn read_file_start(input: &mut Input) -> Result<(), ReadError> {
    input.take(split::find_start(input.rest).unwrap_or(0));
    let outcome = check_version(input.rest).and_then(|()| take_envelope(input));
    if outcome.is_err() {
        input.take_all();
    }
    outcome
}

/// Refuses a file from a newer version of the app. Such a file need not fit our schema, and must
/// not be called damaged, so only its first field is parsed here. Other faults are found later.
fn check_version(text: &str) -> Result<(), ReadError> {
    let field_end = split::find_punctuation(text, b",)[").unwrap_or(0);
    // A closing bracket makes a whole value of the start: `Gomoku(version: 4)`.
    match options().from_str(&format!("{})", &text[..field_end])) {
        Ok(schema::Header { version }) if version > VERSION => Err(ReadError::Newer(version)),
        _ => Ok(()),
    }
}

/// Takes all up to the bracket that opens the list of games, and checks it as if that list were
/// empty.
fn take_envelope(input: &mut Input) -> Result<(), ReadError> {
    let start = input.take_until(|text| Some(split::find_punctuation(text, b"[")? + 1));
    let empty_file = format!("{start}])");
    if let Err(error) = options().from_str::<schema::Envelope>(&empty_file) {
        return Err(syntax_error(input, start, &error));
    }
    if skip_blank(input.rest).is_empty() {
        return Err(input.error_at(input.rest, ContentError::CutShort));
    }
    Ok(())
}

/// Reads the next game, which has this `number` in the file.
pub fn read_next(input: &mut Input, number: usize) -> Option<Result<Record, ReadError>> {
    input.rest = skip_blank(input.rest);
    if is_past_the_games(input.rest) {
        return None;
    }
    let saved = parse_game(input);
    input.rest = after(input.rest, ',').unwrap_or(skip_blank(input.rest));
    if is_past_the_games(input.rest) {
        read_file_end(input);
    }
    Some(saved.and_then(|saved| from_schema::record(saved, number)))
}

fn is_past_the_games(rest: &str) -> bool {
    rest.is_empty() || rest.starts_with(']')
}

/// Takes the next game's text from `input`, even if it is damaged, and parses it.
fn parse_game(input: &mut Input) -> Result<schema::Game, ReadError> {
    // Where the layout shows the next game, a missing quote or bracket cannot let this one run into
    // it.
    let next_game = split::find_next_game(input.rest);
    let up_to_next_game = &input.rest[..next_game.unwrap_or(input.rest.len())];
    let extent = split::measure_game(up_to_next_game);
    input.take(next_game.unwrap_or(extent.length));

    let text = &up_to_next_game[..extent.length];
    if let Some(cause) = extent.fault {
        return Err(input.error_at(text, cause));
    }
    options().from_str(text).map_err(|error| syntax_error(input, text, &error))
}

/// Takes the closing `],)`, and warns if that is not whole or is not the last thing in the file.
fn read_file_end(input: &mut Input) {
    let end = input.take_all();
    let after_list = after(end, ']').map(|rest| after(rest, ',').unwrap_or(rest));
    let Some(after_file) = after_list.and_then(|rest| after(rest, ')')) else {
        input.warn_cut_short(end);
        return;
    };
    if after_file.contains(char::is_alphanumeric) {
        input.warn(after_file, ContentError::Stray(excerpt(after_file)), LeftOut::Item);
    }
}

/// What follows `punctuation` at the start of `text`, with space and comments passed over on both
/// sides.
fn after(text: &str, punctuation: char) -> Option<&str> {
    skip_blank(text).strip_prefix(punctuation).map(skip_blank)
}

/// Turns an `error` of the parser, whose line and column count within `text`, into one with its
/// place in the whole file.
fn syntax_error(input: &Input, text: &str, error: &SpannedError) -> ReadError {
    const LONGEST_MESSAGE: usize = 300;
    let position = error.span.start;
    let end_of_text = &text[text.len()..];
    let line = text.split('\n').nth(position.line.saturating_sub(1)).unwrap_or(end_of_text);
    let offset = match line.char_indices().nth(position.col.saturating_sub(1)) {
        Some((offset, _)) => offset,
        None => line.len(),
    };
    let message = error.code.to_string().chars().take(LONGEST_MESSAGE).collect();
    input.error_at(&line[offset..], ContentError::Syntax(message))
}
