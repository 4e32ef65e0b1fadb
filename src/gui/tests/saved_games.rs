//! Saved games: renaming, deleting and replaying them, and a disk that fails.

use std::fs;

use gomoku_app::Event;
use gomoku_store::StoreReply;
use slint::platform::Key;
use tempfile::TempDir;

use super::{BLACK_WINS, User, with_a_friend};

#[test]
fn a_saved_game_is_renamed_deleted_and_restored() {
    let (home, user) = with_a_friend();
    user.type_moves(BLACK_WINS);

    // The name has quotes and braces, which must stay plain text. Enter saves it.
    for label in ["Menu", "Library", "Edit the details"] {
        user.click(label);
    }
    user.press("My \"best\" {}\n");

    // Escape drops a second name.
    for label in ["Go back", "Library", "Edit the details"] {
        user.click(label);
    }
    user.press("A slip");
    user.press(Key::Escape);

    user.click("Delete");
    user.expects("No games yet");
    user.click("Restore");
    drop(user);

    // After a restart the game is there, with its first name and Black's win.
    let user = User::at(home.path());
    user.click("Library");
    for text in ["My \"best\" {}", "1–0"] {
        user.expects(text);
    }
}

#[test]
fn a_replay_follows_buttons_keys_the_slider_the_list_and_the_wheel() {
    let (_home, user) = with_a_friend();
    user.type_moves(BLACK_WINS);
    for label in ["Menu", "Library", "Black vs White"] {
        user.click(label);
    }

    // Each button and key is listed with the number of stones that it leaves on the board.
    let clicks = [("Back", 8), ("First", 0), ("Forward", 1), ("Last", 9), ("Move 4: White a2", 4)];
    for (label, stones) in clicks {
        user.click(label);
        assert_eq!(user.stones(), stones, "{label}");
    }
    for (key, stones) in [(Key::End, 9), (Key::LeftArrow, 8), (Key::Home, 0), (Key::RightArrow, 1)]
    {
        user.press(key);
        assert_eq!(user.stones(), stones);
    }

    // A third of the slider is move 3 of 9.
    user.click_along("Position", 0.34);
    user.expects("Move 3 of 9");

    // The wheel and autoplay then take the replay on to move 6.
    user.control("Board").scroll(0.0, -60.0);
    user.click("Autoplay");
    user.click("Fast");
    user.wait_for_engine();
    user.click("Pause");
    assert_eq!(user.stones(), 6);

    // A new game goes on from there, with o15 as its seventh move.
    user.click("Edit");
    for label in ["Spar", "Two players", "Start the game"] {
        user.click(label);
    }
    user.type_moves("o15");

    // The home screen lists it beside the old game, which is unchanged.
    for label in ["Return", "Games", "Go back"] {
        user.click(label);
    }
    user.expects("White to move · 7 moves");
    user.expects("Black won · 9 moves");
}

#[test]
fn damaged_files_are_reported() {
    let home = TempDir::new().unwrap();
    fs::create_dir(home.path().join("games")).unwrap();
    fs::write(home.path().join("settings.ron"), "Settings(").unwrap();
    fs::write(home.path().join("games/cut.ron"), "Gomoku(").unwrap();
    fs::write(home.path().join("games/new.ron"), "Gomoku(version: 99)").unwrap();
    let user = User::at(home.path());
    for notice in
        ["kept as “settings-damaged-1.ron”", "“cut.ron” is damaged", "“new.ron” comes from"]
    {
        user.expects(notice);
        user.click("Dismiss");
    }
    assert!(!user.sees("Dismiss"));
}

#[test]
fn play_goes_on_under_a_notice_until_saving_works_again() {
    let (home, user) = with_a_friend();
    let is_save_status = |event: &Event| matches!(event, Event::Disk(StoreReply::SaveStatus(..)));
    // A file in the place of the folder of games makes saving fail.
    fs::write(home.path().join("games"), "").unwrap();
    user.type_moves("h8");
    user.wait_for_event(is_save_status);
    user.expects("The game is not saved");
    fs::remove_file(home.path().join("games")).unwrap();
    user.type_moves("i9");
    user.wait_for_event(is_save_status);
    assert!(!user.sees("The game is not saved"));
    assert_eq!(user.stones(), 2);
}
