//! Hosts online games. The app and `gomoku-server` both host with this crate.
//!
//! Start with [`Host`], which holds the games and answers the messages of [`gomoku_protocol`]. It
//! has no socket and is told the time, so tests can drive it. A [`Server`] puts a host behind a
//! port, and serves the page for browsers. A [`Storage`] keeps the games on the disk.
//!
//! ```no_run
//! use gomoku_host::{Access, Host, Server, Storage};
//! use gomoku_referee::Now;
//!
//! let storage = Storage::open("games.db".as_ref())?;
//! let host = Host::open(storage, Now::read())?;
//! let server = Server::bind("127.0.0.1:5155".parse()?)?;
//! let shutdown = server.shutdown_signal()?;
//! server.serve(host, Access::Everyone, |warning| eprintln!("{warning}"), shutdown)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod by_seat;
mod clock;
mod host;
mod limits;
mod page;
mod secrets;
mod server;
mod storage;
mod table;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;

pub use host::{ClientId, Host, Outgoing, Output};
pub use server::{Access, LocalNetwork, Server};
pub use storage::{Storage, StorageError, StorageWarning};
