//! How little of the search goes to the moves that look worst.

use super::node::{Kind, Node};
use super::{Depth, Tuning};
use crate::net::POLICY_ONE;

/// The natural logarithm in hundredths, in integers so that every machine agrees.
#[inline]
pub fn ln(n: i32) -> i32 {
    let n = n.max(1);
    let whole = n.ilog2() as i32;
    69 * whole + 69 * (n - (1 << whole)) / (1 << whole)
}

impl Tuning {
    /// Whether a move comes too late, or scores too far (`gap`) below the best-looking one, to be tried.
    #[inline]
    pub(super) fn is_hopeless(&self, node: Node, tried: usize, gap: i32) -> bool {
        let depth = node.depth.max(Depth::ZERO);
        let per_ply = self.moves_linear + depth.times(self.moves_square);
        100 * tried as i32 >= self.moves_base + depth.times(per_ply)
            || gap > self.gap_base + depth.times(self.gap)
    }

    /// How much less deeply to look at a move that comes late, or scores `gap` below the best-looking one.
    #[inline]
    pub(super) fn reduction(&self, node: Node, tried: usize, gap: i32) -> Depth {
        let late = ln(node.depth.times(1) + 1) * ln(tried as i32 + 1) * self.reduce_late / 10_000;
        let by_kind = match node.kind {
            Kind::Principal => -self.reduce_principal,
            Kind::Cut => self.reduce_cut,
            Kind::All => 0,
        };
        let unlikely = gap * self.reduce_gap / POLICY_ONE;
        Depth::hundredths(late + by_kind + unlikely + self.reduce_base)
    }
}
