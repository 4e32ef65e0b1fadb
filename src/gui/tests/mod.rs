//! Clicks and keys through each screen, as a [`User`] who finds things by their accessible labels.

mod accessibility;
mod book;
mod club;
mod driver;
#[cfg(unix)]
mod engines;
mod files;
mod layout;
mod learn;
mod library;
mod monkey;
mod online;
mod playing;
mod quitting;
mod repainting;
mod saved_games;
mod settings;
mod study;

use std::fs;

use driver::User;
use tempfile::TempDir;

use super::ui;

/// With the ninth move, Black makes five along row 8.
const BLACK_WINS: &str = "h8 a1 i8 a2 j8 a3 k8 a4 l8";

/// Starts the app in an empty home folder, which is deleted when the `TempDir` is dropped.
fn first_start() -> (TempDir, User) {
    let home = TempDir::new().unwrap();
    let user = User::at(home.path());
    (home, user)
}

/// Starts the app with this text as its settings file.
fn with_settings(text: &str) -> (TempDir, User) {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("settings.ron"), text).unwrap();
    let user = User::at(home.path());
    (home, user)
}

/// Starts the app, and a game between two players.
fn with_a_friend() -> (TempDir, User) {
    let (home, user) = first_start();
    user.click("Play a friend");
    (home, user)
}
