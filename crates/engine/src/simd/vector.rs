//! The vectors and matrices that the network computes with, laid out to suit vector instructions.

use std::array;

/// The number of values in a vector of the network.
pub const LANES: usize = 32;

/// A vector of fixed-point numbers, which fills one cache line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(64))]
pub(crate) struct Vector(pub [i16; LANES]);

impl Vector {
    pub(crate) const ZERO: Self = Self::splat(0);

    /// The vector with `value` in every lane.
    #[inline(always)]
    pub(crate) const fn splat(value: i16) -> Self {
        Self([value; _])
    }
}

/// The weights of two neighbouring inputs, side by side for each output.
pub(crate) type PairWeights = [[i16; 2]; LANES];

/// A square matrix of weights, arranged for instructions that multiply two inputs at once and add
/// the products.
///
/// Each output has a *slot*. The slots are in the order that x86's packing instructions shuffle
/// into the order of the outputs.
#[repr(C, align(64))]
pub(crate) struct Matrix([PairWeights; LANES / 2]);

impl Matrix {
    /// `rows` starts with a row of weights for each input.
    pub(crate) fn new(rows: &[Vector]) -> Self {
        Self(array::from_fn(|pair| {
            let Vector(first) = rows[2 * pair];
            let Vector(second) = rows[2 * pair + 1];
            array::from_fn(|slot| [first[Self::output_in(slot)], second[Self::output_in(slot)]])
        }))
    }

    /// The first 16 slots hold the first four of every eight outputs, and the others the last four.
    #[inline(always)]
    const fn output_in(slot: usize) -> usize {
        let half = slot / 16;
        let group = slot % 16 / 4;
        8 * group + 4 * half + slot % 4
    }

    /// Each pair of inputs, with its weights.
    #[inline(always)]
    pub(super) fn pairs<'a>(
        &'a self,
        inputs: &'a Vector,
    ) -> impl Iterator<Item = (&'a [i16; 2], &'a PairWeights)> {
        let (input_pairs, _) = inputs.0.as_chunks::<2>();
        input_pairs.iter().zip(&self.0)
    }

    /// Each slot's sum of weights times inputs, in scalar code. A sum wraps on overflow.
    #[inline(always)]
    pub(super) fn sums(&self, inputs: &Vector) -> [i32; LANES] {
        let mut sums = [0_i32; LANES];
        for (inputs, weights) in self.pairs(inputs) {
            for (sum, weights) in sums.iter_mut().zip(weights) {
                let first = i32::from(weights[0]) * i32::from(inputs[0]);
                let second = i32::from(weights[1]) * i32::from(inputs[1]);
                *sum = sum.wrapping_add(first).wrapping_add(second);
            }
        }
        sums
    }

    /// Divides each slot's sum by 256, saturates it, and puts it in its output's lane.
    #[inline(always)]
    pub(super) fn outputs(sums: [i32; LANES]) -> Vector {
        let mut outputs = [0; LANES];
        for (slot, sum) in sums.into_iter().enumerate() {
            outputs[Self::output_in(slot)] =
                (sum >> 8).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        }
        Vector(outputs)
    }
}
