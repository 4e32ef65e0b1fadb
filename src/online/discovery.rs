//! Finding open tables on the local network, by multicast DNS.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv4Addr};
use std::time::Duration;

use mdns_sd::{ServiceDaemon, ServiceEvent, ServiceInfo};

use super::limits::NAME_CHARACTERS;
use super::link::{Link, Nearby, is_id};
use super::protocol::plain;
use crate::engine::Stop;

const SERVICE: &str = "_gomoku._tcp.local.";
const GLANCE: Duration = Duration::from_millis(100);
const MOST_TABLES: usize = 50;

/// This computer's addresses on its networks, the likeliest to be a home's first.
pub fn addresses() -> Vec<Ipv4Addr> {
    let all = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let four = all.filter(|it| !it.is_loopback()).filter_map(|it| match it.ip() {
        IpAddr::V4(address) => Some((it.name, address)),
        IpAddr::V6(_) => None,
    });
    let mut four: Vec<_> = four.collect();
    let is_virtual = |name: &str| {
        ["docker", "br-", "virbr", "vmnet", "vboxnet", "vEthernet", "tun", "utun"]
            .iter()
            .any(|it| name.starts_with(it))
    };
    four.sort_by_key(|(name, address)| {
        (is_virtual(name), address.is_link_local(), address.octets()[0] != 192)
    });
    four.into_iter().map(|(_, address)| address).collect()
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
pub fn browse(stop: &Stop, tell: &dyn Fn(Vec<Nearby>)) -> Option<()> {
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
                    let game = found.get_property_val_str("game").filter(|it| is_id(it));
                    let Some((address, game)) = address.zip(game) else { continue };
                    let name = plain(
                        found.get_property_val_str("name").unwrap_or_default(),
                        NAME_CHARACTERS,
                    );
                    let link = Link::local(address, found.get_port()).to_game(game);
                    tables.insert(found.get_fullname().to_owned(), Nearby { name, link });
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
