//! The time, as it is passed in to code that reads no clock of its own.

use std::time::{Instant, SystemTime};

/// One moment, by both of the system's clocks.
#[derive(Clone, Copy, Debug)]
pub struct Now {
    /// The monotonic time, for measuring how long something takes.
    pub instant: Instant,
    /// The date and time of day, for saying when something happened. It can jump.
    pub wall: SystemTime,
}

impl Now {
    /// Reads the system's clocks.
    pub fn read() -> Self {
        Self { instant: Instant::now(), wall: SystemTime::now() }
    }
}
