//! What a host sends.

use std::fmt;

use gomoku_referee::RefereeError;
use gomoku_rules::Seat;
use serde::{Deserialize, Serialize};

use super::{Listed, Listing, View, plain};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Tell {
    Welcome {
        token: String,
    },
    Pong,
    List(Listing),
    Game(Box<View>),
    /// One of the client's games that it does not follow needs it, or no longer does.
    Call(Listed),
    /// New lines or, if `whole`, all that are kept.
    Chat {
        game: String,
        lines: Vec<ChatLine>,
        whole: bool,
    },
    Sgf {
        game: String,
        name: String,
        text: String,
    },
    SeatCode {
        game: String,
        code: String,
    },
    /// The host's disk has begun to refuse, or works again.
    Pause {
        paused: bool,
    },
    /// The message with this reference has been carried out.
    Done {
        #[serde(rename = "ref")]
        reference: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        game: Option<String>,
    },
    Error(Refused),
    #[serde(other)]
    Unknown,
}

impl Tell {
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a message has only plain values")
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChatLine {
    pub seat: Seat,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Refused {
    pub code: Code,
    /// In English.
    pub message: String,
    /// The game and the reference of the message that is refused.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game: Option<String>,
    #[serde(rename = "ref", default, skip_serializing_if = "Option::is_none")]
    pub reference: Option<String>,
}

/// Why a message was refused, for a client that has words of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Code {
    Malformed,
    Version,
    NoSuchGame,
    #[serde(rename = "no-such-code")]
    NoSuchSeat,
    NotSeated,
    NotStarted,
    NotYourTurn,
    /// The position has changed since the client last saw it.
    Stale,
    Illegal,
    NotAllowed,
    TooFast,
    Full,
    /// The host is paused, and will say when the message can be sent again.
    Storage,
    /// The host cannot read what it has stored of the game.
    Damaged,
    #[serde(other)]
    Other,
}

impl Code {
    pub fn because(self, message: impl fmt::Display) -> Refused {
        let message = plain(&message.to_string(), 200);
        Refused { code: self, message, game: None, reference: None }
    }
}

impl From<RefereeError> for Refused {
    fn from(refusal: RefereeError) -> Self {
        match refusal {
            RefereeError::NotYourTurn => Code::NotYourTurn,
            RefereeError::Illegal(_) => Code::Illegal,
            RefereeError::NotAllowed | RefereeError::NoOffer => Code::NotAllowed,
        }
        .because(refusal)
    }
}
