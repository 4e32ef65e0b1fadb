//! The stones as a *manager*, the program that runs our engine, gives them, which is by owner and
//! not by colour.

use std::cmp::Ordering;

use gomoku_rules::{Board, Colour, Point, Size};

use super::error::CommandError;
use crate::wire::WirePoint;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    Engine,
    Opponent,
}

impl Owner {
    /// This owner's colour, in a game where `black_owner` has Black.
    pub(crate) fn colour(self, black_owner: Self) -> Colour {
        if self == black_owner { Colour::Black } else { Colour::White }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct OwnedStone {
    pub point: Point,
    pub owner: Owner,
}

/// Stones in the order in which the manager gave them.
#[derive(Clone, Default)]
pub(crate) struct Stones(Vec<OwnedStone>);

impl Stones {
    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn points(&self) -> Vec<Point> {
        self.0.iter().map(|stone| stone.point).collect()
    }

    pub(crate) fn first_owner(&self) -> Option<Owner> {
        self.0.first().map(|stone| stone.owner)
    }

    pub(crate) fn last_point(&self) -> Option<Point> {
        self.0.last().map(|stone| stone.point)
    }

    pub(crate) fn last_point_of(&self, owner: Owner) -> Option<Point> {
        self.0.iter().rfind(|stone| stone.owner == owner).map(|stone| stone.point)
    }

    /// Adds a stone on a point that is known to be free.
    pub(crate) fn push(&mut self, point: Point, owner: Owner) {
        self.0.push(OwnedStone { point, owner });
    }

    /// Adds a stone that the manager has named, unless its point is off the board or taken.
    pub(crate) fn add(
        &mut self,
        at: WirePoint,
        owner: Owner,
        size: Size,
    ) -> Result<(), CommandError> {
        let point = at.to_point(size).ok_or(CommandError::OffBoard(at, size))?;
        if self.0.iter().any(|stone| stone.point == point) {
            return Err(CommandError::Occupied(at));
        }
        self.push(point, owner);
        Ok(())
    }

    pub(crate) fn remove(&mut self, at: WirePoint, size: Size) -> Result<(), CommandError> {
        let point = at.to_point(size).ok_or(CommandError::OffBoard(at, size))?;
        let index = self.0.iter().position(|stone| stone.point == point);
        self.0.remove(index.ok_or(CommandError::NoStone(at))?);
        Ok(())
    }

    /// The owner that has more stones, or `None` if both have as many.
    pub(crate) fn majority_owner(&self) -> Option<Owner> {
        let engines = self.0.iter().filter(|stone| stone.owner == Owner::Engine).count();
        let opponents = self.len() - engines;
        match engines.cmp(&opponents) {
            Ordering::Greater => Some(Owner::Engine),
            Ordering::Less => Some(Owner::Opponent),
            Ordering::Equal => None,
        }
    }

    /// The stones on a board, in a game where `black_owner` has Black.
    pub(crate) fn to_board(&self, size: Size, black_owner: Owner) -> Board {
        let mut board = Board::new(size);
        for stone in &self.0 {
            board.set(stone.point, Some(stone.owner.colour(black_owner)));
        }
        board
    }
}
