//! What a client sends to a host.
//!
//! A client that *follows* a game is sent every change to it. A *seat* is a player's place in a
//! game, and the host knows its holder by a secret *token*.

use gomoku_rules::Action;
use serde::{Deserialize, Serialize};

use crate::offer::Offer;
use crate::terms::Terms;
use crate::wire;

/// A client's message as it travels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Envelope {
    /// What the client asks for.
    #[serde(flatten)]
    pub message: ClientMessage,
    /// A text that the client uses for no other message. The host carries out a message with a
    /// reference only once, however often it is sent, and answers it with `done` or an error.
    #[serde(rename = "ref", default, skip_serializing_if = "Option::is_none")]
    pub reference: Option<String>,
}

impl Envelope {
    /// Returns the text to send.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a message has only plain values")
    }
}

impl From<ClientMessage> for Envelope {
    fn from(message: ClientMessage) -> Self {
        Self { message, reference: None }
    }
}

/// What a client can ask of a host. The field `game` is always a game's id.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[allow(missing_docs, reason = "a comment on each `game` would say the same")]
pub enum ClientMessage {
    /// Introduces the client. It has to come first.
    Hello {
        version: u32,
        #[serde(default)]
        name: String,
        /// The token from an earlier `welcome`, if the player has been here before.
        token: Option<String>,
        /// Whether the host is to call the client to its games that it does not follow.
        #[serde(default)]
        calls: bool,
    },
    /// Asks for a `pong`, to find out whether the connection is alive.
    Ping,
    /// Changes the player's name in their unfinished games, and in those to come.
    Name { name: String },
    /// Asks for the lists of games.
    List,
    /// Makes a game with one seat free.
    Create {
        #[serde(flatten)]
        terms: Terms,
        #[serde(default)]
        colour: ColourPreference,
        /// Whether everyone sees the game in their lists. Otherwise only its link leads to it.
        #[serde(default)]
        public: bool,
    },
    /// Takes over the seat for which another device was given this code.
    TakeSeat { code: String },
    /// Follows a game, and takes its free seat if it has one.
    Join { game: String },
    /// Follows a game, and takes no new seat.
    Follow { game: String },
    /// Stops following a game.
    Unfollow { game: String },
    /// Stops following a game, and withdraws it if it is the player's own invitation.
    Leave { game: String },
    /// Takes one step: a stone, a pass, or a choice that the opening rule asks for.
    Move {
        game: String,
        /// How many stones and passes came before this step.
        ply: usize,
        #[serde(rename = "point", with = "wire")]
        #[cfg_attr(test, ts(as = "wire::Form<_>"))]
        action: Action,
        /// The snapshot's `turn`. Unlike `ply`, it tells apart the steps of an opening, and a
        /// position before and after a takeback.
        turn: Option<u32>,
        /// How many milliseconds the player thought, so that the host can forgive the lag.
        took: Option<u32>,
    },
    /// Offers a whole set of fifth moves, which the host takes or refuses as one.
    FifthMoves {
        game: String,
        /// An action that places a stone counts as offering its point.
        #[serde(rename = "points", with = "wire")]
        #[cfg_attr(test, ts(as = "wire::Form<_>"))]
        offers: Vec<Action>,
        turn: u32,
        took: Option<u32>,
    },
    /// Gives the game up.
    Resign { game: String },
    /// Calls off a game that has not begun, with no result.
    Abort { game: String },
    /// Makes an offer, or accepts it if the other player has offered the same.
    Offer {
        game: String,
        what: Offer,
        /// If this is given and the game has moved on from it, the message is refused.
        turn: Option<u32>,
        /// If this is true the message only accepts, and if it is false it only offers.
        accept: Option<bool>,
    },
    /// Turns down the other player's offer.
    Decline { game: String, what: Offer },
    /// Takes back the player's own offer.
    Withdraw { game: String, what: Offer },
    /// Takes the win from a player who has been away too long.
    Claim { game: String },
    /// Says something to those who follow the game.
    Chat { game: String, text: String },
    /// Asks for the game as an SGF file.
    Sgf { game: String },
    /// Asks for a code with which another device can take over the player's seat.
    SeatCode { game: String },
}

impl ClientMessage {
    /// Returns the id of the game that the message names, if it names one.
    pub fn game(&self) -> Option<&str> {
        match self {
            Self::Hello { .. }
            | Self::Ping
            | Self::Name { .. }
            | Self::List
            | Self::Create { .. }
            | Self::TakeSeat { .. } => None,
            Self::Join { game }
            | Self::Follow { game }
            | Self::Unfollow { game }
            | Self::Leave { game }
            | Self::Move { game, .. }
            | Self::FifthMoves { game, .. }
            | Self::Resign { game }
            | Self::Abort { game }
            | Self::Offer { game, .. }
            | Self::Decline { game, .. }
            | Self::Withdraw { game, .. }
            | Self::Claim { game }
            | Self::Chat { game, .. }
            | Self::Sgf { game }
            | Self::SeatCode { game } => Some(game),
        }
    }
}

/// Which colour the maker of a game wants to start with. An opening rule may swap it later.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum ColourPreference {
    /// The maker opens the game.
    Black,
    /// The other player opens the game.
    White,
    /// The host tosses a coin.
    #[default]
    Random,
}
