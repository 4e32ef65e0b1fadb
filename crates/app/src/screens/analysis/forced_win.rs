//! The search for a forced win, and stepping through the one that it finds.

use gomoku_coach::WinKind;
use gomoku_coach::analysis::WinVerdict;
use gomoku_rules::{Point, State};

use crate::context::Context;
use crate::job;
use crate::pending::{Panicked, Pending, Reply};
use crate::task::SearchTask;

/// How the search for a forced win for the side to move stands.
pub enum ForcedWin {
    Searching(Pending<WinVerdict>),
    Found {
        kind: WinKind,
        /// The winner's moves with the loser's replies.
        moves: Vec<Point>,
        /// How many of the moves are on the board. It is at least one.
        shown: usize,
    },
    /// It is proved that there is no win by fours and threes.
    Disproved,
    /// The search ran out of time.
    Unknown,
}

impl ForcedWin {
    pub(super) fn search(state: &State, cx: &mut Context) -> Self {
        let job = job::ProveWin { state: state.clone() };
        Self::Searching(cx.start(|ticket| SearchTask::ProveWin(job, ticket)))
    }

    /// Puts the first `count` moves of a found win on the board, but at least one.
    pub(super) fn show_moves(&mut self, count: usize) {
        if let Self::Found { moves, shown, .. } = self {
            *shown = count.clamp(1, moves.len());
        }
    }

    /// Takes the search's result, if `reply` brings it.
    pub(super) fn on_reply(&mut self, reply: Reply) -> Result<(), Panicked> {
        if let Self::Searching(search) = self
            && let Some(result) = search.accept(reply)
        {
            *self = match result? {
                WinVerdict::Found(win) => Self::Found { kind: win.kind, moves: win.line, shown: 1 },
                WinVerdict::Disproved => Self::Disproved,
                WinVerdict::Unknown => Self::Unknown,
            };
        }
        Ok(())
    }
}
