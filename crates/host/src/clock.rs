//! The host's own time. It passes only while the host is running and able to serve, so that no
//! player's clock is charged for a restart, a sleeping computer, a change of date or a full disk.
//!
//! The host reads the *real* time at least once in every wake interval. If two readings are further
//! apart than that, the process was held up, which is called a *stall*.

use std::time::{Duration, Instant, UNIX_EPOCH};

use gomoku_referee::Now;

/// A host that wakes later than it asked to by more than this has stalled.
const TOLERATED_LATENESS: Duration = Duration::from_millis(300);
/// If the date gains more than this on the monotonic clock, the computer has slept or its date has
/// been set.
const TOLERATED_DRIFT: Duration = Duration::from_secs(3);

/// A reading of the host's own time.
#[derive(Clone, Copy)]
pub struct HostTime {
    pub instant: Instant,
    /// The same time as `instant`, but counted over all runs of the host, so that it can be stored.
    pub uptime: Duration,
    /// The real date, in seconds since 1970. It is only ever shown, and decides nothing.
    pub date: u64,
}

pub struct HostClock {
    /// The real time at the last reading.
    real: Now,
    /// The host's time at the last reading.
    now: HostTime,
    /// The longest that the host means to wait between two readings.
    pub wake_interval: Duration,
}

impl HostClock {
    pub fn new(uptime: Duration, real: Now) -> Self {
        let now = HostTime { instant: real.instant, uptime, date: seconds_since_1970(real) };
        Self { real, now, wake_interval: Duration::ZERO }
    }

    pub fn now(&self) -> HostTime {
        self.now
    }

    /// Takes a reading, and lets the host's time pass up to it. Returns how long the host has been
    /// stalled or asleep since the last reading, which is left out of its time.
    pub fn advance(&mut self, real: Now) -> Duration {
        let passed = real.instant.saturating_duration_since(self.real.instant);
        let passed_by_date = real.wall.duration_since(self.real.wall).unwrap_or_default();
        self.stand_still(real);
        if passed > self.wake_interval + TOLERATED_LATENESS {
            // The host has stalled, and none of this time counts.
            return passed;
        }
        self.now.instant += passed;
        self.now.uptime += passed;
        // Linux and macOS stop the monotonic clock in sleep, so only the date shows it.
        let slept = passed_by_date.saturating_sub(passed);
        if slept > TOLERATED_DRIFT { slept } else { Duration::ZERO }
    }

    /// Takes a reading, and lets none of the host's time pass.
    pub fn stand_still(&mut self, real: Now) {
        self.real = real;
        self.now.date = seconds_since_1970(real);
    }

    /// Returns the real time at which the host has to wake: when its own time reaches `alarm`, or
    /// after the wake interval if that is sooner.
    pub fn next_wake(&self, alarm: Option<Instant>) -> Instant {
        let until_alarm = match alarm {
            Some(alarm) => alarm.saturating_duration_since(self.now.instant),
            None => Duration::MAX,
        };
        self.real.instant + until_alarm.min(self.wake_interval)
    }
}

/// Returns `time` in whole milliseconds, as messages and stored games have it.
pub fn millis(time: Duration) -> u32 {
    time.as_millis().try_into().unwrap_or(u32::MAX)
}

fn seconds_since_1970(real: Now) -> u64 {
    real.wall.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs()
}
