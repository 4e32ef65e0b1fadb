//! What SGF's reader and writer must agree on about single properties.

use gomoku_rules::{Colour, Mark, Property, PropertyValue, Size};

use super::lexer;

/// The property that draws each kind of mark.
pub const MARKS: [(&str, Mark); 4] =
    [("CR", Mark::Circle), ("MA", Mark::Cross), ("SQ", Mark::Square), ("TR", Mark::Triangle)];

/// Whether `name` is the property for a remark on the game (`GC`) or the name of a node (`N`).
///
/// Such a *caption* is shown as the start of the comment. It is written as a property of its own
/// again for as long as the comment still starts with it.
pub fn is_caption(name: &str) -> bool {
    matches!(name, "GC" | "N")
}

/// Whether `name` is the property for a move of Black or of White.
pub fn is_move(name: &str) -> bool {
    matches!(name, "B" | "W")
}

/// Whether `name` is a property that adds black stones, adds white stones, or empties points.
pub fn is_set_up(name: &str) -> bool {
    matches!(name, "AB" | "AW" | "AE")
}

/// The letter by which SGF names `colour`.
pub fn letter(colour: Colour) -> char {
    match colour {
        Colour::Black => 'B',
        Colour::White => 'W',
    }
}

/// Whether `tt` means a pass, as it does in old files. On a board larger than Go's, it is a point.
pub fn is_tt_a_pass(size: Size) -> bool {
    size.get() <= 19
}

/// The text of a comment's `value`. A file that was converted from RenLib keeps that program's
/// backspace between a comment's title and its body.
pub fn comment_text(value: &str) -> String {
    lexer::unescape(value).trim_matches('\x08').replace('\x08', "\n")
}

/// Whether `property` can be written into a file as it is, and change no stone of the game around
/// it.
pub fn is_inert(property: &Property) -> bool {
    let name = property.name.as_str();
    let is_name = !name.is_empty()
        && name.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit());
    let changes_game = is_move(name) || is_set_up(name) || matches!(name, "PL" | "SZ" | "GM");
    let stays_in_brackets = |value: &PropertyValue| match value {
        PropertyValue::Text(text) => lexer::is_one_value(text),
        PropertyValue::Point(_) | PropertyValue::Pair(..) => true,
    };
    is_name
        && !changes_game
        && !property.values.is_empty()
        && property.values.iter().all(stays_in_brackets)
}
