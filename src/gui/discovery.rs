//! Finding open tables on the local network, by multicast DNS.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv4Addr, UdpSocket};
use std::time::Duration;

use gomoku_engine::Stop;
use gomoku_host::LocalNetwork;
use gomoku_protocol::limits::NAME_CHARACTERS;
use gomoku_protocol::link::{Link, NearbyTable, is_game_id};
use gomoku_protocol::sanitise;
use if_addrs::{IfAddr, IfOperStatus};
use mdns_sd::{ServiceDaemon, ServiceEvent, ServiceInfo};

const SERVICE: &str = "_gomoku._tcp.local.";
const GLANCE: Duration = Duration::from_millis(100);
const MOST_TABLES: usize = 50;

/// How the names of adapters begin that lead to virtual machines or through tunnels.
const VIRTUAL: [&str; 14] = [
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

struct Adapter {
    name: String,
    network: LocalNetwork,
    is_up: bool,
    is_tunnel: bool,
}

/// The networks that this computer is on, the likeliest to be a friend's first.
pub fn networks() -> Vec<LocalNetwork> {
    let describe = |it: if_addrs::Interface| {
        let IfAddr::V4(four) = &it.addr else { return None };
        let network = LocalNetwork { address: four.ip, prefix: four.prefixlen };
        // Some drivers never say whether their link is up.
        let is_up = it.is_oper_up() || it.oper_status == IfOperStatus::Unknown;
        Some(Adapter { network, is_up, is_tunnel: it.is_p2p(), name: it.name })
    };
    let all = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    rank(all.filter(|it| !it.is_loopback()).filter_map(describe).collect(), routed_address())
}

/// The address from which this computer would reach the internet. Connecting a UDP socket only
/// looks the route up, and sends nothing.
fn routed_address() -> Option<IpAddr> {
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    socket.connect((Ipv4Addr::new(192, 0, 2, 1), 9)).ok()?;
    Some(socket.local_addr().ok()?.ip())
}

/// Windows calls some virtual adapters "Ethernet 2", but the route to the internet shows the real one.
fn rank(mut adapters: Vec<Adapter>, routed: Option<IpAddr>) -> Vec<LocalNetwork> {
    adapters.retain(|adapter| adapter.is_up);
    adapters.sort_by_key(|Adapter { name, network, is_tunnel, .. }| {
        let name = name.to_ascii_lowercase();
        let is_virtual = VIRTUAL.iter().any(|start| name.starts_with(start));
        let is_routed = routed == Some(network.address.into());
        // Hyper-V gives its own name to the real adapter too, once a virtual machine shares that.
        let is_real = !is_virtual || is_routed && name.starts_with("vethernet");
        let is_homelike = network.address.octets()[0] == 192;
        (*is_tunnel || !is_real, !is_routed, network.address.is_link_local(), !is_homelike)
    });
    adapters.into_iter().map(|adapter| adapter.network).collect()
}

/// Tells the network of a table, until `stop` is raised.
pub fn advertise(port: u16, game: &str, name: &str, stop: &Stop) -> Option<()> {
    let label = format!("gomoku-{:08x}", rand::random::<u32>());
    let about = [("game", game), ("name", name)];
    let service =
        ServiceInfo::new(SERVICE, &label, &format!("{label}.local."), "", port, &about[..]).ok()?;
    let (daemon, full_name) = (ServiceDaemon::new().ok()?, service.get_fullname().to_owned());
    if daemon.register(service.enable_addr_auto()).is_ok() {
        while !stop.is_raised() {
            std::thread::sleep(GLANCE);
        }
        let _ = daemon.unregister(&full_name).map(|done| done.recv_timeout(10 * GLANCE));
    }
    daemon.shutdown().ok().map(drop)
}

/// Tells all the open tables whenever they change, until `stop` is raised.
pub fn browse(stop: &Stop, tell: &dyn Fn(Vec<NearbyTable>)) -> Option<()> {
    let (daemon, mut tables) = (ServiceDaemon::new().ok()?, BTreeMap::new());
    let events = daemon.browse(SERVICE).ok();
    while let Some(events) = events.as_ref().filter(|it| !stop.is_raised() && !it.is_disconnected())
    {
        std::thread::sleep(GLANCE);
        let before = tables.clone();
        for event in events.drain() {
            match event {
                ServiceEvent::ServiceResolved(found) if tables.len() < MOST_TABLES => {
                    let address = found
                        .get_addresses_v4()
                        .into_iter()
                        .min_by_key(|it| (it.is_loopback(), it.octets()[0] != 192, *it));
                    let game = found.get_property_val_str("game").filter(|it| is_game_id(it));
                    let Some((address, game)) = address.zip(game) else { continue };
                    let name = sanitise(
                        found.get_property_val_str("name").unwrap_or_default(),
                        NAME_CHARACTERS,
                    );
                    let link = Link::local(address, found.get_port()).to_game(game);
                    tables.insert(found.get_fullname().to_owned(), NearbyTable { name, link });
                }
                ServiceEvent::ServiceRemoved(_, name) => drop(tables.remove(&name)),
                _ => {}
            }
        }
        if tables != before {
            tell(tables.values().cloned().collect());
        }
    }
    daemon.shutdown().ok().map(drop)
}

#[test]
fn a_real_adapter_that_is_up_comes_first() {
    let first = |routed: [u8; 4]| {
        let all = [
            ("Ethernet", [192, 168, 0, 9], false),
            ("Ethernet 2", [192, 168, 56, 1], true),
            ("VMware Network Adapter VMnet8", [192, 168, 80, 1], true),
            ("Wi-Fi", [10, 0, 0, 7], true),
        ];
        let adapter = |(name, address, is_up): (&str, [u8; 4], bool)| Adapter {
            name: name.into(),
            network: LocalNetwork { address: address.into(), prefix: 24 },
            is_up,
            is_tunnel: false,
        };
        let ranked = rank(all.map(adapter).into(), Some(routed.into()));
        Vec::from_iter(ranked.iter().map(|network| network.address.to_string()))
    };
    assert_eq!(first([10, 0, 0, 7]), ["10.0.0.7", "192.168.56.1", "192.168.80.1"]);
    assert_eq!(first([192, 168, 80, 1]).last().unwrap(), "192.168.80.1");
}
