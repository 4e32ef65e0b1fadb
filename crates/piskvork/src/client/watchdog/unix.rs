//! On Unix, an engine joins the process group of a second copy of this program, the *watchdog*.
//!
//! The watchdog waits on a pipe from us. When our end closes, as it does even on `kill -9`, the
//! watchdog kills its whole group.

use std::os::unix::process::CommandExt;
use std::process::{self, Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, io};

use nix::sys::signal::{Signal, killpg};
use nix::unistd::{Pid, getpgrp, getpid};

/// The environment variable that tells a copy of this program to be a watchdog.
const WATCHDOG_VARIABLE: &str = "GOMOKU_WARDEN";
/// The group number that makes a process the leader of a new group.
const NEW_GROUP: i32 = 0;

/// Whether this program calls [`init`], so that a copy of it would act as a watchdog. A test
/// program does not call it.
static CAN_BE_A_WATCHDOG: AtomicBool = AtomicBool::new(false);

pub(crate) fn init() {
    let leads_its_group = getpgrp() == getpid();
    if env::var_os(WATCHDOG_VARIABLE).is_some() && leads_its_group {
        // Nothing is ever written to the pipe, so this returns when it closes.
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        let _ = killpg(getpgrp(), Signal::SIGKILL);
        process::exit(0);
    }
    CAN_BE_A_WATCHDOG.store(true, Ordering::Relaxed);
}

/// Kills an engine's whole process group when it is dropped. Drop it before waiting for the engine.
pub(crate) struct KillGuard {
    /// This is `None` until the group has a leader.
    group: Option<Pid>,
    watchdog: Option<Child>,
}

impl KillGuard {
    /// Starts an engine in a watchdog's group, or in a group of its own if there can be no
    /// watchdog.
    pub(crate) fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        let watchdog = spawn_watchdog();
        let mut guard = Self { group: watchdog.as_ref().map(pid_of), watchdog };
        let engine = command.process_group(guard.group.map_or(NEW_GROUP, Pid::as_raw)).spawn()?;
        if guard.group.is_none() {
            guard.group = Some(pid_of(&engine));
        }
        Ok((engine, guard))
    }
}

impl Drop for KillGuard {
    fn drop(&mut self) {
        if let Some(group) = self.group {
            let _ = killpg(group, Signal::SIGKILL);
        }
        if let Some(watchdog) = &mut self.watchdog {
            let _ = watchdog.wait();
        }
    }
}

fn pid_of(child: &Child) -> Pid {
    Pid::from_raw(child.id() as i32)
}

fn spawn_watchdog() -> Option<Child> {
    if !CAN_BE_A_WATCHDOG.load(Ordering::Relaxed) {
        return None;
    }
    Command::new(env::current_exe().ok()?)
        .env(WATCHDOG_VARIABLE, "1")
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .process_group(NEW_GROUP)
        .spawn()
        .ok()
}
