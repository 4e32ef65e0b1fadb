//! The ways in which an outside engine fails. Each message calls the engine "it", to follow its
//! name.

use std::io;

use gomoku_rules::ActionError;

/// A bad reply is quoted up to this many characters.
const MAX_QUOTED_CHARS: usize = 80;

/// Why an engine's process gave no usable answer.
#[derive(Debug, thiserror::Error)]
pub enum ProcessError {
    /// The system could not start the program.
    #[error("it cannot be started: {0}")]
    Launch(io::Error),
    /// The engine closed its output.
    #[error("it exited")]
    Crashed,
    /// The engine did not answer in time, or the wait for it was stopped.
    #[error("it did not answer in time")]
    Timeout,
    /// The engine wrote megabytes in answer to one command.
    #[error("it flooded its output")]
    Flood,
    /// The engine gave this answer, which the protocol does not allow.
    #[error("it answered {0:?}")]
    BadReply(String),
}

impl ProcessError {
    pub(super) fn bad_reply(reply: &str) -> Self {
        Self::BadReply(reply.chars().take(MAX_QUOTED_CHARS).collect())
    }
}

/// Why an outside engine made no legal move.
#[derive(Debug, thiserror::Error)]
pub enum OutsideEngineError {
    /// The game names an engine that the user has not added. It is never run.
    #[error("it is not among the user's engines")]
    NotRegistered,
    /// The engine gave no usable answer.
    #[error(transparent)]
    Process(#[from] ProcessError),
    /// The engine's answer breaks the rules.
    #[error(transparent)]
    IllegalAction(#[from] ActionError),
}
