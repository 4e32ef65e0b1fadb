//! Time controls.
//!
//! No clock is stored. A player's time is worked out from the steps that were played, so it stays
//! right through an undo or a swap of colours.
//!
//! A *step* is one action, such as a stone or a choice of colour. A *turn* is all the steps that
//! one player takes in a row, which in an opening can be several.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{Action, PlayedStep, Seat};

/// How much time a player has. It is serialised in whole seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
// Saved games and settings know this type by the name `Clock`.
#[serde(rename = "Clock", deny_unknown_fields)]
pub enum TimeControl {
    /// One allowance for the whole game.
    Game {
        /// The time that a player starts with.
        #[serde(with = "whole_seconds")]
        total: Duration,
        /// The time that a player gains with each turn.
        #[serde(with = "whole_seconds")]
        increment: Duration,
    },
    /// The same allowance afresh for each step that a player has to take.
    Move(#[serde(with = "whole_seconds")] Duration),
}

/// Files keep a time control's times as whole seconds.
mod whole_seconds {
    use std::time::Duration;

    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(time: &Duration, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(time.as_secs().try_into().unwrap_or(u32::MAX))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Duration, D::Error> {
        let seconds = u32::deserialize(deserializer)?;
        Ok(Duration::from_secs(seconds.into()))
    }
}

impl TimeControl {
    /// An allowance in minutes for the whole game, with an increment in seconds.
    pub const fn minutes(minutes: u64, increment_seconds: u64) -> Self {
        Self::Game {
            total: Duration::from_secs(60 * minutes),
            increment: Duration::from_secs(increment_seconds),
        }
    }

    /// An allowance of this many seconds for each move.
    pub const fn seconds_a_move(seconds: u64) -> Self {
        Self::Move(Duration::from_secs(seconds))
    }

    /// The time that `seat` has after `played`. The first step is free, since it starts the clocks.
    pub fn left(self, played: &[PlayedStep], seat: Seat) -> Duration {
        let own_steps = played.iter().skip(1).filter(|step| step.seat == seat);
        own_steps.fold(self.starting_time(), |before, step| self.left_after(step, before))
    }

    /// The time that a player has after `step`, given the time that they had `before` it.
    fn left_after(self, step: &PlayedStep, before: Duration) -> Duration {
        if matches!(step.action, Action::TimeOut(_)) {
            return Duration::ZERO;
        }
        let unused = before.saturating_sub(step.took.unwrap_or_default());
        // At the end of a game, the clocks stop where they are.
        if step.action.is_ending() {
            return unused;
        }
        match self {
            Self::Game { increment, .. } if step.ends_turn => unused.saturating_add(increment),
            Self::Game { .. } => unused,
            Self::Move(_) => before,
        }
    }

    /// The time left at which a player is warned: a tenth of the allowance, kept within 10 to 60
    /// seconds, and never more than half of it.
    pub fn low_time(self) -> Duration {
        let allowance = self.starting_time();
        let tenth = (allowance / 10).clamp(Duration::from_secs(10), Duration::from_secs(60));
        tenth.min(allowance / 2)
    }

    fn starting_time(self) -> Duration {
        match self {
            Self::Game { total, .. } => total,
            Self::Move(each) => each,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::OpeningRule;
    use crate::testing::opened;

    // In a list of actions, `black` and `white` choose a colour, `?a1` offers a fifth move, and
    // `waive` gives up the choice of colour for ten such offers.

    /// The seconds that the first seat and the second have left.
    fn seconds_left(control: TimeControl, played: &[PlayedStep]) -> [u64; 2] {
        Seat::BOTH.map(|seat| control.left(played, seat).as_secs())
    }

    #[test]
    fn a_clock_follows_its_player_through_a_swap() {
        // The first seat takes steps 1, 2, 3 and 5, of which the first is free. The second seat
        // takes Black at step 4, and plays step 6.
        let mut played = opened(OpeningRule::Swap, "h8 h9 h10 black a1 b1").line();
        for (step, seconds) in played.iter_mut().zip([99, 1, 2, 4, 8, 16]) {
            step.took = Some(Duration::from_secs(seconds));
        }
        // The seats have used 1 + 2 + 8 and 4 + 16 seconds, and each has ended two turns.
        assert_eq!(seconds_left(TimeControl::minutes(1, 0), &played), [49, 40]);
        assert_eq!(seconds_left(TimeControl::minutes(1, 5), &played), [59, 50]);
        assert_eq!(seconds_left(TimeControl::seconds_a_move(30), &played), [30, 30]);
    }

    #[test]
    fn each_turn_earns_one_increment_however_many_steps_it_takes() {
        let start = "h8 white h9 black i9 white j8";
        let offers = "waive ?a1 ?a2 ?a3 ?a4 ?a5 ?a6 ?a7 ?a8 ?a9 ?a10";
        let left_after = |actions: &str| {
            let played = opened(OpeningRule::Taraguchi10, actions).line();
            seconds_left(TimeControl::minutes(1, 5), &played)
        };
        // No time is used, so a seat has 60 seconds and 5 for each turn. The first stone's turn
        // earns none.
        assert_eq!(left_after(start), [65, 70]);
        assert_eq!(left_after(&format!("{start} {offers}")), [70, 70]);
        assert_eq!(left_after(&format!("{start} {offers} a1 o15")), [70, 75]);
    }
}
