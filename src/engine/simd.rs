//! Vector instructions, picked at run time. Every path gives the same numbers.
//!
//! All of the engine's `unsafe` is here.

#![allow(unsafe_code)]

use std::array::from_fn;
use std::sync::LazyLock;

use bytemuck::cast;

/// Instructions that this processor has been seen to have. Each `unsafe` call rests on that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd(Path);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Path {
    Scalar,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "aarch64")]
    Neon,
}

pub const LANES: usize = 32;

/// One cache line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub struct Vector(pub [i16; LANES]);

/// The outputs of a [`Simd::multiply`].
pub const OUTPUTS: usize = 32;

/// The weights of two inputs, side by side for each output.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct PairWeights(pub [[i16; 2]; OUTPUTS]);

impl Simd {
    /// Slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let paths = [
            (Path::Scalar, true),
            #[cfg(target_arch = "x86_64")]
            (Path::Avx2, is_x86_feature_detected!("avx2")),
            #[cfg(target_arch = "x86_64")]
            (Path::Avx512, is_x86_feature_detected!("avx512bw")),
            #[cfg(target_arch = "aarch64")]
            (Path::Neon, std::arch::is_aarch64_feature_detected!("neon")),
        ];
        paths.into_iter().filter_map(|(path, is_there)| is_there.then_some(Self(path)))
    }

    /// The one that `GOMOKU_SIMD` names if it is available, or else the fastest.
    pub fn in_use() -> Self {
        static IN_USE: LazyLock<Simd> = LazyLock::new(|| {
            let wanted = std::env::var("GOMOKU_SIMD").unwrap_or_default();
            let named = Simd::available().find(|simd| simd.name() == wanted);
            named.or(Simd::available().last()).unwrap_or(Simd(Path::Scalar))
        });
        *IN_USE
    }

    pub fn name(self) -> &'static str {
        match self.0 {
            Path::Scalar => "scalar",
            #[cfg(target_arch = "x86_64")]
            Path::Avx2 => "avx2",
            #[cfg(target_arch = "x86_64")]
            Path::Avx512 => "avx512",
            #[cfg(target_arch = "aarch64")]
            Path::Neon => "neon",
        }
    }

    /// Runs `work`, compiled for these instructions as far as it is inlined. It is given this as a
    /// constant, so that its own calls need not choose again.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce(Self) -> T) -> T {
        match self.0 {
            // SAFETY: the processor has AVX2.
            #[cfg(target_arch = "x86_64")]
            Path::Avx2 => unsafe { x86::with_avx2(work) },
            // SAFETY: the processor has AVX-512BW.
            #[cfg(target_arch = "x86_64")]
            Path::Avx512 => unsafe { x86::with_avx512(work) },
            // All code for 64-bit ARM may use NEON.
            _ => work(self),
        }
    }

    /// `sum - old + new` in each lane, wrapping on overflow.
    #[inline(always)]
    pub fn exchange(self, sum: Vector, old: Vector, new: Vector) -> Vector {
        let (sum, old, new) = (sum.0, old.0, new.0);
        Vector(match self.0 {
            Path::Scalar => from_fn(|i| sum[i].wrapping_sub(old[i]).wrapping_add(new[i])),
            // SAFETY: the processor has AVX2.
            #[cfg(target_arch = "x86_64")]
            Path::Avx2 => cast(unsafe { x86::exchange_avx2(cast(sum), cast(old), cast(new)) }),
            // SAFETY: the processor has AVX-512BW.
            #[cfg(target_arch = "x86_64")]
            Path::Avx512 => cast(unsafe { x86::exchange_avx512(cast(sum), cast(old), cast(new)) }),
            // SAFETY: the processor has NEON.
            #[cfg(target_arch = "aarch64")]
            Path::Neon => cast(unsafe { arm::exchange(cast(sum), cast(old), cast(new)) }),
        })
    }

    /// Each output's sum of its weights times the inputs, wrapping on overflow.
    #[inline(always)]
    pub fn multiply(self, weights: &[PairWeights], inputs: &[[i16; 2]]) -> [i32; OUTPUTS] {
        let terms = weights.iter().zip(inputs);
        match self.0 {
            Path::Scalar => terms.fold([0; _], |sums, (weights, inputs)| {
                let product =
                    |i: usize, j: usize| i32::from(weights.0[i][j]) * i32::from(inputs[j]);
                from_fn(|i| sums[i].wrapping_add(product(i, 0)).wrapping_add(product(i, 1)))
            }),
            // SAFETY: the processor has AVX2.
            #[cfg(target_arch = "x86_64")]
            Path::Avx2 => unsafe { x86::multiply_avx2(terms) },
            // SAFETY: the processor has AVX-512BW.
            #[cfg(target_arch = "x86_64")]
            Path::Avx512 => unsafe { x86::multiply_avx512(terms) },
            // SAFETY: the processor has NEON.
            #[cfg(target_arch = "aarch64")]
            Path::Neon => unsafe { arm::multiply(terms) },
        }
    }
}

/// Starts bringing `value` into the cache.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every 64-bit x86 has SSE, and a prefetch reads and writes nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    let _ = value;
}

trait Terms<'a>: Iterator<Item = (&'a PairWeights, &'a [i16; 2])> {}
impl<'a, I: Iterator<Item = (&'a PairWeights, &'a [i16; 2])>> Terms<'a> for I {}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    use super::{OUTPUTS, Path, Simd, Terms};

    #[target_feature(enable = "avx2")]
    pub fn with_avx2<T>(work: impl FnOnce(Simd) -> T) -> T {
        work(Simd(Path::Avx2))
    }

    #[target_feature(enable = "avx512bw")]
    pub fn with_avx512<T>(work: impl FnOnce(Simd) -> T) -> T {
        work(Simd(Path::Avx512))
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn exchange_avx2(sum: [__m256i; 2], old: [__m256i; 2], new: [__m256i; 2]) -> [__m256i; 2] {
        let half = |i: usize| _mm256_add_epi16(_mm256_sub_epi16(sum[i], old[i]), new[i]);
        [half(0), half(1)]
    }

    #[inline]
    #[target_feature(enable = "avx512bw")]
    pub fn exchange_avx512(sum: __m512i, old: __m512i, new: __m512i) -> __m512i {
        _mm512_add_epi16(_mm512_sub_epi16(sum, old), new)
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn multiply_avx2<'a>(terms: impl Terms<'a>) -> [i32; OUTPUTS] {
        let mut sums = [_mm256_setzero_si256(); OUTPUTS / 8];
        for (weights, &inputs) in terms {
            let inputs = _mm256_set1_epi32(cast(inputs));
            for (sum, weights) in sums.iter_mut().zip(cast::<_, [_; OUTPUTS / 8]>(weights.0)) {
                *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(weights, inputs));
            }
        }
        cast(sums)
    }

    #[inline]
    #[target_feature(enable = "avx512bw")]
    pub fn multiply_avx512<'a>(terms: impl Terms<'a>) -> [i32; OUTPUTS] {
        let mut sums = [_mm512_setzero_si512(); OUTPUTS / 16];
        for (weights, &inputs) in terms {
            let inputs = _mm512_set1_epi32(cast(inputs));
            for (sum, weights) in sums.iter_mut().zip(cast::<_, [_; OUTPUTS / 16]>(weights.0)) {
                *sum = _mm512_add_epi32(*sum, _mm512_madd_epi16(weights, inputs));
            }
        }
        cast(sums)
    }
}

#[cfg(target_arch = "aarch64")]
mod arm {
    use std::arch::aarch64::*;

    use bytemuck::cast;

    use super::{OUTPUTS, Terms};

    #[inline]
    #[target_feature(enable = "neon")]
    pub fn exchange(
        sum: [int16x8_t; 4],
        old: [int16x8_t; 4],
        new: [int16x8_t; 4],
    ) -> [int16x8_t; 4] {
        std::array::from_fn(|i| vaddq_s16(vsubq_s16(sum[i], old[i]), new[i]))
    }

    #[inline]
    #[target_feature(enable = "neon")]
    pub fn multiply<'a>(terms: impl Terms<'a>) -> [i32; OUTPUTS] {
        // An output's two products are summed apart, and added at the end.
        let mut sums = [vdupq_n_s32(0); OUTPUTS / 2];
        for (weights, &inputs) in terms {
            for (sum, weights) in sums.iter_mut().zip(cast::<_, [_; OUTPUTS / 2]>(weights.0)) {
                *sum = vmlal_s16(*sum, weights, cast([inputs; 2]));
            }
        }
        cast::<_, [[i32; 2]; OUTPUTS]>(sums).map(|[a, b]| a.wrapping_add(b))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::testing::seeded;

    fn pair() -> impl Strategy<Value = [i16; 2]> {
        prop::array::uniform(prop_oneof![any::<i16>(), Just(i16::MIN), Just(i16::MAX)])
    }

    proptest! {
        #![proptest_config(seeded(32))]

        #[test]
        fn every_path_multiplies_as_the_scalar_one_does(
            weights in prop::collection::vec(prop::array::uniform(pair()).prop_map(PairWeights), 32),
            inputs in prop::collection::vec(pair(), 32),
        ) {
            let expected = Simd(Path::Scalar).multiply(&weights, &inputs);
            for simd in Simd::available() {
                prop_assert_eq!(simd.multiply(&weights, &inputs), expected, "{}", simd.name());
            }
        }
    }
}
