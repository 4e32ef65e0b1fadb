//! Limiting the number of open connections, in all and from each address.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::limits;

/// One household may have every IPv6 address that agrees in these bits.
const IPV6_NETWORK_MASK: u128 = u128::MAX << 64;

/// Returns the address under which a peer is counted. Returns `None` for this machine itself, to
/// which the limit for an address does not apply.
pub fn counted_address(peer: IpAddr) -> Option<IpAddr> {
    let peer = peer.to_canonical();
    if peer.is_loopback() {
        return None;
    }
    match peer {
        IpAddr::V4(_) => Some(peer),
        IpAddr::V6(peer) => Some(Ipv6Addr::from_bits(peer.to_bits() & IPV6_NETWORK_MASK).into()),
    }
}

/// All clones share the same counts.
#[derive(Clone, Default)]
pub struct ConnectionCounter {
    counts: Arc<Mutex<Counts>>,
}

#[derive(Default)]
struct Counts {
    total: usize,
    by_address: HashMap<IpAddr, usize>,
}

/// Stands for one connection, which is counted until this is dropped.
pub struct ConnectionPermit {
    counter: ConnectionCounter,
    address: Option<IpAddr>,
}

impl ConnectionCounter {
    /// Counts one more connection from `address`, unless that would pass a limit.
    pub fn try_admit(&self, address: Option<IpAddr>) -> Option<ConnectionPermit> {
        let mut counts = self.lock();
        if counts.total >= limits::CONNECTIONS {
            return None;
        }
        if let Some(address) = address {
            let count = counts.by_address.entry(address).or_default();
            if *count >= limits::CONNECTIONS_PER_ADDRESS {
                return None;
            }
            *count += 1;
        }
        counts.total += 1;
        Some(ConnectionPermit { counter: self.clone(), address })
    }

    fn lock(&self) -> MutexGuard<'_, Counts> {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl ConnectionPermit {
    pub fn address(&self) -> Option<IpAddr> {
        self.address
    }
}

impl Drop for ConnectionPermit {
    fn drop(&mut self) {
        let mut counts = self.counter.lock();
        counts.total -= 1;
        let Some(address) = self.address else { return };
        let Some(count) = counts.by_address.get_mut(&address) else { return };
        *count -= 1;
        if *count == 0 {
            counts.by_address.remove(&address);
        }
    }
}
