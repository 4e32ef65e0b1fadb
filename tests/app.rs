//! The app from outside, as far as that goes without a display.

#![cfg(feature = "gui")]

use assert_cmd::Command;
use tempfile::TempDir;

/// Runs the app with only these variables set. Returns its exit status and its standard error.
fn run(arguments: &[&str], variables: &[(&str, &str)]) -> (Option<i32>, String) {
    let home = TempDir::new().unwrap();
    let mut app = Command::new(env!("CARGO_BIN_EXE_gomoku"));
    app.env_clear().env("GOMOKU_HOME", home.path()).envs(variables.iter().copied());
    let output = app.args(arguments).output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_app_says_so() {
    let message = "gomoku: there is no display: neither DISPLAY nor WAYLAND_DISPLAY is set\n";
    assert_eq!(run(&[], &[]), (Some(1), message.into()));
}

#[cfg(target_os = "linux")]
#[test]
fn a_display_that_does_not_answer_gets_plain_words() {
    let folder = TempDir::new().unwrap();
    let socket = folder.path().join("nobody-listens");
    let (status, message) = run(&[], &[("WAYLAND_DISPLAY", socket.to_str().unwrap())]);
    assert_eq!(status, Some(1));
    let plain = ["gomoku: cannot connect to the display", "gomoku: this system lacks"];
    assert!(plain.iter().any(|words| message.starts_with(words)), "{message}");
}

#[test]
fn a_wrong_mode_names_the_right_ones() {
    let (status, message) = run(&["--new", "online"], &[]);
    assert_eq!(status, Some(2));
    assert!(message.contains("computer, two-players"), "{message}");
}
