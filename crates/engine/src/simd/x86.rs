//! The dot product and the matrix product on AVX2 and AVX-512.
//!
//! `madd` multiplies 16-bit lanes and adds each two neighbouring products into a 32-bit lane.
//! `packs` narrows 32-bit lanes to 16 bits again, with saturation.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::vector::{LANES, Matrix, Vector};
use super::{InstructionSet, Simd};

const INPUT_PAIRS: usize = LANES / 2;

/// Whether the processor has AVX2, and the instructions on bits that came with it.
pub(crate) fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}

pub(crate) fn has_avx512() -> bool {
    has_avx2() && is_x86_feature_detected!("avx512bw")
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub(crate) fn run_with_avx2<T>(work: impl FnOnce(Simd) -> T) -> T {
    work(Simd(InstructionSet::Avx2))
}

#[target_feature(enable = "avx512bw,bmi1,bmi2,lzcnt,popcnt")]
pub(crate) fn run_with_avx512<T>(work: impl FnOnce(Simd) -> T) -> T {
    work(Simd(InstructionSet::Avx512))
}

#[inline]
#[target_feature(enable = "avx2")]
pub(crate) fn dot_avx2(a: [__m256i; 2], b: [__m256i; 2]) -> i32 {
    // Each step adds the upper half of the partial sums to the lower half.
    let eight = _mm256_add_epi32(_mm256_madd_epi16(a[0], b[0]), _mm256_madd_epi16(a[1], b[1]));
    let four = _mm_add_epi32(_mm256_castsi256_si128(eight), _mm256_extracti128_si256::<1>(eight));
    let two = _mm_add_epi32(four, _mm_shuffle_epi32::<0b1110>(four));
    let one = _mm_add_epi32(two, _mm_shuffle_epi32::<1>(two));
    _mm_cvtsi128_si32(one)
}

/// A vector's lanes, two to a number, so that one broadcast spreads both over a register.
#[inline(always)]
fn input_pairs(inputs: &Vector) -> &[i32; INPUT_PAIRS] {
    // SAFETY: both types are 64 bytes of plain integers, and a `Vector` is aligned to 64.
    unsafe { transmute(inputs) }
}

#[inline]
#[target_feature(enable = "avx2")]
pub(crate) fn multiply_avx2(matrix: &Matrix, inputs: &Vector) -> [i16; LANES] {
    // SAFETY: both types are 2,048 bytes of plain integers, and a `Matrix` is aligned to 64.
    let rows: &[[__m256i; 4]; INPUT_PAIRS] = unsafe { transmute(matrix) };
    let pairs = input_pairs(inputs);

    let mut sums = [_mm256_setzero_si256(); 4];
    // The tests search a great deal in a barely optimised build, where an iterator would be slow.
    let mut index = 0;
    while index < INPUT_PAIRS {
        let row = &rows[index];
        let pair = _mm256_set1_epi32(pairs[index]);
        sums[0] = _mm256_add_epi32(sums[0], _mm256_madd_epi16(row[0], pair));
        sums[1] = _mm256_add_epi32(sums[1], _mm256_madd_epi16(row[1], pair));
        sums[2] = _mm256_add_epi32(sums[2], _mm256_madd_epi16(row[2], pair));
        sums[3] = _mm256_add_epi32(sums[3], _mm256_madd_epi16(row[3], pair));
        index += 1;
    }
    // The shift divides by 256, which is the fixed-point 1.
    let narrow = |a, b| _mm256_packs_epi32(_mm256_srai_epi32::<8>(a), _mm256_srai_epi32::<8>(b));
    bytemuck::cast([narrow(sums[0], sums[2]), narrow(sums[1], sums[3])])
}

/// Works as [`multiply_avx2`] does, with registers that are twice as wide.
#[inline]
#[target_feature(enable = "avx512bw")]
pub(crate) fn multiply_avx512(matrix: &Matrix, inputs: &Vector) -> [i16; LANES] {
    // SAFETY: both types are 2,048 bytes of plain integers, and a `Matrix` is aligned to 64.
    let rows: &[[__m512i; 2]; INPUT_PAIRS] = unsafe { transmute(matrix) };
    let pairs = input_pairs(inputs);

    let mut sums = [_mm512_setzero_si512(); 2];
    let mut index = 0;
    while index < INPUT_PAIRS {
        let row = &rows[index];
        let pair = _mm512_set1_epi32(pairs[index]);
        sums[0] = _mm512_add_epi32(sums[0], _mm512_madd_epi16(row[0], pair));
        sums[1] = _mm512_add_epi32(sums[1], _mm512_madd_epi16(row[1], pair));
        index += 1;
    }
    // The shift divides by 256, which is the fixed-point 1.
    let narrow = |a, b| _mm512_packs_epi32(_mm512_srai_epi32::<8>(a), _mm512_srai_epi32::<8>(b));
    bytemuck::cast(narrow(sums[0], sums[1]))
}
