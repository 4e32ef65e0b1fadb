//! The network's layers, forwards and backwards.

use gomoku_engine::internals::net::LANES;
use gomoku_engine::internals::net::layers::ONE;

pub type Lanes = super::lanes::Lanes<LANES>;

/// A role's rows with their gradients.
pub struct Rows<'a> {
    pub weights: &'a [Lanes],
    pub slopes: &'a mut [Lanes],
}

impl Rows<'_> {
    #[inline(always)]
    pub fn times(&self, matrix: usize, input: &Lanes) -> Lanes {
        // The engine rounds each product down, by half a unit on average.
        let mut sum = Lanes::all(-0.5 / ONE as f32);
        for (&row, &input) in self.weights[matrix..][..LANES].iter().zip(&input.0) {
            sum += row * input;
        }
        sum
    }

    #[inline(always)]
    pub fn layer(&self, matrix: usize, bias: usize, input: &Lanes) -> Lanes {
        (self.times(matrix, input) + self.weights[bias]).positive()
    }

    /// Adds to the matrix's gradient, and returns that of its `input`. An input of 0 was clipped, and
    /// needs none.
    #[inline(always)]
    pub fn back(&mut self, matrix: usize, input: &Lanes, slope: Lanes) -> Lanes {
        let mut back = Lanes::ZERO;
        let mut lanes = 0_u32;
        for lane in 0..LANES {
            lanes |= u32::from(input.0[lane] != 0.0) << lane;
        }
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize;
            lanes &= lanes - 1;
            self.slopes[matrix + lane] += slope * input.0[lane];
            back.0[lane] = self.weights[matrix + lane].dot(slope);
        }
        back
    }

    /// Adds to the gradient of a layer's `bias`, and returns the gradient under its clipping.
    #[inline(always)]
    pub fn unclip(&mut self, bias: usize, output: Lanes, slope: Lanes) -> Lanes {
        let slope = slope.zip(output, |slope, output| if output > 0.0 { slope } else { 0.0 });
        self.slopes[bias] += slope;
        slope
    }
}
