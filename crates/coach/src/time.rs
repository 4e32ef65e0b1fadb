//! Points in time, in the form in which a player's progress stores them.

use std::time::{SystemTime, UNIX_EPOCH};

/// Milliseconds since the start of 1970.
pub type UnixMillis = u64;

/// Converts a time of the system's clock. A time before 1970 becomes 0.
pub fn unix_millis(time: SystemTime) -> UnixMillis {
    let since_1970 = time.duration_since(UNIX_EPOCH).unwrap_or_default();
    since_1970.as_millis() as UnixMillis
}
