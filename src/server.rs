//! `gomoku-server`: a host that runs by itself.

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

/// Runs `gomoku-server` with this process's arguments.
pub fn run_server() -> ExitCode {
    let Err(error) = run(Arguments::parse()) else { return ExitCode::SUCCESS };
    let _ = writeln!(io::stderr(), "gomoku-server: {error:#}");
    ExitCode::FAILURE
}

fn run(Arguments { listen, data }: Arguments) -> anyhow::Result<()> {
    // Each client takes one, and the usual limit is about a thousand.
    let _ = rlimit::increase_nofile_limit(1 << 16);
    let data = data
        .or_else(|| Some(Folders::locate()?.server()))
        .context("there is no home folder; give --data")?;
    let path = data.join("games.db");
    let host = Storage::open(&path).and_then(|storage| Host::open(storage, Now::read()));
    let host = host.with_context(|| format!("cannot use {}", path.display()))?;
    let server = Server::bind(listen).with_context(|| format!("cannot listen on {listen}"))?;
    let shutdown_signal = server.shutdown_signal()?;
    writeln!(io::stdout(), "Listening on http://{}", server.address()?)?;
    let report =
        |warning| drop(writeln!(io::stderr(), "gomoku-server: {}: {warning}", path.display()));
    let served = server.serve(host, Access::Everyone, report, shutdown_signal);
    served.with_context(|| format!("cannot close {}", path.display()))
}
