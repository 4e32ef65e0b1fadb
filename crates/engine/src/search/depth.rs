//! How far there is still to search, in fractions of a ply.

use std::ops::{Add, AddAssign, Sub, SubAssign};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Depth(i32);

impl Depth {
    pub const ZERO: Self = Self(0);
    pub const PLY: Self = Self(100);

    pub const fn plies(plies: i32) -> Self {
        Self(plies * Self::PLY.0)
    }

    pub const fn hundredths(hundredths: i32) -> Self {
        Self(hundredths)
    }

    /// `each` for every ply of this depth.
    #[inline]
    pub const fn times(self, each: i32) -> i32 {
        self.0 * each / Self::PLY.0
    }

    #[inline]
    pub const fn halved(self) -> Self {
        Self(self.0 / 2)
    }

    /// Rounded up, so that a stored search answers for the depth at which it was made.
    #[inline]
    pub fn quarters(self) -> u64 {
        (self.0.max(0) as u64).div_ceil(25)
    }

    #[inline]
    pub const fn from_quarters(quarters: u64) -> Self {
        Self(quarters as i32 * 25)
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
