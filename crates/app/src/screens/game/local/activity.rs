//! What a local game is waiting for.

use gomoku_coach::{Hint, Reason};
use gomoku_piskvork::OutsideEngineError;
use gomoku_rules::Action;

use crate::pending::Pending;
use crate::task::EngineReply;

/// What is going on in the present position. A change of position replaces the activity, which
/// stops any task that it holds.
///
/// A *program* is the built-in engine or an outside one. Its *step* is a stone or any other action.
pub enum Activity {
    /// The user is to move, or the game is over.
    Waiting,
    SeekingHint(Pending<Option<Hint>>),
    Hinting(Hint, HintStep),
    /// The coach looks at the user's last move before the game goes on.
    Checking(Pending<Option<Reason>>),
    /// The user's last move loses by force, and they may take it back.
    Warning(Reason),
    /// One of two people at this computer has yet to answer the other's offer of a draw.
    DrawOffered,
    /// A program is deciding whether to accept a draw.
    WeighingDraw(Pending<bool>),
    /// A program is to move, and waits for its opening book to be read.
    ReadingBook,
    /// The built-in engine is searching for its step.
    Thinking(Pending<Action>),
    /// An outside engine is searching for its step.
    AskingEngine(Pending<EngineReply>),
    /// A program has chosen this step, which is played after a short pause.
    Chosen(Action),
    Paused,
    /// The built-in engine or the coach has hit a bug.
    SearchFailed,
    EngineFailed(OutsideEngineError),
}

/// How much of a hint is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HintStep {
    Idea,
    Area,
    Move,
}

impl Activity {
    /// Whether the game waits for a program's step, or for the coach to let the program start on
    /// it.
    pub fn is_computer_busy(&self) -> bool {
        self.is_program_moving() || matches!(self, Self::ReadingBook | Self::Checking(_))
    }

    /// Whether a program has been asked for a step that is not on the board yet.
    pub(super) fn is_program_moving(&self) -> bool {
        matches!(self, Self::Thinking(_) | Self::AskingEngine(_) | Self::Chosen(_))
    }

    /// Whether the game stands still until the user says how it is to go on.
    pub(crate) fn awaits_answer(&self) -> bool {
        matches!(self, Self::Warning(_) | Self::SearchFailed | Self::EngineFailed(_))
    }
}
