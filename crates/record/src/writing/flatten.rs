//! A game as a bare row of moves, for the formats that have no variations and no set-up positions.

use std::time::Duration;

use gomoku_rules::{Action, Colour, Point, State};

use super::error::WriteError;
use crate::{Loss, Losses, Record};

/// Moves that lead from an empty board to `start`, with passes where the colours do not balance.
pub fn moves_leading_to(start: &State) -> Vec<Action> {
    let stones: Vec<_> = start.board().stones().collect();
    moves_placing(&stones, Colour::Black, start.turn())
}

/// Moves that put `stones` down. The colour `first_turn` moves first, and `next_turn` is to move at
/// the end. A colour passes when it has no stone left.
pub fn moves_placing(
    stones: &[(Point, Colour)],
    first_turn: Colour,
    next_turn: Colour,
) -> Vec<Action> {
    let points_of = |wanted| {
        let own_stones = stones.iter().filter(move |&&(_, colour)| colour == wanted);
        own_stones.map(|&(point, _)| point).peekable()
    };
    let mut black = points_of(Colour::Black);
    let mut white = points_of(Colour::White);
    let mut turn = first_turn;
    let mut moves = Vec::new();
    while black.peek().is_some() || white.peek().is_some() || turn != next_turn {
        let point = if turn == Colour::Black { black.next() } else { white.next() };
        moves.push(point.map_or(Action::Pass, Action::Place));
        turn = !turn;
    }
    moves
}

/// A stone, and how long its player thought.
pub struct TimedStone {
    pub point: Point,
    pub took: Option<Duration>,
}

/// The main line for a format that holds only stones in turn, Black's first. It is cut at a pass.
pub fn stones_in_turn(record: &Record, losses: &mut Losses) -> Result<Vec<TimedStone>, WriteError> {
    let line = record.game.plain_line_to(record.end());
    let mut stones = Vec::new();
    for action in moves_leading_to(line.start()) {
        // The starting position would need a pass, which the format cannot hold.
        let point = action.stone().ok_or(WriteError::SetUp)?;
        stones.push(TimedStone { point, took: None });
    }
    for step in line.past() {
        let Some(point) = step.action.stone() else {
            losses.insert(Loss::Passes);
            break;
        };
        stones.push(TimedStone { point, took: step.took });
    }
    Ok(stones)
}
