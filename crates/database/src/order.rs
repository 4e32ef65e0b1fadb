//! The order of a list of games.

use super::entry::Entry;
use crate::{SortColumn, SortOrder};

/// The lowest comes first. A text counts with its first 16 bytes.
#[inline]
pub(super) fn rank(order: SortOrder, entry: &Entry) -> u128 {
    let text = |text: &[u8]| {
        let start = std::array::from_fn(|at| text.get(at).copied().unwrap_or(0));
        (!text.is_empty()).then(|| u128::from_be_bytes(start))
    };
    let falling = |number: u64| (number > 0).then(|| !u128::from(number));
    let rank = match order.column {
        SortColumn::Date => falling(u64::from(entry.day) << 32 | u64::from(entry.millisecond)),
        SortColumn::Black => text(entry.field(0)),
        SortColumn::White => text(entry.field(1)),
        SortColumn::Event => text(entry.field(2)).or_else(|| text(entry.field(3))),
        SortColumn::BlackRating => falling(entry.ratings[0].into()),
        SortColumn::WhiteRating => falling(entry.ratings[1].into()),
        SortColumn::Moves => falling(entry.moves.into()),
        SortColumn::Result => Some(entry.finish as u128 + 1),
        SortColumn::Opening => (entry.opening > 0).then_some(entry.opening.into()),
    };
    rank.map_or(u128::MAX, |rank| if order.is_reversed { !rank } else { rank })
}
