//! Tasks for an engine that the user has added, which runs as a process of its own.

use std::path::PathBuf;
use std::sync::Weak;

use gomoku_piskvork::{MoveRequest, OutsideEngineError, SearchInfo, TrialReport};
use gomoku_rules::Action;

use crate::pending::Ticket;

#[expect(clippy::large_enum_variant, reason = "it travels in a box")]
pub enum OutsideEngineTask {
    /// Asks for an action, starting the process if it is not running yet.
    Ask { process: ProcessHandle, request: MoveRequest, ticket: Ticket<EngineReply> },
    /// Checks that the program at `path` is an engine, by asking it for one move.
    Try { path: PathBuf, ticket: Ticket<Result<TrialReport, OutsideEngineError>> },
}

/// Names one process of an outside engine, and tells the shell how long to keep it running.
pub struct ProcessHandle(pub(crate) Weak<()>);

impl ProcessHandle {
    /// Whether the screen that uses the process may still ask it something.
    pub fn is_wanted(&self) -> bool {
        self.0.strong_count() > 0
    }
}

impl PartialEq for ProcessHandle {
    fn eq(&self, other: &Self) -> bool {
        self.0.ptr_eq(&other.0)
    }
}

/// What an outside engine says after it was asked for an action.
pub enum EngineReply {
    /// The engine is still thinking, and more replies will follow.
    Thinking(SearchInfo),
    Acted(Action),
    Failed(OutsideEngineError),
}
