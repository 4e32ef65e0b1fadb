//! Why our engine refuses a manager's command.

use gomoku_rules::{ActionError, Size, SizeError};

use crate::wire::WirePoint;

/// Why a command is refused. The manager is sent `UNKNOWN <message>` for an unknown command,
/// and `ERROR <message>` for every other error.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum CommandError {
    #[error("{0:?} is not a command")]
    Unknown(String),
    #[error("expected {expected}, not {found:?}")]
    Malformed { expected: &'static str, found: String },
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error("the board must be square")]
    NotSquare,
    #[error(
        "rule {0} is not supported; there are 0 (freestyle), 1 (standard), 4 (renju), 8 and 9 (caro)"
    )]
    UnsupportedRule(i64),
    #[error("START must come first")]
    NotStarted,
    #[error("{0} is off the {1} board")]
    OffBoard(WirePoint, Size),
    #[error("{0} is occupied")]
    Occupied(WirePoint),
    #[error("there is no stone at {0}")]
    NoStone(WirePoint),
    #[error("the board is not empty")]
    NotEmpty,
    #[error("SWAP2BOARD takes 0, 3 or 5 stones, not {0}")]
    Swap2Stones(usize),
    #[error("this step of Swap2 follows {expected} stones, not {found}")]
    Swap2Step { expected: usize, found: usize },
    #[error("these {0} stones do not fit this step of Soosyrv-8")]
    SoosyrvStones(usize),
    #[error("a list of stones must end with DONE")]
    UnfinishedList,
    #[error("DONE ends no list of stones")]
    StrayDone,
    #[error("{}", ActionError::GameOver)]
    GameOver,
    #[error("every free point is forbidden or blocked")]
    NoMove,
}

impl CommandError {
    pub(crate) fn malformed(expected: &'static str, found: &str) -> Self {
        Self::Malformed { expected, found: found.to_owned() }
    }
}
