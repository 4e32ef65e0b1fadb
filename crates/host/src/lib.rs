//! Hosts games over a network. The app and `gomoku-server` host with the same code.
//!
//! A [`Host`] holds the games and answers messages, with no socket of its own, and a [`Server`] puts
//! one behind a port.

mod host;
mod page;
mod server;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;

pub use host::{ClientId, Host, Outgoing, Output, Storage, StorageError, StorageWarning};
pub use server::{Access, LocalNetwork, Server};
