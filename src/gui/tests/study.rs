//! The study board and its files.
//!
//! "D4 Kagetsu" is the name of the opening h8 h9 i9. In SGF, `B[hh]` is a black stone on h8.

use std::fs;

use slint::Model;
use slint::platform::Key;
use tempfile::TempDir;

use super::driver::User;
use super::first_start;

/// Starts the app, and types `moves` on an empty study board.
fn at_the_board(moves: &str) -> (TempDir, User) {
    let (home, user) = first_start();
    user.click("Study board");
    user.type_moves(moves);
    (home, user)
}

fn choose_from_menu(user: &User, action: &str) {
    user.click("Open, export and more");
    user.click(action);
}

/// Writes a file, and opens it through the app's own browser.
fn write_and_open(user: &User, home: &TempDir, name: &str, text: &str) {
    fs::write(home.path().join(name), text).unwrap();
    user.press_with_control("o");
    user.waits_to_see("Name or path");
    user.press(format!("{}\n", home.path().display()));
    user.waits_to_see(name);
    user.click(name);
}

#[test]
fn a_tree_is_grown_pruned_and_found_again_after_a_restart() {
    let (home, user) = at_the_board("h8 h9 i9");
    user.expects("D4 Kagetsu");

    // A second reply to h8 makes a variation. In the tree, the 2 is the number of the move.
    user.click("Move 1: Black h8");
    user.click_point("a15");
    user.click("Variation 2: White h9");
    user.click("Variation 2: White a15");

    // The new move becomes the main line, is deleted, and is brought back.
    user.click("Make this the main line");
    user.click("Delete from here");
    assert!(!user.sees("a15"));
    user.click("Undo");

    // The comment's braces look like a placeholder, and must stay plain text.
    let comment = "Wide {} open";
    user.click("Comment");
    user.press(comment);
    user.press(Key::Escape);

    // A quarter turn clockwise takes a15 to o15. One move back, the board shows both replies.
    choose_from_menu(&user, "Rotate");
    user.press(Key::LeftArrow);
    assert_eq!(user.board().get_branches().row_count(), 2);
    drop(user);

    // After a restart the study is a saved game, but not one to continue.
    let user = User::at(home.path());
    assert!(!user.sees("Continue"));
    user.click("Black vs White");
    user.expects("Move 2: White o15");
    assert_eq!(user.control("Comment").accessible_value().unwrap(), comment);
}

#[test]
fn a_position_is_set_up_and_marked() {
    let (_home, user) = at_the_board("");

    // Two black stones and a white one are set up, and White moves first.
    user.click("Set up a position");
    user.type_moves("a1 a2");
    user.click("White stones");
    user.type_moves("a3");
    user.click("White to move");
    user.click("Done");
    user.type_moves("h8");
    user.expects("Move 1: White h8");

    // With this tool a point gets a mark, or a label once there is a text, and no stone.
    user.click("Marks and labels");
    user.type_moves("h8");
    user.click("Text of the label");
    user.press("win\n");
    user.type_moves("c3");
    assert_eq!(user.stones(), 4);
    assert_eq!(user.board().get_shapes().row_count(), 1);
    assert_eq!(user.board().get_labels().row_data(0).unwrap().text, "win");

    // Escape returns to playing moves.
    user.press(Key::Escape);
    user.type_moves("a1");
    user.expects("a1 is taken");
}

#[test]
fn a_scoresheet_gets_its_opening_rule_ranks_place_and_signs() {
    let (_home, user) = at_the_board("h8 h9 i9 g7 i8");
    user.click("Comment");
    user.press("The usual fifth");
    user.press(Key::Escape);

    // Under the RIF rule the game lacks a swap, and a second fifth move on offer beside i8.
    choose_from_menu(&user, "Edit the details");
    user.choose("Opening rule", "RIF");
    user.click("Save");
    user.expects("Did White swap after move 3?");
    user.click_after_guard_time("Swapped");
    user.type_moves("j10");
    user.click_after_guard_time("Confirm the offers");
    user.expects("2 offers");

    // A sign on the last move is typed, and then chosen by a button.
    user.press("!?");
    user.expects("Move 5: Black i8!?");
    user.click("Marks and labels");
    user.click("Mark the move ??");
    user.expects("Move 5: Black i8??");

    // The place and White's rank are saved by Enter.
    choose_from_menu(&user, "Edit the details");
    user.click("Place");
    user.press("Tartu");
    user.click("White's rank");
    user.press("3d\n");
    user.expects("3d");
    choose_from_menu(&user, "Edit the details");
    assert_eq!(user.control("Place").accessible_value().unwrap(), "Tartu");
}

#[test]
fn the_engine_analyses_and_shows_a_forced_win() {
    let (_home, user) = at_the_board("h8 a1 i8 a3 j8 a5");
    // Black has an open three along row 8, and is to move. Z turns the analysis on with its heat
    // map, and X turns it off.
    user.press("z");
    user.waits_to_see("Wins in 2");
    user.waits_until(|| user.board().get_heat().row_count() > 0);

    // The best move makes an open four. Pointing at it shows the three stones of the win.
    let best = user.board().get_candidates().row_data(0).unwrap();
    // `y` counts from 0 at the top, so 7 is row 8.
    assert_eq!(best.at.y, 7);
    assert_eq!(best.percent, 100);
    user.point_at(user.on_board(best.at.x as f32, 7.0));
    assert_eq!(user.board().get_ghosts().row_count(), 3);

    // The middle of the graph of chances leads to the middle of the game.
    user.click_along("Black's chances", 0.5);
    assert_eq!(user.stones(), 3);
    user.press("x");
    assert!(!user.sees("Black's chances"));

    // The forced win is shown as faint stones beside the six real ones, until it is added.
    user.press(Key::End);
    user.click("Find a forced win");
    user.waits_to_see("Black has an open four. Step\u{a0}1\u{a0}of\u{a0}3.");
    user.press(Key::RightArrow);
    assert_eq!(user.stones(), 6);
    assert_eq!(user.board().get_ghosts().row_count(), 2);
    user.click("Add to the game");
    user.expects("Black won");
}

#[test]
fn a_file_with_several_games_says_what_was_left_out() {
    let (home, user) = first_start();
    // The first game plays h8 twice. White wins the second, which has two moves.
    let games = "(;GM[4]PB[Ann]PW[Bo];B[hh];W[hh])\n(;GM[4]PB[Cy]PW[Di]RE[W+R];B[aa];W[bb])";
    write_and_open(&user, &home, "cup.sgf", games);
    user.waits_to_see("Game 1 of 2");
    user.click("Something was left out");
    user.expects("h8 is occupied. The rest of this branch is left out.");
    user.click("Close");
    user.click("Game 1 of 2");
    user.click("Cy vs Di");
    user.expects("White won");

    // A file with no game leaves that second game on the board.
    write_and_open(&user, &home, "notes.txt", "nothing here");
    user.waits_to_see("“notes.txt” cannot be opened. It holds no game");
    assert_eq!(user.stones(), 2);
}

#[test]
fn an_export_says_what_is_lost_and_asks_before_it_replaces() {
    let (home, user) = first_start();
    // The game is h8, with a comment, and i9.
    write_and_open(&user, &home, "mine.txt", "(;GM[4];B[hh]C[good];W[ig])");
    user.waits_to_see("Move 2 of 2");
    choose_from_menu(&user, "Export");
    user.waits_to_see("This format holds all of this game.");

    // A move list would lose the comment.
    user.click("Move list");
    user.waits_to_see("comments");

    // The name that is suggested is that of the file which was opened.
    user.click("Save as…");
    user.waits_to_see("mine.txt");
    user.click("Save");
    user.waits_to_see("“mine.txt” exists");
    user.click("Replace");
    user.waits_to_see("Exported as “mine.txt”");
    assert_eq!(fs::read_to_string(home.path().join("mine.txt")).unwrap(), "h8 i9\n");
}

#[test]
fn an_export_into_a_missing_folder_blames_the_folder() {
    let (home, user) = at_the_board("h8");
    choose_from_menu(&user, "Export");
    user.waits_to_see("holds all of this game");
    user.click("Save as…");
    user.waits_to_see("Name or path");
    user.click("Name or path");
    user.press_with_control("a");
    user.press(format!("{}\n", home.path().join("nowhere/game.sgf").display()));
    user.waits_to_see("Nothing can be saved there: there is no such folder.");
}

#[test]
fn a_position_is_copied_and_pasted() {
    let (_home, user) = at_the_board("h8 i9 j10");
    // Only the two moves up to the position shown are copied.
    user.press(Key::LeftArrow);
    user.press_with_control("c");
    user.waits_to_see("Copied the moves");
    choose_from_menu(&user, "Empty board");
    choose_from_menu(&user, "Paste a game");
    user.waits_to_see("Move 2 of 2");
}
