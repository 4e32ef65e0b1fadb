//! The messages, as `docs/protocol.md` describes them. Each is one JSON object in a WebSocket text.

mod ask;
pub mod connection;
pub mod limits;
pub mod link;
mod tell;
mod terms;
mod text;
mod view;
mod word;

pub use ask::{Ask, Envelope, Offer, Preference};
pub use tell::{ChatLine, Code, Refused, Tell};
pub use terms::{Clock, Terms};
pub use text::plain;
pub use view::{
    Decision, Ending, FoulPoint, Guide, Listed, Listing, Need, OfferEnd, OpeningName, Player,
    Presence, View,
};
pub use word::{Word, words};

pub const VERSION: u32 = 1;
