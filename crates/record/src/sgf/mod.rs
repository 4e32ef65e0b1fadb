//! The Smart Game Format, as five-in-a-row programs really write it.

mod heading;
mod lexer;
mod offers;
mod read;
mod write;

use gomoku_rules::{Mark, Property, PropertyValue};
pub use lexer::{declared_encoding, find};
pub use offers::lists_offers;
pub use read::read;
pub use write::write;

const MARKS: [(&str, Mark); 4] =
    [("CR", Mark::Circle), ("MA", Mark::Cross), ("SQ", Mark::Square), ("TR", Mark::Triangle)];

/// A remark on the game, and a node's name. They are shown as the start of the comment, and are
/// written as themselves again for as long as the comment still starts with them.
const CAPTIONS: [&str; 2] = ["GC", "N"];

/// Whether a kept property can be written as it is, and change no stone of the game around it.
pub fn is_inert(Property { name, values }: &Property) -> bool {
    let is_closed = |value: &PropertyValue| match value {
        PropertyValue::Text(text) => lexer::is_one_value(text),
        PropertyValue::Point(_) | PropertyValue::Pair(..) => true,
    };
    let is_name = name.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit());
    let acts = ["", "B", "W", "AB", "AW", "AE", "PL", "SZ", "GM"].contains(&&**name);
    is_name && !acts && !values.is_empty() && values.iter().all(is_closed)
}

/// The text of a comment. Conversions from RenLib keep its sign for the end of a comment's title.
fn comment(value: &str) -> String {
    lexer::unescape(value).trim_matches('\x08').replace('\x08', "\n")
}
