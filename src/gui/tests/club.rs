//! What a club player uses in a game: presets, opening rules, clocks and draws.
//!
//! An *offer* is one of the fifth moves that some opening rules have Black put down. A button that
//! cannot be undone ignores a hasty click, so it is clicked only after its *guard time*.

use slint::Model;

use super::driver::User;
use super::{first_start, with_settings};

#[test]
fn a_preset_leads_through_swap2_on_the_clock_and_across_a_restart() {
    let (home, user) = first_start();
    // The button shows the default rules, and opens their settings.
    user.click("Freestyle · 15×15");
    user.choose("Kind of game", "Gomoku tournament");
    user.click("Close");
    user.expects("Standard · 15×15 · Swap2");
    user.click("Play a friend");
    for text in ["Swap2 · Player 1", "Place a black stone", "Black has 15:00 left"] {
        user.expects(text);
    }

    // A choice of colour is due after three stones, so a1 is refused.
    user.type_moves("h8 h9 h10 a1");
    user.expects("asks for a choice here");
    user.click_after_guard_time("Add two stones");
    user.type_moves("c3");
    drop(user);

    // The game goes on in the middle of its opening. "D1 Kansei" is the name of h8 h9 h10.
    let user = User::at(home.path());
    user.click("Continue");
    user.expects("D1 Kansei · Player 2");
    user.type_moves("d4");
    user.click_after_guard_time("Take White");
    for text in ["Player 1 swapped to White", "White to move"] {
        user.expects(text);
    }

    // A paused game takes no stone. Then it is drawn by agreement.
    user.click("Pause");
    user.type_moves("e5");
    user.expects("The game is paused");
    for label in ["Resume", "Offer a draw", "Accept"] {
        user.click_after_guard_time(label);
    }
    user.expects("The players agreed");

    // The replay lists the swap as a step, but counts only the five stones as moves.
    user.click("Replay");
    user.click("swaps");
    user.expects("Move 5 of 5");
}

#[test]
fn offers_keep_to_the_number_and_may_not_mirror_each_other() {
    let (_home, user) = with_settings("(rule: Renju, opening_rule: Yamaguchi)");
    user.click("Play a friend");

    // The second stone must be in the central 3x3, from g9 to i7, here in cells from the top left.
    user.type_moves("h8 h10");
    user.expects("h10 is outside the lit area");
    let zone = user.board().get_zone().row_data(0).unwrap();
    assert_eq!([zone.from.x, zone.from.y, zone.to.x, zone.to.y], [6, 6, 8, 8]);

    // Player 1 declares two offers, and Player 2 stays White.
    user.type_moves("h9 h10");
    user.click_after_guard_time("Declare 2");
    user.click_after_guard_time("Take White");

    // h7 is the fourth move. All stones are on column h, so the offers g8 and i8 mirror each other.
    user.type_moves("h7 g8 i8");
    user.expects("i8 mirrors the ringed offer");
    // Entering a2 a second time withdraws it.
    user.type_moves("a2 a2 g9");
    // This is the name of the opening h8 h9 h10.
    user.expects("D1 Kansei");
    user.click_after_guard_time("Confirm the offers");

    // White must pick one of the offers, and the other then leaves the board.
    user.type_moves("a1");
    user.expects("a1 is not one of the offers");
    assert_eq!(user.board().get_offers().row_count(), 2);
    user.type_moves("g9");
    user.expects("Player 1 offered g8 g9");
    assert_eq!(user.stones(), 5);
    assert_eq!(user.board().get_offers().row_count(), 0);

    // Two passes end the game.
    user.click_after_guard_time("Pass");
    user.click_after_guard_time("Pass");
    user.expects("Both players passed");
}
