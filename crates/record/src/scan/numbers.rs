//! Numbers, rows of numbers, and board sizes.

use gomoku_rules::Size;

use super::{
    is_digit, is_one_of, is_space, split_while, strip_prefix, to_ascii, to_lower_ascii, trim,
};
use crate::{ContentError, Expected};

/// The value of `text`, if it is only digits. A value that is too large becomes `usize::MAX`.
pub fn number(text: &str) -> Option<usize> {
    let digits = trim(text);
    if digits.is_empty() {
        return None;
    }
    let mut value: usize = 0;
    for c in digits.chars() {
        let digit = to_ascii(c).to_digit(10)? as usize;
        value = value.saturating_mul(10).saturating_add(digit);
    }
    Some(value)
}

fn signed_number(text: &str) -> Option<isize> {
    match strip_prefix(text, "-") {
        Some(digits) => Some(-isize::try_from(number(digits)?).ok()?),
        None => isize::try_from(number(text)?).ok(),
    }
}

/// The values of a line of one to three numbers, such as `8,8,1500`. Two or three of them may
/// follow a move number such as `12.`, which is dropped.
pub fn numbers(line: &str) -> Option<Vec<isize>> {
    const MOST_NUMBERS: usize = 3;
    let (list, fewest) = match after_move_number(line) {
        Some(rest) => (rest, 2),
        None => (line, 1),
    };
    let words = list.split(|c| is_space(c) || is_one_of(c, ",;")).filter(|word| !word.is_empty());
    let numbers: Vec<_> = words.take(MOST_NUMBERS + 1).map(signed_number).collect::<Option<_>>()?;
    (fewest..=MOST_NUMBERS).contains(&numbers.len()).then_some(numbers)
}

/// What follows the `12.` or `12)` that `line` begins with.
fn after_move_number(line: &str) -> Option<&str> {
    let (digits, rest) = split_while(line, is_digit);
    if digits.is_empty() {
        return None;
    }
    strip_prefix(rest, ".").or(strip_prefix(rest, ")"))
}

/// The board size that is written as `15`, `15x15` or `15:15`.
pub fn size(text: &str) -> Result<Size, ContentError> {
    let (width, height) =
        text.split_once(|c| matches!(to_lower_ascii(c), 'x' | ':')).unwrap_or((text, text));
    match (number(width), number(height)) {
        (Some(width), Some(height)) => square_size(width, height),
        _ => Err(ContentError::expected(Expected::Size, text)),
    }
}

/// The size of a board with these sides, which must be equal.
pub fn square_size(width: usize, height: usize) -> Result<Size, ContentError> {
    if width != height {
        return Err(ContentError::NotSquare { width, height });
    }
    Ok(Size::new(width)?)
}
