//! Which positions some thread is searching at this moment.
//!
//! A thread defers a move that leads to a busy position. The threads thus share out a node's moves,
//! and each later finds the others' values in the transposition table. The method is known as
//! ABDADA.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::Searcher;
use super::depth::Depth;
use super::node::Node;
use crate::board::Cell;

/// Below this depth, a search is over before it would pay to share it.
const MIN_DEPTH: Depth = Depth::plies(3);
const SLOTS: usize = 1 << 12;

/// The key of each busy position, in the slot that the key picks. A key that is overwritten costs
/// only some repeated work.
pub(crate) struct BusyPositions(Box<[AtomicU64; SLOTS]>);

/// Keeps a position marked as busy until it is dropped.
pub(crate) struct BusyGuard<'a>(&'a AtomicU64);

impl BusyPositions {
    pub(crate) fn new() -> Self {
        Self(bytemuck::zeroed_box())
    }

    fn slot(&self, key: u64) -> &AtomicU64 {
        &self.0[key as usize % SLOTS]
    }
}

impl Drop for BusyGuard<'_> {
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}

impl<'a> Searcher<'a> {
    /// The busy positions, if there are other threads and the node is deep enough to share.
    #[inline]
    fn busy_positions(&self, node: Node) -> Option<&'a BusyPositions> {
        if node.depth >= MIN_DEPTH { self.busy } else { None }
    }

    /// Tells the other threads that this one is searching the child of `node` that has `child_key`.
    #[inline]
    pub(super) fn mark_busy(&self, node: Node, child_key: u64) -> Option<BusyGuard<'a>> {
        let slot = self.busy_positions(node)?.slot(child_key);
        slot.store(child_key, Relaxed);
        Some(BusyGuard(slot))
    }

    /// Whether another thread is searching the move on `cell`.
    #[inline]
    pub(super) fn is_busy(&self, node: Node, cell: Cell) -> bool {
        let Some(busy) = self.busy_positions(node) else { return false };
        let key = self.key_after(cell);
        busy.slot(key).load(Relaxed) == key
    }
}
