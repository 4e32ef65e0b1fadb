//! Helps tests and benchmarks to run a host: in their own process, or as `gomoku-server`.

use std::io::{self, BufRead, BufReader};
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

use gomoku_referee::Now;

use crate::host::{Host, Output};

/// Moves `now` on by `time`. Like a healthy server, it commits whenever the host's deadline comes,
/// and hands each commit's output to `deliver`.
pub fn pass_time(host: &mut Host, now: &mut Now, time: Duration, mut deliver: impl FnMut(Output)) {
    let end = now.instant + time;
    loop {
        deliver(host.commit(*now));
        if now.instant == end {
            return;
        }
        let next_wake = host.deadline().min(end);
        let sleep = next_wake.saturating_duration_since(now.instant);
        now.instant += sleep;
        now.wall += sleep;
    }
}

/// A server in a process of its own, which is killed when this is dropped.
pub struct ServerProcess {
    child: Child,
    /// Where the server listens.
    pub address: SocketAddr,
}

impl ServerProcess {
    /// Starts `program`, which is `gomoku-server`, on a free port and with its games in `data`.
    pub fn start(program: &str, data: &Path) -> io::Result<Self> {
        Self::spawn(Command::new(program).args(["--listen", "127.0.0.1:0", "--data"]).arg(data))
    }

    /// Runs any program whose first line of output ends in its address, as `http://ADDRESS:PORT`.
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let mut child = command.stdout(Stdio::piped()).spawn()?;
        let Some(address) = read_address(&mut child) else {
            kill(&mut child);
            return Err(io::Error::other("the server did not start"));
        };
        Ok(Self { child, address })
    }

    /// Returns the system's id for the process.
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Waits for the process to end by itself.
    pub fn wait(&mut self) -> io::Result<ExitStatus> {
        self.child.wait()
    }
}

impl Drop for ServerProcess {
    fn drop(&mut self) {
        kill(&mut self.child);
    }
}

fn read_address(child: &mut Child) -> Option<SocketAddr> {
    let mut first_line = String::new();
    BufReader::new(child.stdout.take()?).read_line(&mut first_line).ok()?;
    let (_, address) = first_line.split_once("http://")?;
    address.trim().parse().ok()
}

fn kill(child: &mut Child) {
    // These fail only if the process has ended already.
    let _ = child.kill();
    let _ = child.wait();
}
