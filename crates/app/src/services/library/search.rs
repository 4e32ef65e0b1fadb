//! Keeping the library's *hits*, the games that its search has found, up to date with its query.
//!
//! One search runs at a time. Whatever changes meanwhile is searched for next, so fast typing costs
//! two searches, and not one for each key.

use gomoku_library::{Hits, LibraryError, Query};

use crate::context::Context;
use crate::pending::{Pending, Reply};
use crate::task::{LibrarySearch, LibraryTask};

/// One page of the games that fit the query, and the search that is to replace it.
#[derive(Default)]
pub(super) struct GameSearch {
    /// The last hits stay while a new search is under way.
    pub hits: Option<Hits>,
    /// Goes up with each set of hits that arrives.
    pub revision: u32,
    query: Option<Query>,
    /// The index of the page to search for.
    page: usize,
    freshness: Freshness,
    /// Whether a listing of the saved games has been asked for and has not come. Searches wait for
    /// it, since until then the disk may lack this window's last change.
    is_waiting_for_listing: bool,
    running: Option<Pending<Hits>>,
}

/// What has changed since the last search was started. A later variant includes the earlier ones.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Freshness {
    #[default]
    Current,
    /// The query, the page or the database has changed.
    Outdated,
    /// The folder of the user's own games has to be read again before the search.
    FolderChanged,
}

impl GameSearch {
    pub fn is_up_to_date(&self) -> bool {
        self.freshness == Freshness::Current && self.running.is_none()
    }

    pub fn mark_outdated(&mut self) {
        self.freshness = self.freshness.max(Freshness::Outdated);
    }

    pub fn mark_folder_changed(&mut self) {
        self.freshness = Freshness::FolderChanged;
    }

    pub fn turn_to_page(&mut self, page: usize) {
        self.page = page;
        self.mark_outdated();
    }

    pub fn wait_for_listing(&mut self) {
        self.is_waiting_for_listing = true;
    }

    pub fn on_games_listed(&mut self) {
        self.is_waiting_for_listing = false;
        self.mark_folder_changed();
    }

    /// Starts a search if the hits are out of date, and none is running. A new query starts on its
    /// first page.
    pub fn start_if_outdated(&mut self, query: Query, cx: &mut Context) {
        if self.query.as_ref() != Some(&query) {
            self.query = Some(query.clone());
            self.turn_to_page(0);
        }
        let must_wait = self.running.is_some() || self.is_waiting_for_listing;
        if self.freshness == Freshness::Current || must_wait {
            return;
        }
        let request = LibrarySearch {
            query,
            page: self.page,
            unsaved: cx.recent.games.clone(),
            refresh: self.freshness == Freshness::FolderChanged,
        };
        self.running = Some(cx.start(|ticket| LibraryTask::Search { request, ticket }));
        self.freshness = Freshness::Current;
    }

    /// Returns the hits that `reply` brings, if it is from the search. Pass them on to
    /// [`set_hits`](Self::set_hits).
    pub fn take_reply(&mut self, reply: Reply) -> Option<Hits> {
        let hits = match reply.complete(&mut self.running)? {
            Ok(hits) => hits,
            Err(panicked) => {
                Hits { failure: Some(LibraryError::from(panicked)), ..Hits::default() }
            }
        };
        Some(hits)
    }

    pub fn set_hits(&mut self, hits: Hits) {
        // A page past the end comes back as the last one.
        if self.freshness == Freshness::Current {
            self.page = hits.page;
        }
        // Each search indexes only some of the files that are still unread, so another is needed.
        if hits.unread > 0 {
            self.mark_outdated();
        }
        self.hits = Some(hits);
        // The revision only has to differ from the last one, so it may wrap around.
        self.revision = self.revision.wrapping_add(1);
    }
}
