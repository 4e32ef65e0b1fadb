//! Turns the value that a list is sorted by into one number, so that sorting needs nothing else.

use gomoku_library::{SortColumn, SortOrder};
use gomoku_rules::Colour;

use crate::index::{Entry, TextField};

/// The game with the lowest key comes first.
pub type SortKey = u128;

#[inline]
pub fn sort_key(order: SortOrder, entry: &Entry) -> SortKey {
    match usual_key(order.column, entry) {
        // A game that lacks the value comes last either way.
        None => SortKey::MAX,
        Some(key) if order.is_reversed => !key,
        Some(key) => key,
    }
}

/// Returns the key for a list that is not reversed, unless the game lacks the value.
#[inline]
fn usual_key(column: SortColumn, entry: &Entry) -> Option<SortKey> {
    let by_text = |field| alphabetical(entry.field(field));
    match column {
        SortColumn::Date => {
            highest_first(u64::from(entry.day) << 32 | u64::from(entry.millisecond))
        }
        SortColumn::Black => by_text(TextField::BlackName),
        SortColumn::White => by_text(TextField::WhiteName),
        SortColumn::Event => by_text(TextField::Title).or_else(|| by_text(TextField::Event)),
        SortColumn::BlackRating => highest_first(entry.ratings[Colour::Black].into()),
        SortColumn::WhiteRating => highest_first(entry.ratings[Colour::White].into()),
        SortColumn::Moves => highest_first(entry.moves.into()),
        // The key is never 0, since that reversed would be the key of a game that lacks the value.
        SortColumn::Result => Some(entry.result as SortKey + 1),
        SortColumn::Opening => (entry.opening != 0).then_some(entry.opening.into()),
    }
}

/// Inverts a number's bits, so that the highest sorts first. It gives `None` for 0, which in the
/// index stands for a number that is not known.
#[inline]
fn highest_first(number: u64) -> Option<SortKey> {
    (number != 0).then_some(!SortKey::from(number))
}

/// Makes a key of the first 16 bytes of a text. It gives `None` for an empty text.
#[inline]
fn alphabetical(text: &[u8]) -> Option<SortKey> {
    if text.is_empty() {
        return None;
    }
    let first_bytes = std::array::from_fn(|index| text.get(index).copied().unwrap_or(0));
    Some(SortKey::from_be_bytes(first_bytes))
}
