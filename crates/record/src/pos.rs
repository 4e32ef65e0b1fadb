//! `.pos`: a byte for the number of moves, then a byte for each, in RenLib's orientation.

use gomoku_rules::{Action, Size};

use super::builder::Builder;
use super::flatten::{self, WriteError};
use super::loss::Losses;
use super::{ContentError, Location, ReadError, Record};

const LINES: u8 = 15;

/// The format has no signature, so only a file that reads without fault is taken for it.
pub fn fits(bytes: &[u8]) -> bool {
    read(bytes).is_ok()
}

pub fn read(bytes: &[u8]) -> Result<Record, ReadError> {
    let (&stated, moves) = bytes.split_first().ok_or(ReadError::Empty)?;
    let (stated, found) = (stated.into(), moves.len());
    if stated != found {
        return Err(Location::Byte(1).damaged(ContentError::MoveCount { stated, found }));
    }
    let mut game = Builder::new(Size::DEFAULT);
    for (&byte, number) in moves.iter().zip(2..) {
        game.point((byte % LINES).into(), (byte / LINES).into(), &byte.to_string())
            .and_then(|point| game.push(Action::Place(point)))
            .map_err(|cause| Location::Byte(number).damaged(cause))?;
    }
    Ok(game.finish(None))
}

pub fn write(record: &Record, losses: &mut Losses) -> Result<Vec<u8>, WriteError> {
    flatten::require_15x15(record)?;
    let stones = flatten::stones(record, losses)?;
    let points = stones.iter().map(|&(point, _)| Size::DEFAULT.top_down(point));
    Ok([stones.len() as u8]
        .into_iter()
        .chain(points.map(|(x, y)| y as u8 * LINES + x as u8))
        .collect())
}
