//! The network's forward pass, in integers, so that every machine agrees. [`super::layout`] names
//! its stages.
//!
//! The vectors of the free *points* are summed in nine *regions*, and those in four *quarters*. All
//! of them feed the *trunk*, from which the *head* gives the position's value. A move's score is
//! the dot product of its *key* and its region's *query*. The key is a convolution of the move's
//! point and the *rings* of four points around it, whose weights are the *kernel*.
//!
//! All weights are *rows* of one table, and [`row`] says where each matrix or bias starts.

use super::layout::{LANES, ONE, POINT_CEILING, POINT_SLOPE, QUARTERS, REGIONS, ROWS, row, shift};
use super::{POLICY_ONE, boxed_array};
use crate::board::Cell;
use crate::simd::{Matrix, Simd, Vector};

const MATRIX_COUNT: usize = (row::VECTORS - row::MATRICES) / LANES;

/// The network of one set of weights.
pub(crate) struct Network {
    rows: Box<[Vector; ROWS]>,
    /// The rows that form matrices, rearranged for quick multiplication.
    matrices: Box<[Matrix; MATRIX_COUNT]>,
}

/// The stages of a position from which its value and its moves' scores are read.
#[derive(Clone, Copy, Default)]
pub(crate) struct Activations {
    regions: [Vector; REGIONS],
    trunk: Vector,
    head: Vector,
}

impl Network {
    /// `numbers` holds every row in turn.
    pub(crate) fn new(numbers: &[i16]) -> Self {
        let (rows, _) = numbers.as_chunks::<LANES>();
        let rows: Box<[Vector; ROWS]> = boxed_array(|index| Vector(rows[index]));
        let matrices = boxed_array(|index| Matrix::new(&rows[row::MATRICES + index * LANES..]));
        Self { rows, matrices }
    }

    /// Multiplies `input` by the matrix that starts at the row `matrix`.
    #[inline(always)]
    fn multiply(&self, matrix: usize, input: &Vector, simd: Simd) -> Vector {
        simd.multiply(&self.matrices[(matrix - row::MATRICES) / LANES], input)
    }

    #[inline(always)]
    fn layer(&self, matrix: usize, bias: usize, input: &Vector, simd: Simd) -> Vector {
        simd.relu(simd.add(self.multiply(matrix, input, simd), self.rows[bias]))
    }

    /// The vector of a free point, from its [rows](super::layout::point_rows).
    #[inline(always)]
    pub(crate) fn point(&self, point_rows: [usize; 6], simd: Simd) -> Vector {
        let [across, up, rising, falling, our_code, their_code] = point_rows;
        let patterns = simd.sum_of_four(&self.rows, [across, up, rising, falling]);
        let codes = simd.add(self.rows[our_code], self.rows[their_code]);
        let sum = simd.add(patterns, codes);
        let clipped = simd.min(simd.relu(sum), Vector::splat(POINT_CEILING));
        simd.fixed_product(clipped, simd.add(clipped, Vector::splat(POINT_SLOPE)))
    }

    /// Works out the stages above the points, from the sum of each region's points.
    ///
    /// The sums are unsigned, because games on the largest boards take them past `i16::MAX`.
    #[inline(always)]
    pub(crate) fn propagate(&self, sums: &[Vector; REGIONS], output: &mut Activations, simd: Simd) {
        let mut point_pool = Vector::ZERO;
        let mut region_pool = Vector::ZERO;
        let mut max_pool = Vector::ZERO;
        for (&sum, region) in sums.iter().zip(&mut output.regions) {
            let input = simd.shift_down_unsigned::<{ shift::REGION_INPUT }>(sum);
            *region = self.layer(row::REGION, row::REGION_BIAS, &input, simd);
            point_pool =
                simd.add(point_pool, simd.shift_down_unsigned::<{ shift::POINT_POOL }>(sum));
            region_pool = simd.add(region_pool, simd.shift_down::<{ shift::REGION_POOL }>(*region));
            max_pool = simd.max(max_pool, *region);
        }

        let mut quarter_pool = Vector::ZERO;
        for regions in QUARTERS {
            let sum = simd.sum_of_four(&output.regions, regions);
            let input = simd.shift_down::<{ shift::QUARTER }>(sum);
            let quarter = self.layer(row::QUARTER, row::QUARTER_BIAS, &input, simd);
            quarter_pool = simd.add(quarter_pool, simd.shift_down::<{ shift::QUARTER }>(quarter));
        }

        let pools = [point_pool, region_pool, max_pool, quarter_pool];
        let mut trunk = self.rows[row::TRUNK_BIAS];
        for (index, pool) in pools.iter().enumerate() {
            trunk = simd.add(trunk, self.multiply(row::TRUNK + index * LANES, pool, simd));
        }
        output.trunk = simd.relu(trunk);
        output.head = self.layer(row::HEAD, row::HEAD_BIAS, &output.trunk, simd);
    }

    /// The log-odds of winning, in units of 1/[`ONE`].
    #[inline(always)]
    pub(crate) fn value(&self, activations: &Activations, simd: Simd) -> i32 {
        let from_trunk = self.multiply(row::OUTPUT_WEIGHTS, &activations.trunk, simd);
        let from_trunk = simd.shift_down::<{ shift::OUTPUT_WEIGHTS }>(from_trunk);
        let output_weights = simd.add(from_trunk, self.rows[row::OUTPUT_BIAS]);
        simd.dot(activations.head, output_weights) / ONE
    }

    /// The log-odds of the share of draws, in units of 1/[`ONE`].
    pub(crate) fn draw_logit(&self, activations: &Activations, simd: Simd) -> i32 {
        simd.dot(activations.head, self.rows[row::DRAW]) / ONE
    }

    /// Each region's query, which says what a good move there looks like.
    #[inline(always)]
    pub(crate) fn queries(&self, activations: &Activations, simd: Simd) -> [Vector; REGIONS] {
        let from_trunk = self.multiply(row::QUERY_FROM_TRUNK, &activations.trunk, simd);
        let mut queries = [simd.add(from_trunk, self.rows[row::QUERY_BIAS]); _];
        for (query, region) in queries.iter_mut().zip(&activations.regions) {
            *query = simd.add(*query, self.multiply(row::QUERY_FROM_REGION, region, simd));
        }
        queries
    }

    /// The key of a move on `cell`, given the vectors of all `points`.
    #[inline(always)]
    pub(crate) fn key(&self, points: &[Vector; Cell::COUNT], cell: Cell, simd: Simd) -> Vector {
        let centre = simd.fixed_product(points[cell.index()], self.rows[row::KERNEL_CENTRE]);
        let mut key = simd.add(centre, self.rows[row::KERNEL_BIAS]);
        for (ring, &kernel) in cell.rings().into_iter().zip(&self.rows[row::KERNEL_RINGS..]) {
            key = simd.add(key, simd.fixed_product(simd.sum_of_four(points, ring), kernel));
        }
        simd.relu(key)
    }

    /// A move's score, in units of 1/[`POLICY_ONE`].
    #[inline(always)]
    pub(crate) fn move_score(
        &self,
        key: Vector,
        region_query: Vector,
        offset_rows: [usize; 2],
        simd: Simd,
    ) -> i32 {
        let [theirs, ours] = offset_rows;
        let offsets = simd.add(self.rows[row::OFFSETS + theirs], self.rows[row::OFFSETS + ours]);
        simd.dot(key, simd.add(region_query, offsets)) / (ONE * ONE / POLICY_ONE)
    }
}
