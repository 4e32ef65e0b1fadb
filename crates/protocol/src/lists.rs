//! The lists of games that a client shows in its lobby.

use gomoku_record::GameResult;
use gomoku_rules::{Colour, Seat};
use serde::{Deserialize, Serialize};

use crate::snapshot::{CallReason, EndReason};
use crate::terms::Terms;
use crate::wire;

/// The games at a host that one player can see.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameLists {
    /// The player's unfinished games and invitations. Those that need the player come first.
    pub yours: Vec<GameSummary>,
    /// The player's finished games, the newest first.
    pub finished: Vec<GameSummary>,
    /// Other players' public games that have a free seat.
    pub open: Vec<GameSummary>,
    /// Other players' public games that are being played.
    pub live: Vec<GameSummary>,
}

/// A game in brief, as one player sees it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameSummary {
    /// The game's id.
    pub id: String,
    /// The names of those who are seated, in the order of their seats.
    pub names: Vec<String>,
    /// The rules, the board and the clock.
    #[serde(flatten)]
    pub terms: Terms,
    /// Whether everyone sees the game in their lists.
    pub public: bool,
    /// The player's colour, if they have a seat.
    #[serde(default, with = "wire")]
    #[cfg_attr(test, ts(as = "wire::Form<_>"))]
    pub you: Option<Colour>,
    /// The player's seat, if they have one.
    #[cfg_attr(test, ts(as = "Option<u8>"))]
    pub seat: Option<Seat>,
    /// The seat that must act. There is none while a seat is free, or after the end.
    #[cfg_attr(test, ts(as = "Option<u8>"))]
    pub actor: Option<Seat>,
    /// What the game needs of the player.
    pub need: Option<CallReason>,
    /// Who has won. A game that goes on has no result, and nor has an aborted one.
    #[serde(default, with = "wire")]
    #[cfg_attr(test, ts(as = "wire::Form<_>"))]
    pub result: Option<GameResult>,
    /// Why the game is over, if it is.
    pub ending: Option<EndReason>,
    /// How many stones and passes have been played.
    pub plies: usize,
    /// When the last step was taken, or else the game was made, in seconds since 1970.
    pub date: u64,
}
