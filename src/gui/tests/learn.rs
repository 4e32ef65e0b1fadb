//! The coach's screens.

use slint::Model;
use slint::platform::Key;

use super::driver::User;
use super::{first_start, with_a_friend};
use crate::coach::puzzle::bank;

#[test]
fn a_beginner_takes_the_lesson_and_solves_a_puzzle() {
    let (home, user) = first_start();
    user.click("Learn");
    user.expects("Unrated");
    user.click("The first lesson");
    for moves in ["h6", "f6", "f8", "h6 i6", "h8", "g5 g4 g8", "f6"] {
        user.type_moves(moves);
        user.expects("Well done");
        user.click("Next");
    }
    user.click_at(user.on_board(5.0, 5.0));
    user.click("Finish");

    user.click("Win by fours");
    user.type_moves(&bank()[0].solution.to_string());
    user.waits_to_see("Keep going");
    drop(user);

    let user = User::at(home.path());
    user.click("Learn");
    user.waits_to_see("Done.");
}

#[test]
fn a_review_names_the_reason_and_lights_its_stones() {
    let (_home, user) = with_a_friend();
    user.type_moves("f6 h7 g7 g6 h8 a1 i9 e5 j10");
    user.click("Review");
    user.waits_until(|| !user.sees("Cancel"));
    user.press(Key::End);
    (0..3).for_each(|_| user.press(Key::LeftArrow));
    user.expects("This leaves Black's open three, f6 to h8, unblocked.");
    let marks = user.board();
    assert!(marks.get_lit().row_count() >= 2 && marks.get_rings().row_count() == 1);
    user.click("Try again");
    user.expects("The position before the mistake");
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
    assert_eq!(user.board().get_lit().row_count(), 3);
    user.type_moves("a1");
    user.waits_to_see("That move loses");
    user.expects("This leaves Black's open three, f6 to h8, unblocked.");
    user.click("Take it back");
    assert_eq!(user.stones(), 5);
}
