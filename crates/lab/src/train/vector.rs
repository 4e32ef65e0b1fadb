//! Rows of floating-point numbers, with arithmetic that the compiler turns into vector
//! instructions.
//!
//! The order of each sum is fixed, so that the results do not depend on which instructions those
//! are.

use std::hint::black_box;
use std::ops::{Add, AddAssign, Mul};

/// `N` numbers, each of which is called a *lane*. `+` and `*` work lane by lane.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(crate) struct FloatVector<const N: usize>(pub [f32; N]);

impl<const N: usize> FloatVector<N> {
    pub(crate) const ZERO: Self = Self::splat(0.0);

    /// The vector with `value` in every lane.
    #[inline(always)]
    pub(crate) const fn splat(value: f32) -> Self {
        Self([value; N])
    }

    /// Combines each lane with the same lane of `other`.
    #[inline(always)]
    pub(crate) fn zip_with(mut self, other: Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        // In the tests' barely optimised build, a `for` loop would cost several times as much as
        // the arithmetic.
        let mut lane = 0;
        while lane < N {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
            lane += 1;
        }
        self
    }

    #[inline(always)]
    pub(crate) fn max(self, other: Self) -> Self {
        // A comparison becomes one instruction, where `f32::max` must also handle NaN.
        self.zip_with(other, |a, b| if a > b { a } else { b })
    }

    #[inline(always)]
    pub(crate) fn min(self, other: Self) -> Self {
        self.zip_with(other, |a, b| if a < b { a } else { b })
    }

    /// Sets each negative lane to zero.
    #[inline(always)]
    pub(crate) fn relu(self) -> Self {
        self.max(Self::ZERO)
    }

    /// Keeps the lanes in which the same lane of `other` meets `condition`, and sets the rest to
    /// zero.
    #[inline(always)]
    pub(crate) fn only_where(self, other: Self, condition: impl Fn(f32) -> bool) -> Self {
        self.zip_with(other, |own, other| if condition(other) { own } else { 0.0 })
    }

    /// The sum of each lane's product. `N` must be a multiple of 8.
    #[inline(always)]
    pub(crate) fn dot(self, other: Self) -> f32 {
        let products = self * other;
        let (chunks, _) = products.0.as_chunks::<8>();
        let mut sums = FloatVector::ZERO;
        for &chunk in chunks {
            sums += FloatVector(chunk);
        }
        // Without the black box, the compiler would work the whole sum out in pairs, to suit this
        // step.
        let [a, b, c, d, e, f, g, h] = black_box(sums).0;
        ((a + e) + (c + g)) + ((b + f) + (d + h))
    }
}

impl<const N: usize> Default for FloatVector<N> {
    #[inline(always)]
    fn default() -> Self {
        Self::ZERO
    }
}

impl<const N: usize> Add for FloatVector<N> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip_with(other, |a, b| a + b)
    }
}

impl<const N: usize> AddAssign for FloatVector<N> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<const N: usize> Mul for FloatVector<N> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        self.zip_with(other, |a, b| a * b)
    }
}

impl<const N: usize> Mul<f32> for FloatVector<N> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        self * Self::splat(factor)
    }
}
