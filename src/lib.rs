//! Five in a row: a desktop app, a server, a tournament engine and a command line.
//!
//! The programs and their files are the interface; this library shows only their entry points.

// Without the app, what only the app uses is unused.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

#[cfg(any(feature = "gui", test))]
mod app;
mod book;
mod cli;
mod coach;
mod engine;
mod game;
#[cfg(feature = "gui")]
mod gui;
mod lab;
mod library;
mod online;
mod piskvork;
mod record;
mod referee;
#[cfg(any(feature = "gui", test))]
mod runtime;
mod server;
mod store;

pub use cli::{run_cli, run_pbrain};
#[cfg(feature = "gui")]
pub use gui::run_app;
#[cfg(feature = "gui")]
#[doc(hidden)]
pub use gui::ui;
pub use server::run_server;
