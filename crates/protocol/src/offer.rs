//! Draws, takebacks and rematches, which one player offers and the other has to accept.

use gomoku_rules::Seat;
use serde::{Deserialize, Serialize};

/// What a player can offer the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Offer {
    /// To end the game as a draw.
    Draw,
    /// To go back to before the last step of the player who asks.
    Takeback,
    /// To play again once the game is over, in each other's seats.
    Rematch,
}

impl Offer {
    /// Every kind of offer.
    pub const ALL: [Self; 3] = [Self::Draw, Self::Takeback, Self::Rematch];
}

/// An offer that waits for its answer. It is written as an array, such as `[0, "draw"]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "(Seat, Offer)", into = "(Seat, Offer)")]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "[number, Offer]"))]
pub struct OpenOffer {
    /// The seat that made the offer.
    pub maker: Seat,
    /// What is offered.
    pub what: Offer,
}

impl From<(Seat, Offer)> for OpenOffer {
    fn from((maker, what): (Seat, Offer)) -> Self {
        Self { maker, what }
    }
}

impl From<OpenOffer> for (Seat, Offer) {
    fn from(offer: OpenOffer) -> Self {
        (offer.maker, offer.what)
    }
}

/// An offer that was not accepted. It is written as an array, such as `[0, "draw", "declined"]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "(Seat, Offer, OfferEnd)", into = "(Seat, Offer, OfferEnd)")]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "[number, Offer, OfferEnd]"))]
pub struct EndedOffer {
    /// The seat that made the offer.
    pub maker: Seat,
    /// What was offered.
    pub what: Offer,
    /// How the offer ended.
    pub end: OfferEnd,
}

impl From<(Seat, Offer, OfferEnd)> for EndedOffer {
    fn from((maker, what, end): (Seat, Offer, OfferEnd)) -> Self {
        Self { maker, what, end }
    }
}

impl From<EndedOffer> for (Seat, Offer, OfferEnd) {
    fn from(offer: EndedOffer) -> Self {
        (offer.maker, offer.what, offer.end)
    }
}

/// How an offer can end without being accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum OfferEnd {
    /// The other player turned it down, or played on.
    Declined,
    /// Its maker took it back.
    Withdrawn,
    /// Its maker played on after asking for a takeback, or left after offering a rematch.
    Lapsed,
}
