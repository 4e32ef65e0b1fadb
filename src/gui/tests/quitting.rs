//! Quitting never loses a game unless the user agrees to that.

use std::fs;

use gomoku_app::Event;
use gomoku_app::services::picker;
use gomoku_store::StoreReply;
use slint::ComponentHandle;
use slint::platform::WindowEvent;
use tempfile::TempDir;

use super::{User, with_a_friend};

fn is_open(user: &User) -> bool {
    user.window().window().is_visible()
}

/// Plays two moves that cannot be saved, since a file stands where the folder of games should be,
/// and then asks to quit.
fn quits_with_unsaved_moves() -> (TempDir, User) {
    let (home, user) = with_a_friend();
    fs::write(home.path().join("games"), "").unwrap();
    user.type_moves("h8 i9");
    user.press_with_control("q");
    user.waits_to_see("A game is not saved");
    (home, user)
}

#[test]
fn only_the_button_that_says_so_loses_a_game() {
    let (_home, user) = quits_with_unsaved_moves();

    // The question comes back at each try to quit, by the keys or by closing the window.
    user.click("Do not quit");
    user.press_with_control("q");
    user.waits_to_see("A game is not saved");
    user.click("Do not quit");
    user.window().window().dispatch_event(WindowEvent::CloseRequested);
    user.waits_to_see("A game is not saved");

    // Copying the game does not quit.
    user.click("Copy as text");
    user.waits_to_see("Copied. Paste it somewhere safe");
    assert!(is_open(&user));
    user.click("Quit and lose the game");
    assert!(!is_open(&user));
}

#[test]
fn a_refused_game_is_saved_elsewhere() {
    let (home, user) = quits_with_unsaved_moves();
    user.click("Save elsewhere and quit…");
    user.waits_until(|| user.desktop.app.borrow().picker.browser.is_some());
    let path = home.path().join("rescued.ron");
    user.desktop.send(Event::Picker(picker::Event::Submit(path.display().to_string())));
    user.waits_until(|| !is_open(&user));
    assert!(fs::read_to_string(path).unwrap().contains(r#"Place("i9")"#));
}

#[test]
fn a_game_whose_file_has_vanished_is_written_again() {
    let (home, user) = with_a_friend();
    let games = home.path().join("games");
    user.type_moves("h8");
    user.click("Menu");
    user.wait_for_event(|event| matches!(event, Event::Disk(StoreReply::GamesListed { .. })));
    user.click("Continue");

    // The saved file vanishes, and quitting writes it again.
    fs::remove_dir_all(&games).unwrap();
    user.press_with_control("q");
    user.waits_until(|| !is_open(&user));
    assert_eq!(fs::read_dir(games).unwrap().count(), 1);
}
