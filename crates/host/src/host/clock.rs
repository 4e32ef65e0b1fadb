//! The host's own time. It passes only while the host is running and able to serve, so that no
//! restart, stall, sleep, change of date or refusing disk reaches a player's clock.

use std::time::{Duration, Instant, UNIX_EPOCH};

use gomoku_referee::Now;

/// A host that is woken later than it asked by more than this has stalled.
const LATENESS: Duration = Duration::from_millis(300);
/// The date runs ahead of the monotonic clock by more than this only in sleep, or when it is set.
const DRIFT: Duration = Duration::from_secs(3);

/// A reading of the host's time.
#[derive(Clone, Copy)]
pub struct Moment {
    pub instant: Instant,
    /// The same time, counted over all runs of the host, so that it can be stored.
    pub uptime: Duration,
    /// In seconds since 1970. It is only ever shown.
    pub date: u64,
}

pub struct HostClock {
    /// The real time, and the host's own, when they were last read.
    real: Now,
    now: Moment,
    /// The longest that the host means to wait between two readings.
    pub beat: Duration,
}

pub fn millis(time: Duration) -> u32 {
    time.as_millis().try_into().unwrap_or(u32::MAX)
}

fn date(real: Now) -> u64 {
    real.wall.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs()
}

impl HostClock {
    pub fn new(uptime: Duration, real: Now) -> Self {
        let now = Moment { instant: real.instant, uptime, date: date(real) };
        Self { real, now, beat: Duration::ZERO }
    }

    pub fn now(&self) -> Moment {
        self.now
    }

    /// Lets time pass. Returns how long the host was stalled or asleep, which is left out.
    pub fn advance(&mut self, real: Now) -> Duration {
        let passed = real.instant.saturating_duration_since(self.real.instant);
        let by_date = real.wall.duration_since(self.real.wall).unwrap_or_default();
        self.stand_still(real);
        if passed > self.beat + LATENESS {
            return passed;
        }
        self.now.instant += passed;
        self.now.uptime += passed;
        // Linux and macOS stop the monotonic clock in sleep, so only the date shows it.
        let slept = by_date.saturating_sub(passed);
        if slept > DRIFT { slept } else { Duration::ZERO }
    }

    pub fn stand_still(&mut self, real: Now) {
        self.real = real;
        self.now.date = date(real);
    }

    /// The real time at which to wake: when the host's time reaches `alarm`, or after a beat.
    pub fn wake_for(&self, alarm: Option<Instant>) -> Instant {
        let wait = alarm.map(|alarm| alarm.saturating_duration_since(self.now.instant));
        self.real.instant + wait.unwrap_or(self.beat).min(self.beat)
    }
}
