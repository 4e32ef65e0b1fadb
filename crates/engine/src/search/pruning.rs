//! The formulas by which late and unlikely moves are searched less deeply, or not at all.
//!
//! A move's *rank* is the number of moves that its node has tried before it. Its *gap* is how far
//! its policy score lies below that of the best-looking move.

use super::depth::Depth;
use super::node::{Node, NodeKind};
use crate::net::POLICY_ONE;
use crate::tuning::Tuning;

/// About 100 times the natural logarithm. It is in integers, so that every machine agrees.
#[inline]
pub(crate) fn ln_hundredths(number: i32) -> i32 {
    const LN_2: i32 = 69;
    let number = number.max(1);
    let exponent = number.ilog2() as i32;
    let power_of_two = 1 << exponent;
    // Between two powers of two, a straight line stands in for the curve.
    LN_2 * exponent + LN_2 * (number - power_of_two) / power_of_two
}

/// Whether a move comes too late, or looks too poor, to be tried.
#[inline]
pub(crate) fn is_pruned(tuning: &Tuning, node: Node, rank: usize, gap: i32) -> bool {
    let depth = node.depth.max(Depth::ZERO);
    let moves_per_ply = tuning.move_count_per_ply + depth.times(tuning.move_count_per_ply_squared);
    let max_moves_in_hundredths = tuning.move_count_base + depth.times(moves_per_ply);
    100 * rank as i32 >= max_moves_in_hundredths
        || gap > tuning.max_gap_base + depth.times(tuning.max_gap_per_ply)
}

/// How much less deeply a move is searched at first.
#[inline]
pub(crate) fn late_move_reduction(tuning: &Tuning, node: Node, rank: usize, gap: i32) -> Depth {
    let ln_depth = ln_hundredths(node.depth.whole_plies() + 1);
    let ln_rank = ln_hundredths(rank as i32 + 1);
    let for_rank = ln_depth * ln_rank * tuning.reduction_late / (100 * 100);
    let for_gap = gap * tuning.reduction_gap / POLICY_ONE;
    let for_kind = match node.kind {
        NodeKind::Pv => -tuning.reduction_pv_node,
        NodeKind::Cut => tuning.reduction_cut_node,
        NodeKind::All => 0,
    };
    Depth::hundredths(tuning.reduction_base + for_rank + for_gap + for_kind)
}
