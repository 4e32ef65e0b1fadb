//! The network's backward pass, which adds one sample's gradient to that of each row of weights.
//!
//! It goes from the outputs down to the points, by the chain rule. A variable named after a stage
//! holds the gradient of the loss by that stage. The engine's
//! [layout](gomoku_engine::internals::net::layout) describes the stages: points, regions, quarters,
//! trunk and head, and each move's key and query.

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
    pub(super) fn backward(&mut self, sample: &Sample, stages: &Stages, logits: LogitGradients) {
        let mut shared = SharedGradients::default();
        let teaches_policy = sample.best.is_some();
        if teaches_policy {
            self.back_through_policy(sample, stages, &mut shared);
        }
        self.back_through_head(sample, stages, logits, &mut shared);
        let region_sums = self.back_through_trunk(sample, stages, &mut shared);
        self.back_through_points(sample, &region_sums);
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
        shared: &mut SharedGradients,
    ) {
        let mut rows = self.table.rows(sample.set);
        let mut queries = [Activation::ZERO; REGIONS];
        for (index, input) in sample.moves.iter().enumerate() {
            let KeyAndQuery { key, query } = self.moves[index];
            let score_gradient = POLICY_WEIGHT * self.score_gradients[index];

            let query_gradient = key * score_gradient;
            queries[usize::from(input.region)] += query_gradient;
            for offset in input.offset_rows {
                rows.gradients[row::OFFSETS + usize::from(offset)] += query_gradient;
            }
            self.key_gradients[input.cell.index()] =
                rows.back_through_relu(row::KERNEL_BIAS, key, query * score_gradient);
        }

        let mut all_queries = Activation::ZERO;
        for (index, &query) in queries.iter().enumerate() {
            shared.regions[index] =
                rows.back_through_matrix(row::QUERY_FROM_REGION, &stages.regions[index], query);
            all_queries += query;
        }
        rows.gradients[row::QUERY_BIAS] += all_queries;
        shared.trunk = rows.back_through_matrix(row::QUERY_FROM_TRUNK, &stages.trunk, all_queries);
    }

    /// Carries the gradients of the value and the draw down to the trunk.
    #[inline(always)]
    fn back_through_head(
        &mut self,
        sample: &Sample,
        stages: &Stages,
        logits: LogitGradients,
        shared: &mut SharedGradients,
    ) {
        let mut rows = self.table.rows(sample.set);
        rows.gradients[row::DRAW] += stages.head * logits.draw;
        rows.gradients[row::OUTPUT_BIAS] += stages.head * logits.value;
        let output_weights = stages.head * (logits.value * OUTPUT_WEIGHTS_SCALE);
        shared.trunk +=
            rows.back_through_matrix(row::OUTPUT_WEIGHTS, &stages.trunk, output_weights);

        let head = stages.output_weights * logits.value + rows.weights[row::DRAW] * logits.draw;
        let head = rows.back_through_relu(row::HEAD_BIAS, stages.head, head);
        shared.trunk += rows.back_through_matrix(row::HEAD, &stages.trunk, head);
    }

    /// Carries the trunk's gradient through the pools, the quarters and the regions. Returns the
    /// gradient of each region's sum of points.
    #[inline(always)]
    fn back_through_trunk(
        &mut self,
        sample: &Sample,
        stages: &Stages,
        shared: &mut SharedGradients,
    ) -> [Activation; REGIONS] {
        let mut rows = self.table.rows(sample.set);
        let trunk = rows.back_through_relu(row::TRUNK_BIAS, stages.trunk, shared.trunk);
        let mut pools = [Activation::ZERO; POOLS];
        for (index, pool) in pools.iter_mut().enumerate() {
            *pool =
                rows.back_through_matrix(row::TRUNK + index * LANES, &stages.pools[index], trunk);
        }
        let [point_pool, region_pool, max_pool, quarter_pool] = pools;

        for (index, regions) in QUARTERS.into_iter().enumerate() {
            let quarter = quarter_pool * QUARTER_SCALE;
            let quarter =
                rows.back_through_relu(row::QUARTER_BIAS, stages.quarters[index], quarter);
            let input =
                rows.back_through_matrix(row::QUARTER, &stages.quarter_inputs[index], quarter);
            for region in regions {
                shared.regions[region] += input * QUARTER_SCALE;
            }
        }

        let [_, _, maxima, _] = stages.pools;
        let mut sums = [point_pool * POINT_POOL_SCALE; REGIONS];
        for (index, &output) in stages.regions.iter().enumerate() {
            let is_maximum = output.zip_with(maxima, |own, maximum| f32::from(own == maximum));
            let region =
                shared.regions[index] + region_pool * REGION_POOL_SCALE + max_pool * is_maximum;
            let region = rows.back_through_relu(row::REGION_BIAS, output, region);
            let input = rows.back_through_matrix(row::REGION, &stages.region_inputs[index], region);
            sums[index] += input * REGION_INPUT_SCALE;
        }
        sums
    }

    /// Carries the gradients of the regions' sums and of the moves' keys into the points' rows.
    #[inline(always)]
    fn back_through_points(&mut self, sample: &Sample, region_sums: &[Activation; REGIONS]) {
        let rows = self.table.rows(sample.set);
        for (point, &clipped) in sample.points.iter().zip(&self.clipped_sums) {
            let mut gradient = region_sums[usize::from(point.region)];
            if sample.best.is_some() {
                // A point feeds the key of the move on it. Rings are symmetric, so it also feeds
                // the key of each move in the rings around it.
                let vector = self.points[point.cell.index()];
                let own_key = self.key_gradients[point.cell.index()];
                gradient += own_key * rows.weights[row::KERNEL_CENTRE];
                rows.gradients[row::KERNEL_CENTRE] += own_key * vector;
                for (ring, kernel) in point.cell.rings().into_iter().zip(row::KERNEL_RINGS..) {
                    let ring_keys = sum_of_four(&self.key_gradients, ring);
                    gradient += ring_keys * rows.weights[kernel];
                    rows.gradients[kernel] += ring_keys * vector;
                }
            }
            // The derivative of x (x + slope) is 2x + slope, and zero where x was clipped.
            let sum = (gradient * (clipped + clipped + POINT_SLOPE))
                .only_where(clipped, |x| x > 0.0)
                .only_where(clipped, |x| x < POINT_CEILING);
            for row in point.rows {
                rows.gradients[usize::from(row)] += sum;
            }
        }
    }
}
