//! The order of a list of games.

use super::entry::Entry;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Column {
    #[default]
    Date,
    Black,
    BlackRating,
    White,
    WhiteRating,
    Result,
    Moves,
    Opening,
    Event,
}

/// Names and openings run from A, and dates and numbers from the highest, unless that is reversed. A
/// game that lacks the value comes last either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Order {
    pub column: Column,
    pub is_reversed: bool,
}

impl Order {
    /// The lowest comes first. A text counts with its first 16 bytes.
    #[inline]
    pub(super) fn rank(self, entry: &Entry) -> u128 {
        let text = |text: &[u8]| {
            let start = std::array::from_fn(|at| text.get(at).copied().unwrap_or(0));
            (!text.is_empty()).then(|| u128::from_be_bytes(start))
        };
        let falling = |number: u64| (number > 0).then(|| !u128::from(number));
        let rank = match self.column {
            Column::Date => falling(u64::from(entry.day) << 32 | u64::from(entry.millisecond)),
            Column::Black => text(entry.field(0)),
            Column::White => text(entry.field(1)),
            Column::Event => text(entry.field(2)).or_else(|| text(entry.field(3))),
            Column::BlackRating => falling(entry.ratings[0].into()),
            Column::WhiteRating => falling(entry.ratings[1].into()),
            Column::Moves => falling(entry.moves.into()),
            Column::Result => Some(entry.finish as u128 + 1),
            Column::Opening => (entry.opening > 0).then_some(entry.opening.into()),
        };
        rank.map_or(u128::MAX, |rank| if self.is_reversed { !rank } else { rank })
    }
}
