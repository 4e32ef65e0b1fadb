//! What a host sends to a client.

use gomoku_rules::Seat;
use serde::{Deserialize, Serialize};

use crate::error::HostError;
use crate::lists::{GameLists, GameSummary};
use crate::snapshot::GameSnapshot;

/// An answer to a client's message, or news of a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub enum HostMessage {
    /// The answer to `hello`.
    Welcome {
        /// The secret by which the host knows this player again.
        token: String,
    },
    /// The answer to `ping`.
    Pong,
    /// The answer to `list`.
    List(GameLists),
    /// A game that the client follows, as it stands.
    Game(Box<GameSnapshot>),
    /// One of the player's games that the client does not follow needs them, or has ceased to.
    Call(GameSummary),
    /// What the players of a game have said.
    Chat {
        /// The game's id.
        game: String,
        /// The lines, the oldest first.
        lines: Vec<ChatLine>,
        /// Whether these lines replace all earlier ones. Otherwise they follow them.
        whole: bool,
    },
    /// The answer to `sgf`.
    Sgf {
        /// The game's id.
        game: String,
        /// A name for the file.
        name: String,
        /// The file's contents.
        text: String,
    },
    /// The answer to `seat-code`.
    SeatCode {
        /// The game's id.
        game: String,
        /// What the player has to type on the other device.
        code: String,
    },
    /// The host has become unable to save games, or able again.
    Pause {
        /// While this is true, the clocks stand still and the host refuses all actions.
        paused: bool,
    },
    /// The host has carried out a message that had a reference.
    Done {
        /// That message's reference.
        #[serde(rename = "ref")]
        reference: String,
        /// After `create` or `take-seat`, the id of the game in which the player has a seat.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        game: Option<String>,
    },
    /// The host has refused a message, and nothing has changed.
    Error(HostError),
    /// A type of message that only a newer host knows, and that a client skips.
    #[serde(other)]
    #[cfg_attr(test, ts(skip))]
    Unknown,
}

impl HostMessage {
    /// Returns the text to send.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a message has only plain values")
    }
}

/// One thing that a player has said.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ChatLine {
    /// The speaker's seat.
    #[cfg_attr(test, ts(as = "u8"))]
    pub seat: Seat,
    /// The speaker's words.
    pub text: String,
}
