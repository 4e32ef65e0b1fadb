//! Whom a server lets in.

use std::net::{IpAddr, Ipv4Addr};

use axum::http::uri::Authority;

/// A network that this computer is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LocalNetwork {
    /// This computer's address in the network.
    pub address: Ipv4Addr,
    /// How many leading bits all the network's addresses share.
    pub prefix_length: u8,
}

/// Who may connect to a server.
#[derive(Clone)]
pub enum Access {
    /// Whoever can reach the port may connect.
    Everyone,
    /// Only this computer may connect, and the others on these networks.
    Local(Vec<LocalNetwork>),
}

/// The range of RFC 6598, which carriers use inside their networks, and VPNs between a person's own
/// devices.
const SHARED_ADDRESS_SPACE: LocalNetwork =
    LocalNetwork { address: Ipv4Addr::new(100, 64, 0, 0), prefix_length: 10 };

impl LocalNetwork {
    fn contains(self, peer: Ipv4Addr) -> bool {
        let shared_bits = (self.address.to_bits() ^ peer.to_bits()).leading_zeros();
        shared_bits >= self.prefix_length.into()
    }

    /// Whether `peer` counts as local. A home or a campus may route between several private
    /// networks, and a VPN gives each device a network of one address. A public address has only
    /// its own network for neighbours.
    fn has_neighbour(self, peer: Ipv4Addr) -> bool {
        let are_both_private = self.address.is_private() && peer.is_private();
        let is_on_vpn = self.prefix_length == 32 && SHARED_ADDRESS_SPACE.contains(self.address);
        let are_both_on_vpn = is_on_vpn && SHARED_ADDRESS_SPACE.contains(peer);
        self.contains(peer) || are_both_private || are_both_on_vpn
    }
}

impl Access {
    pub(super) fn admits(&self, peer: IpAddr) -> bool {
        let Self::Local(networks) = self else { return true };
        let IpAddr::V4(peer) = peer else { return false };
        peer.is_loopback() || networks.iter().any(|network| network.has_neighbour(peer))
    }

    /// Whether a request may have this `Host` header. A local server refuses names on the internet.
    /// Anyone can point such a name at a local address, and their page would then pass for ours.
    pub(super) fn allows_host_header(&self, header: Option<&str>) -> bool {
        if matches!(self, Self::Everyone) {
            return true;
        }
        let Some(authority) = header.and_then(|header| header.parse::<Authority>().ok()) else {
            return false;
        };
        let name = authority.host().to_ascii_lowercase();
        name.parse::<Ipv4Addr>().is_ok() || !name.contains('.') || name.ends_with(".local")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PEERS: [&str; 6] =
        ["127.0.0.1", "10.1.2.3", "100.70.0.1", "198.51.100.200", "198.51.7.1", "2001:db8::1"];

    /// Returns the peers that a computer with this address lets in.
    fn admitted(address: &str, prefix_length: u8) -> Vec<&'static str> {
        let network = LocalNetwork { address: address.parse().unwrap(), prefix_length };
        let access = Access::Local(vec![network]);
        PEERS.into_iter().filter(|peer| access.admits(peer.parse().unwrap())).collect()
    }

    #[test]
    fn only_the_local_network_is_admitted() {
        // A public address admits its own network, and a private one any private address.
        assert_eq!(admitted("198.51.100.7", 24), ["127.0.0.1", "198.51.100.200"]);
        assert_eq!(admitted("192.168.1.5", 24), ["127.0.0.1", "10.1.2.3"]);
        // In the range of VPNs, a network of one address admits the whole range, and a wider one
        // only itself.
        assert_eq!(admitted("100.99.1.5", 32), ["127.0.0.1", "100.70.0.1"]);
        assert_eq!(admitted("100.99.1.5", 24), ["127.0.0.1"]);
    }

    #[test]
    fn the_apps_host_answers_to_no_name_on_the_internet() {
        let access = Access::Local(Vec::new());
        for name in ["192.168.1.5:5156", "localhost:5156", "Anns-Mac.local"] {
            assert!(access.allows_host_header(Some(name)), "{name}");
        }
        for name in ["rebound.example:5156", "1.2.3.4.example", ""] {
            assert!(!access.allows_host_header(Some(name)), "{name}");
        }
    }
}
