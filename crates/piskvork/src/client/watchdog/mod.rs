//! Sees that no engine, and nothing that an engine starts, outlives this program, however that
//! ends.
//!
//! Each platform has a `KillGuard`. Its `spawn` starts an engine, and dropping it kills the engine
//! with all that the engine has started.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub(crate) use unix::KillGuard;
#[cfg(windows)]
pub(crate) use windows::KillGuard;

/// Call this first in `main`, in any program that runs other engines.
///
/// On Unix, a second copy of the program watches over each engine. In such a copy, this call never
/// returns.
pub fn init_watchdog() {
    #[cfg(unix)]
    unix::init();
}

/// Other platforms, such as a browser, cannot start an engine.
#[cfg(not(any(unix, windows)))]
pub(crate) struct KillGuard;

#[cfg(not(any(unix, windows)))]
impl KillGuard {
    pub(crate) fn spawn(
        _: &mut std::process::Command,
    ) -> std::io::Result<(std::process::Child, Self)> {
        Err(std::io::ErrorKind::Unsupported.into())
    }
}
