//! Finding other players on the local network: which networks this computer is on, and which games
//! there have a free seat. Games are announced by multicast DNS, as `docs/protocol.md` describes.
//!
//! A *table* is such a game, and the *daemon* is the thread that speaks multicast DNS.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv4Addr, SocketAddrV4, UdpSocket};
use std::thread;
use std::time::Duration;

use gomoku_engine::Stop;
use gomoku_host::LocalNetwork;
use gomoku_protocol::limits::NAME_CHARACTERS;
use gomoku_protocol::link::{Advert, Link, NearbyTable, is_game_id};
use gomoku_protocol::sanitise;
use if_addrs::{IfAddr, IfOperStatus, Interface};
use mdns_sd::{Receiver, ResolvedService, ServiceDaemon, ServiceEvent, ServiceInfo};

const SERVICE_TYPE: &str = "_gomoku._tcp.local.";
/// How often a task here looks for news, and whether it is to stop.
const POLL_INTERVAL: Duration = Duration::from_millis(100);
/// How long the daemon gets to tell the network that a game is no longer on offer.
const UNREGISTER_TIMEOUT: Duration = Duration::from_secs(1);
/// Any further tables are ignored, so that a flood of announcements cannot fill the memory.
const MOST_TABLES: usize = 50;
/// This address is reserved for documentation, so only the default route leads to it.
const SOMEWHERE_ON_THE_INTERNET: SocketAddrV4 = SocketAddrV4::new(Ipv4Addr::new(192, 0, 2, 1), 9);

/// An adapter whose name starts with one of these leads to virtual machines or through a tunnel.
const VIRTUAL_PREFIXES: [&str; 14] = [
    "docker",
    "br-",
    "bridge",
    "virbr",
    "veth",
    "vmnet",
    "vmware",
    "vbox",
    "virtualbox",
    "tun",
    "utun",
    "wg",
    "tailscale",
    "zerotier",
];

/// Returns the networks that this computer is on. The one where a friend is likeliest comes first.
pub fn networks() -> Vec<LocalNetwork> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let adapters = interfaces.into_iter().filter_map(Adapter::from_interface).collect();
    rank(adapters, routed_address())
}

/// Announces a game with a free seat, until `stop` is raised. With no multicast, it does nothing.
pub fn advertise(port: u16, advert: &Advert, stop: &Stop) {
    let Some(service) = service_of(port, advert) else { return };
    let full_name = service.get_fullname().to_owned();

    let Ok(daemon) = ServiceDaemon::new() else { return };
    if daemon.register(service).is_ok() {
        while !stop.is_raised() {
            thread::sleep(POLL_INTERVAL);
        }
        if let Ok(unregistered) = daemon.unregister(&full_name) {
            let _ = unregistered.recv_timeout(UNREGISTER_TIMEOUT);
        }
    }
    let _ = daemon.shutdown();
}

fn service_of(port: u16, advert: &Advert) -> Option<ServiceInfo> {
    let instance = format!("gomoku-{:08x}", rand::random::<u32>());
    let host_name = format!("{instance}.local.");
    let terms = serde_json::to_string(&advert.terms).ok()?;
    let properties = [("game", &advert.game), ("name", &advert.player), ("terms", &terms)];
    // The daemon fills in this computer's addresses, and keeps them up to date.
    let addresses = "";
    let service =
        ServiceInfo::new(SERVICE_TYPE, &instance, &host_name, addresses, port, &properties[..]);
    Some(service.ok()?.enable_addr_auto())
}

/// Reports all the announced games whenever they change, until `stop` is raised.
pub fn browse(stop: &Stop, report: &dyn Fn(Vec<NearbyTable>)) {
    let Ok(daemon) = ServiceDaemon::new() else { return };
    if let Ok(events) = daemon.browse(SERVICE_TYPE) {
        watch(&events, stop, report);
    }
    let _ = daemon.shutdown();
}

/// Keeps the list of tables in step with the daemon's `events`, and reports it when it changes.
fn watch(events: &Receiver<ServiceEvent>, stop: &Stop, report: &dyn Fn(Vec<NearbyTable>)) {
    let mut tables_by_service = BTreeMap::new();
    while !stop.is_raised() && !events.is_disconnected() {
        thread::sleep(POLL_INTERVAL);
        let before = tables_by_service.clone();
        for event in events.drain() {
            match event {
                ServiceEvent::ServiceResolved(service) => {
                    if tables_by_service.len() < MOST_TABLES
                        && let Some(table) = read_table(&service)
                    {
                        tables_by_service.insert(service.get_fullname().to_owned(), table);
                    }
                }
                ServiceEvent::ServiceRemoved(_, full_name) => {
                    tables_by_service.remove(&full_name);
                }
                // The daemon's other events, such as the start of its search, change no table.
                _ => {}
            }
        }
        if tables_by_service != before {
            report(tables_by_service.values().cloned().collect());
        }
    }
}

/// Anyone on the network can announce anything, so nothing in `service` is taken on trust.
fn read_table(service: &ResolvedService) -> Option<NearbyTable> {
    let game = service.get_property_val_str("game").filter(|id| is_game_id(id))?;
    let name = service.get_property_val_str("name").unwrap_or_default();
    let terms = service.get_property_val_str("terms").unwrap_or_default();
    // Prefer an address that is not loopback, and then one that is typical of a home network.
    let address = service
        .get_addresses_v4()
        .into_iter()
        .min_by_key(|&address| (address.is_loopback(), !is_typical_of_homes(address), address))?;
    Some(NearbyTable {
        name: sanitise(name, NAME_CHARACTERS),
        link: Link::local(address, service.get_port()).to_game(game),
        terms: serde_json::from_str(terms).ok(),
    })
}

/// One of this computer's network adapters, with one of its IPv4 addresses.
struct Adapter {
    name: String,
    network: LocalNetwork,
    is_up: bool,
    is_tunnel: bool,
}

impl Adapter {
    fn from_interface(interface: Interface) -> Option<Self> {
        let IfAddr::V4(address) = &interface.addr else { return None };
        if interface.is_loopback() {
            return None;
        }
        Some(Self {
            network: LocalNetwork { address: address.ip, prefix_length: address.prefixlen },
            // Some drivers never say whether their link is up.
            is_up: interface.is_oper_up() || interface.oper_status == IfOperStatus::Unknown,
            is_tunnel: interface.is_p2p(),
            name: interface.name,
        })
    }

    /// Guesses from its name whether the adapter is virtual. `is_routed` says whether the internet
    /// is reached through it.
    fn is_virtual(&self, is_routed: bool) -> bool {
        let name = self.name.to_ascii_lowercase();
        // Hyper-V also calls the real adapter "vEthernet", once a virtual machine shares it.
        if is_routed && name.starts_with("vethernet") {
            return false;
        }
        VIRTUAL_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
    }
}

/// Returns the address from which this computer would reach the internet. Connecting a UDP socket
/// only looks the route up, and sends nothing.
fn routed_address() -> Option<IpAddr> {
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    socket.connect(SOMEWHERE_ON_THE_INTERNET).ok()?;
    Some(socket.local_addr().ok()?.ip())
}

/// Orders the adapters that are up, the best first. Windows calls some virtual adapters "Ethernet
/// 2", so their names are not enough, but the route to the internet shows the real one.
fn rank(mut adapters: Vec<Adapter>, routed_address: Option<IpAddr>) -> Vec<LocalNetwork> {
    adapters.retain(|adapter| adapter.is_up);
    adapters.sort_by_key(|adapter| {
        let address = adapter.network.address;
        let is_routed = routed_address == Some(address.into());
        // These count against an adapter, the gravest first, since `false` sorts before `true`.
        [
            adapter.is_tunnel || adapter.is_virtual(is_routed),
            !is_routed,
            address.is_link_local(),
            !is_typical_of_homes(address),
        ]
    });
    adapters.into_iter().map(|adapter| adapter.network).collect()
}

/// Most home routers give out addresses that start with 192.168. Only the first number is checked.
fn is_typical_of_homes(address: Ipv4Addr) -> bool {
    matches!(address.octets(), [192, ..])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn adapter(name: &str, address: &str) -> Adapter {
        let network = LocalNetwork { address: address.parse().unwrap(), prefix_length: 24 };
        Adapter { name: name.into(), network, is_up: true, is_tunnel: false }
    }

    /// The adapters' addresses, the best first, if the route to the internet starts at this one.
    fn ranked_addresses(routed_address: &str) -> Vec<String> {
        let adapters = vec![
            Adapter { is_up: false, ..adapter("Ethernet", "192.168.0.9") },
            adapter("Ethernet 2", "192.168.56.1"),
            adapter("VMware Network Adapter VMnet8", "192.168.80.1"),
            adapter("Wi-Fi", "10.0.0.7"),
        ];
        let networks = rank(adapters, routed_address.parse().ok());
        networks.iter().map(|network| network.address.to_string()).collect()
    }

    #[test]
    fn a_table_is_found_with_its_rules_and_its_clock() {
        let terms =
            r#"{"rule":"renju","opening":"taraguchi10","clock":{"total":600,"increment":5}}"#;
        let terms = serde_json::from_str(terms).unwrap();
        let advert = Advert { game: "abc".into(), player: "Ann".into(), terms };
        let mut service = service_of(8000, &advert).unwrap().as_resolved_service();
        service.addresses.insert(IpAddr::from(Ipv4Addr::LOCALHOST).into());
        assert_eq!(read_table(&service).unwrap().terms, Some(terms));
    }

    #[test]
    fn a_real_adapter_that_is_up_comes_first() {
        assert_eq!(ranked_addresses("10.0.0.7"), ["10.0.0.7", "192.168.56.1", "192.168.80.1"]);
        // A virtual adapter comes last even if it has the route.
        assert_eq!(ranked_addresses("192.168.80.1").last().unwrap(), "192.168.80.1");
    }
}
