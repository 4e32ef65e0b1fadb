//! The network's backward pass, which adds one sample's gradient to that of each row of weights.
//!
//! It goes from the outputs down to the points, by the chain rule. A name that has `gradient` in it
//! is a derivative of the loss. The others, as in `stages`, are values from the forward pass.
//!
//! From the bottom up, the stages of the [layout](gomoku_engine::internals::net::layout) are these:
//!
//! - Each free *point* has a vector, made from the sum of six rows of weights.
//! - The points are summed in nine *regions*, and the regions in four overlapping *quarters*.
//! - Four *pools* sum those up for the whole board, and feed the *trunk*.
//! - The trunk feeds the *head*, which gives the position's value and its share of draws.
//! - A move's score, the *policy*, is the dot product of its *key* and its *query*. The key is a
//!   convolution of the move's point and the *rings* around it, which are groups of four points at
//!   the same distance. The convolution's weights are its *kernel*.

use gomoku_engine::internals::net::layout::{LANES, POOLS, QUARTERS, REGIONS, row};

use super::{
    Activation, KeyAndQuery, LogitGradients, NetworkModel, OUTPUT_WEIGHTS_SCALE, POINT_CEILING,
    POINT_POOL_SCALE, POINT_SLOPE, POLICY_WEIGHT, QUARTER_SCALE, REGION_INPUT_SCALE,
    REGION_POOL_SCALE, Stages, sum_of_four,
};
use crate::train::sample::Sample;

/// The gradients of the stages that both the value and the policy read.
#[derive(Default)]
struct SharedGradients {
    regions: [Activation; REGIONS],
    trunk: Activation,
}

impl NetworkModel {
    /// The forward pass of the same sample must come just before.
    #[inline(always)]
    pub(super) fn backward(
        &mut self,
        sample: &Sample,
        stages: &Stages,
        logit_gradients: LogitGradients,
    ) {
        let mut shared_gradients = SharedGradients::default();
        if sample.teaches_policy() {
            self.back_through_policy(sample, stages, &mut shared_gradients);
        }
        self.back_through_head(sample, stages, logit_gradients, &mut shared_gradients);
        let region_sum_gradients = self.back_through_trunk(sample, stages, &mut shared_gradients);
        self.back_through_points(sample, &region_sum_gradients);
        // The next sample uses the same buffer, and reads it also at cells where it has no move.
        for input in &sample.moves {
            self.key_gradients[input.cell.index()] = Activation::ZERO;
        }
    }

    /// Carries the scores' gradients through the queries, and leaves the keys' in `key_gradients`.
    #[inline(always)]
    fn back_through_policy(
        &mut self,
        sample: &Sample,
        stages: &Stages,
        shared_gradients: &mut SharedGradients,
    ) {
        let mut rows = self.table.rows(sample.weight_set);
        let mut query_gradients_by_region = [Activation::ZERO; REGIONS];
        for (index, input) in sample.moves.iter().enumerate() {
            let KeyAndQuery { key, query } = self.moves[index];
            let score_gradient = POLICY_WEIGHT * self.score_gradients[index];

            // A move's query is its region's, plus a row for its offset from each of the last two
            // moves.
            let query_gradient = key * score_gradient;
            query_gradients_by_region[usize::from(input.region)] += query_gradient;
            for offset in input.offset_rows {
                rows.gradients[row::OFFSETS + usize::from(offset)] += query_gradient;
            }
            self.key_gradients[input.cell.index()] =
                rows.back_through_relu(row::KERNEL_BIAS, key, query * score_gradient);
        }

        // The bias and the trunk have the same part in every region's query.
        let mut total_query_gradient = Activation::ZERO;
        for (index, &query_gradient) in query_gradients_by_region.iter().enumerate() {
            let region = &stages.regions[index];
            shared_gradients.regions[index] =
                rows.back_through_matrix(row::QUERY_FROM_REGION, region, query_gradient);
            total_query_gradient += query_gradient;
        }
        rows.gradients[row::QUERY_BIAS] += total_query_gradient;
        shared_gradients.trunk =
            rows.back_through_matrix(row::QUERY_FROM_TRUNK, &stages.trunk, total_query_gradient);
    }

    /// Carries the gradients of the value and the draw down to the trunk.
    ///
    /// The draw's logit is the head dotted with the row `DRAW`. The value's is the head dotted with
    /// the *output weights*, which are themselves worked out from the trunk.
    #[inline(always)]
    fn back_through_head(
        &mut self,
        sample: &Sample,
        stages: &Stages,
        logit_gradients: LogitGradients,
        shared_gradients: &mut SharedGradients,
    ) {
        let LogitGradients { value: value_gradient, draw: draw_gradient } = logit_gradients;
        let mut rows = self.table.rows(sample.weight_set);
        rows.gradients[row::DRAW] += stages.head * draw_gradient;
        rows.gradients[row::OUTPUT_BIAS] += stages.head * value_gradient;
        let product_gradient = stages.head * (value_gradient * OUTPUT_WEIGHTS_SCALE);
        shared_gradients.trunk +=
            rows.back_through_matrix(row::OUTPUT_WEIGHTS, &stages.trunk, product_gradient);

        let head_gradient =
            stages.output_weights * value_gradient + rows.weights[row::DRAW] * draw_gradient;
        let gradient_below_relu =
            rows.back_through_relu(row::HEAD_BIAS, stages.head, head_gradient);
        shared_gradients.trunk +=
            rows.back_through_matrix(row::HEAD, &stages.trunk, gradient_below_relu);
    }

    /// Carries the trunk's gradient through the pools, the quarters and the regions. Returns the
    /// gradient of each region's sum of points.
    #[inline(always)]
    fn back_through_trunk(
        &mut self,
        sample: &Sample,
        stages: &Stages,
        shared_gradients: &mut SharedGradients,
    ) -> [Activation; REGIONS] {
        let mut rows = self.table.rows(sample.weight_set);
        let trunk_gradient =
            rows.back_through_relu(row::TRUNK_BIAS, stages.trunk, shared_gradients.trunk);
        let mut pool_gradients = [Activation::ZERO; POOLS];
        for (index, pool_gradient) in pool_gradients.iter_mut().enumerate() {
            let matrix = row::TRUNK + index * LANES;
            *pool_gradient = rows.back_through_matrix(matrix, &stages.pools[index], trunk_gradient);
        }
        let [point_pool_gradient, region_pool_gradient, max_pool_gradient, quarter_pool_gradient] =
            pool_gradients;

        for (index, regions) in QUARTERS.into_iter().enumerate() {
            let quarter_gradient = quarter_pool_gradient * QUARTER_SCALE;
            let gradient_below_relu =
                rows.back_through_relu(row::QUARTER_BIAS, stages.quarters[index], quarter_gradient);
            let input = &stages.quarter_inputs[index];
            let input_gradient = rows.back_through_matrix(row::QUARTER, input, gradient_below_relu);
            for region in regions {
                shared_gradients.regions[region] += input_gradient * QUARTER_SCALE;
            }
        }

        let [_, _, max_pool, _] = stages.pools;
        let mut sum_gradients = [point_pool_gradient * POINT_POOL_SCALE; REGIONS];
        for (index, &region) in stages.regions.iter().enumerate() {
            // The max pool passes its gradient on only in the lanes where this region is largest.
            let is_maximum = region.zip_with(max_pool, |own, maximum| f32::from(own == maximum));
            let region_gradient = shared_gradients.regions[index]
                + region_pool_gradient * REGION_POOL_SCALE
                + max_pool_gradient * is_maximum;
            let gradient_below_relu =
                rows.back_through_relu(row::REGION_BIAS, region, region_gradient);
            let input = &stages.region_inputs[index];
            let input_gradient = rows.back_through_matrix(row::REGION, input, gradient_below_relu);
            sum_gradients[index] += input_gradient * REGION_INPUT_SCALE;
        }
        sum_gradients
    }

    /// Carries the gradients of the regions' sums and of the moves' keys into the points' rows.
    #[inline(always)]
    fn back_through_points(
        &mut self,
        sample: &Sample,
        region_sum_gradients: &[Activation; REGIONS],
    ) {
        let rows = self.table.rows(sample.weight_set);
        for (point, &clipped) in sample.points.iter().zip(&self.clipped_sums) {
            let mut point_gradient = region_sum_gradients[usize::from(point.region)];
            if sample.teaches_policy() {
                // A point feeds the key of the move on it. Rings are symmetric, so it also feeds
                // the key of each move in the rings around it.
                let point_vector = self.points[point.cell.index()];
                let own_key_gradient = self.key_gradients[point.cell.index()];
                point_gradient += own_key_gradient * rows.weights[row::KERNEL_CENTRE];
                rows.gradients[row::KERNEL_CENTRE] += own_key_gradient * point_vector;
                for (ring, kernel_row) in point.cell.rings().into_iter().zip(row::KERNEL_RINGS..) {
                    let ring_gradient = sum_of_four(&self.key_gradients, ring);
                    point_gradient += ring_gradient * rows.weights[kernel_row];
                    rows.gradients[kernel_row] += ring_gradient * point_vector;
                }
            }
            // A point's vector is x (x + slope), where x is the clipped sum of its rows. The
            // derivative of that is 2x + slope, and zero where x was clipped.
            let row_gradient = (point_gradient * (clipped + clipped + POINT_SLOPE))
                .only_where(clipped, |x| x > 0.0)
                .only_where(clipped, |x| x < POINT_CEILING);
            for row in point.rows {
                rows.gradients[usize::from(row)] += row_gradient;
            }
        }
    }
}
