//! Says what went wrong, when the window fails to open or the app panics.

use std::io::{self, Write};
use std::panic::PanicHookInfo;
use std::{env, panic, process, thread};

use anyhow::anyhow;
use gomoku_store::CrashLog;
use jiff::Timestamp;

/// The name of the thread that looks for a font. With no font installed that thread panics too, so
/// the panic hook ignores it.
const FONT_PROBE: &str = "font probe";

/// Writes one line to standard error.
pub fn complain(message: &str) {
    // The message may quote a file, whose control characters must not reach the terminal.
    let printable = message.replace(char::is_control, " ");
    let _ = writeln!(io::stderr(), "gomoku: {printable}");
}

/// Sets what happens on a panic.
///
/// Slint panics when the system lacks a library or a font, and the user is then told which. Looking
/// for them only after a panic keeps a normal start quick. Any other panic goes into `log`.
pub fn explain_panics(log: Option<CrashLog>) {
    let print_panic = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let thread = thread::current();
        if thread.name() == Some(FONT_PROBE) {
            return;
        }
        if thread.name() == Some("main")
            && let Some(missing) = what_is_missing()
        {
            complain(&missing);
            process::exit(1);
        }

        print_panic(panic);
        if let Some(log) = &log
            && log.add(&log_entry(panic, thread.name())).is_ok()
        {
            complain(&format!("this is a bug; the details are in {}", log.path.display()));
        }
    }));
}

/// Describes a panic for the crash log, with its source file and line. There is no backtrace, since
/// a release has no symbols.
fn log_entry(panic: &PanicHookInfo, thread: Option<&str>) -> String {
    let time = Timestamp::now();
    let version = env!("CARGO_PKG_VERSION");
    format!("{time}: Gomoku {version} on {}, thread {thread:?} {panic}", env::consts::OS)
}

/// Puts a failure to reach the display into plain words, since Slint's own message quotes Slint's
/// source files.
pub fn explain_display_error(error: slint::PlatformError) -> anyhow::Error {
    let variable = ["WAYLAND_DISPLAY", "DISPLAY"].into_iter().find(|name| is_set(name));
    match variable {
        Some(name) if cfg!(target_os = "linux") => {
            anyhow!("cannot connect to the display that {name} names")
        }
        _ => anyhow!(error).context("cannot open a window"),
    }
}

fn is_set(variable: &str) -> bool {
    env::var_os(variable).is_some_and(|value| !value.is_empty())
}

/// Windows and macOS come with all that the app needs.
#[cfg(not(target_os = "linux"))]
pub fn what_is_missing() -> Option<String> {
    None
}

/// Says what this system lacks for opening a window, if anything.
#[cfg(target_os = "linux")]
pub fn what_is_missing() -> Option<String> {
    let display_libraries = if is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET") {
        linux::WAYLAND_LIBRARIES
    } else if is_set("DISPLAY") {
        linux::X11_LIBRARIES
    } else {
        return Some("there is no display: neither DISPLAY nor WAYLAND_DISPLAY is set".into());
    };
    linux::missing_libraries(display_libraries).or_else(linux::missing_font)
}

#[cfg(target_os = "linux")]
mod linux {
    use std::thread;

    use fontique::{Collection, CollectionOptions};

    /// A library that Slint loads while it runs, and the Debian package that has it.
    pub struct Library {
        file: &'static str,
        package: &'static str,
    }

    const COMMON_LIBRARIES: &[Library] = &[
        Library { file: "libfontconfig.so.1", package: "libfontconfig1" },
        Library { file: "libxkbcommon.so.0", package: "libxkbcommon0" },
    ];
    pub const WAYLAND_LIBRARIES: &[Library] =
        &[Library { file: "libwayland-client.so.0", package: "libwayland-client0" }];
    pub const X11_LIBRARIES: &[Library] = &[
        Library { file: "libX11.so.6", package: "libx11-6" },
        Library { file: "libX11-xcb.so.1", package: "libx11-xcb1" },
        Library { file: "libXcursor.so.1", package: "libxcursor1" },
        Library { file: "libXi.so.6", package: "libxi6" },
        Library { file: "libxkbcommon-x11.so.0", package: "libxkbcommon-x11-0" },
    ];

    /// Says which libraries cannot be loaded and how to install them, if there are any.
    pub fn missing_libraries(display_libraries: &[Library]) -> Option<String> {
        let needed = COMMON_LIBRARIES.iter().chain(display_libraries);
        let missing: Vec<_> = needed.filter(|library| !can_load(library)).collect();
        if missing.is_empty() {
            return None;
        }
        let files = missing.iter().map(|library| library.file).collect::<Vec<_>>().join(", ");
        let packages = missing.iter().map(|library| library.package).collect::<Vec<_>>().join(" ");
        Some(format!("this system lacks {files} (on Debian: apt install {packages})"))
    }

    #[expect(unsafe_code)]
    fn can_load(library: &Library) -> bool {
        // SAFETY: Loading runs a library's initialisers, and these are ones that Slint loads too.
        let Ok(loaded) = (unsafe { libloading::Library::new(library.file) }) else { return false };
        // Unloading would run the library's destructors, which are less well tried.
        std::mem::forget(loaded);
        true
    }

    /// Says that no font is installed, if none is. The search may panic, so it has a thread of its
    /// own.
    pub fn missing_font() -> Option<String> {
        let look_for_font = || {
            let options = CollectionOptions { shared: false, system_fonts: true };
            Collection::new(options).family_names().next().is_some()
        };
        let probe = thread::Builder::new().name(super::FONT_PROBE.into()).spawn(look_for_font);
        let has_font = probe.ok()?.join().unwrap_or(false);
        if has_font {
            return None;
        }
        Some("no font is installed (on Debian: apt install fonts-dejavu-core)".into())
    }
}
