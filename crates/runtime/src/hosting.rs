//! The app as a host, for its own network only.

use std::net::Ipv4Addr;
use std::path::Path;
use std::time::Duration;

use gomoku_app::task::{HostNews, Hosted};
use gomoku_engine::Stop;
use gomoku_host::hall::{Hall, Storage, StorageError, Trouble};
use gomoku_host::server::{Audience, Host, Network};
use gomoku_referee::Now;

/// Tried first, so that a firewall needs to be asked only once.
const USUAL_PORT: u16 = 5156;
const GLANCE: Duration = Duration::from_millis(100);

/// Serves until `stop` is raised. With no `networks`, only this computer can reach it.
pub fn serve(
    database: &Path,
    port: Option<u16>,
    networks: Vec<Network>,
    stop: &Stop,
    tell: &(dyn Fn(HostNews) + Sync),
) -> Result<(), StorageError> {
    let hall = Hall::open(Storage::open(database)?, Now::read())?;
    let own = if networks.is_empty() { Ipv4Addr::LOCALHOST } else { Ipv4Addr::UNSPECIFIED };
    let bind = |port| Host::bind((own, port).into());
    let host = port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind)?;
    let addresses = networks.iter().map(|network| network.address).collect();
    tell(HostNews::Listening(Hosted { port: host.address()?.port(), addresses }));
    let stopped = async {
        while !stop.is_raised() {
            tokio::time::sleep(GLANCE).await;
        }
    };
    let report = |trouble| match trouble {
        Trouble::DamagedGame(_) | Trouble::DamagedFile { .. } => {
            tell(HostNews::Damage(trouble.to_string()));
        }
        // The hall itself tells the players of a disk that refuses.
        Trouble::NotSaved(_) | Trouble::NotTrimmed(_) => {}
    };
    host.serve(hall, Audience::Neighbours(networks), report, stopped)
}
