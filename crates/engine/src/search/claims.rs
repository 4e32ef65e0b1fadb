//! Which positions are being searched just now. A thread puts off a move that another has claimed,
//! so that they share out a node's moves, and later finds its value in the table (ABDADA).

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::node::Node;
use super::{Depth, Searcher};
use crate::board::Cell;

/// Below this, a search is over before it would pay to share it.
const LEAST_DEPTH: Depth = Depth::plies(3);

/// Each key in the slot that it picks. A claim that is overwritten costs only some repeated work.
pub struct Claims(Box<[AtomicU64]>);

/// Given up when dropped.
pub struct Claim<'a>(&'a AtomicU64);

impl Claims {
    pub fn new() -> Self {
        Self(bytemuck::zeroed_slice_box(1 << 12))
    }

    fn slot(&self, key: u64) -> &AtomicU64 {
        &self.0[key as usize & (self.0.len() - 1)]
    }

    pub fn claim(&self, key: u64) -> Claim<'_> {
        self.slot(key).store(key, Relaxed);
        Claim(self.slot(key))
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}

impl<'a> Searcher<'a> {
    #[inline]
    pub(super) fn claims_at(&self, node: Node) -> Option<&'a Claims> {
        self.claims.filter(|_| node.depth >= LEAST_DEPTH)
    }

    /// Whether another thread is searching this move.
    #[inline]
    pub(super) fn is_claimed(&self, node: Node, cell: Cell) -> bool {
        self.claims_at(node).is_some_and(|claims| {
            let key = self.position.hash_after(cell) ^ self.salt;
            claims.slot(key).load(Relaxed) == key
        })
    }
}
