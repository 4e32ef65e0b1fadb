//! A time control as whole seconds.

use std::time::Duration;

use gomoku_rules::TimeControl;
use serde::{Deserialize, Serialize};

use super::Wire;

/// A time control as it is sent.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Clock"))]
pub struct ClockSeconds {
    /// The seconds that a player has for the whole game, or for each move.
    total: u32,
    /// The seconds that each turn adds. It does not count if the time is for each move.
    #[serde(default)]
    increment: u32,
    /// Whether the time is for each move.
    #[serde(default)]
    each_move: bool,
}

impl Wire for TimeControl {
    type Form = ClockSeconds;

    fn to_wire(&self) -> ClockSeconds {
        let seconds = |time: Duration| time.as_secs().try_into().unwrap_or(u32::MAX);
        match *self {
            Self::Game { total, increment } => ClockSeconds {
                total: seconds(total),
                increment: seconds(increment),
                each_move: false,
            },
            Self::Move(time) => {
                ClockSeconds { total: seconds(time), increment: 0, each_move: true }
            }
        }
    }

    fn from_wire(clock: ClockSeconds) -> Self {
        let total = Duration::from_secs(clock.total.into());
        let increment = Duration::from_secs(clock.increment.into());
        if clock.each_move { Self::Move(total) } else { Self::Game { total, increment } }
    }
}
