//! Stepping through JSON a value at a time, so that a fault in one value does not cost the whole
//! file.

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::reading::Input;
use crate::{ContentError, ReadError, ReadLimit, scan};

/// What follows `punctuation` at the start of `text`, with white space passed over on both sides.
pub fn after(text: &str, punctuation: char) -> Option<&str> {
    text.trim_start().strip_prefix(punctuation).map(str::trim_start)
}

/// Returns the text of the value that `text` begins with, and what follows that value and its
/// comma.
pub fn split_value(text: &str) -> serde_json::Result<(&str, &str)> {
    let mut deserializer = serde_json::Deserializer::from_str(text);
    let value = <&RawValue>::deserialize(&mut deserializer)?.get();
    let rest = scan::rest_after(text, value);
    Ok((value, after(rest, ',').unwrap_or(rest.trim_start())))
}

/// Parses `text`, a slice of `input` that holds one value.
pub fn parse<'a, T: Deserialize<'a>>(input: &Input, text: &'a str) -> Result<T, ReadError> {
    // Counting commas bounds the number of values before any memory is spent on them.
    let commas = text.matches(',').count();
    ReadLimit::Values.check(commas).map_err(|cause| input.error_at(text, cause))?;
    serde_json::from_str(text).map_err(|error| syntax_error(input, text, &error))
}

/// Turns an `error` of the parser, whose line and column count within `text`, into one with its
/// place in the whole file.
pub fn syntax_error(input: &Input, text: &str, error: &serde_json::Error) -> ReadError {
    const LONGEST_MESSAGE: usize = 200;
    let line = text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or(text);
    let from_fault = &line[line.floor_char_boundary(error.column().saturating_sub(1))..];
    if error.is_eof() {
        return input.error_at(from_fault, ContentError::CutShort);
    }
    // The message ends with the parser's own line and column, which would mislead.
    let message = error.to_string();
    let message = message.rsplit_once(" at line ").map_or(message.as_str(), |(start, _)| start);
    input
        .error_at(from_fault, ContentError::Syntax(message.chars().take(LONGEST_MESSAGE).collect()))
}
