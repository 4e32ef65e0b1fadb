//! What a client sends.

use serde::{Deserialize, Serialize};

use super::{Terms, Word};

/// A message, with the reference under which it is carried out only once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Envelope {
    #[serde(flatten)]
    pub ask: Ask,
    #[serde(rename = "ref", default, skip_serializing_if = "Option::is_none")]
    pub reference: Option<String>,
}

impl From<Ask> for Envelope {
    fn from(ask: Ask) -> Self {
        Self { ask, reference: None }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Ask {
    Hello {
        version: u32,
        #[serde(default)]
        name: String,
        token: Option<String>,
        /// Whether the client is to be called to games that it does not follow.
        #[serde(default)]
        calls: bool,
    },
    Ping,
    Name {
        name: String,
    },
    List,
    Create {
        #[serde(flatten)]
        terms: Terms,
        #[serde(default)]
        colour: Preference,
        #[serde(default)]
        public: bool,
    },
    TakeSeat {
        code: String,
    },
    /// Follows a game, and takes its free seat.
    Join {
        game: String,
    },
    Follow {
        game: String,
    },
    Unfollow {
        game: String,
    },
    /// Stops following a game, and withdraws it if it is the client's own invitation.
    Leave {
        game: String,
    },
    Move {
        game: String,
        /// How many stones and passes came before it.
        ply: usize,
        point: Word,
        /// The game's own, which also tells apart an opening's steps and a position taken back.
        turn: Option<u32>,
        /// How many milliseconds the player thought, so that lag can be forgiven.
        took: Option<u32>,
    },
    FifthMoves {
        game: String,
        points: Vec<Word>,
        turn: u32,
        took: Option<u32>,
    },
    Resign {
        game: String,
    },
    Abort {
        game: String,
    },
    /// Offers, or accepts if the other player has offered the same.
    Offer {
        game: String,
        what: Offer,
        turn: Option<u32>,
        /// Which of the two is meant, if only one is.
        accept: Option<bool>,
    },
    Decline {
        game: String,
        what: Offer,
    },
    Withdraw {
        game: String,
        what: Offer,
    },
    /// Takes the win from a player who has been away too long.
    Claim {
        game: String,
    },
    Chat {
        game: String,
        text: String,
    },
    Sgf {
        game: String,
    },
    SeatCode {
        game: String,
    },
}

impl Ask {
    /// The id of the game that it is about.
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

/// Under an opening with a swap, Black is the one who opens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Preference {
    Black,
    White,
    #[default]
    Random,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Offer {
    Draw,
    Takeback,
    Rematch,
}
