//! A stopwatch that can be paused. It runs on monotonic time, so setting the system's clock does
//! not disturb it.

use std::time::{Duration, Instant};

/// Adds up the time for which it has run. The present moment is always passed in.
pub struct Stopwatch {
    /// The time that was measured before the stopwatch was last started.
    earlier: Duration,
    /// When the stopwatch was last started, or `None` while it is stopped.
    running_since: Option<Instant>,
}

impl Stopwatch {
    /// A stopwatch that shows `reading` at `now`, and runs on from there.
    pub fn running(reading: Duration, now: Instant) -> Self {
        Self { earlier: reading, running_since: Some(now) }
    }

    pub fn is_running(&self) -> bool {
        self.running_since.is_some()
    }

    pub fn read(&self, now: Instant) -> Duration {
        match self.running_since {
            Some(since) => self.earlier.saturating_add(now.saturating_duration_since(since)),
            None => self.earlier,
        }
    }

    /// The moment at which a running stopwatch shows `reading`, which may be in the past. Returns
    /// `None` while it is stopped, or if that moment is too far ahead to represent.
    pub fn moment_of(&self, reading: Duration) -> Option<Instant> {
        let since = self.running_since?;
        if reading >= self.earlier {
            since.checked_add(reading - self.earlier)
        } else {
            Some(since.checked_sub(self.earlier - reading).unwrap_or(since))
        }
    }

    pub fn start(&mut self, now: Instant) {
        if self.running_since.is_none() {
            self.running_since = Some(now);
        }
    }

    pub fn stop(&mut self, now: Instant) {
        self.earlier = self.read(now);
        self.running_since = None;
    }
}
