//! How wrong the network has been in this game. It tends to misjudge the same threats in the same
//! way, so what the search found in one position corrects the value of others that share them.

use std::sync::atomic::{AtomicI16, Ordering::Relaxed};

use super::Depth;
use crate::board::Position;
use crate::splitmix64;

const SLOTS: usize = 1 << 15;
/// A slot counts in this many parts of a unit of value.
const FINENESS: i32 = 16;
const LIMIT: i32 = 256 * FINENESS;

pub struct Corrections(Vec<AtomicI16>);

/// A slot for each colour, picked by where it could make a four or a double three.
#[derive(Clone, Copy)]
pub struct Likeness([usize; 2]);

impl Likeness {
    #[inline]
    pub fn of(position: &Position) -> Self {
        let us = position.to_move();
        let slot = |colour| {
            splitmix64(position.threats_hash(colour) ^ (2 * colour as u64 + us as u64)) as usize
                % SLOTS
        };
        Self([slot(us), slot(!us)])
    }
}

impl Corrections {
    pub fn new() -> Self {
        Self(bytemuck::zeroed_vec(SLOTS))
    }

    #[inline]
    pub fn get(&self, Likeness([ours, theirs]): Likeness) -> i32 {
        (i32::from(self.0[ours].load(Relaxed)) + i32::from(self.0[theirs].load(Relaxed))) / FINENESS
    }

    /// `error` is how far a search of this `depth` came out above the corrected value.
    #[inline]
    pub fn learn(&self, Likeness(slots): Likeness, error: i32, depth: Depth) {
        let by = error.clamp(-250, 250) * (depth.times(1) + 1).clamp(1, 8) / 2;
        for slot in slots {
            let old = i32::from(self.0[slot].load(Relaxed));
            self.0[slot].store((old + by - old * by.abs() / LIMIT) as i16, Relaxed);
        }
    }
}
