//! The messages of online play, which `docs/protocol.md` describes for authors of other clients.
//!
//! A *host* keeps the games, and a *client* is the app, the page or a bot. Each message is one JSON
//! object in a WebSocket text. Start with [`ClientMessage`] and [`HostMessage`]. Whenever a game
//! changes, the host sends all of it as a [`GameSnapshot`]. This crate does no I/O.
//!
//! ```
//! use gomoku_protocol::{ClientMessage, Envelope, HostMessage};
//!
//! let resign = Envelope::from(ClientMessage::Resign { game: "abc".into() });
//! assert_eq!(resign.to_json(), r#"{"type":"resign","game":"abc"}"#);
//!
//! let answer: HostMessage = serde_json::from_str(r#"{"type":"pong"}"#)?;
//! assert_eq!(answer, HostMessage::Pong);
//! # Ok::<(), serde_json::Error>(())
//! ```

#![warn(missing_docs)]

mod client_message;
pub mod connection;
mod error;
mod host_message;
pub mod limits;
pub mod link;
mod lists;
mod offer;
mod options;
mod position;
mod rate;
mod snapshot;
mod terms;
#[cfg(test)]
mod tests;
mod text;
pub mod wire;

pub use client_message::{ClientMessage, ColourPreference, Envelope};
pub use error::{ErrorCode, HostError};
pub use host_message::{ChatLine, HostMessage};
pub use lists::{GameLists, GameSummary};
pub use offer::{EndedOffer, Offer, OfferEnd, OpenOffer};
pub use options::HostOptions;
pub use position::{DutyKind, FoulPoint, PositionInfo};
pub use rate::RateLimiter;
pub use snapshot::{
    CallReason, EndReason, GameSnapshot, OpeningDecision, OpeningName, Presence, SeatedPlayer,
};
pub use terms::Terms;
pub use text::sanitise;

/// The version of the protocol, which a client names in its `hello`.
pub const VERSION: u32 = 1;
