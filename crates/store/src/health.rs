//! Remembers whether saving works, so that the user hears of a failure once and not at each retry.

use crate::error::IoError;
use crate::request::{FileKind, StoreReply};

/// What was last reported about saving one kind of file.
pub struct SaveHealth {
    kind: FileKind,
    /// The last outcome. It starts as `Ok`, so nothing is reported until a save fails.
    reported: Result<(), IoError>,
}

impl SaveHealth {
    pub fn new(kind: FileKind) -> Self {
        Self { kind, reported: Ok(()) }
    }

    /// Adds a reply to `replies` if the outcome of a save differs from the one before.
    pub fn report(&mut self, outcome: Result<(), IoError>, replies: &mut Vec<StoreReply>) {
        if outcome != self.reported {
            self.reported = outcome.clone();
            replies.push(StoreReply::SaveStatus(self.kind, outcome));
        }
    }
}
