//! A game as a bare row of moves, for the formats that hold no more.

use std::io;
use std::time::Duration;

use gomoku_rules::{Action, Colour, Point, Size, State};

use super::loss::{Loss, Losses};
use super::{Record, html};

#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error("the format holds only a 15x15 board, not {0}")]
    Size(Size),
    #[error("the format holds no set-up position, and no order of moves leads to this one")]
    SetUp,
    #[error(
        "a page holds at most {} moves, counting variations, and {} MB",
        html::MOST_STEPS,
        html::MOST_BYTES >> 20
    )]
    TooLarge,
    #[error(transparent)]
    Io(#[from] io::Error),
}

pub(super) fn require_15x15(record: &Record) -> Result<(), WriteError> {
    let size = record.game.start().size();
    if size == Size::DEFAULT { Ok(()) } else { Err(WriteError::Size(size)) }
}

/// Moves from an empty board to `start`, with passes where the colours do not balance.
pub fn moves_leading_to(start: &State) -> Vec<Action> {
    as_moves(&start.board().stones().collect::<Vec<_>>(), Colour::Black, start.turn())
}

/// Moves that put `stones` down, begin with `turn`, and leave `next` to move.
pub(super) fn as_moves(stones: &[(Point, Colour)], mut turn: Colour, next: Colour) -> Vec<Action> {
    let own = |colour| stones.iter().filter(move |stone| stone.1 == colour);
    let [mut black, mut white] = Colour::BOTH.map(|colour| own(colour).peekable());
    let mut actions = Vec::new();
    while black.peek().is_some() || white.peek().is_some() || turn != next {
        let stone = if turn == Colour::Black { black.next() } else { white.next() };
        actions.push(stone.map_or(Action::Pass, |&(point, _)| Action::Place(point)));
        turn = !turn;
    }
    actions
}

/// The main line for a format that holds only alternate stones, Black's first.
pub(super) fn stones(
    record: &Record,
    losses: &mut Losses,
) -> Result<Vec<(Point, Option<Duration>)>, WriteError> {
    let (line, mut stones) = (record.game.plain_line_to(record.end()), Vec::new());
    for action in moves_leading_to(line.start()) {
        let Action::Place(point) = action else { return Err(WriteError::SetUp) };
        stones.push((point, None));
    }
    for step in line.past() {
        let Action::Place(point) = step.action else {
            losses.extend((step.action == Action::Pass).then_some(Loss::Passes));
            break;
        };
        stones.push((point, step.took));
    }
    Ok(stones)
}
