//! Time controls. A clock is worked out from the steps played, so undo and swaps need no care.

use std::time::Duration;

use super::{Action, PlayedStep, Seat};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename = "Clock", deny_unknown_fields)]
pub enum TimeControl {
    /// A time for all of a player's game, and what each of their turns adds to it.
    Game {
        #[serde(with = "whole_seconds")]
        total: Duration,
        #[serde(with = "whole_seconds")]
        increment: Duration,
    },
    /// A time for each thing that a player has to do.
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
    pub const fn minutes(minutes: u64, increment_seconds: u64) -> Self {
        Self::Game {
            total: Duration::from_secs(60 * minutes),
            increment: Duration::from_secs(increment_seconds),
        }
    }

    /// A time control with this many seconds for each move.
    pub const fn seconds_a_move(seconds: u64) -> Self {
        Self::Move(Duration::from_secs(seconds))
    }

    /// A seat's time after these steps. The clocks start with the first stone.
    pub fn left(self, played: &[PlayedStep], seat: Seat) -> Duration {
        let own = played.iter().skip(1).filter(|step| step.seat == seat);
        own.fold(self.at_first(), |left, step| {
            let rest = left.saturating_sub(step.took.unwrap_or_default());
            match self {
                _ if matches!(step.action, Action::TimeOut(_)) => Duration::ZERO,
                // The clocks stop where they are.
                _ if step.action.is_ending() => rest,
                Self::Game { increment, .. } if step.ends_turn => rest.saturating_add(increment),
                Self::Game { .. } => rest,
                Self::Move(_) => left,
            }
        })
    }

    /// With no more than this left, a player is warned.
    pub fn low_time(self) -> Duration {
        let whole = self.at_first();
        (whole / 10).clamp(Duration::from_secs(10), Duration::from_secs(60)).min(whole / 2)
    }

    fn at_first(self) -> Duration {
        let (Self::Game { total: time, .. } | Self::Move(time)) = self;
        time
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::OpeningRule;
    use crate::testing::opened;

    #[test]
    fn a_clock_follows_its_player_through_a_swap() {
        let mut played = opened(OpeningRule::Swap, "h8 h9 h10 black a1 b1").line();
        for (step, seconds) in played.iter_mut().zip([99, 1, 2, 4, 8, 16]) {
            step.took = Some(Duration::from_secs(seconds));
        }
        let left = |control: TimeControl| Seat::BOTH.map(|it| control.left(&played, it).as_secs());
        assert_eq!(left(TimeControl::minutes(1, 0)), [49, 40]);
        assert_eq!(left(TimeControl::minutes(1, 5)), [59, 50]);
        assert_eq!(left(TimeControl::Move(Duration::from_secs(30))), [30, 30]);
    }

    #[test]
    fn each_turn_earns_one_increment_however_many_steps_it_takes() {
        let start = "h8 white h9 black i9 white j8";
        let offers = "waive ?a1 ?a2 ?a3 ?a4 ?a5 ?a6 ?a7 ?a8 ?a9 ?a10";
        let left = |actions: &str| {
            let played = opened(OpeningRule::Taraguchi10, actions).line();
            Seat::BOTH.map(|seat| TimeControl::minutes(1, 5).left(&played, seat).as_secs())
        };
        assert_eq!(left(start), [65, 70]);
        assert_eq!(left(&format!("{start} {offers}")), [70, 70]);
        assert_eq!(left(&format!("{start} {offers} a1 o15")), [70, 75]);
    }
}
