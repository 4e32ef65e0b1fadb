//! What the code that holds a client's socket reports to the rest of the client.

use crate::host_message::HostMessage;
use crate::link::Link;

/// Something that has happened on the connection to a host.
pub enum ConnectionEvent {
    /// A new socket is open, and the client has yet to say hello on it.
    Connected,
    /// The host has sent a message.
    Received(HostMessage),
    /// The socket has closed or could not be opened. Another will be tried.
    Lost(ConnectionError),
    /// The host is at this address instead, and the old one will not be tried again.
    Moved(Link),
}

/// Why a client has no connection to its host.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConnectionError {
    /// Nothing answers at the address, or the host has gone silent.
    Unreachable,
    /// The host's certificate is not one that this system trusts.
    Untrusted,
    /// The host has too many connections.
    Full,
    /// Something answers at the address, but it is no Gomoku host.
    NotAHost,
}
