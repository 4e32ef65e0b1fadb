//! When a game was played. A record may know that in two ways: by a date in a file's own words, or
//! by the moment at which this app began the game.

use jiff::{Timestamp, ZonedDateTime};

use super::Record;
use crate::Period;

/// When a game was played, in a form that sorts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayedAt {
    /// The day, or only the month or the year if no more is known.
    pub period: Period,
    /// The time of day in milliseconds, or 0 if it is not known.
    pub millisecond: u32,
}

impl Record {
    /// The date in the file's words, or else the day in UTC on which the game began, or empty.
    pub fn date(&self) -> String {
        if self.details.date.is_empty()
            && let Some(started) = self.started_timestamp()
        {
            return started.strftime("%Y-%m-%d").to_string();
        }
        self.details.date.clone()
    }

    pub(crate) fn started_timestamp(&self) -> Option<Timestamp> {
        Timestamp::try_from(self.started?).ok()
    }

    /// The date that the file gives, or else the local day and time at which the game began.
    pub fn played_at(&self) -> Option<PlayedAt> {
        if !self.details.date.is_empty() {
            return Some(PlayedAt { period: Period::within(&self.details.date)?, millisecond: 0 });
        }
        let time = ZonedDateTime::try_from(self.started?).ok()?;
        let period = Period::new(time.year().max(0) as u32, time.month() as u32, time.day() as u32);
        let minutes = time.hour() as u32 * 60 + time.minute() as u32;
        let seconds = minutes * 60 + time.second() as u32;
        Some(PlayedAt { period, millisecond: seconds * 1000 + time.millisecond() as u32 })
    }
}
