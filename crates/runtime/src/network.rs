//! The app's sockets: its connection to a host, and its own host for the local network.

use std::net::Ipv4Addr;
use std::path::Path;
use std::time::Duration;

use gomoku_app::pending::Ticket;
use gomoku_app::task::{HostAddress, HostStatus, NetworkTask};
use gomoku_engine::Stop;
use gomoku_host::{Access, Host, LocalNetwork, Server, Storage, StorageError, StorageWarning};
use gomoku_protocol::Envelope;
use gomoku_protocol::connection::ConnectionEvent;
use gomoku_referee::Now;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use crate::worker::{Replier, Worker};
use crate::{Runtime, client};

/// The host tries this port first, so that a firewall needs to ask about it only once.
const USUAL_PORT: u16 = 5156;
/// How often the host looks whether it is to stop.
const STOP_POLL: Duration = Duration::from_millis(100);

/// The connections that are open, and the app's own host. Dropping it waits for the host to stop.
pub(crate) struct Sockets {
    connections: Vec<Connection>,
    /// All hosting is done on one thread, so that a new host waits for the old one's port and
    /// database.
    host: Worker<()>,
    /// Stops the host that was started last.
    stop_hosting: Stop,
}

struct Connection {
    ticket: Ticket<ConnectionEvent>,
    /// The connection closes when this is dropped.
    outgoing: UnboundedSender<Envelope>,
}

impl Sockets {
    pub fn new() -> Self {
        Self {
            connections: Vec::new(),
            host: Worker::spawn(|| ()).joined_on_drop(),
            stop_hosting: Stop::default(),
        }
    }

    /// Closes the connections that the app has let go of.
    pub fn close_unwanted(&mut self) {
        self.connections.retain(|connection| connection.ticket.is_awaited());
    }
}

impl Drop for Sockets {
    fn drop(&mut self) {
        self.stop_hosting.raise();
    }
}

impl Runtime {
    pub(crate) fn start_network_task(&mut self, task: NetworkTask) {
        let system = self.system.clone();
        match task {
            NetworkTask::Host { port, ticket } => {
                let database = self.folders.hosted();
                self.sockets.stop_hosting = ticket.stop().clone();
                self.sockets.host.run_streaming(self.replier(ticket), move |(), replier| {
                    if let Err(error) = host(&database, port, system.networks(), replier) {
                        replier.send(HostStatus::Failed(error.to_string()));
                    }
                });
            }
            NetworkTask::Advertise { port, advert, ticket } => {
                self.replier(ticket).spawn(move |stop| system.advertise(port, &advert, stop));
            }
            NetworkTask::FindTables { ticket } => {
                self.replier(ticket).spawn_streaming(move |replier| {
                    system.find_tables(replier.stop(), &|tables| replier.send(tables));
                });
            }
            NetworkTask::Connect { link, ticket } => {
                let (outgoing, to_send) = unbounded_channel();
                self.sockets.connections.push(Connection { ticket: ticket.clone(), outgoing });
                self.replier(ticket).spawn_streaming(move |replier| {
                    let last_event = client::run(&link, to_send, &|event| replier.send(event));
                    replier.send(last_event);
                });
            }
            NetworkTask::Send { connection, envelope } => {
                let mut connections = self.sockets.connections.iter();
                if let Some(open) = connections.find(|open| open.ticket.id() == connection) {
                    // If the connection has ended, the app sends the message again on its next
                    // connection.
                    let _ = open.outgoing.send(envelope);
                }
            }
        }
    }
}

/// Hosts games until the task is stopped. With no `networks`, only this computer can reach them.
fn host(
    database: &Path,
    port: Option<u16>,
    networks: Vec<LocalNetwork>,
    replier: &Replier<HostStatus>,
) -> Result<(), StorageError> {
    let host = Host::open(Storage::open(database)?, Now::read())?;
    let interface = if networks.is_empty() { Ipv4Addr::LOCALHOST } else { Ipv4Addr::UNSPECIFIED };
    let bind = |port| Server::bind((interface, port).into());
    let server = match port {
        Some(port) => bind(port)?,
        // Port 0 asks the system for any free port.
        None => bind(USUAL_PORT).or_else(|_| bind(0))?,
    };
    replier.send(HostStatus::Listening(HostAddress {
        port: server.address()?.port(),
        addresses: networks.iter().map(|network| network.address).collect(),
    }));

    let stopped = async {
        while !replier.stop().is_raised() {
            tokio::time::sleep(STOP_POLL).await;
        }
    };
    let report = |warning| match warning {
        StorageWarning::DamagedGame(_) | StorageWarning::DamagedFile { .. } => {
            replier.send(HostStatus::Damage(warning.to_string()));
        }
        // These need no notice, since the host itself tells its players when it cannot save.
        StorageWarning::NotSaved(_) | StorageWarning::NotTrimmed(_) => {}
    };
    server.serve(host, Access::Local(networks), report, stopped)
}
