//! The matrix product on NEON.
//!
//! [`Matrix`] keeps each output's weights in a *slot*, and the slots are not in the outputs' order.

use std::arch::aarch64::*;

use bytemuck::cast;

use super::vector::{LANES, Matrix, Vector};

/// Each slot's sum of weights times inputs, as [`Matrix::sums`] gives it.
#[inline]
#[target_feature(enable = "neon")]
pub(crate) fn sums(matrix: &Matrix, inputs: &Vector) -> [i32; LANES] {
    // A register serves two slots. Each slot sums its even and its odd inputs' products apart.
    let mut registers = [vdupq_n_s32(0); LANES / 2];
    for (&pair, &weights) in matrix.pairs(inputs) {
        let pair_twice: int16x4_t = cast([pair; 2]);
        let weights: [int16x4_t; LANES / 2] = cast(weights);
        for (register, weights) in registers.iter_mut().zip(weights) {
            *register = vmlal_s16(*register, weights, pair_twice);
        }
    }
    let halves: [[i32; 2]; LANES] = cast(registers);
    // A sum wraps on overflow, as it does on every other instruction set.
    halves.map(|[even, odd]| even.wrapping_add(odd))
}
