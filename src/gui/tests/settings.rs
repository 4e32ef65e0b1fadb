//! The settings panel, and the rest of the home screen's header.

use slint::ComponentHandle;
use slint::platform::Key;

use super::{User, first_start, with_a_friend};

#[test]
fn settings_persist_and_a_new_size_waits_for_the_next_game() {
    let (home, user) = with_a_friend();
    user.resize(1120.0, 960.0, 1.0);
    user.type_moves("h8");
    user.click("Settings");
    user.expects("From the next game");

    // The sliders' ends are level 10 and a 9x9 board. "Sound" and "Motion" start on, so a click
    // turns them off.
    user.click_along("Difficulty level", 0.99);
    for label in ["Attacking", "Random", "General", "Dark", "Sound", "Motion", "Rules"] {
        user.click(label);
    }
    user.click_along("Lines of the board", 0.01);
    user.choose("Rule", "Standard");

    // Until the settings are closed, typing does not reach the board, so only o15 is played.
    user.type_moves("a1");
    user.press(Key::Escape);
    user.type_moves("o15");
    assert_eq!((user.board().get_lines(), user.stones()), (15, 2));
    user.click("New game");
    assert_eq!(user.board().get_lines(), 9);
    drop(user);

    // All of it is still there after a restart.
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
    let widths =
        || ["Attacking", "Balanced", "Defending"].map(|label| user.control(label).size().width);
    let before = widths();
    user.click("Defending");
    assert_eq!(widths(), before);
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
