//! The four programs: the app's window, the command line, the tournament engine and the server.
//!
//! What they do is in `crates/`. This library holds their arguments and their output.

mod cli;
mod commentary;
#[cfg(feature = "gui")]
mod gui;
mod server;

pub use cli::{run_cli, run_pbrain};
#[cfg(feature = "gui")]
pub use gui::run_app;
pub use server::run_server;
