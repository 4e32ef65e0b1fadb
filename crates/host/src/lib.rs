//! Hosts games over a network. The app and `gomoku-server` host with the same code.
//!
//! A [`hall`] holds the games and answers messages, with no socket of its own, and [`server`] puts
//! one behind a port.

pub mod hall;
mod page;
pub mod server;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;
