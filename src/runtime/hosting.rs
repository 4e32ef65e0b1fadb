//! The app as a host, for its own network only.

use std::net::{IpAddr, Ipv4Addr};
use std::path::Path;
use std::time::{Duration, Instant};

use crate::app::task::Hosted;
use crate::engine::Stop;
use crate::online::hall::{Hall, Storage, StorageError};
use crate::online::host::Host;

/// Tried first, so that a firewall needs to be asked only once.
const USUAL_PORT: u16 = 5156;
const GLANCE: Duration = Duration::from_millis(100);

/// Serves until `stop` is raised. With no `addresses`, only this computer can reach it.
pub fn serve(
    database: &Path,
    port: Option<u16>,
    addresses: Vec<Ipv4Addr>,
    stop: &Stop,
    tell: &dyn Fn(Hosted),
) -> Result<(), StorageError> {
    let hall = Hall::open(Storage::open(database)?, Instant::now())?;
    let own = if addresses.is_empty() { Ipv4Addr::LOCALHOST } else { Ipv4Addr::UNSPECIFIED };
    let bind = |port| Host::bind((own, port).into());
    let host = port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind)?;
    tell(Hosted { port: host.address()?.port(), addresses: addresses.clone() });
    let stopped = async {
        while !stop.is_raised() {
            tokio::time::sleep(GLANCE).await;
        }
    };
    // The players are told of a failing disk by the hall itself.
    host.serve(hall, |peer| is_near(peer, &addresses), drop, stopped);
    Ok(())
}

/// A computer with a public address is not thereby open to the whole internet.
fn is_near(peer: IpAddr, own: &[Ipv4Addr]) -> bool {
    let IpAddr::V4(peer) = peer else { return false };
    let is_neighbour = own.iter().any(|own| own.octets()[..2] == peer.octets()[..2]);
    // That range is for carriers' inner networks, and for VPNs between a person's own devices.
    let is_shared = peer.to_bits() >> 22 == Ipv4Addr::new(100, 64, 0, 0).to_bits() >> 22;
    peer.is_loopback() || peer.is_private() || peer.is_link_local() || is_shared || is_neighbour
}

#[test]
fn only_the_local_network_is_near() {
    let near = |peer: &str| is_near(peer.parse().unwrap(), &[Ipv4Addr::new(198, 51, 100, 7)]);
    assert!(["127.0.0.1", "192.168.1.9", "10.1.2.3", "198.51.100.200"].into_iter().all(near));
    assert!(!["203.0.113.5", "172.32.0.1", "2001:db8::1"].into_iter().any(near));
}
