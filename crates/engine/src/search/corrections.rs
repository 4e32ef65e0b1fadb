//! Correction history: how wrong the network has been in this game.
//!
//! The network tends to misjudge the same threats in the same way. What the search found in one
//! position therefore corrects the evaluation of others that have the same threats.

use std::sync::atomic::AtomicI16;
use std::sync::atomic::Ordering::Relaxed;

use super::depth::Depth;
use crate::board::Position;
use crate::random::splitmix64;

const SLOTS: usize = 1 << 15;
/// A slot counts in this many parts of a unit of value.
const GRAIN: i32 = 16;
/// The size that a slot approaches, and never passes.
const LIMIT: i32 = 256 * GRAIN;
/// A larger error teaches no more than this one.
const MAX_ERROR: i32 = 250;

/// A position's two slots, each picked by where one colour could make a four or a double three.
#[derive(Clone, Copy)]
pub(crate) struct CorrectionKey {
    ours: usize,
    theirs: usize,
}

impl CorrectionKey {
    #[inline]
    pub(crate) fn of(position: &Position) -> Self {
        let us = position.to_move();
        let slot = |colour| {
            let whose_and_turn = 2 * colour as u64 + us as u64;
            splitmix64(position.threats_hash(colour) ^ whose_and_turn) as usize % SLOTS
        };
        Self { ours: slot(us), theirs: slot(!us) }
    }
}

pub(crate) struct CorrectionHistory(Vec<AtomicI16>);

impl CorrectionHistory {
    pub(crate) fn new() -> Self {
        Self(bytemuck::zeroed_vec(SLOTS))
    }

    #[inline]
    fn load(&self, slot: usize) -> i32 {
        self.0[slot].load(Relaxed).into()
    }

    /// What to add to the evaluation of a position.
    #[inline]
    pub(crate) fn get(&self, key: CorrectionKey) -> i32 {
        (self.load(key.ours) + self.load(key.theirs)) / GRAIN
    }

    /// Learns that a search of `depth` came out `error` above the corrected evaluation.
    #[inline]
    pub(crate) fn update(&self, key: CorrectionKey, error: i32, depth: Depth) {
        let weight = (depth.whole_plies() + 1).clamp(1, 8);
        let bonus = error.clamp(-MAX_ERROR, MAX_ERROR) * weight / 2;
        for slot in [key.ours, key.theirs] {
            let old = self.load(slot);
            // The last term pulls the slot back towards zero, which keeps it within `LIMIT`.
            let new = old + bonus - old * bonus.abs() / LIMIT;
            self.0[slot].store(new as i16, Relaxed);
        }
    }
}
