//! Says what went wrong, when the window fails to open or the app panics.

use std::backtrace::Backtrace;
use std::io::Write;
use std::{env, panic, process, thread};

use anyhow::anyhow;
use gomoku_store::CrashLog;
use jiff::Timestamp;

/// The thread that looks for a font. With none, looking panics too.
const FONT_PROBE: &str = "font probe";

/// A file's text may be quoted, so control characters are kept from the terminal.
pub fn complain(message: String) {
    let _ = writeln!(std::io::stderr(), "gomoku: {}", message.replace(char::is_control, " "));
}

/// Slint panics when the system lacks something. Looking only then costs a good start nothing.
/// Any other panic goes into the log.
pub fn explain_panics(log: Option<CrashLog>) {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| match thread::current().name() {
        Some(FONT_PROBE) => {}
        Some("main") if let Some(missing) = what_is_missing() => {
            complain(missing);
            process::exit(1);
        }
        thread => {
            report(panic);
            let (time, version, trace) =
                (Timestamp::now(), env!("CARGO_PKG_VERSION"), Backtrace::force_capture());
            let entry = format!(
                "{time}: Gomoku {version} on {}, thread {thread:?} {panic}\n{trace}",
                env::consts::OS
            );
            if let Some(log) = log.as_ref().filter(|log| log.add(&entry).is_ok()) {
                complain(format!("this is a bug; the details are in {}", log.path.display()));
            }
        }
    }));
}

/// Slint's own words for this quote its source files.
pub fn no_connection(error: slint::PlatformError) -> anyhow::Error {
    let named = ["WAYLAND_DISPLAY", "DISPLAY"].into_iter().find(|name| is_set(name));
    match named.filter(|_| cfg!(target_os = "linux")) {
        Some(name) => anyhow!("cannot connect to the display that {name} names"),
        None => anyhow!(error).context("cannot open a window"),
    }
}

fn is_set(name: &str) -> bool {
    env::var_os(name).is_some_and(|value| !value.is_empty())
}

/// Windows and macOS come with all that the app needs.
#[cfg(not(target_os = "linux"))]
pub fn what_is_missing() -> Option<String> {
    None
}

#[cfg(target_os = "linux")]
pub fn what_is_missing() -> Option<String> {
    use i_slint_common::sharedfontique::create_collection;

    /// Each with the Debian package that has it.
    type Libraries = &'static [(&'static str, &'static str)];
    const COMMON: Libraries =
        &[("libfontconfig.so.1", "libfontconfig1"), ("libxkbcommon.so.0", "libxkbcommon0")];
    const WAYLAND: Libraries = &[("libwayland-client.so.0", "libwayland-client0")];
    const X11: Libraries = &[
        ("libX11.so.6", "libx11-6"),
        ("libX11-xcb.so.1", "libx11-xcb1"),
        ("libXcursor.so.1", "libxcursor1"),
        ("libXi.so.6", "libxi6"),
        ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
    ];

    let display = if is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET") {
        WAYLAND
    } else if is_set("DISPLAY") {
        X11
    } else {
        return Some("there is no display: neither DISPLAY nor WAYLAND_DISPLAY is set".into());
    };

    // SAFETY: loading runs a library's initialisers, and these are the ones that Slint loads too.
    #[allow(unsafe_code)]
    let loads = |file| unsafe { libloading::Library::new(file) }.map(std::mem::forget).is_ok();
    let (files, packages): (Vec<_>, Vec<_>) =
        COMMON.iter().chain(display).copied().filter(|&(file, _)| !loads(file)).unzip();
    if !files.is_empty() {
        let (files, packages) = (files.join(", "), packages.join(" "));
        return Some(format!("this system lacks {files} (on Debian: apt install {packages})"));
    }

    let look = || create_collection(false).family_names().next().is_some();
    let probe = thread::Builder::new().name(FONT_PROBE.into()).spawn(look).ok()?;
    let has_font = probe.join().unwrap_or(false);
    (!has_font).then(|| "no font is installed (on Debian: apt install fonts-dejavu-core)".into())
}
