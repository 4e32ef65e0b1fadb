//! Text as people type it: in either letter case, with odd spaces, and with the full-width forms of
//! ASCII that Chinese and Japanese keyboards give, such as `Ｈ８` and `（`.
//!
//! These functions stand in for those of `str`, and treat all such forms alike. What they return
//! are slices of the original text, so that an error can say where it is.

mod numbers;
mod tokens;
mod words;

pub use numbers::{number, numbers, size, square_size};
pub use tokens::{Token, TokenKind, column, count_points, point, score, tokens};
pub use words::{colour, is_pass, rule, rule_and_variant};

/// The ASCII character that `c` stands for, or else `c` itself.
#[inline]
pub fn to_ascii(c: char) -> char {
    match c {
        '\0'..='\x7f' => c,
        // The full-width forms lie at a fixed distance from ASCII.
        '！'..='～' => char::from((u32::from(c) - 0xfee0) as u8),
        '、' => ',',
        '。' => '.',
        '【' => '[',
        '】' => ']',
        '“' | '”' => '"',
        '×' => 'x',
        '−' | '–' | '—' => '-',
        '\u{feff}' | '\u{200b}' => ' ',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

/// The ASCII character that `c` stands for, in lower case.
#[inline]
pub fn to_lower_ascii(c: char) -> char {
    to_ascii(c).to_ascii_lowercase()
}

/// `text` with each character passed through [`to_lower_ascii`].
pub fn to_lower_ascii_text(text: &str) -> String {
    text.chars().map(to_lower_ascii).collect()
}

pub fn is_space(c: char) -> bool {
    to_ascii(c).is_whitespace()
}

pub fn is_digit(c: char) -> bool {
    to_ascii(c).is_ascii_digit()
}

pub fn is_letter(c: char) -> bool {
    to_ascii(c).is_ascii_alphabetic()
}

/// Whether `c` is any form of one of the characters in `ascii`.
pub fn is_one_of(c: char, ascii: &str) -> bool {
    ascii.contains(to_ascii(c))
}

/// A pattern that matches any form of `ascii`, which must not be a capital.
pub fn any_form_of(ascii: char) -> impl Fn(char) -> bool + Copy {
    move |c| to_lower_ascii(c) == ascii
}

/// Whether `c` is no text itself, but commands a terminal or turns the direction of the text around
/// it.
pub fn is_control_or_bidi(c: char) -> bool {
    let is_direction_mark = matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}');
    let is_separator_or_override = matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    c.is_control() || is_direction_mark || is_separator_or_override
}

pub fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

pub fn trim_start(text: &str) -> &str {
    text.trim_start_matches(is_space)
}

/// The trimmed lines of `text`, but for blank ones and the fences that a chat puts around code.
pub fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().map(trim).filter(|line| !line.is_empty() && !is_code_fence(line))
}

fn is_code_fence(line: &str) -> bool {
    line.strip_prefix("```").is_some_and(|language| language.chars().all(is_letter))
}

/// The byte at which `part` begins within `whole`, of which it must be a slice.
pub fn offset(whole: &str, part: &str) -> usize {
    part.as_ptr().addr().saturating_sub(whole.as_ptr().addr()).min(whole.len())
}

/// The rest of `whole`, from where its slice `part` begins.
pub fn rest_from<'a>(whole: &'a str, part: &str) -> &'a str {
    &whole[offset(whole, part)..]
}

/// The rest of `whole`, from where its slice `part` ends.
pub fn rest_after<'a>(whole: &'a str, part: &str) -> &'a str {
    &whole[offset(whole, part) + part.len()..]
}

/// What follows `prefix`, if `text` begins with it after any space. `prefix` must be in lower case.
pub fn strip_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let mut chars = trim_start(text).chars();
    for wanted in prefix.chars() {
        if to_lower_ascii(chars.next()?) != wanted {
            return None;
        }
    }
    Some(chars.as_str())
}

/// Whether `text` begins with `prefix` after any space. `prefix` must be in lower case.
pub fn starts_with(text: &str, prefix: &str) -> bool {
    strip_prefix(text, prefix).is_some()
}

/// Whether `text` is `word`, but for any space around it. `word` must be in lower case.
pub fn equals(text: &str, word: &str) -> bool {
    strip_prefix(text, word).is_some_and(|rest| trim(rest).is_empty())
}

/// Whether `text` [equals] one of `words`.
pub fn equals_any(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| equals(text, word))
}

/// Splits `text` around the first `separator`, in any of its forms.
pub fn split_once(text: &str, separator: char) -> Option<(&str, &str)> {
    text.split_once(any_form_of(separator))
}

/// Splits `text` before the first character that `fits` does not accept.
pub fn split_while(text: &str, fits: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !fits(c)).unwrap_or(text.len()))
}

/// The offset of the first `bracket`, in any of its forms, for which `fits` accepts the text after
/// it.
pub fn find_bracket(text: &str, bracket: char, fits: impl Fn(&str) -> bool) -> Option<usize> {
    let mut brackets = text.match_indices(any_form_of(bracket));
    let (offset, _) = brackets.find(|&(_, found)| fits(rest_after(text, found)))?;
    Some(offset)
}

/// Makes a name, an event or the like fit for one line. A lone `?` or `-` means that the value is
/// not known, and becomes empty.
pub fn clean_field(text: &str) -> String {
    let text = text.trim_matches(|c: char| is_space(c) || c.is_control());
    if equals_any(text, &["?", "-"]) { String::new() } else { text.replace(char::is_control, " ") }
}
