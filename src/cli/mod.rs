//! The command line: the programs `gomoku-cli` and `pbrain-gomoku`.
//!
//! Each of `gomoku-cli`'s commands has a module in [`commands`], with a struct of its flags and a
//! `run` method. [`flags`] has the flags that several commands share. Results go to standard
//! output, and progress, warnings and errors to standard error.
//!
//! The doc comments on the structs and fields that `clap` derives from are the text of `--help`.

mod commands;
mod files;
mod flags;
mod game_file;
mod interrupt;
mod output;
mod pbrain;
mod shard;
mod standings;
mod values;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use commands::Cli;
use output::print_message;
pub use pbrain::run_pbrain;

/// Runs `gomoku-cli` with this process's arguments.
pub fn run_cli() -> ExitCode {
    // This program starts itself again as the watchdog of each outside engine. In such a process,
    // this call never returns.
    gomoku_piskvork::init_watchdog();
    match run_command() {
        Ok(()) => ExitCode::SUCCESS,
        // A reader such as `head` has seen enough, which is no failure.
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            print_message(&format!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn run_command() -> anyhow::Result<()> {
    let mut out = io::stdout();
    Cli::parse().run(&mut out)?;
    out.flush()?;
    Ok(())
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
