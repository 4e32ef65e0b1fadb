//! Outside engines, working and faulty, as real processes.

use std::path::PathBuf;

use slint::platform::Key;
use tempfile::TempDir;

use super::driver::User;
use super::{first_start, with_settings};

/// The path of a mock engine. It is a link to one script, which behaves as the link's name says.
/// The one called "sound" has no fault. Each calls itself "Mock", and plays down the first column
/// from a15. A faulty one misbehaves from its second move on.
fn mock_engine(folder: &TempDir, behaviour: &str) -> PathBuf {
    let link = folder.path().join(behaviour);
    std::os::unix::fs::symlink(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/mock-engine"), &link)
        .unwrap();
    link
}

/// Adds an engine through the app's own file browser.
fn add_engine(user: &User, path: PathBuf) {
    user.click("Add an engine…");
    user.waits_until(|| !user.sees("Add an engine…"));
    user.press(format!("{}\n", path.display()));
}

#[test]
fn an_engine_is_tested_added_and_given_a_seat_and_the_analysis() {
    let (home, user) = first_start();
    user.click("Settings");
    user.click("Engines");

    // This file is no program, and a shell would take its name for two commands.
    std::fs::write(home.path().join("notes; touch x"), "").unwrap();
    add_engine(&user, home.path().join("notes; touch x"));
    user.waits_to_see("“notes; touch x” cannot be started");

    // A working engine passes its trial, and is given both roles.
    add_engine(&user, mock_engine(&home, "sound"));
    user.waits_to_see("“Mock” works: it answers the first stone with a15");
    user.choose("Your opponent", "Mock");
    user.choose("Analysis", "Mock");
    user.press(Key::Escape);

    // It plays White against the user.
    user.click("Black");
    user.type_moves("h8");
    user.wait_for_engine();
    user.expects("Move 2: White a15");
    // "depth 0" is part of what the mock engine prints while it thinks.
    assert!(!user.sees("depth 0"), "an opponent keeps its thoughts to itself");

    // As the analyst its messages are shown, with their markup as plain text.
    for label in ["Menu", "Study board", "Analysis"] {
        user.click(label);
    }
    user.waits_to_see("Mock plays a15");
    user.expects("<b>depth 0");
}

#[test]
fn a_failed_engine_is_reported_and_the_game_goes_on_without_it() {
    let folder = TempDir::new().unwrap();
    for (behaviour, words) in [
        ("crash", "quit without an answer"),
        ("hang", "did not answer in time"),
        ("flood", "flooded its output"),
        ("nonsense", "answered “good morning”"),
        ("illegal", "played an illegal move: a15 is occupied"),
    ] {
        let path = mock_engine(&folder, behaviour);
        // Only the engine that hangs should run out of time.
        let seconds = if behaviour == "hang" { 1 } else { 60 };
        let settings =
            format!("(engines: [(\"Mock\", {path:?}, [Opponent])], engine_seconds: {seconds})");
        let (_home, user) = with_settings(&settings);
        user.click("Black");

        // The engine answers h8, and fails after i8.
        for point in ["h8", "i8"] {
            user.type_moves(point);
            user.wait_for_engine();
        }
        user.expects(words);
        assert_eq!(user.stones(), 3);

        // The built-in engine then makes the missing move.
        user.click("Use built-in");
        user.wait_for_engine();
        assert_eq!(user.stones(), 4);
    }
}

#[test]
fn an_engine_that_plays_only_on_20x20_passes_its_trial() {
    let (home, user) = first_start();
    user.click("Settings");
    user.click("Engines");
    add_engine(&user, mock_engine(&home, "only-20"));
    user.waits_to_see("“Mock” works: it answers");
}
