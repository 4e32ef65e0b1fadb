//! Random numbers and hashes that are the same on every machine.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

/// A generator whose numbers depend on nothing but `seed`.
pub fn seeded_rng(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

/// Scrambles a number by one step of SplitMix64, to make a hash key or to derive one seed from
/// another.
///
/// Stored keys depend on its results, which therefore never change.
#[inline]
pub const fn splitmix64(number: u64) -> u64 {
    let mut bits = number.wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}
