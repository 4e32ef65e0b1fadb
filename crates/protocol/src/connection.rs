//! What a client learns of its connection to a host.

use crate::Tell;
use crate::link::Link;

pub enum News {
    /// A new connection is open, and has not said hello.
    Connected,
    Heard(Tell),
    /// It is being tried again.
    Lost(Cut),
    /// The host is at this address instead. No more is tried at the old one.
    Moved(Link),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    Unreachable,
    /// Its certificate is not one that this system trusts.
    Untrusted,
    Full,
    /// Something answers there, but it is no Gomoku host.
    NotAHost,
}
