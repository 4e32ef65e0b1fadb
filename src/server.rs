//! `gomoku-server`: hosts online games as a program of its own, without the app.

use std::fmt::Display;
use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use clap::Parser;
use gomoku_host::{Access, Host, Server, Storage};
use gomoku_referee::Now;
use gomoku_store::Folders;

/// Hosts games of five in a row, for browsers and for the Gomoku app.
#[derive(Parser)]
#[command(name = "gomoku-server", version)]
struct Arguments {
    /// Where to listen. Port 0 picks a free one, and 0.0.0.0 lets other computers in
    #[arg(long, value_name = "ADDRESS:PORT", default_value = "127.0.0.1:5155")]
    listen: SocketAddr,
    /// The folder for the games [default: "server" in the app's own folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

/// Each client takes an open file, and the usual limit is about a thousand.
const OPEN_FILES_WANTED: u64 = 1 << 16;

/// Runs `gomoku-server` with this process's arguments.
pub fn run_server() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            print_error(format_args!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn run(Arguments { listen, data }: Arguments) -> anyhow::Result<()> {
    // If the system allows fewer, the server just holds fewer clients.
    let _ = rlimit::increase_nofile_limit(OPEN_FILES_WANTED);
    let folder = match data {
        Some(folder) => folder,
        None => Folders::locate().context("there is no home folder; give --data")?.server(),
    };
    let path = folder.join("games.db");
    let host = Storage::open(&path)
        .and_then(|storage| Host::open(storage, Now::read()))
        .with_context(|| format!("cannot use {}", path.display()))?;
    let server = Server::bind(listen).with_context(|| format!("cannot listen on {listen}"))?;
    let shutdown = server.shutdown_signal()?;
    writeln!(io::stdout(), "Listening on http://{}", server.address()?)?;

    let report = |warning| print_error(format_args!("{}: {warning}", path.display()));
    server
        .serve(host, Access::Everyone, report, shutdown)
        .with_context(|| format!("cannot close {}", path.display()))
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
fn print_error(message: impl Display) {
    let _ = writeln!(io::stderr(), "gomoku-server: {message}");
}
