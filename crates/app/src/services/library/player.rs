//! The statistics of the player whom the library's filters name.

use gomoku_library::{LibraryError, PlayerStats, Query};

use crate::context::Context;
use crate::pending::{Pending, Reply};
use crate::task::LibraryTask;

/// The chosen player's statistics, and the task that counts them.
#[derive(Default)]
pub(super) struct ChosenPlayer {
    pub stats: Option<PlayerStats>,
    /// The games that the statistics are of. It is `None` while no player is chosen.
    query: Option<Query>,
    /// Whether games have come, gone or changed since the count was started.
    is_outdated: bool,
    counting: Option<Pending<Result<PlayerStats, LibraryError>>>,
}

impl ChosenPlayer {
    /// Asks for a new count. The old statistics stay on show until it is done.
    pub fn mark_outdated(&mut self) {
        self.is_outdated = true;
    }

    /// Starts a count if the query has changed, or the games have.
    pub fn count_if_outdated(&mut self, query: Option<Query>, cx: &mut Context) {
        if self.query != query {
            self.query = query;
            self.stats = None;
        } else if !self.is_outdated {
            return;
        }
        self.is_outdated = false;
        self.counting = None;
        if let Some(query) = self.query.clone() {
            // The latest changes to these games may not have reached the disk yet.
            let unsaved = cx.recent.games.clone();
            let task = cx.start(|ticket| LibraryTask::CountPlayerStats { query, unsaved, ticket });
            self.counting = Some(task);
        }
    }

    /// Takes the statistics, if `reply` brings them.
    pub fn on_reply(&mut self, reply: Reply) -> Result<(), LibraryError> {
        if let Some(Ok(result)) = reply.complete(&mut self.counting) {
            self.stats = Some(result?);
        }
        Ok(())
    }
}
