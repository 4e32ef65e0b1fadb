//! Keeps a running search within its limits. Its work is counted in *nodes*, the moves it tries.

use std::time::{Duration, Instant};

use crate::limits::Limits;
use crate::stop::Stop;

/// Reading the clock costs as much as a node, so it is read only once in this many nodes.
const NODES_BETWEEN_POLLS: u64 = 128;

/// [`Limits`] whose time has started to run.
#[derive(Clone)]
pub(crate) struct Budget {
    started: Instant,
    /// The search breaks off after this time.
    hard_limit: Option<Duration>,
    /// The search starts no new depth after this time.
    soft_limit: Option<Duration>,
    max_nodes: u64,
    stop: Stop,
    /// The node count at which the clock and the stop flag are next read.
    next_poll: u64,
    is_spent: bool,
}

impl Budget {
    pub(crate) fn start(limits: &Limits, stop: &Stop) -> Self {
        Self {
            started: Instant::now(),
            hard_limit: limits.hard_time_limit(),
            soft_limit: limits.soft_time_limit(),
            max_nodes: limits.nodes.unwrap_or(u64::MAX),
            stop: stop.clone(),
            next_poll: 0,
            is_spent: false,
        }
    }

    /// Whether the search may be long enough to touch most pages of a large hash table.
    pub(crate) fn is_long(&self) -> bool {
        self.max_nodes > 1_000_000 && self.hard_limit.is_none_or(|time| time.as_millis() >= 100)
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Whether a search that has taken `nodes` must break off. Once this is true, it stays true.
    #[inline]
    pub(crate) fn must_stop(&mut self, nodes: u64) -> bool {
        if nodes >= self.next_poll {
            self.next_poll = (nodes + NODES_BETWEEN_POLLS).min(self.max_nodes);
            self.is_spent = nodes >= self.max_nodes
                || self.stop.is_raised()
                || self.hard_limit.is_some_and(|time| self.elapsed() >= time);
        }
        self.is_spent
    }

    /// Replaces the limit on nodes, for more work after a search that has ended in time.
    pub(crate) fn set_max_nodes(&mut self, max_nodes: u64) {
        self.max_nodes = max_nodes;
        self.next_poll = 0;
    }

    /// The last answer of [`Budget::must_stop`].
    #[inline]
    pub(crate) fn is_spent(&self) -> bool {
        self.is_spent
    }

    /// The limits for a search that may take the whole budget divided by `divisor`, but no more
    /// time than is left.
    pub(crate) fn share(&self, divisor: u32) -> Limits {
        let move_time = self.hard_limit.map(|whole| {
            let left = whole.saturating_sub(self.elapsed());
            (whole / divisor).min(left)
        });
        Limits { move_time, ..Limits::nodes(self.max_nodes / u64::from(divisor)) }
    }

    /// Whether there is time to start another depth, for a move that deserves `percent` of the
    /// usual time.
    pub(crate) fn allows_another_depth(&self, percent: u32) -> bool {
        self.soft_limit.is_none_or(|time| self.elapsed() < time * percent / 100)
    }
}
