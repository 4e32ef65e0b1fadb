//! How good a position is for the side to move.

use std::ops::{Add, Neg, Sub};

use gomoku_rules::Score;

/// A score inside the search, on one scale: wins and losses lie beyond every estimate, and count
/// their plies from the root.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Value(i32);

impl Value {
    pub const DRAW: Self = Self(0);
    pub const INFINITE: Self = Self(Self::WIN + 1);
    const WIN: i32 = 30_000;
    const LARGEST_ESTIMATE: i32 = 10_000;

    #[inline]
    pub fn estimate(value: i32) -> Self {
        Self(value.clamp(-Self::LARGEST_ESTIMATE, Self::LARGEST_ESTIMATE))
    }

    #[inline]
    pub fn win_at(ply: usize) -> Self {
        Self(Self::WIN - ply as i32)
    }

    #[inline]
    pub fn loss_at(ply: usize) -> Self {
        -Self::win_at(ply)
    }

    #[inline]
    pub fn is_win(self) -> bool {
        self.0 > 2 * Self::LARGEST_ESTIMATE
    }

    #[inline]
    pub fn is_loss(self) -> bool {
        (-self).is_win()
    }

    #[inline]
    pub fn is_decided(self) -> bool {
        self.is_win() || self.is_loss()
    }

    /// How far this is above `other`.
    #[inline]
    pub fn over(self, other: Self) -> i32 {
        self.0 - other.0
    }

    /// A win, a loss or an infinite bound stays as it is.
    #[inline]
    pub fn nudged(self, by: i32) -> Self {
        if self.is_decided() { self } else { self + by }
    }

    /// Packs the value of a node at `ply`, with its plies counted from that node.
    #[inline]
    pub fn pack(self, ply: usize) -> u16 {
        self.hastened(ply as i32).0 as u16
    }

    #[inline]
    pub fn unpack(bits: u16, ply: usize) -> Self {
        Self((bits as i16).into()).hastened(-(ply as i32))
    }

    #[inline]
    fn hastened(self, plies: i32) -> Self {
        if self.is_decided() { self + self.0.signum() * plies } else { self }
    }
}

impl From<Value> for Score {
    fn from(value: Value) -> Self {
        let plies = (Value::WIN - value.0.abs()) as usize;
        match value {
            _ if value.is_win() => Self::WinIn(plies),
            _ if value.is_loss() => Self::LossIn(plies),
            Value(value) => Self::Value(value),
        }
    }
}

impl Neg for Value {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add<i32> for Value {
    type Output = Self;

    #[inline]
    fn add(self, margin: i32) -> Self {
        Self(self.0 + margin)
    }
}

impl Sub<i32> for Value {
    type Output = Self;

    #[inline]
    fn sub(self, margin: i32) -> Self {
        Self(self.0 - margin)
    }
}
