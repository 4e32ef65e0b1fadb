//! The network's forward pass. It mirrors the engine's own, and keeps each stage for the backward
//! pass. From the bottom up, the stages of the [layout](gomoku_engine::internals::net::layout) are:
//!
//! - Each free *point* has a vector, made from the sum of six rows of weights.
//! - The points are summed in nine *regions*, and the regions in four overlapping *quarters*.
//! - Four *pools* sum those up for the whole board, and feed the *trunk*.
//! - The trunk feeds the *head* and the *output weights*, whose dot product is the value.
//! - A move's score, the *policy*, is the dot product of its *key* and its *query*. The key is a
//!   convolution of the move's point and the *rings* around it, which are groups of four points at
//!   the same distance. The convolution's weights are its *kernel*.

use gomoku_engine::internals::net::layout::{LANES, QUARTERS, REGIONS, row};

use super::{
    Activation, KeyAndQuery, NetworkModel, OUTPUT_WEIGHTS_SCALE, POINT_CEILING, POINT_POOL_SCALE,
    POINT_SLOPE, QUARTER_SCALE, REGION_INPUT_SCALE, REGION_POOL_SCALE, Stages, sum_of_four,
};
use crate::train::loss::softmax_loss;
use crate::train::sample::Sample;

impl NetworkModel {
    /// Works out every stage up to the value.
    #[inline(always)]
    pub(super) fn forward(&mut self, sample: &Sample) -> Stages {
        let region_sums = self.forward_points(sample);
        let rows = self.table.rows(sample.weight_set);
        let mut stages = Stages::default();

        let [point_pool, region_pool, max_pool, quarter_pool] = &mut stages.pools;
        for (index, &sum) in region_sums.iter().enumerate() {
            let input = sum * REGION_INPUT_SCALE;
            let region = rows.layer(row::REGION, row::REGION_BIAS, &input);
            stages.region_inputs[index] = input;
            stages.regions[index] = region;
            *point_pool += sum * POINT_POOL_SCALE;
            *region_pool += region * REGION_POOL_SCALE;
            *max_pool = max_pool.max(region);
        }
        for (index, regions) in QUARTERS.into_iter().enumerate() {
            let input = sum_of_four(&stages.regions, regions) * QUARTER_SCALE;
            let quarter = rows.layer(row::QUARTER, row::QUARTER_BIAS, &input);
            stages.quarter_inputs[index] = input;
            stages.quarters[index] = quarter;
            *quarter_pool += quarter * QUARTER_SCALE;
        }

        let mut trunk = rows.weights[row::TRUNK_BIAS];
        for (index, pool) in stages.pools.iter().enumerate() {
            trunk += rows.multiply(row::TRUNK + index * LANES, pool);
        }
        stages.trunk = trunk.relu();
        stages.head = rows.layer(row::HEAD, row::HEAD_BIAS, &stages.trunk);
        let from_trunk = rows.multiply(row::OUTPUT_WEIGHTS, &stages.trunk) * OUTPUT_WEIGHTS_SCALE;
        stages.output_weights = from_trunk + rows.weights[row::OUTPUT_BIAS];
        stages
    }

    /// Works out each point's vector, and returns their sum in each region.
    #[inline(always)]
    fn forward_points(&mut self, sample: &Sample) -> [Activation; REGIONS] {
        let weights = &*self.table.rows(sample.weight_set).weights;
        let mut region_sums = [Activation::ZERO; REGIONS];
        self.clipped_sums.clear();
        for point in &sample.points {
            let mut sum = weights[usize::from(point.rows[0])];
            for &row in &point.rows[1..] {
                sum += weights[usize::from(row)];
            }
            let clipped = sum.relu().min(Activation::splat(POINT_CEILING));
            let vector = clipped * (clipped + POINT_SLOPE);
            self.clipped_sums.push(clipped);
            self.points[point.cell.index()] = vector;
            region_sums[usize::from(point.region)] += vector;
        }
        region_sums
    }

    /// Scores the sample's moves, and returns the loss against the move at `best`. It leaves
    /// `moves` and `score_gradients` filled in for the backward pass.
    #[inline(always)]
    pub(super) fn policy_loss(&mut self, sample: &Sample, stages: &Stages, best: usize) -> f32 {
        let rows = self.table.rows(sample.weight_set);
        let weights = &*rows.weights;
        let from_trunk = rows.multiply(row::QUERY_FROM_TRUNK, &stages.trunk);
        let mut queries = [from_trunk + weights[row::QUERY_BIAS]; REGIONS];
        for (query, region) in queries.iter_mut().zip(&stages.regions) {
            *query += rows.multiply(row::QUERY_FROM_REGION, region);
        }

        self.moves.clear();
        self.score_gradients.clear();
        for input in &sample.moves {
            let centre = self.points[input.cell.index()] * weights[row::KERNEL_CENTRE];
            let mut convolution = centre + weights[row::KERNEL_BIAS];
            for (ring, &kernel) in input.cell.rings().into_iter().zip(&weights[row::KERNEL_RINGS..])
            {
                convolution += sum_of_four(&self.points, ring) * kernel;
            }
            let key = convolution.relu();

            let mut query = queries[usize::from(input.region)];
            for offset in input.offset_rows {
                query += weights[row::OFFSETS + usize::from(offset)];
            }
            self.moves.push(KeyAndQuery { key, query });
            // The loss turns these scores into their gradients.
            self.score_gradients.push(key.dot(query));
        }
        softmax_loss(&mut self.score_gradients, best)
    }
}
