//! The network's latest evaluations. Most positions are leaves, which the transposition table does
//! not keep, and many are met again by another order of moves.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::value::Value;
use crate::memory::prefetch;

const MAX_BYTES: usize = 1 << 19;
/// A slot holds a value in these bits, and the rest of the position's key in the others.
const VALUE_BITS: u64 = 0xffff;

/// The slots, whose number is a power of two.
pub(crate) struct EvalCache(Vec<AtomicU64>);

impl EvalCache {
    pub(crate) fn new(bytes: usize) -> Self {
        let slots = bytes.min(MAX_BYTES) / size_of::<AtomicU64>();
        Self(bytemuck::zeroed_vec(slots.next_power_of_two()))
    }

    #[inline]
    fn slot(&self, key: u64) -> &AtomicU64 {
        &self.0[key as usize & (self.0.len() - 1)]
    }

    #[inline]
    pub(crate) fn prefetch(&self, key: u64) {
        prefetch(self.slot(key));
    }

    #[inline]
    pub(crate) fn get(&self, key: u64) -> Option<Value> {
        let word = self.slot(key).load(Relaxed);
        let is_same_key = (word ^ key) & !VALUE_BITS == 0;
        is_same_key.then(|| Value::unpack(word as u16, 0))
    }

    /// An evaluation is never a win or a loss, so the ply at which it is packed does not matter.
    #[inline]
    pub(crate) fn put(&self, key: u64, value: Value) {
        self.slot(key).store((key & !VALUE_BITS) | u64::from(value.pack(0)), Relaxed);
    }
}
