//! How wrong the network has been in this game. It tends to misjudge the same threats in the same
//! way, so what the search found in one position corrects the value of others that share them.

use super::Depth;
use crate::engine::board::{Position, Threat};
use crate::engine::mix;

const SLOTS: usize = 1 << 15;
/// A slot counts in this many parts of a unit of value.
const FINENESS: i32 = 16;
const LIMIT: i32 = 256 * FINENESS;

pub struct Corrections(Vec<i16>);

/// A slot for each colour, picked by where it could make a four or a double three.
#[derive(Clone, Copy)]
pub struct Likeness([usize; 2]);

impl Likeness {
    #[inline]
    pub fn of(position: &Position) -> Self {
        let us = position.to_move();
        Self([us, !us].map(|colour| {
            let threats = position.fours(colour) | position.cells(colour, Threat::DoubleThree);
            mix(threats.digest() ^ (2 * colour as u64 + us as u64)) as usize % SLOTS
        }))
    }
}

impl Corrections {
    pub fn new() -> Self {
        Self(vec![0; SLOTS])
    }

    #[inline]
    pub fn get(&self, Likeness(slots): Likeness) -> i32 {
        slots.map(|slot| i32::from(self.0[slot])).iter().sum::<i32>() / FINENESS
    }

    /// `error` is how far a search of this `depth` came out above the corrected value.
    #[inline]
    pub fn learn(&mut self, Likeness(slots): Likeness, error: i32, depth: Depth) {
        let by = error.clamp(-250, 250) * (depth.times(1) + 1).clamp(1, 8) / 2;
        for slot in slots {
            let old = i32::from(self.0[slot]);
            self.0[slot] = (old + by - old * by.abs() / LIMIT) as i16;
        }
    }
}
