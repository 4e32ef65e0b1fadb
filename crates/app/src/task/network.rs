//! Tasks for online play. They are the only ones that open a socket.

use std::net::Ipv4Addr;

use gomoku_protocol::Envelope;
use gomoku_protocol::connection::ConnectionEvent;
use gomoku_protocol::link::{Advert, Link, NearbyTable};

use crate::pending::{TaskId, Ticket};

/// A task with a ticket keeps its sockets open until its `Pending` is dropped.
pub enum NetworkTask {
    /// Hosts games on this computer. With no `port`, a free one is found.
    Host { port: Option<u16>, ticket: Ticket<HostStatus> },
    /// Tells the local network of a game with a free seat.
    Advertise { port: u16, advert: Advert, ticket: Ticket<()> },
    /// Replies with the games that are advertised on the local network, whenever those change.
    FindTables { ticket: Ticket<Vec<NearbyTable>> },
    /// Stays connected to the host at `link`, and replies with all that happens on the connection.
    Connect { link: Link, ticket: Ticket<ConnectionEvent> },
    /// Sends a message on the connection that a `Connect` task keeps.
    Send { connection: TaskId, envelope: Envelope },
}

/// What the app's own host reports.
pub enum HostStatus {
    Listening(HostAddress),
    /// The host has found this damage among its games, and goes on without the damaged part.
    Damage(String),
    /// The host has stopped, or could not start, for this reason.
    Failed(String),
}

/// Where other computers reach the app's own host.
pub struct HostAddress {
    pub port: u16,
    pub addresses: Vec<Ipv4Addr>,
}
