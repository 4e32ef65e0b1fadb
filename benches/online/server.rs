//! A server in a process of its own, which is killed when this is dropped.

use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result};

pub struct Server {
    process: Child,
    pub address: SocketAddr,
}

impl Server {
    pub fn start(data: &Path, port: u16) -> Result<Self> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gomoku-server"));
        Self::run(command.args(["--listen", &format!("127.0.0.1:{port}"), "--data"]).arg(data))
    }

    /// The program prints its address first.
    pub fn run(command: &mut Command) -> Result<Self> {
        let mut process = command.stdout(Stdio::piped()).spawn()?;
        let line = BufReader::new(process.stdout.take().context("no output")?).lines().next();
        let address = line.and_then(|line| line.ok()?.split_once("http://")?.1.trim().parse().ok());
        let server = Self { process, address: ([0, 0, 0, 0], 0).into() };
        Ok(server.at(address.context("the server did not start")?))
    }

    fn at(mut self, address: SocketAddr) -> Self {
        self.address = address;
        self
    }

    #[cfg(unix)]
    #[allow(dead_code, reason = "the tests use it")]
    pub fn signal(&self, signal: nix::sys::signal::Signal) -> Result<()> {
        Ok(nix::sys::signal::kill(nix::unistd::Pid::from_raw(self.process.id() as i32), signal)?)
    }

    #[allow(dead_code, reason = "the tests use it")]
    pub fn wait(&mut self) -> Result<std::process::ExitStatus> {
        Ok(self.process.wait()?)
    }

    /// Its peak memory in MB, and the seconds of processor time that it has used. Linux only.
    pub fn usage(&self) -> Result<(f64, f64)> {
        let read = |name| std::fs::read_to_string(format!("/proc/{}/{name}", self.process.id()));
        let (status, stat) = (read("status")?, read("stat")?);
        let peak = status
            .split_whitespace()
            .skip_while(|&word| word != "VmHWM:")
            .nth(1)
            .context("no peak")?;
        let ticks: f64 = stat.split_whitespace().skip(13).take(2).flat_map(str::parse::<f64>).sum();
        Ok((peak.parse::<f64>()? / 1024.0, ticks / 100.0))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
