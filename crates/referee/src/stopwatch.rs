//! Time on the monotonic clock, to which a change of the system's time is nothing.

use std::time::{Duration, Instant};

pub struct Stopwatch {
    banked: Duration,
    since: Option<Instant>,
}

impl Stopwatch {
    pub fn running(banked: Duration, now: Instant) -> Self {
        Self { banked, since: Some(now) }
    }

    pub fn is_running(&self) -> bool {
        self.since.is_some()
    }

    pub fn read(&self, now: Instant) -> Duration {
        let running = self.since.map(|since| now.saturating_duration_since(since));
        self.banked.saturating_add(running.unwrap_or_default())
    }

    /// When it reads `time`, if it is running. That may be in the past.
    pub fn reaches(&self, time: Duration) -> Option<Instant> {
        let since = self.since?;
        match time.checked_sub(self.banked) {
            Some(left) => since.checked_add(left),
            None => Some(since.checked_sub(self.banked - time).unwrap_or(since)),
        }
    }

    pub fn start(&mut self, now: Instant) {
        self.since.get_or_insert(now);
    }

    pub fn stop(&mut self, now: Instant) {
        (self.banked, self.since) = (self.read(now), None);
    }
}
