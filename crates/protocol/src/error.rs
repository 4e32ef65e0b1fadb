//! Why a host refuses a client's message.

use std::fmt;

use gomoku_referee::RefereeError;
use serde::{Deserialize, Serialize};

use crate::text::sanitise;

/// An error's message may quote what the client sent, so its length is limited.
const MOST_MESSAGE_CHARACTERS: usize = 200;

/// A host's answer to a message that it refuses.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct HostError {
    /// The kind of error, for a client that has words of its own.
    pub code: ErrorCode,
    /// The reason, in English.
    pub message: String,
    /// The id of the game that the refused message named.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game: Option<String>,
    /// The client's own id for the refused message, if it gave one.
    #[serde(rename = "ref", default, skip_serializing_if = "Option::is_none")]
    pub reference: Option<String>,
}

/// The kinds of reason for which a host refuses a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum ErrorCode {
    /// The message cannot be read, or a value in it is out of range.
    Malformed,
    /// The host speaks another version of the protocol.
    Version,
    /// The game does not exist, or its invitation was withdrawn or has expired.
    NoSuchGame,
    /// The seat code is mistyped, used or too old.
    NoSuchCode,
    /// The sender has no seat in the game.
    NotSeated,
    /// The game still has a free seat.
    NotStarted,
    /// It is for the other player to act.
    NotYourTurn,
    /// The position has changed since the client last saw it.
    Stale,
    /// The rules do not allow the step.
    Illegal,
    /// The game is not in a state for that, as when there is no offer to accept.
    NotAllowed,
    /// The client has sent too many messages of this kind in a short time.
    TooFast,
    /// The host has reached a limit on games or spectators.
    Full,
    /// The host cannot save to its storage just now, and will say when to send the message again.
    Storage,
    /// The host cannot read what it has stored of the game.
    Damaged,
    /// Any other reason, such as one that only a newer host knows.
    #[serde(other)]
    Other,
}

impl ErrorCode {
    /// Makes an error of this kind, with `reason` as its message.
    pub fn because(self, reason: impl fmt::Display) -> HostError {
        let message = sanitise(&reason.to_string(), MOST_MESSAGE_CHARACTERS);
        HostError { code: self, message, game: None, reference: None }
    }
}

impl From<RefereeError> for HostError {
    fn from(error: RefereeError) -> Self {
        let code = match error {
            RefereeError::NotYourTurn => ErrorCode::NotYourTurn,
            RefereeError::Illegal(_) => ErrorCode::Illegal,
            RefereeError::NotAllowed | RefereeError::NoOffer => ErrorCode::NotAllowed,
        };
        code.because(error)
    }
}
