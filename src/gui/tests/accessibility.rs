//! Languages, screen readers, contrast and touch.

use gomoku_store::Folders;
use slint::platform::Key;
use slint::{Color, ComponentHandle};

use super::driver::User;
use super::{first_start, ui, with_a_friend, with_settings};

#[test]
fn the_language_changes_at_once_and_is_kept() {
    let (home, user) = with_a_friend();
    user.type_moves("h8 h9 i9");
    // The next language in the list is Chinese. The texts are "Close" and "White to move".
    for label in ["Settings", "General", "Language"] {
        user.click(label);
    }
    user.press(Key::DownArrow);
    user.press(Key::Return);
    user.click("关闭");
    user.expects("轮到白方");
    drop(user);

    // After a restart it is still Chinese: "3 moves · today", "Library" and "Black vs White".
    let user = User::at(home.path());
    user.expects("3 手 · 今天");
    for label in ["棋谱库", "黑方 vs 白方"] {
        user.click(label);
    }
    // This is the number and the Chinese name of the opening h8 h9 i9.
    user.expects("D4 花月");
}

#[test]
fn a_screen_reader_hears_each_point_and_each_move() {
    let (_home, user) = with_settings("(rule: Renju)");
    user.click("Play a friend");
    // After these moves, h8 would be a double three for Black.
    user.type_moves("f8 a1 g8 a3 h9 a5 h10 a7");
    user.expects("White played a7");

    // Typing a point moves the cursor there, and the arrow keys move it on.
    user.press("h8");
    user.expects("h8, not allowed");
    for words in ["g8, a black stone", "f8, a black stone", "e8, empty"] {
        user.press(Key::LeftArrow);
        user.expects(words);
    }

    // F1 lists the keys, among them `?` for a hint.
    user.press(Key::F1);
    user.expects("Hint: ?");
}

#[test]
fn a_stone_can_wait_for_a_second_tap() {
    let (_home, user) = with_settings("(confirm_stones: true)");
    user.click("Play a friend");
    // This taps the given column, and returns how many stones there then are. A stone is placed
    // only by the second of two taps running on the same point, and 4.2 snaps to 4.
    let tap = |x| {
        user.click_at(user.on_board(x, 3.0));
        user.stones()
    };
    assert_eq!([3.0, 4.0, 4.2, 3.0, 3.0].map(tap), [0, 0, 1, 1, 2]);
}

#[test]
fn the_window_keeps_its_size_and_tells_of_a_crash_once() {
    let (home, user) = first_start();
    user.resize(900.0, 640.0, 1.0);
    user.desktop.close();
    drop(user);
    let settings = std::fs::read_to_string(home.path().join("settings.ron")).unwrap();
    assert!(settings.contains("Normal(900, 640)"));

    // Only the first start after a crash tells of it.
    Folders::under(home.path()).crash_log().add("a panic").unwrap();
    User::at(home.path()).expects("crash.log");
    assert!(!User::at(home.path()).sees("crash.log"));
}

/// The ratio of contrast between two colours, as WCAG 2 defines it.
fn contrast(one: Color, other: Color) -> f32 {
    let luminance = |colour: Color| {
        let linear = |channel: u8| match f32::from(channel) / 255.0 {
            low @ ..=0.04045 => low / 12.92,
            high => ((high + 0.055) / 1.055).powf(2.4),
        };
        0.05 + 0.2126 * linear(colour.red())
            + 0.7152 * linear(colour.green())
            + 0.0722 * linear(colour.blue())
    };
    let ratio = luminance(one) / luminance(other);
    ratio.max(ratio.recip())
}

#[test]
fn text_stands_out_from_every_background_in_both_themes() {
    for name in ["Light", "Dark"] {
        let (_home, user) = with_settings(&format!("(theme: {name})"));
        let theme = user.window().global::<ui::Theme>();
        let inks = [theme.get_text(), theme.get_muted(), theme.get_accent(), theme.get_alarm()];
        let backgrounds = [
            theme.get_surround(),
            theme.get_card(),
            theme.get_control(),
            theme.get_tint(),
            theme.get_alarm_tint(),
        ];
        // The board's labels are drawn in ink on the wood.
        let darkest_wood = Color::from_rgb_u8(0xE0, 0xAE, 0x66);
        let others = [
            (theme.get_text(), theme.get_raised()),
            (theme.get_on_accent(), theme.get_accent()),
            (theme.get_ink(), darkest_wood),
        ];
        let pairs =
            inks.into_iter().flat_map(|ink| backgrounds.map(|background| (ink, background)));
        for (ink, background) in pairs.chain(others) {
            // WCAG's level AA asks for this ratio.
            assert!(contrast(ink, background) >= 4.5, "{name}: {ink} on {background}");
        }
    }
}

#[test]
fn both_taps_snap_alike_even_near_the_corner_of_a_cell() {
    let (_home, user) = first_start();
    user.click("Play a friend");
    let preferences = user.window().global::<ui::Preferences>();
    preferences.set_confirm_stones(true);
    preferences.invoke_edited();
    // The first tap only aims, and the second places the stone. Both are 0.4 of a cell from h8 each
    // way.
    for stones in [0, 1] {
        user.click_at(user.on_board(7.4, 7.4));
        assert_eq!(user.stones(), stones);
    }
}

#[test]
fn each_board_names_its_own_keys() {
    let (_home, user) = first_start();
    let keys = || user.control("Board").accessible_description().unwrap();
    user.click("Study board");
    assert!(keys().starts_with("The arrow keys step through the game"));
    user.click("Menu");
    user.click("Play a friend");
    assert!(keys().starts_with("The arrow keys move over the points"));
}
