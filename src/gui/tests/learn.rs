//! The coach's screens.

use slint::Model;
use slint::platform::Key;

use super::driver::User;
use super::{first_start, with_a_friend};

#[test]
fn a_beginner_takes_the_first_lesson_and_is_led_into_a_coached_game() {
    let (home, user) = first_start();
    user.click("Today");
    // These are the moves that solve each step of the lesson. A step with "" is only watched.
    for moves in ["", "i8", "f6", "i6", "", "f8 f9", "h8", "f6", "e5"] {
        for point in moves.split_whitespace() {
            user.type_moves(point);
            user.waits_until(|| !user.sees("Thinking…"));
        }
        assert!(moves.is_empty() || user.sees("Solved"), "{moves}");
        user.click("Next");
    }
    user.click("Play a coached game");
    user.expects("Level 1");
    drop(user);

    let user = User::at(home.path());
    user.click("Lessons");
    user.waits_to_see("1 of 33 lessons done");
    user.click("Puzzles");
    user.click("Puzzles at your level");
    user.expects("Win in 1 move");
    user.type_moves("a1");
    user.waits_to_see("That is not five in a row.");
}

#[test]
fn the_placement_test_leads_to_a_lesson_whose_buttons_help_and_go_back() {
    let (_home, user) = first_start();
    user.click("Lessons");
    user.click("Not new? Take a short test");
    user.expects("Part 1 of 6");
    user.click("I don't know");
    user.click("I don't know");
    user.expects("Start with “Five in a row”.");

    user.click("Start the lesson");
    user.click("Watch again");
    user.click("Next");
    user.type_moves("a1");
    user.waits_to_see("Not that one");
    user.click("Try again");
    assert!(!user.sees("Not that one"));
    user.click("Show me");
    user.waits_to_see("Play i8.");
    user.click("Previous");
    user.expects("Step 1 of 9");
}

#[test]
fn a_loss_leads_to_its_review_and_a_replay_to_the_editor() {
    let (_home, user) = first_start();
    user.click("Black");
    user.type_moves("h8");
    user.wait_for_engine();
    user.click_after_guard_time("Resign");
    user.click_after_guard_time("Yes, resign");
    user.expects("See why you lost");
    user.expects("Your rating is provisional");
    user.click("Replay");
    user.click_at(user.on_board(0.0, 0.0));
    assert_eq!(user.stones(), 2);
    assert!(!user.sees("Undo"));
    user.click("Edit");
    user.expects("Undo");
}

#[test]
fn a_review_names_the_reason_and_lights_its_stones() {
    let (_home, user) = with_a_friend();
    user.type_moves("f6 h7 g7 g6 h8 a1 i9 e5 j10");
    user.click("Review");
    user.waits_until(|| !user.sees("Cancel"));
    user.press(Key::End);
    for _ in 0..3 {
        user.press(Key::LeftArrow);
    }
    user.expects("This leaves Black's open three, f6 to h8, unblocked.");
    let board = user.board();
    assert!(board.get_lit().row_count() >= 2);
    assert_eq!(board.get_rings().row_count(), 0);
    user.click("Better move");
    user.expects("Better was");
    assert_eq!(board.get_rings().row_count(), 1);
    user.click("Try again");
    user.expects("The position before the mistake");
    assert_eq!(board.get_last().row_count(), 1);
    user.click("Show me");
    user.waits_until(|| board.get_rings().row_count() == 1);
    user.click("Go on with the review");
    user.expects("Key moments");
}

#[test]
fn the_offered_help_shows_threats_and_is_not_offered_again() {
    let (_home, user) = first_start();
    user.click("Black");
    user.click("Help me");
    assert!(!user.sees("New to the game?"));
    user.click("Menu");
    user.click("Play a friend");
    user.type_moves("f6 h7 g7 g6 h8");
    let are_red: Vec<_> = user.board().get_lit().iter().map(|ring| ring.urgent).collect();
    assert_eq!(are_red, [true; 3]);
    user.type_moves("a1");
    user.waits_to_see("That move loses");
    user.expects("This leaves Black's open three, f6 to h8, unblocked.");
    user.click("Take it back");
    assert_eq!(user.stones(), 5);
}
