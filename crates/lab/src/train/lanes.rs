//! Rows of numbers, with arithmetic that the compiler turns into vector instructions. The order of
//! each sum is fixed, so that the results do not depend on which instructions those are.

use std::ops::{Add, AddAssign, Mul};

#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub struct Lanes<const N: usize>(pub [f32; N]);

impl<const N: usize> Lanes<N> {
    pub const ZERO: Self = Self::all(0.0);

    #[inline(always)]
    pub const fn all(value: f32) -> Self {
        Self([value; N])
    }

    #[inline(always)]
    pub fn zip(mut self, other: Self, join: impl Fn(f32, f32) -> f32) -> Self {
        // In the tests' build, a range would cost several times the arithmetic.
        let mut i = 0;
        while i < N {
            self.0[i] = join(self.0[i], other.0[i]);
            i += 1;
        }
        self
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        self.zip(other, |a, b| if a > b { a } else { b })
    }

    #[inline(always)]
    pub fn positive(self) -> Self {
        self.max(Self::ZERO)
    }

    /// Each lane, held between 0 and `ceiling`.
    #[inline(always)]
    pub fn clipped(self, ceiling: f32) -> Self {
        self.positive().zip(Self::all(ceiling), |x, ceiling| if x < ceiling { x } else { ceiling })
    }

    /// This gradient, in the lanes where `output` was not [clipped](Self::clipped).
    #[inline(always)]
    pub fn through(self, output: Self, ceiling: f32) -> Self {
        self.zip(output, |slope, x| if (x > 0.0) & (x < ceiling) { slope } else { 0.0 })
    }

    /// `N` is a multiple of 8.
    #[inline(always)]
    pub fn dot(self, other: Self) -> f32 {
        let mut sum = Lanes::<8>::ZERO;
        for &eight in (self * other).0.as_chunks().0 {
            sum += Lanes(eight);
        }
        // Or the compiler would work the whole sum out in pairs, to suit this last step.
        let [a, b, c, d, e, f, g, h] = std::hint::black_box(sum).0;
        ((a + e) + (c + g)) + ((b + f) + (d + h))
    }
}

impl<const N: usize> Default for Lanes<N> {
    fn default() -> Self {
        Self::ZERO
    }
}

impl<const N: usize> Add for Lanes<N> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, |a, b| a + b)
    }
}

impl<const N: usize> AddAssign for Lanes<N> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<const N: usize> Mul for Lanes<N> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        self.zip(other, |a, b| a * b)
    }
}

impl<const N: usize> Mul<f32> for Lanes<N> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        self * Self::all(factor)
    }
}
