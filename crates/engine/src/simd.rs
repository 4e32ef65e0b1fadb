//! Vector instructions, picked at run time. Every path gives the same numbers.
//!
//! All of the engine's `unsafe` is here. The tests search a great deal in a build that inlines and
//! unrolls nothing, so the x86 paths use `transmute` and plain loops, which cost little even there.

#![allow(unsafe_code, clippy::missing_transmute_annotations)]

#[cfg(target_arch = "aarch64")]
use std::arch::aarch64::*;
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;
use std::array::from_fn;
use std::mem::transmute;
use std::sync::LazyLock;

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

impl Vector {
    pub const ZERO: Self = Self([0; _]);
}

/// A layer's weights. Those of two inputs stand side by side for each output, and the outputs are
/// in the order that x86's packing instructions undo.
#[repr(align(64))]
pub struct Matrix([[[i16; 2]; LANES]; LANES / 2]);

impl Matrix {
    /// `rows` starts with a row for each input.
    pub fn new(rows: &[Vector]) -> Self {
        let pair = |pair: usize, place| [0, 1].map(|i| rows[2 * pair + i].0[Self::output(place)]);
        Self(from_fn(|index| from_fn(|place| pair(index, place))))
    }

    /// The output whose weights stand at `place`. The first half has the first four of every eight.
    #[inline(always)]
    const fn output(place: usize) -> usize {
        place % 16 / 4 * 8 + place / 16 * 4 + place % 4
    }
}

/// Defines an operation on each lane of two vectors, by its scalar form and its instruction on
/// AVX2, AVX-512 and NEON.
macro_rules! lanewise {
    ($($(#[$doc:meta])* $name:ident: $scalar:expr, $avx2:ident, $avx512:ident, $neon:ident;)*) => {
        impl Simd {$(
            $(#[$doc])*
            #[inline(always)]
            pub fn $name(self, Vector(a): Vector, Vector(b): Vector) -> Vector {
                // SAFETY, in each arm: the processor has these instructions.
                Vector(match self.0 {
                    Path::Scalar => from_fn(|i| $scalar(a[i], b[i])),
                    #[cfg(target_arch = "x86_64")]
                    Path::Avx2 => unsafe {
                        let (a, b): ([__m256i; 2], [__m256i; 2]) = (transmute(a), transmute(b));
                        transmute([$avx2(a[0], b[0]), $avx2(a[1], b[1])])
                    },
                    #[cfg(target_arch = "x86_64")]
                    Path::Avx512 => unsafe { transmute($avx512(transmute(a), transmute(b))) },
                    #[cfg(target_arch = "aarch64")]
                    Path::Neon => unsafe {
                        let (a, b): ([int16x8_t; 4], [int16x8_t; 4]) = (transmute(a), transmute(b));
                        transmute::<[int16x8_t; 4], _>(from_fn(|i| $neon(a[i], b[i])))
                    },
                })
            }
        )*}
    };
}

lanewise! {
    /// Wraps on overflow.
    add: i16::wrapping_add, _mm256_add_epi16, _mm512_add_epi16, vaddq_s16;
    /// Wraps on overflow.
    subtract: i16::wrapping_sub, _mm256_sub_epi16, _mm512_sub_epi16, vsubq_s16;
    min: i16::min, _mm256_min_epi16, _mm512_min_epi16, vminq_s16;
    max: i16::max, _mm256_max_epi16, _mm512_max_epi16, vmaxq_s16;
    /// The low half of the product.
    times: i16::wrapping_mul, _mm256_mullo_epi16, _mm512_mullo_epi16, vmulq_s16;
    /// The product over 2¹⁵, rounded. The paths agree unless both are `i16::MIN`.
    fraction: |a, b| ((i32::from(a) * i32::from(b) + (1 << 14)) >> 15) as i16,
        _mm256_mulhrs_epi16, _mm512_mulhrs_epi16, vqrdmulhq_s16;
}

impl Simd {
    /// Slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let paths = [
            (Path::Scalar, true),
            #[cfg(target_arch = "x86_64")]
            (Path::Avx2, x86::has_avx2()),
            #[cfg(target_arch = "x86_64")]
            (Path::Avx512, x86::has_avx2() && is_x86_feature_detected!("avx512bw")),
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

    /// The sum of four of `vectors`.
    #[inline(always)]
    pub fn sum<const N: usize>(self, vectors: &[Vector; N], [a, b, c, d]: [usize; 4]) -> Vector {
        self.add(self.add(vectors[a], vectors[b]), self.add(vectors[c], vectors[d]))
    }

    /// Each lane, or 0 if it is less.
    #[inline(always)]
    pub fn positive(self, vector: Vector) -> Vector {
        self.max(vector, Vector::ZERO)
    }

    /// Each lane over 2 to the power of `SHIFT`, rounded.
    #[inline(always)]
    pub fn shrink<const SHIFT: u32>(self, vector: Vector) -> Vector {
        self.fraction(vector, Vector([1 << (15 - SHIFT); _]))
    }

    /// [`shrink`](Self::shrink), with each lane read as a number from 0 to 65,535.
    #[inline(always)]
    pub fn shrink_unsigned<const SHIFT: u32>(self, vector: Vector) -> Vector {
        let lowered = self.add(vector, Vector([i16::MIN; _]));
        self.add(self.shrink::<SHIFT>(lowered), Vector([1 << (15 - SHIFT); _]))
    }

    /// Each lane's product over 256, rounded. It holds for `a` from 0 to 8191, and `b` within ±1023.
    #[inline(always)]
    pub fn scale(self, a: Vector, b: Vector) -> Vector {
        self.fraction(self.times(a, Vector([4; _])), self.times(b, Vector([32; _])))
    }

    /// The sum of each lane's product, wrapping on overflow.
    #[inline(always)]
    pub fn dot(self, Vector(a): Vector, Vector(b): Vector) -> i32 {
        match self.0 {
            // SAFETY: the processor has AVX2, as every one with AVX-512 has.
            #[cfg(target_arch = "x86_64")]
            Path::Avx2 | Path::Avx512 => unsafe { x86::dot_avx2(transmute(a), transmute(b)) },
            _ => (0..LANES).fold(0, |sum, i| sum.wrapping_add(i32::from(a[i]) * i32::from(b[i]))),
        }
    }

    /// Each output's sum of its weights times the inputs, over 256. A sum wraps on overflow, and
    /// the result stops at the ends of an `i16`.
    #[inline(always)]
    pub fn multiply(self, matrix: &Matrix, inputs: &Vector) -> Vector {
        // From memory an input is spread over a register for nothing, but not from another register.
        let inputs = std::hint::black_box(inputs);
        let terms = || matrix.0.iter().zip(inputs.0.as_chunks::<2>().0);
        let narrow = |sums: [i32; LANES]| {
            let mut outputs = [0; LANES];
            for (place, sum) in sums.into_iter().enumerate() {
                outputs[Matrix::output(place)] = (sum >> 8).clamp(-0x8000, 0x7fff) as i16;
            }
            outputs
        };
        Vector(match self.0 {
            Path::Scalar => narrow(terms().fold([0; _], |sums, (weights, inputs)| {
                let product = |i: usize, j: usize| i32::from(weights[i][j]) * i32::from(inputs[j]);
                from_fn(|i| sums[i].wrapping_add(product(i, 0)).wrapping_add(product(i, 1)))
            })),
            // SAFETY: the processor has AVX2.
            #[cfg(target_arch = "x86_64")]
            Path::Avx2 => unsafe { x86::multiply_avx2(matrix, inputs) },
            // SAFETY: the processor has AVX-512BW.
            #[cfg(target_arch = "x86_64")]
            Path::Avx512 => unsafe { x86::multiply_avx512(matrix, inputs) },
            // SAFETY: the processor has NEON.
            #[cfg(target_arch = "aarch64")]
            Path::Neon => narrow(unsafe { arm::multiply(terms()) }),
        })
    }
}

/// Starts bringing `value` into the cache.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every 64-bit x86 has SSE, and a prefetch reads and writes nothing.
    unsafe {
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    let _ = value;
}

/// Asks the system to back `memory` with huge pages, where it does that only when asked.
pub fn prefer_huge_pages<T>(memory: &[T]) {
    #[cfg(target_os = "linux")]
    {
        use nix::sys::mman::{MmapAdvise, madvise};
        const HUGE_PAGE: usize = 2 << 20;
        let start = std::ptr::NonNull::from(memory).cast::<u8>();
        let skip = start.align_offset(HUGE_PAGE);
        if let Some(length) = size_of_val(memory).checked_sub(skip) {
            let length = length / HUGE_PAGE * HUGE_PAGE;
            // SAFETY: the range lies within `memory`, and this advice changes none of its bytes.
            let _ = unsafe { madvise(start.add(skip).cast(), length, MmapAdvise::MADV_HUGEPAGE) };
        }
    }
    let _ = memory;
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{LANES, Matrix, Path, Simd, Vector};

    /// With the instructions on bits that came at the same time.
    pub fn has_avx2() -> bool {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt")
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    pub fn with_avx2<T>(work: impl FnOnce(Simd) -> T) -> T {
        work(Simd(Path::Avx2))
    }

    #[target_feature(enable = "avx512bw,bmi1,bmi2,lzcnt,popcnt")]
    pub fn with_avx512<T>(work: impl FnOnce(Simd) -> T) -> T {
        work(Simd(Path::Avx512))
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn dot_avx2(a: [__m256i; 2], b: [__m256i; 2]) -> i32 {
        let eight = _mm256_add_epi32(_mm256_madd_epi16(a[0], b[0]), _mm256_madd_epi16(a[1], b[1]));
        let four =
            _mm_add_epi32(_mm256_castsi256_si128(eight), _mm256_extracti128_si256::<1>(eight));
        let two = _mm_add_epi32(four, _mm_shuffle_epi32::<0b1110>(four));
        _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<1>(two)))
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn multiply_avx2(matrix: &Matrix, inputs: &Vector) -> [i16; LANES] {
        // SAFETY: each is read as other integers of the same size, and is aligned for them.
        let (rows, pairs): (&[[__m256i; 4]; LANES / 2], &[i32; LANES / 2]) =
            unsafe { (transmute(matrix), transmute(inputs)) };
        let ([mut a, mut b, mut c, mut d], mut i) = ([_mm256_setzero_si256(); 4], 0);
        while i < LANES / 2 {
            let (row, pair) = (&rows[i], _mm256_set1_epi32(pairs[i]));
            a = _mm256_add_epi32(a, _mm256_madd_epi16(row[0], pair));
            b = _mm256_add_epi32(b, _mm256_madd_epi16(row[1], pair));
            c = _mm256_add_epi32(c, _mm256_madd_epi16(row[2], pair));
            d = _mm256_add_epi32(d, _mm256_madd_epi16(row[3], pair));
            i += 1;
        }
        let pack = |a, b| _mm256_packs_epi32(_mm256_srai_epi32::<8>(a), _mm256_srai_epi32::<8>(b));
        bytemuck::cast([pack(a, c), pack(b, d)])
    }

    #[inline]
    #[target_feature(enable = "avx512bw")]
    pub fn multiply_avx512(matrix: &Matrix, inputs: &Vector) -> [i16; LANES] {
        // SAFETY: each is read as other integers of the same size, and is aligned for them.
        let (rows, pairs): (&[[__m512i; 2]; LANES / 2], &[i32; LANES / 2]) =
            unsafe { (transmute(matrix), transmute(inputs)) };
        let ([mut a, mut b], mut i) = ([_mm512_setzero_si512(); 2], 0);
        while i < LANES / 2 {
            let (row, pair) = (&rows[i], _mm512_set1_epi32(pairs[i]));
            a = _mm512_add_epi32(a, _mm512_madd_epi16(row[0], pair));
            b = _mm512_add_epi32(b, _mm512_madd_epi16(row[1], pair));
            i += 1;
        }
        bytemuck::cast(_mm512_packs_epi32(_mm512_srai_epi32::<8>(a), _mm512_srai_epi32::<8>(b)))
    }
}

#[cfg(target_arch = "aarch64")]
mod arm {
    use std::arch::aarch64::*;

    use bytemuck::cast;

    use super::LANES;

    /// The weights of two inputs, with those inputs.
    type Term<'a> = (&'a [[i16; 2]; LANES], &'a [i16; 2]);

    #[inline]
    #[target_feature(enable = "neon")]
    pub fn multiply<'a>(terms: impl Iterator<Item = Term<'a>>) -> [i32; LANES] {
        // An output's two products are summed apart, and added at the end.
        let mut sums = [vdupq_n_s32(0); LANES / 2];
        for (&weights, &inputs) in terms {
            for (sum, weights) in sums.iter_mut().zip(cast::<_, [_; LANES / 2]>(weights)) {
                *sum = vmlal_s16(*sum, weights, cast([inputs; 2]));
            }
        }
        cast::<_, [[i32; 2]; LANES]>(sums).map(|[a, b]| a.wrapping_add(b))
    }
}

#[cfg(test)]
mod tests {
    use gomoku_rules::testing::seeded;
    use proptest::prelude::*;

    use super::*;

    fn vector() -> impl Strategy<Value = Vector> {
        let lane = prop_oneof![any::<i16>(), -300..300_i16, Just(i16::MIN), Just(i16::MAX)];
        prop::collection::vec(lane, LANES).prop_map(|lanes| Vector(from_fn(|i| lanes[i])))
    }

    proptest! {
           #![proptest_config(seeded(32))]

           #[test]
           fn every_path_gives_the_scalar_ones_numbers(
               rows in prop::collection::vec(vector(), LANES),
               a in vector(),
               b in vector(),
           ) {
               let matrix = Matrix::new(&rows);
               let results = |simd: Simd| {
                   let point = simd.min(simd.positive(a), Vector([8191; _]));
                   let lanewise = [simd.add(a, b), simd.subtract(a, b), simd.scale(point, b)];
                   let shrunk = [simd.shrink::<3>(a), simd.shrink_unsigned::<3>(a)];
    (lanewise, shrunk, simd.dot(a, b), simd.multiply(&matrix, &a))
               };
               for simd in Simd::available() {
                   prop_assert_eq!(results(simd), results(Simd(Path::Scalar)), "{}", simd.name());
               }
           }
       }
}
