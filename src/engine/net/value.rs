//! The value of a position, in integers, so that every machine agrees.
//!
//! Each code has a vector. A colour's vectors are summed over the free cells, a sum that each move
//! updates by its few changed codes. Both sums then pass through two small layers, which weigh one
//! side's threats against the other's.

use std::array::from_fn;

use super::boxed;
use crate::engine::board::{Code, Position};
use crate::game::{ByColour, Colour};

pub const LANES: usize = 16;
pub const INPUTS: usize = 2 * LANES;
pub const HIDDEN: usize = 16;
/// Weights and activations are fixed-point numbers, and this is their 1.
pub const ONE: i32 = 256;
/// Activations stop here, which keeps the sums of trained weights within an `i32`.
pub const CEILING: i16 = 8191;

type Vector = [i16; LANES];

/// The fields are in the order of the file.
pub struct Weights {
    vectors: Box<[Vector; Code::ROWS]>,
    input_bias: [i16; INPUTS],
    hidden: [[i16; INPUTS]; HIDDEN],
    hidden_bias: [i16; HIDDEN],
    output: [i16; HIDDEN],
    output_bias: i16,
}

impl Weights {
    pub const LAYER_NUMBERS: usize = INPUTS + HIDDEN * (INPUTS + 2) + 1;
    pub const NUMBERS: usize = Code::ROWS * LANES + Self::LAYER_NUMBERS;

    pub(super) fn from_fn(next: &mut impl FnMut() -> i16) -> Self {
        Self {
            vectors: boxed(|| from_fn(|_| next())),
            input_bias: from_fn(|_| next()),
            hidden: from_fn(|_| from_fn(|_| next())),
            hidden_bias: from_fn(|_| next()),
            output: from_fn(|_| next()),
            output_bias: next(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sums(ByColour<Vector>);

#[derive(Clone, Copy)]
pub struct Evaluator<'a>(ByColour<&'a Weights>);

impl<'a> Evaluator<'a> {
    pub fn new(weights: &'a super::Weights, position: &Position) -> Self {
        Self(ByColour::from_fn(|colour| &weights.role(position.rule(), colour).value))
    }

    pub fn sums(&self, position: &Position) -> Sums {
        let blank = ByColour::default();
        let cells = position.free().into_iter();
        self.changed(Sums::default(), cells.map(|cell| (blank, position.codes(cell))))
    }

    /// The sums of `position`, from those before its last move.
    #[inline]
    pub fn advance(&self, before: Sums, position: &Position) -> Sums {
        self.changed(before, position.changes())
    }

    #[inline]
    fn changed(
        &self,
        Sums(mut sums): Sums,
        changes: impl Iterator<Item = (ByColour<Code>, ByColour<Code>)>,
    ) -> Sums {
        for (from, to) in changes {
            for colour in Colour::BOTH {
                let vectors = &self.0[colour].vectors;
                let (from, to) = (vectors[from[colour].index()], vectors[to[colour].index()]);
                sums[colour] =
                    from_fn(|i| sums[colour][i].wrapping_sub(from[i]).wrapping_add(to[i]));
            }
        }
        Sums(sums)
    }

    /// The value for `to_move`, in units of [`Score::LOGIT`](crate::engine::Score::LOGIT).
    #[inline]
    pub fn evaluate(&self, Sums(sums): &Sums, to_move: Colour) -> i32 {
        let weights = self.0[to_move];
        let sums = [sums[to_move], sums[!to_move]];
        let sums = sums.as_flattened();
        let input: [i16; INPUTS] =
            from_fn(|i| sums[i].saturating_add(weights.input_bias[i]).clamp(0, CEILING));
        let dots: [i32; HIDDEN] = from_fn(|i| dot(&weights.hidden[i], &input));
        let hidden: [i16; HIDDEN] = from_fn(|i| {
            (dots[i] / ONE + i32::from(weights.hidden_bias[i])).clamp(0, CEILING.into()) as i16
        });
        dot(&weights.output, &hidden) / ONE + i32::from(weights.output_bias)
    }
}

impl Sums {
    /// The sums with one colour's shapes counted at `percent` of their worth.
    pub fn weighted(mut self, colour: Colour, percent: i32) -> Self {
        let scale = |sum| (i32::from(sum) * percent / 100).clamp(-0x8000, 0x7fff) as i16;
        self.0[colour] = self.0[colour].map(scale);
        self
    }
}

#[inline]
fn dot<const N: usize>(a: &[i16; N], b: &[i16; N]) -> i32 {
    a.iter().zip(b).fold(0, |sum, (&a, &b)| sum.wrapping_add(i32::from(a) * i32::from(b)))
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
        fn advanced_sums_match_fresh_ones(game in any_game()) {
            let weights = crate::engine::Weights::built_in();
            let mut position = Position::new(game.start()).unwrap();
            let evaluator = Evaluator::new(&weights, &position);
            let mut sums = evaluator.sums(&position);
            for step in game.past() {
                let Action::Place(point) = step.action else { unreachable!() };
                position.play(point.into());
                sums = evaluator.advance(sums, &position);
            }
            prop_assert_eq!(sums, evaluator.sums(&position));
        }
    }
}
