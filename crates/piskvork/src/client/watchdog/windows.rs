//! On Windows, an engine joins a job object, which the system ends when our handle to it closes.

use std::io;
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};

use win32job::{ExtendedLimitInfo, Job};

const CREATE_NO_WINDOW: u32 = 0x0800_0000;

/// Kills an engine's whole job when it is dropped.
pub(crate) struct KillGuard {
    _job: Job,
}

impl KillGuard {
    pub(crate) fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())
            .map_err(io::Error::other)?;
        let mut engine = command.creation_flags(CREATE_NO_WINDOW).spawn()?;
        if let Err(error) = job.assign_process(engine.as_raw_handle() as isize) {
            let _ = engine.kill();
            return Err(io::Error::other(error));
        }
        Ok((engine, Self { _job: job }))
    }
}
