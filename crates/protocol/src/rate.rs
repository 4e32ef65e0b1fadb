//! Limiting how often the other end of a connection may do something.

use std::time::{Duration, Instant};

/// Allows a burst of events, and after that one event in each interval.
#[derive(Clone, Copy)]
pub struct RateLimiter {
    interval: Duration,
    burst: u32,
    /// Each event is a debt of one interval. This is when all debts so far will have been paid.
    paid_up_at: Option<Instant>,
}

impl RateLimiter {
    /// Makes a limiter that has its whole burst available.
    pub const fn new(interval: Duration, burst: u32) -> Self {
        Self { interval, burst, paid_up_at: None }
    }

    /// Returns whether an event is allowed at `now`, and counts it if so.
    pub fn try_acquire(&mut self, now: Instant) -> bool {
        let old_debt = match self.paid_up_at {
            Some(paid_up_at) => paid_up_at.saturating_duration_since(now),
            None => Duration::ZERO,
        };
        let new_debt = old_debt + self.interval;
        if new_debt > self.interval * self.burst {
            return false;
        }
        self.paid_up_at = Some(now + new_debt);
        true
    }
}
