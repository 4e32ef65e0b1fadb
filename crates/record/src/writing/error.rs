//! Why a game cannot be written at all. What is only left out is a [`Loss`](crate::Loss).

use std::io;

use gomoku_rules::Size;

use crate::Record;

/// A game with more steps than this is an opening library, which nobody reads as a web page.
pub(crate) const MOST_PAGE_STEPS: usize = 10_000;
/// Few steps can still make a huge web page, as each diagram repeats its stones.
pub(crate) const MOST_PAGE_BYTES: usize = 50 << 20;

/// Why a game cannot be written in some format.
#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    /// The game has a board of this size, which the format lacks.
    #[error("the format holds only a 15x15 board, not {0}")]
    Size(Size),
    /// The game starts from a position that stones in turn cannot reach.
    #[error("the format holds no set-up position, and no order of moves leads to this one")]
    SetUp,
    /// The game is too large for a web page.
    #[error(
        "a page holds at most {} moves, counting variations, and {} MB",
        MOST_PAGE_STEPS,
        MOST_PAGE_BYTES >> 20
    )]
    TooLarge,
    /// The output could not be written, or a picture could not be encoded.
    #[error(transparent)]
    Io(#[from] io::Error),
}

pub(crate) fn require_15x15(record: &Record) -> Result<(), WriteError> {
    let size = record.game.start().size();
    if size == Size::DEFAULT { Ok(()) } else { Err(WriteError::Size(size)) }
}
