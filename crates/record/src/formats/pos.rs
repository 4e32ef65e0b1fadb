//! RenLib's `.pos`: one byte for the number of moves, and then one for each move.
//!
//! The board is 15x15, and its points are numbered row by row from 0 at the top left.

use gomoku_rules::{Action, Size};

use crate::reading::RecordBuilder;
use crate::writing::{flatten, require_15x15};
use crate::{ContentError, Location, Losses, ReadError, Record, WriteError};

/// The number of lines along one side of the board.
const LINES: u8 = 15;

/// Whether `bytes` are a `.pos`. The format has no signature, so only a file that reads without
/// fault is taken for it.
pub fn fits(bytes: &[u8]) -> bool {
    read(bytes).is_ok()
}

pub fn read(bytes: &[u8]) -> Result<Record, ReadError> {
    let (&count, moves) = bytes.split_first().ok_or(ReadError::Empty)?;
    if usize::from(count) != moves.len() {
        let cause = ContentError::MoveCount { stated: count.into(), found: moves.len() };
        return Err(cause.at(Location::Byte(1)));
    }
    let mut builder = RecordBuilder::new(Size::DEFAULT);
    // Locations count from 1, and byte 1 is the count.
    for (&byte, byte_number) in moves.iter().zip(2..) {
        play(&mut builder, byte).map_err(|cause| cause.at(Location::Byte(byte_number)))?;
    }
    Ok(builder.finish(None))
}

fn play(builder: &mut RecordBuilder, byte: u8) -> Result<(), ContentError> {
    let x = byte % LINES;
    let y = byte / LINES;
    let point = builder.point(x.into(), y.into(), &byte.to_string())?;
    builder.push(Action::Place(point))
}

pub fn write(record: &Record, losses: &mut Losses) -> Result<Vec<u8>, WriteError> {
    require_15x15(record)?;
    let stones = flatten::stones_in_turn(record, losses)?;
    let mut bytes = vec![stones.len() as u8];
    for stone in stones {
        let (x, y) = Size::DEFAULT.top_down(stone.point);
        bytes.push(y as u8 * LINES + x as u8);
    }
    Ok(bytes)
}
