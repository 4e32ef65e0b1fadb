//! Follows the running clock of a local game: a loss on time, the warning of low time, and saving
//! the time that has been used.

use std::time::{Duration, Instant};

use super::LocalGame;
use crate::context::{Context, until_next_second};
use crate::effect::Sound;
use crate::game_sounds::LowTimeAlarm;

/// A running clock is saved this often, so a crash gives a player no more than this back.
const SAVE_INTERVAL: Duration = Duration::from_secs(5);
/// A running clock is looked at every second. After a gap this long, the computer was asleep or the
/// app was frozen, which costs the player nothing.
const LONGEST_GAP: Duration = Duration::from_secs(3);

/// What was known of the clock when it was last looked at.
pub(super) struct ClockWatch {
    looked_at: Instant,
    /// How many whole [`SAVE_INTERVAL`]s the present step had taken.
    intervals_saved: u64,
    low_time_alarm: LowTimeAlarm,
}

impl ClockWatch {
    /// `spent` is the time that the present step has taken so far.
    pub fn new(spent: Duration, now: Instant) -> Self {
        Self {
            looked_at: now,
            intervals_saved: save_intervals_in(spent),
            low_time_alarm: LowTimeAlarm::after(spent),
        }
    }

    pub fn begin_step(&mut self) {
        *self = Self::new(Duration::ZERO, self.looked_at);
    }
}

fn save_intervals_in(time: Duration) -> u64 {
    time.as_secs() / SAVE_INTERVAL.as_secs()
}

impl LocalGame {
    /// Lets the referee do what nobody asks for, such as ending the game on time. Every handler
    /// calls this first, since an event can come after a clock has run out and before the next
    /// tick.
    pub(super) fn update_referee(&mut self, cx: &mut Context) {
        let now = cx.now.instant;
        let last_look = std::mem::replace(&mut self.clock_watch.looked_at, now);
        let was_asleep = now > last_look + LONGEST_GAP;
        if was_asleep && self.referee.running_clock(now).is_some() {
            // The time since the last look is given back.
            self.referee.set_spent(self.referee.spent(last_look), now);
        }
        if let Some(ruling) = self.referee.tick(now) {
            let user_moved_in = None;
            self.follow_ruling(ruling, user_moved_in, cx);
        }
    }

    /// When the clock on the screen next shows another second.
    pub(super) fn next_clock_change(&self, now: Instant) -> Option<Instant> {
        let clock = self.referee.running_clock(now)?;
        Some(now + until_next_second(clock.left))
    }

    /// Warns the user when their time runs low, and saves the time that has been used.
    pub(super) fn follow_running_clock(&mut self, cx: &mut Context) {
        let now = cx.now.instant;
        if self.referee.running_clock(now).is_none() {
            return;
        }
        if let Some(seat) = self.clock_watch.low_time_alarm.check(&self.referee, now)
            && self.is_user(seat)
        {
            self.sound(Sound::LowTime, cx);
        }
        let intervals = save_intervals_in(self.referee.spent(now));
        if intervals > self.clock_watch.intervals_saved {
            self.clock_watch.intervals_saved = intervals;
            self.save(cx);
        }
    }
}
