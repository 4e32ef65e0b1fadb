//! Clicks and keys through each screen.

mod book;
mod club;
mod driver;
#[cfg(unix)]
mod engines;
mod everyone;
mod files;
mod learn;
mod library;
mod monkey;
mod online;
mod quitting;
mod study;

use std::fs;

use driver::User;
use gomoku_app::Event;
use gomoku_rules::Size;
use gomoku_store::StoreReply;
use slint::platform::Key;
use slint::{ComponentHandle, Model};
use tempfile::TempDir;

use super::ui;

const BLACK_WINS: &str = "h8 a1 i8 a2 j8 a3 k8 a4 l8";

fn first_start() -> (TempDir, User) {
    let home = TempDir::new().unwrap();
    let user = User::at(home.path());
    (home, user)
}

fn with_settings(text: &str) -> (TempDir, User) {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("settings.ron"), text).unwrap();
    let user = User::at(home.path());
    (home, user)
}

fn with_a_friend() -> (TempDir, User) {
    let (home, user) = first_start();
    user.click("Play a friend");
    (home, user)
}

#[test]
fn a_click_snaps_at_any_window_size_and_scale() {
    let (_home, user) = with_a_friend();
    for (width, height, scale) in [(760.0, 560.0, 1.0), (803.0, 997.0, 1.25), (1900.0, 900.0, 2.0)]
    {
        user.resize(width, height, scale);
        for (x, y) in [(-0.47, 0.0), (14.0, 14.47), (7.5, 7.0), (7.34, 7.34)] {
            user.click_at(user.on_board(x, y));
        }
        assert_eq!(user.stones(), 0, "at scale {scale}");
        for (x, y) in [(-0.43, 0.0), (14.0, 14.43), (14.3, -0.3), (0.0, 13.57), (0.0, 0.0)] {
            user.click_at(user.on_board(x, y));
        }
        let stones: Vec<_> =
            user.board().get_stones().iter().map(|it| (it.at.x, it.at.y)).collect();
        assert_eq!(stones, [(0, 0), (14, 14), (14, 0), (0, 14)], "at scale {scale}");
        user.click("New game");
    }
}

#[test]
fn two_players_play_to_a_win_and_take_it_back() {
    let (_home, user) = with_a_friend();
    user.point_at(user.on_board(3.0, 3.0));
    assert_eq!(user.board().get_preview().row_count(), 1);
    user.press("z99\n");
    user.expects("“z99” is not a point");
    user.type_moves(BLACK_WINS);
    user.expects("Black won");
    assert_eq!(user.board().get_winning_line().row_count(), 1);

    user.click("Undo");
    user.expects("Black to move");
    user.click("Hint");
    user.wait();
    assert!(user.sees("Hint: try g8") || user.sees("Hint: try l8"));
    user.click("Redo");
    user.click("Rematch");
    user.press(Key::UpArrow);
    user.press(Key::Return);
    user.expects("Move 1: Black h8");
    user.click("Resign");
    user.click_calmly("Yes, resign");
    user.expects("White resigned");
}

#[test]
fn the_computer_opens_and_answers_and_the_game_outlasts_a_restart() {
    let (home, user) = first_start();
    assert!(!user.sees("Continue"));
    user.click("White");
    user.expects("Black is thinking");
    user.wait();
    user.type_moves("a1");
    user.wait();
    user.expects("Your move");
    drop(user);

    let user = User::at(home.path());
    user.click("Continue");
    assert_eq!(user.stones(), 3);
    user.click("Undo");
    assert_eq!(user.stones(), 1);
}

#[test]
fn two_computers_play_until_paused() {
    let (_home, user) = first_start();
    user.click("Watch");
    user.click("Fast");
    user.wait();
    user.click("Pause");
    // On a slow machine, more than one move may have been due.
    let played = user.stones();
    user.wait();
    user.expects("Paused");
    assert!(played > 0 && user.stones() == played);
    user.click("Resume");
    user.wait();
    assert!(user.stones() > played);
}

#[test]
fn settings_persist_and_a_new_size_waits_for_the_next_game() {
    let (home, user) = with_a_friend();
    user.resize(1120.0, 960.0, 1.0);
    user.type_moves("h8");
    user.click("Settings");
    user.expects("From the next game");
    user.click_along("Difficulty level", 0.99);
    for label in ["Attacking", "Random", "General", "Dark", "Sound", "Motion", "Rules"] {
        user.click(label);
    }
    user.click_along("Lines of the board", 0.01);
    user.choose("Rule", "Standard");
    user.type_moves("a1");
    user.press(Key::Escape);
    user.type_moves("o15");
    assert_eq!((user.board().get_lines(), user.stones()), (15, 2));
    user.click("New game");
    assert_eq!(user.board().get_lines(), 9);
    drop(user);

    let user = User::at(home.path());
    user.expects("Level 10 · Attacking");
    user.expects("Standard · 9×9");
    user.click("Settings");
    let checked = |label| user.control(label).accessible_checked().unwrap();
    assert!(checked("Random"));
    user.click("General");
    assert_eq!(["Dark", "Sound", "Motion"].map(checked), [true, false, false]);
}

#[test]
fn a_row_of_choices_keeps_still_when_one_is_chosen() {
    let (_home, user) = first_start();
    user.click("Settings");
    let widths = || ["Attacking", "Balanced", "Defending"].map(|it| user.control(it).size().width);
    let before = widths();
    user.click("Defending");
    assert_eq!(widths(), before);
}

#[test]
fn a_foul_is_marked_named_and_not_played() {
    let (_home, user) = with_settings("(rule: Renju)");
    user.click("Play a friend");
    user.type_moves("f8 a1 g8 a3 h9 a5 h10 a7");
    let forbidden = ui::Mark { at: ui::Spot { x: 7, y: 7 }, kind: ui::MarkKind::Forbidden };
    assert_eq!(user.board().get_marks().iter().collect::<Vec<_>>(), [forbidden]);
    user.click_at(user.on_board(7.0, 7.0));
    user.expects("h8 is forbidden: a double three");
    assert_eq!((user.stones(), user.board().get_foul_lines().row_count()), (8, 2));
}

#[test]
fn a_saved_game_is_renamed_deleted_and_restored() {
    let (home, user) = with_a_friend();
    user.type_moves(BLACK_WINS);
    for label in ["Menu", "Library", "Edit the details"] {
        user.click(label);
    }
    user.press("My \"best\" {}\n");
    for label in ["Go back", "Library", "Edit the details"] {
        user.click(label);
    }
    user.press("A slip");
    user.press(Key::Escape);
    user.click("Delete");
    user.expects("No games yet");
    user.click("Restore");
    drop(user);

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
    user.click_along("Position", 0.34);
    user.expects("Move 3 of 9");
    user.control("Board").scroll(0.0, -60.0);
    user.click("Autoplay");
    user.click("Fast");
    user.wait();
    user.click("Pause");
    assert_eq!(user.stones(), 6);

    user.click("Edit");
    for label in ["Spar", "Two players", "Start the game"] {
        user.click(label);
    }
    user.type_moves("o15");
    for label in ["Return", "Games", "Go back"] {
        user.click(label);
    }
    user.expects("White to move · 7 moves");
    user.expects("Black won · 9 moves");
}

#[test]
fn a_full_board_is_a_draw_and_the_list_follows_a_long_game() {
    let (_home, user) = with_settings("(size: 9)");
    user.click("Play a friend");
    // Pairs of stones, shifted from row to row, make no line.
    let points = Size::MIN.points();
    let (black, white): (Vec<_>, Vec<_>) =
        points.partition(|point| (point.column() + 2 * point.row()) % 4 < 2);
    for turn in 0..81 {
        user.type_moves(&[&black, &white][turn % 2][turn / 2].to_string());
    }
    user.expects("The board is full");
    user.expects("Move 81: Black");
}

#[test]
fn damaged_files_are_named() {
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
    let news = |event: &Event| matches!(event, Event::Disk(StoreReply::SaveStatus(..)));
    fs::write(home.path().join("games"), "").unwrap();
    user.type_moves("h8");
    user.wait_for(news);
    user.expects("The game is not saved");
    fs::remove_file(home.path().join("games")).unwrap();
    user.type_moves("i9");
    user.wait_for(news);
    assert!(!user.sees("The game is not saved"));
    assert_eq!(user.stones(), 2);
}

#[test]
fn the_menu_leads_to_about_and_quits() {
    let (_home, user) = first_start();
    user.click("About");
    user.expects(concat!("Version ", env!("CARGO_PKG_VERSION")));
    user.click("Close");
    user.click("Quit");
    user.waits_until(|| !user.window().window().is_visible());
}
