//! Play over a network. The app and `gomoku-server` host with the same code.
//!
//! [`protocol`] has the messages. A [`hall`] holds the games and answers them, with no socket of its
//! own, and [`host`] puts one behind a port. [`client`] is the app's end.

#[cfg(any(feature = "gui", test))]
pub mod client;
#[cfg(feature = "gui")]
pub mod discovery;
pub mod hall;
pub mod host;
pub mod limits;
pub mod link;
mod page;
pub mod protocol;
#[cfg(test)]
pub mod tests;
