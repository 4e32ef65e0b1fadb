//! The flags that limit a search.

use std::time::Duration;

use gomoku_engine::{ClockReading, Limits};

use crate::cli::values::{self, MAX_DEPTH};

/// The time for each move of a match that is given no limit.
const DEFAULT_MATCH_MOVE_TIME: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Default, clap::Args)]
#[command(next_help_heading = "Limits (the first that is met ends a search)")]
pub struct LimitFlags {
    /// Milliseconds for each move
    #[arg(long, value_parser = values::milliseconds)]
    pub ms: Option<Duration>,
    /// Nodes that each thread searches for a move. On one thread, the answer is the same on every
    /// machine
    #[arg(long, value_parser = values::any_count)]
    pub nodes: Option<usize>,
    /// How many plies deep to search
    #[arg(long, value_parser = values::count::<MAX_DEPTH>)]
    pub depth: Option<usize>,
    /// A player's time for the game and its increment, in seconds, as 60+1
    #[arg(long, value_parser = values::clock)]
    pub clock: Option<ClockReading>,
}

impl LimitFlags {
    /// The limits that were given, or `None` if there are none.
    pub fn given(self) -> Option<Limits> {
        let nodes = self.nodes.map(|nodes| nodes as u64);
        let limits = Limits { move_time: self.ms, clock: self.clock, depth: self.depth, nodes };
        (limits != Limits::default()).then_some(limits)
    }

    /// The limits that were given, or else those that a match has by default.
    pub fn or_match_default(self) -> Limits {
        self.given().unwrap_or(Limits::move_time(DEFAULT_MATCH_MOVE_TIME))
    }
}
