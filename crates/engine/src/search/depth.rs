//! How far there is still to search. Extensions and reductions make that a fraction of a ply.

use std::ops::{Add, AddAssign, Sub, SubAssign};

/// A depth in hundredths of a ply. It may be negative past the horizon.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Depth(i32);

impl Depth {
    pub(crate) const ZERO: Self = Self(0);
    pub(crate) const PLY: Self = Self(100);
    const QUARTER: Self = Self(25);

    #[inline]
    pub(crate) const fn plies(plies: i32) -> Self {
        Self(plies * Self::PLY.0)
    }

    #[inline]
    pub(crate) const fn hundredths(hundredths: i32) -> Self {
        Self(hundredths)
    }

    /// The depth in plies, rounded towards zero.
    #[inline]
    pub(crate) const fn whole_plies(self) -> i32 {
        self.0 / Self::PLY.0
    }

    /// The depth in plies times `per_ply`.
    #[inline]
    pub(crate) const fn times(self, per_ply: i32) -> i32 {
        self.0 * per_ply / Self::PLY.0
    }

    #[inline]
    pub(crate) const fn halved(self) -> Self {
        Self(self.0 / 2)
    }

    /// The depth in quarter plies, as the transposition table keeps it. It is rounded up, so that a
    /// stored search still counts for the depth at which it was made.
    #[inline]
    pub(crate) fn quarters(self) -> u64 {
        (self.0.max(0) as u64).div_ceil(Self::QUARTER.0 as u64)
    }

    #[inline]
    pub(crate) const fn from_quarters(quarters: u64) -> Self {
        Self(quarters as i32 * Self::QUARTER.0)
    }
}

impl Add for Depth {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Depth {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl AddAssign for Depth {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Depth {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
