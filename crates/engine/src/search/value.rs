//! How good a position is for the side to move, as the search counts it.

use std::ops::{Add, Neg, Sub};

use gomoku_rules::Score;

/// A [`Score`] as one number, which can be compared and negated.
///
/// Wins and losses lie beyond every estimate, and count their plies from the root, so that a sooner
/// win is larger.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Value(i32);

impl Value {
    pub const DRAW: Self = Self(0);
    pub const INFINITE: Self = Self(Self::WIN + 1);
    const WIN: i32 = 30_000;
    const MAX_ESTIMATE: i32 = 10_000;

    /// A value that is neither a win nor a loss, however large `value` is.
    #[inline]
    pub fn estimate(value: i32) -> Self {
        Self(value.clamp(-Self::MAX_ESTIMATE, Self::MAX_ESTIMATE))
    }

    /// The value of making five at `ply`.
    #[inline]
    pub fn win_at(ply: usize) -> Self {
        Self(Self::WIN - ply as i32)
    }

    /// The value of the opponent's making five at `ply`.
    #[inline]
    pub fn loss_at(ply: usize) -> Self {
        -Self::win_at(ply)
    }

    #[inline]
    pub fn is_win(self) -> bool {
        // An estimate may have had margins added, so the border lies well beyond the largest.
        self.0 > 2 * Self::MAX_ESTIMATE
    }

    #[inline]
    pub fn is_loss(self) -> bool {
        (-self).is_win()
    }

    /// Whether this is a win or a loss, and not an estimate.
    #[inline]
    pub fn is_decided(self) -> bool {
        self.is_win() || self.is_loss()
    }

    /// How far this lies above `other`.
    #[inline]
    pub fn minus(self, other: Self) -> i32 {
        self.0 - other.0
    }

    /// Adds `bonus` to an estimate. A win, a loss or an infinite bound stays as it is.
    #[inline]
    pub fn with_bonus(self, bonus: i32) -> Self {
        if self.is_decided() { self } else { self + bonus }
    }

    /// Packs the value of a node at `ply` for a table. A win's plies are counted from that node,
    /// since the position may be met again at another ply.
    #[inline]
    pub fn pack(self, ply: usize) -> u16 {
        self.sooner_by(ply as i32).0 as u16
    }

    /// Unpacks a table's value for a node at `ply`.
    #[inline]
    pub fn unpack(bits: u16, ply: usize) -> Self {
        Self(i32::from(bits as i16)).sooner_by(-(ply as i32))
    }

    /// Brings a win or a loss `plies` nearer. An estimate stays as it is.
    #[inline]
    fn sooner_by(self, plies: i32) -> Self {
        if self.is_decided() { self + self.0.signum() * plies } else { self }
    }
}

impl From<Value> for Score {
    fn from(value: Value) -> Self {
        if value.is_win() {
            Self::WinIn((Value::WIN - value.0) as usize)
        } else if value.is_loss() {
            Self::LossIn((Value::WIN + value.0) as usize)
        } else {
            Self::Value(value.0)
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
