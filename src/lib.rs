//! Five in a row: a desktop app, a tournament engine and a command line.
//!
//! The programs and their files are the interface; this library shows only their entry points.

// Without the app, what only the app uses is unused.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

mod cli;
mod engine;
mod game;
mod lab;
mod piskvork;
mod record;

pub use cli::{run_cli, run_pbrain};
