//! The coach's screens.

use slint::platform::Key;
use slint::{ComponentHandle, Model};

use super::driver::User;
use super::{first_start, ui, with_a_friend};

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
        while user.sees("Show the next move") {
            user.click("Show the next move");
        }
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
    assert!(!user.sees("Win in one"));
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
    user.expects("Parts passed: 0 of 6");
    user.expects("Problems solved: 0 of 2.");
    user.expects("Start with “Five in a row”.");

    user.click("Start the lesson");
    user.click("Skip");
    user.type_moves("a1");
    user.waits_to_see("Not that one");
    user.click("Try again");
    assert!(!user.sees("Not that one"));
    user.click("Hint");
    user.waits_to_see("makes five in a row with e4, f5, g6, h7. Look inside the frame.");
    user.click("Show me");
    user.waits_to_see("Play i8");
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
    user.expects("Unrated: too short");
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
    user.expects("Black made five in a row.");
    user.click("Next");
    user.expects("Black can now make an open four at");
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
    for help in ["Hint", "Hint", "Show me"] {
        user.click(help);
        user.waits_until(|| !user.sees("Thinking…"));
    }
    user.waits_until(|| board.get_rings().row_count() == 1);
    user.click("Go on with the review");
    user.expects("The story");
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

#[test]
fn a_verdict_under_a_long_text_is_scrolled_into_view_in_the_smallest_window() {
    let (_home, user) = first_start();
    user.resize(760.0, 560.0, 1.0);
    user.click("Today");
    let view = user.window().global::<ui::ExerciseView>();
    let verdict = "This verdict wraps. ".repeat(5);
    view.set_teaching(["This paragraph wraps. ".repeat(40).into()].into());
    view.set_has_speech(true);
    view.set_speech(ui::SpeechInfo { text: verdict.as_str().into(), ..Default::default() });
    view.set_stage(ui::ExerciseStage::Judged);
    // An event that the app ignores lets the markup's `changed` handlers run.
    user.press(Key::Shift);

    let mut elements = user.elements().into_iter();
    let text = elements.find(|text| text.accessible_label().is_some_and(|own| own == verdict));
    let text = text.expect("the verdict is out of view");
    let bottom = text.absolute_position().y + text.size().height;
    assert!(bottom < user.control("Show the next move").absolute_position().y);
}
