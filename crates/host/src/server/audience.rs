//! Whom a host serves.

use std::net::{IpAddr, Ipv4Addr};

use axum::http::uri::Authority;

/// One of this computer's addresses, and the length of its network's prefix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LocalNetwork {
    pub address: Ipv4Addr,
    pub prefix: u8,
}

#[derive(Clone)]
pub enum Access {
    /// Whoever can reach the port.
    Everyone,
    /// This computer, and those on its own networks.
    Local(Vec<LocalNetwork>),
}

/// For carriers' inner networks, and for VPNs between a person's own devices.
const SHARED: LocalNetwork = LocalNetwork { address: Ipv4Addr::new(100, 64, 0, 0), prefix: 10 };

impl LocalNetwork {
    fn contains(self, peer: Ipv4Addr) -> bool {
        (self.address.to_bits() ^ peer.to_bits()).leading_zeros() >= self.prefix.into()
    }

    /// A home or a campus may route between several private networks, and a VPN gives each device
    /// a network of one address. A public address has only its own network.
    fn reaches(self, peer: Ipv4Addr) -> bool {
        let are_private = self.address.is_private() && peer.is_private();
        let share_a_vpn =
            self.prefix == 32 && SHARED.contains(self.address) && SHARED.contains(peer);
        self.contains(peer) || are_private || share_a_vpn
    }
}

impl Access {
    pub fn admits(&self, peer: IpAddr) -> bool {
        match (self, peer) {
            (Self::Everyone, _) => true,
            (Self::Local(networks), IpAddr::V4(peer)) => {
                peer.is_loopback() || networks.iter().any(|network| network.reaches(peer))
            }
            (Self::Local(_), IpAddr::V6(_)) => false,
        }
    }

    /// Whether a request may have this `Host` header. Anyone can point a name on the internet at a
    /// local address, and their page would then pass for the host's own.
    pub fn answers_to(&self, host: Option<&str>) -> bool {
        if matches!(self, Self::Everyone) {
            return true;
        }
        let Some(authority) = host.and_then(|host| host.parse::<Authority>().ok()) else {
            return false;
        };
        let name = authority.host().to_ascii_lowercase();
        name.parse::<Ipv4Addr>().is_ok() || !name.contains('.') || name.ends_with(".local")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn admitted(own: [u8; 4], prefix: u8, peers: &[&'static str]) -> Vec<&'static str> {
        let audience = Access::Local(vec![LocalNetwork { address: own.into(), prefix }]);
        peers.iter().copied().filter(|peer| audience.admits(peer.parse().unwrap())).collect()
    }

    #[test]
    fn only_the_local_network_is_admitted() {
        let peers =
            ["127.0.0.1", "10.1.2.3", "100.70.0.1", "198.51.100.200", "198.51.7.1", "2001:db8::1"];
        assert_eq!(admitted([198, 51, 100, 7], 24, &peers), ["127.0.0.1", "198.51.100.200"]);
        assert_eq!(admitted([192, 168, 1, 5], 24, &peers), ["127.0.0.1", "10.1.2.3"]);
        assert_eq!(admitted([100, 99, 1, 5], 32, &peers), ["127.0.0.1", "100.70.0.1"]);
        assert_eq!(admitted([100, 99, 1, 5], 24, &peers), ["127.0.0.1"]);
    }

    #[test]
    fn the_apps_host_answers_to_no_name_on_the_internet() {
        let answers = |host| Access::Local(Vec::new()).answers_to(Some(host));
        assert!(["192.168.1.5:5156", "localhost:5156", "Anns-Mac.local"].into_iter().all(answers));
        assert!(!["rebound.example:5156", "1.2.3.4.example", ""].into_iter().any(answers));
    }
}
