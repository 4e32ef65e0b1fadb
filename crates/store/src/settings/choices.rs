//! The small types that single settings have. Their names are on users' disks.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// The colour that the user wants to play. Under an opening rule with a swap, Black is the player
/// who opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Side")]
pub enum ColourChoice {
    /// The user moves first.
    Black,
    /// The user moves second.
    White,
    /// The colour is drawn by lot for each game.
    Random,
}

/// Whether the window is light or dark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Appearance {
    /// The window follows the desktop.
    System,
    /// The window is always light.
    Light,
    /// The window is always dark.
    Dark,
}

/// The speed of a game that plays itself: one between two computers, or a replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Pace")]
pub enum PlaybackSpeed {
    /// There is time to think about each move.
    Slow,
    /// There is time to see each move.
    Normal,
    /// Several moves are made each second.
    Fast,
}

impl PlaybackSpeed {
    /// Returns how long each position stays on the board.
    pub fn time_between_moves(self) -> Duration {
        match self {
            Self::Slow => Duration::from_millis(2000),
            Self::Normal => Duration::from_millis(900),
            Self::Fast => Duration::from_millis(250),
        }
    }
}

/// What the player needs to return to a host, or to a game there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OnlineSeat {
    /// The link to the host, or to the game.
    pub link: String,
    /// The secret by which the host knows the player.
    pub token: String,
    /// Whether this app is itself the host.
    pub is_own_host: bool,
}

/// How large the window is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WindowSize {
    /// The window has this width and this height, in logical pixels.
    Normal(u16, u16),
    /// The window fills the screen.
    Maximised,
}
