//! The network's latest values. Most positions are leaves, which the table does not keep, and many
//! are met again by another order of moves.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::score::Value;
use crate::simd::prefetch;

/// Each value in the slot that its key picks, under 48 more bits of that key.
pub struct Estimates(Vec<AtomicU64>);

impl Estimates {
    const MOST_BYTES: usize = 1 << 19;

    pub fn new(bytes: usize) -> Self {
        Self(bytemuck::zeroed_vec(
            (bytes.min(Self::MOST_BYTES) / size_of::<u64>()).next_power_of_two(),
        ))
    }

    #[inline]
    fn slot(&self, key: u64) -> usize {
        key as usize & (self.0.len() - 1)
    }

    #[inline]
    pub fn warm(&self, key: u64) {
        prefetch(&self.0[self.slot(key)]);
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<Value> {
        let word = self.0[self.slot(key)].load(Relaxed);
        (word >> 16 == key >> 16).then(|| Value::unpack(word as u16, 0))
    }

    #[inline]
    pub fn put(&self, key: u64, value: Value) {
        self.0[self.slot(key)].store(key & !0xffff | u64::from(value.pack(0)), Relaxed);
    }
}
