//! Sees that no engine, and nothing that it starts, outlives this program, however that ends.

#[cfg(unix)]
pub use unix::{Leash, init_watchdog};
#[cfg(windows)]
pub use windows::{Leash, init_watchdog};

/// An engine joins the process group of a second copy of this program, the warden. When our end of
/// a pipe closes, as it does even on `kill -9`, the warden kills its group.
#[cfg(unix)]
mod unix {
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::{env, io};

    use nix::sys::signal::{Signal, killpg};
    use nix::unistd::{Pid, getpgrp, getpid};

    const ROLE: &str = "GOMOKU_WARDEN";

    /// Whether a copy of this program would know its part. A test's would not.
    static CAN_WARD: AtomicBool = AtomicBool::new(false);

    /// Call this first. In a warden, it never returns.
    pub fn init_watchdog() {
        if env::var_os(ROLE).is_some() && getpgrp() == getpid() {
            let _ = io::copy(&mut io::stdin(), &mut io::sink());
            let _ = killpg(getpgrp(), Signal::SIGKILL);
            std::process::exit(0);
        }
        CAN_WARD.store(true, Ordering::Relaxed);
    }

    /// Dropping it kills the engine's whole group. Drop it before waiting for the engine.
    pub struct Leash {
        group: u32,
        warden: Option<Child>,
    }

    impl Leash {
        pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
            let warden = CAN_WARD.load(Ordering::Relaxed).then(warden).flatten();
            // Group 0 is a new one, which the engine leads.
            let mut leash = Self { group: warden.as_ref().map_or(0, Child::id), warden };
            let child = command.process_group(leash.group as i32).spawn()?;
            if leash.group == 0 {
                leash.group = child.id();
            }
            Ok((child, leash))
        }
    }

    fn warden() -> Option<Child> {
        let mut command = Command::new(env::current_exe().ok()?);
        command.env(ROLE, "1").stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        command.process_group(0).spawn().ok()
    }

    impl Drop for Leash {
        fn drop(&mut self) {
            if self.group != 0 {
                let _ = killpg(Pid::from_raw(self.group as i32), Signal::SIGKILL);
            }
            if let Some(warden) = &mut self.warden {
                let _ = warden.wait();
            }
        }
    }
}

/// An engine joins a job, which the system ends when our handle to it closes.
#[cfg(windows)]
mod windows {
    use std::io;
    use std::os::windows::io::AsRawHandle;
    use std::os::windows::process::CommandExt;
    use std::process::{Child, Command};

    use win32job::{ExtendedLimitInfo, Job};

    const CREATE_NO_WINDOW: u32 = 0x0800_0000;

    pub fn init_watchdog() {}

    /// Dropping it kills the engine's whole job.
    pub struct Leash {
        _job: Job,
    }

    impl Leash {
        pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
            let job =
                Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close());
            let job = job.map_err(io::Error::other)?;
            let mut child = command.creation_flags(CREATE_NO_WINDOW).spawn()?;
            if let Err(error) = job.assign_process(child.as_raw_handle() as isize) {
                let _ = child.kill();
                return Err(io::Error::other(error));
            }
            Ok((child, Self { _job: job }))
        }
    }
}
