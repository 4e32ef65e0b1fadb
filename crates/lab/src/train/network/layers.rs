//! A matrix product and a ReLU, forwards and backwards. All weights are rows of one table, and a
//! matrix or a bias is given as the index of its first row. A *lane* is one number of a vector.

use gomoku_engine::internals::net::layout::{LANES, ONE};

use super::Activation;
use crate::train::table::WeightRows;

impl WeightRows<'_, LANES> {
    #[inline(always)]
    pub(super) fn multiply(&self, matrix: usize, input: &Activation) -> Activation {
        // The engine rounds each output down, by half a unit on average.
        let mut output = Activation::splat(-0.5 / ONE as f32);
        for (&row, &input) in self.weights[matrix..][..LANES].iter().zip(&input.0) {
            output += row * input;
        }
        output
    }

    #[inline(always)]
    pub(super) fn layer(&self, matrix: usize, bias: usize, input: &Activation) -> Activation {
        (self.multiply(matrix, input) + self.weights[bias]).relu()
    }

    /// Given the gradient of a product, adds to the matrix's gradient and returns that of the
    /// `input`.
    #[inline(always)]
    pub(super) fn back_through_matrix(
        &mut self,
        matrix: usize,
        input: &Activation,
        gradient: Activation,
    ) -> Activation {
        // An input of zero was cut off by a ReLU, and needs no gradient. Walking a mask with a bit
        // for each of the others saves a branch for each lane.
        let mut active_lanes = 0_u32;
        for lane in 0..LANES {
            active_lanes |= u32::from(input.0[lane] != 0.0) << lane;
        }
        let mut input_gradient = Activation::ZERO;
        while active_lanes != 0 {
            let lane = active_lanes.trailing_zeros() as usize;
            active_lanes &= active_lanes - 1;
            self.gradients[matrix + lane] += gradient * input.0[lane];
            input_gradient.0[lane] = self.weights[matrix + lane].dot(gradient);
        }
        input_gradient
    }

    /// Given the gradient of a layer's `output`, adds to the bias's gradient and returns the
    /// gradient below the ReLU.
    #[inline(always)]
    pub(super) fn back_through_relu(
        &mut self,
        bias: usize,
        output: Activation,
        gradient: Activation,
    ) -> Activation {
        let below = gradient.only_where(output, |output| output > 0.0);
        self.gradients[bias] += below;
        below
    }
}
