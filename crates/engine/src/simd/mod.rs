//! Vector arithmetic for the network, on instructions that are picked at run time. Every
//! instruction set gives exactly the same numbers as the scalar code.
//!
//! # Safety
//!
//! Calling an instruction that the processor lacks is undefined behaviour. A [`Simd`] is the proof
//! that it has them: only [`Simd::available`] and the `run_with` functions, which already need
//! those instructions, make one for anything but scalar code.
//!
//! The `transmute`s turn arrays of integers into vector registers of the same size, and back. Every
//! bit pattern is valid for both.

#![allow(unsafe_code, clippy::missing_transmute_annotations)]

#[cfg(target_arch = "aarch64")]
mod arm;
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

#[cfg(target_arch = "aarch64")]
use std::arch::aarch64::*;
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;
use std::array;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use std::mem::transmute;
use std::sync::LazyLock;

pub use vector::LANES;
pub(crate) use vector::{Matrix, Vector};

/// An instruction set that this processor has been seen to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd(InstructionSet);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum InstructionSet {
    Scalar,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "aarch64")]
    Neon,
}

impl Simd {
    pub(crate) const SCALAR: Self = Self(InstructionSet::Scalar);

    /// The instruction sets that this processor has, slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let known = [
            (InstructionSet::Scalar, true),
            #[cfg(target_arch = "x86_64")]
            (InstructionSet::Avx2, x86::has_avx2()),
            #[cfg(target_arch = "x86_64")]
            (InstructionSet::Avx512, x86::has_avx512()),
            #[cfg(target_arch = "aarch64")]
            (InstructionSet::Neon, std::arch::is_aarch64_feature_detected!("neon")),
        ];
        known.into_iter().filter(|&(_, is_present)| is_present).map(|(set, _)| Self(set))
    }

    /// The instruction set that `GOMOKU_SIMD` names if it is available, or else the fastest.
    pub fn in_use() -> Self {
        static IN_USE: LazyLock<Simd> = LazyLock::new(|| {
            let wanted = std::env::var("GOMOKU_SIMD").unwrap_or_default();
            let named = Simd::available().find(|simd| simd.name() == wanted);
            named.or(Simd::available().last()).unwrap_or(Simd::SCALAR)
        });
        *IN_USE
    }

    /// The name by which `GOMOKU_SIMD` knows the instruction set.
    pub fn name(self) -> &'static str {
        match self.0 {
            InstructionSet::Scalar => "scalar",
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2 => "avx2",
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512 => "avx512",
            #[cfg(target_arch = "aarch64")]
            InstructionSet::Neon => "neon",
        }
    }

    /// Runs `work`, compiled for this instruction set as far as it is inlined. Mark the closure,
    /// and what it calls, `#[inline(always)]`. Its argument is `self` as a constant, so that the
    /// operations in it do not choose an instruction set again.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce(Self) -> T) -> T {
        match self.0 {
            // SAFETY: `self` proves that the processor has AVX2.
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2 => unsafe { x86::run_with_avx2(work) },
            // SAFETY: `self` proves that the processor has AVX-512.
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512 => unsafe { x86::run_with_avx512(work) },
            // All code for 64-bit ARM is compiled for NEON already.
            _ => work(self),
        }
    }
}

/// Defines a method that combines two vectors lane by lane, from its scalar form and its
/// instructions.
macro_rules! lanewise {
    (
        $(#[$doc:meta])*
        fn $name:ident: scalar $scalar:expr, avx2 $avx2:ident, avx512 $avx512:ident, neon $neon:ident
    ) => {
        $(#[$doc])*
        #[inline(always)]
        pub(crate) fn $name(self, Vector(a): Vector, Vector(b): Vector) -> Vector {
            Vector(match self.0 {
                InstructionSet::Scalar => array::from_fn(|lane| $scalar(a[lane], b[lane])),
                // SAFETY: `self` proves that the processor has AVX2.
                #[cfg(target_arch = "x86_64")]
                InstructionSet::Avx2 => unsafe {
                    let a: [__m256i; 2] = transmute(a);
                    let b: [__m256i; 2] = transmute(b);
                    transmute([$avx2(a[0], b[0]), $avx2(a[1], b[1])])
                },
                // SAFETY: `self` proves that the processor has AVX-512.
                #[cfg(target_arch = "x86_64")]
                InstructionSet::Avx512 => unsafe { transmute($avx512(transmute(a), transmute(b))) },
                // SAFETY: `self` proves that the processor has NEON.
                #[cfg(target_arch = "aarch64")]
                InstructionSet::Neon => unsafe {
                    let a: [int16x8_t; 4] = transmute(a);
                    let b: [int16x8_t; 4] = transmute(b);
                    transmute::<[int16x8_t; 4], _>(array::from_fn(|part| $neon(a[part], b[part])))
                },
            })
        }
    };
}

impl Simd {
    lanewise! {
        /// Wraps on overflow.
        fn add: scalar i16::wrapping_add,
            avx2 _mm256_add_epi16, avx512 _mm512_add_epi16, neon vaddq_s16
    }
    lanewise! {
        /// Wraps on overflow.
        fn subtract: scalar i16::wrapping_sub,
            avx2 _mm256_sub_epi16, avx512 _mm512_sub_epi16, neon vsubq_s16
    }
    lanewise! {
        fn min: scalar i16::min, avx2 _mm256_min_epi16, avx512 _mm512_min_epi16, neon vminq_s16
    }
    lanewise! {
        fn max: scalar i16::max, avx2 _mm256_max_epi16, avx512 _mm512_max_epi16, neon vmaxq_s16
    }
    lanewise! {
        /// The low 16 bits of each product.
        fn product_low: scalar i16::wrapping_mul,
            avx2 _mm256_mullo_epi16, avx512 _mm512_mullo_epi16, neon vmulq_s16
    }
    lanewise! {
        /// Each product over 2¹⁵, rounded. The instruction sets agree unless both lanes are
        /// `i16::MIN`.
        fn product_high: scalar |a, b| ((i32::from(a) * i32::from(b) + (1 << 14)) >> 15) as i16,
            avx2 _mm256_mulhrs_epi16, avx512 _mm512_mulhrs_epi16, neon vqrdmulhq_s16
    }

    #[inline(always)]
    pub(crate) fn sum_of_four<const N: usize>(
        self,
        vectors: &[Vector; N],
        indices: [usize; 4],
    ) -> Vector {
        let [a, b, c, d] = indices;
        self.add(self.add(vectors[a], vectors[b]), self.add(vectors[c], vectors[d]))
    }

    /// Sets each negative lane to zero.
    #[inline(always)]
    pub(crate) fn relu(self, vector: Vector) -> Vector {
        self.max(vector, Vector::ZERO)
    }

    /// Divides each lane by 2 to the power of `SHIFT`, and rounds.
    #[inline(always)]
    pub(crate) fn shift_down<const SHIFT: u32>(self, vector: Vector) -> Vector {
        self.product_high(vector, Vector::splat(1 << (15 - SHIFT)))
    }

    /// Divides as [`Simd::shift_down`] does, but reads each lane as a number from 0 to 65,535.
    #[inline(always)]
    pub(crate) fn shift_down_unsigned<const SHIFT: u32>(self, vector: Vector) -> Vector {
        // Taking 2¹⁵ off makes a lane signed. Its share is added back after the division.
        let signed = self.add(vector, Vector::splat(i16::MIN));
        self.add(self.shift_down::<SHIFT>(signed), Vector::splat(1 << (15 - SHIFT)))
    }

    /// Multiplies fixed-point numbers lane by lane: each product over 256, rounded. `a` must be
    /// from 0 to 8191, and `b` within ±1023.
    #[inline(always)]
    pub(crate) fn fixed_product(self, a: Vector, b: Vector) -> Vector {
        // 4 * 32 / 2¹⁵ is 1 / 256.
        let a = self.product_low(a, Vector::splat(4));
        let b = self.product_low(b, Vector::splat(32));
        self.product_high(a, b)
    }

    /// The sum of each lane's product. It wraps on overflow.
    #[inline(always)]
    pub(crate) fn dot(self, Vector(a): Vector, Vector(b): Vector) -> i32 {
        match self.0 {
            // SAFETY: `self` proves that the processor has AVX2, which `has_avx512` checks too.
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2 | InstructionSet::Avx512 => unsafe {
                x86::dot_avx2(transmute(a), transmute(b))
            },
            _ => {
                let products = (0..LANES).map(|lane| i32::from(a[lane]) * i32::from(b[lane]));
                products.fold(0, i32::wrapping_add)
            }
        }
    }

    /// Multiplies a matrix by a vector, in fixed point: each output is its sum of products,
    /// divided by 256. A sum wraps on overflow, and an output saturates.
    #[inline(always)]
    pub(crate) fn multiply(self, matrix: &Matrix, inputs: &Vector) -> Vector {
        // This keeps the inputs in memory, from where one is broadcast over a register at no cost.
        let inputs = std::hint::black_box(inputs);
        match self.0 {
            InstructionSet::Scalar => Matrix::outputs(matrix.sums(inputs)),
            // SAFETY: `self` proves that the processor has AVX2.
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2 => Vector(unsafe { x86::multiply_avx2(matrix, inputs) }),
            // SAFETY: `self` proves that the processor has AVX-512.
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512 => Vector(unsafe { x86::multiply_avx512(matrix, inputs) }),
            // SAFETY: `self` proves that the processor has NEON.
            #[cfg(target_arch = "aarch64")]
            InstructionSet::Neon => Matrix::outputs(unsafe { arm::sums(matrix, inputs) }),
        }
    }
}

#[cfg(test)]
mod tests {
    use gomoku_rules::testing::seeded;
    use proptest::prelude::*;

    use super::*;

    fn any_vector() -> impl Strategy<Value = Vector> {
        let lane = prop_oneof![any::<i16>(), -300..300_i16, Just(i16::MIN), Just(i16::MAX)];
        prop::collection::vec(lane, LANES).prop_map(|lanes| Vector(lanes.try_into().unwrap()))
    }

    proptest! {
        #![proptest_config(seeded(32))]

        #[test]
        fn every_instruction_set_gives_the_numbers_of_the_scalar_code(
            rows in prop::collection::vec(any_vector(), LANES),
            a in any_vector(),
            b in any_vector(),
        ) {
            let matrix = Matrix::new(&rows);
            let results = |simd: Simd| {
                let clipped = simd.min(simd.relu(a), Vector::splat(8191));
                [
                    simd.add(a, b),
                    simd.subtract(a, b),
                    simd.fixed_product(clipped, b),
                    simd.shift_down::<3>(a),
                    simd.shift_down_unsigned::<3>(a),
                    simd.multiply(&matrix, &a),
                ]
            };
            for simd in Simd::available() {
                prop_assert_eq!(results(simd), results(Simd::SCALAR), "{}", simd.name());
                prop_assert_eq!(simd.dot(a, b), Simd::SCALAR.dot(a, b), "{}", simd.name());
            }
        }
    }
}
