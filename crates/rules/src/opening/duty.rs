//! What an opening rule can ask of a player.
//!
//! Renju's rules limit Black's fifth move in this way: Black *offers* several points for it, and
//! White *picks* the one that is played.

use serde::{Deserialize, Serialize};

/// What a player must do next in an opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Duty {
    /// Place the next stone in this zone, whichever colour that stone is.
    Place(Zone),
    /// Choose a colour.
    Choose {
        /// What the player may do in place of choosing, if anything.
        waiver: Option<Waiver>,
    },
    /// Declare how many fifth moves are to be offered.
    Declare {
        /// The largest number that may be declared.
        most: u8,
    },
    /// Offer fifth moves until there are this many, or else as many as were declared.
    Offer(Option<u8>),
    /// Place the fifth stone on one of the offered points.
    Pick,
}

/// What a player may do in place of choosing a colour.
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
    /// At most this many steps from the first stone.
    Within(usize),
    /// More than this many steps from the first stone.
    Beyond(usize),
}
