//! Counting connections, in all and for each address.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, PoisonError};

use gomoku_protocol::limits;

/// What an address is counted under. This machine's own is not limited, and one household may have
/// a whole IPv6 network.
pub fn key(address: IpAddr) -> Option<IpAddr> {
    match address.to_canonical() {
        own if own.is_loopback() => None,
        IpAddr::V6(six) => Some(Ipv6Addr::from_bits(six.to_bits() >> 64 << 64).into()),
        four => Some(four),
    }
}

#[derive(Clone, Default)]
pub struct Census(Arc<Mutex<HashMap<Option<IpAddr>, usize>>>);

/// Counts until it is dropped.
pub struct Counted(Census, Option<IpAddr>);

impl Census {
    /// `None` past a limit.
    pub fn enter(&self, key: Option<IpAddr>) -> Option<Counted> {
        let mut counts = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let is_crowded = key.is_some()
            && counts.get(&key).is_some_and(|&it| it >= limits::CONNECTIONS_AN_ADDRESS);
        // Each `Counted` holds one reference.
        if is_crowded || Arc::strong_count(&self.0) > limits::CONNECTIONS {
            return None;
        }
        *counts.entry(key).or_default() += 1;
        Some(Counted(self.clone(), key))
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        let mut counts = self.0.0.lock().unwrap_or_else(PoisonError::into_inner);
        match counts.get_mut(&self.1) {
            Some(count) if *count > 1 => *count -= 1,
            _ => drop(counts.remove(&self.1)),
        }
    }
}
