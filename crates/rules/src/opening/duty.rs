//! What an opening rule can ask of a player.
//!
//! Renju's rules limit Black's fifth move in this way: Black *offers* several points for it, and
//! White *picks* the one that is played.

use serde::{Deserialize, Serialize};

/// What the opening rule asks of a player next.
///
/// A position has a duty only while its opening lasts, so [`State::duty`](crate::State::duty) is
/// `None` in normal play. [`State::acting_seat`](crate::State::acting_seat) says whose duty it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Duty {
    /// Place the next stone in this zone, whichever colour that stone is.
    Place(Zone),
    /// Choose which colour to play, with [`Action::Choose`](crate::Action::Choose).
    Choose {
        /// The alternative that [`Action::Waive`](crate::Action::Waive) takes, or `None` if the
        /// player has to choose.
        waiver: Option<Waiver>,
    },
    /// Declare how many fifth moves are to be offered.
    Declare {
        /// The largest number that may be declared.
        most: u8,
    },
    /// Offer fifth moves, one action each. The number is how many the rule asks for in all, and
    /// `None` means as many as a player has declared.
    Offer(Option<u8>),
    /// Place the fifth stone on one of the offered points.
    Pick,
}

/// The alternative that a player takes by *waiving*, that is giving up, a choice of colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Waiver {
    /// Place two more stones, and let the opponent choose. This is Swap2's third option.
    TwoStones,
    /// Keep Black, and offer ten fifth moves. This is Taraguchi-10's second option.
    TenOffers,
}

/// Where a stone may go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Zone {
    /// Any free point.
    Anywhere,
    /// The centre. On a board with an even number of lines, any of the four middle points.
    Centre,
    /// At most this far from the first stone, where its eight neighbours are at a distance of 1.
    Within(usize),
    /// Farther than this from the first stone.
    Beyond(usize),
}
