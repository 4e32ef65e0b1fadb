//! The value of a position, in integers, so that every machine agrees.
//!
//! Each code has a vector. A colour's vectors are summed over the free cells, a sum that each move
//! updates by its few changed codes. Both sums then pass through two small layers, which weigh one
//! side's threats against the other's.

use std::array::from_fn;

use super::boxed;
use crate::engine::board::{Code, Position};
pub use crate::engine::simd::LANES;
use crate::engine::simd::{OUTPUTS, PairWeights, Simd, Vector};
use crate::game::{ByColour, Colour, Rule};

pub const INPUTS: usize = 2 * LANES;
pub const HIDDEN: usize = OUTPUTS;
/// Weights and activations are fixed-point numbers, and this is their 1.
pub const ONE: i32 = 256;
/// Activations stop here, which keeps the sums of trained weights within an `i32`.
pub const CEILING: i16 = 8191;

/// The fields are in the order of the file, which has `hidden` one output after another.
pub struct Weights {
    vectors: Box<[Vector; Code::ROWS]>,
    input_bias: [i16; INPUTS],
    hidden: [PairWeights; INPUTS / 2],
    hidden_bias: [i16; HIDDEN],
    output: [i16; HIDDEN],
    output_bias: i16,
}

impl Weights {
    pub const LAYER_NUMBERS: usize = INPUTS + HIDDEN * (INPUTS + 2) + 1;
    pub const NUMBERS: usize = Code::ROWS * LANES + Self::LAYER_NUMBERS;

    pub(super) fn from_fn(next: &mut impl FnMut() -> i16) -> Self {
        Self {
            vectors: boxed(|| Vector(from_fn(|_| next()))),
            input_bias: from_fn(|_| next()),
            hidden: {
                let rows: [[[i16; 2]; INPUTS / 2]; HIDDEN] =
                    from_fn(|_| from_fn(|_| [next(), next()]));
                from_fn(|pair| PairWeights(rows.map(|row| row[pair])))
            },
            hidden_bias: from_fn(|_| next()),
            output: from_fn(|_| next()),
            output_bias: next(),
        }
    }

    #[inline(always)]
    fn forward(&self, mut sums: [[i16; LANES]; 2], simd: Simd) -> i32 {
        let inputs = sums.as_flattened_mut();
        for (input, &bias) in inputs.iter_mut().zip(&self.input_bias) {
            *input = input.saturating_add(bias).clamp(0, CEILING);
        }
        let mut value = 0_i32;
        for (i, sum) in simd.multiply(&self.hidden, inputs.as_chunks().0).iter().enumerate() {
            let hidden = (sum / ONE + i32::from(self.hidden_bias[i])).clamp(0, CEILING.into());
            value = value.wrapping_add(hidden * i32::from(self.output[i]));
        }
        value / ONE + i32::from(self.output_bias)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sums(ByColour<Vector>);

#[derive(Clone, Copy)]
pub struct Evaluator<'a> {
    weights: ByColour<&'a Weights>,
    simd: Simd,
}

impl<'a> Evaluator<'a> {
    pub fn new(weights: &'a super::Weights, rule: Rule, simd: Simd) -> Self {
        Self { weights: ByColour::from_fn(|colour| &weights.role(rule, colour).value), simd }
    }

    pub fn sums(&self, position: &Position) -> Sums {
        let blank = ByColour::default();
        let cells = position.free().into_iter();
        self.changed(&Sums::default(), cells.map(|cell| (blank, position.codes(cell))), self.simd)
    }

    /// The sums of `position`, from those before its last move.
    #[inline]
    pub fn advance(&self, before: &Sums, position: &Position) -> Sums {
        self.simd.run(
            #[inline(always)]
            |simd| self.changed(before, position.changes(), simd),
        )
    }

    #[inline(always)]
    fn changed(
        &self,
        before: &Sums,
        changes: impl Iterator<Item = (ByColour<Code>, ByColour<Code>)>,
        simd: Simd,
    ) -> Sums {
        let mut sums = before.0;
        for (from, to) in changes {
            for colour in Colour::BOTH {
                let vectors = &self.weights[colour].vectors;
                let (old, new) = (vectors[from[colour].index()], vectors[to[colour].index()]);
                sums[colour] = simd.exchange(sums[colour], old, new);
            }
        }
        Sums(sums)
    }

    /// The value for `to_move`, in units of [`Score::LOGIT`](crate::engine::Score::LOGIT).
    #[inline]
    pub fn evaluate(&self, Sums(sums): &Sums, to_move: Colour) -> i32 {
        self.simd.run(
            #[inline(always)]
            |simd| self.weights[to_move].forward([sums[to_move].0, sums[!to_move].0], simd),
        )
    }
}

impl Sums {
    /// The sums with one colour's shapes counted at `percent` of their worth.
    pub fn weighted(mut self, colour: Colour, percent: i32) -> Self {
        let scale = |sum| (i32::from(sum) * percent / 100).clamp(-0x8000, 0x7fff) as i16;
        self.0[colour] = Vector(self.0[colour].0.map(scale));
        self
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::Action;
    use crate::game::testing::{any_game, seeded};

    proptest! {
        #![proptest_config(seeded(16))]

        #[test]
        fn on_every_path_advanced_sums_and_their_value_match_fresh_scalar_ones(game in any_game()) {
            let (weights, rule) = (crate::engine::Weights::built_in(), game.state().rule());
            let evaluators: Vec<_> =
                Simd::available().map(|simd| Evaluator::new(&weights, rule, simd)).collect();
            for evaluator in &evaluators {
                let mut position = Position::new(game.start()).unwrap();
                let mut sums = evaluator.sums(&position);
                for step in game.past() {
                    let Action::Place(point) = step.action else { unreachable!() };
                    position.play(point.into());
                    sums = evaluator.advance(&sums, &position);
                }
                let (scalar, us) = (evaluators[0], position.to_move());
                prop_assert_eq!(sums, scalar.sums(&position));
                prop_assert_eq!(evaluator.evaluate(&sums, us), scalar.evaluate(&sums, us));
            }
        }
    }
}
