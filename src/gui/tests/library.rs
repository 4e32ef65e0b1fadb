//! The library screen.
//!
//! The `tournament` has four games of Renju:
//!
//! | Black | White | Date | Result | Moves |
//! |---|---|---|---|---|
//! | Jüri | Mei | 2021-03-05 | 1–0 | h8 h9 i9 g7 j10 |
//! | Mei | 中村 | 2020-11 | 0–1 | h8 g8 g7 i9 f6 |
//! | Olga | Jüri | 2019-05-17 | draw | i9 g7 h8 h9 i8 |
//! | Olga | Mei | | | h8 i9 i7 |
//!
//! The second game is a mirror image of the first. Their opening is called "D4 Kagetsu".

use gomoku_database::testing::{Home, many, tournament};
use slint::ComponentHandle;
use slint::platform::Key;

use super::driver::User;
use crate::gui::ui;

fn in_library(home: &Home) -> User {
    let user = User::at(home.path());
    user.click("Library");
    user
}

/// Chooses an option of a dropdown list at one go. [`User::choose`] would also choose each option
/// on its way, and so set off the commands of a menu.
fn choose_directly(user: &User, list: &str, option: &str) {
    user.click(list);
    // Slint's tests know an option's place only within its list, so it cannot be clicked.
    user.control(option).invoke_accessible_default_action();
    user.wait_for_library();
}

#[test]
fn a_folder_is_imported_reported_removed_and_restored() {
    let home = Home::new();
    home.save("Old games/cup.ron", &tournament());
    home.write("Old games/cut.sgf", "(;GM[4]SZ[99])");
    let user = in_library(&home);
    user.expects("No games yet");

    // The folder's four games are imported, and the file with a 99x99 board is reported.
    choose_directly(&user, "Import", "A folder…");
    user.click("Name or path");
    user.press(format!("{}\n", home.path().join("Old games").display()));
    user.click("Choose this folder");
    user.expects("Imported 4 games");
    user.click("Details");
    user.expects("Left out of “cut.sgf”: ");
    user.click("Close the report");

    // The collection is removed and restored, and is whole after the index is rebuilt.
    choose_directly(&user, "Collection", "Old games");
    user.click("Remove collection");
    user.expects("No games yet");
    user.click("Restore");
    user.click("Rebuild the index");
    user.expects("The index is rebuilt");
    for text in ["Jüri vs Mei", "5 Mar 2021", "1–0", "D4 Kagetsu"] {
        user.expects(text);
    }
}

#[test]
fn filters_narrow_the_list_and_are_cleared() {
    let home = Home::with(&tournament());
    let user = in_library(&home);

    // Mei has three games, and two of them have this opening.
    user.click("Search");
    user.press("mei");
    user.expects("3 games");
    choose_directly(&user, "Opening", "D4 Kagetsu");
    user.expects("2 games");

    // Half a year is no date. "2021" is one, and leaves the first game.
    user.click("From date");
    user.press("202");
    user.expects("Write a date as");
    user.press("1");
    user.expects("Jüri vs Mei");
    assert!(!user.sees("中村"));
    assert!(!user.sees("Write a date as"));

    choose_directly(&user, "Rule", "Renju");
    user.expects("1 game");
    user.click("Result");
    // Two steps down from "Any result" is a win for White, but Black won the one game still listed.
    for key in [Key::DownArrow, Key::DownArrow, Key::Return] {
        user.press(key);
    }
    user.expects("No game fits");

    user.click("Clear the filters");
    user.expects("4 games");
    assert_eq!(user.control("Search").accessible_value().unwrap(), "");
}

#[test]
fn the_listed_games_follow_a_change_of_language() {
    let home = Home::with(&tournament());
    let user = in_library(&home);
    user.expects("Jüri vs Mei");
    let preferences = user.window().global::<ui::Preferences>();
    // This is its index in the list of languages.
    let japanese = 4;
    preferences.set_language(japanese);
    preferences.invoke_edited();
    user.wait_for_library();
    user.expects("Jüri 対 Mei");
}

#[test]
fn a_position_is_laid_out_on_the_board_and_along_the_next_moves() {
    let home = Home::with(&tournament());
    let user = in_library(&home);

    // After h8, the first game's h9 and the second's g8 count as one move.
    user.click("Position");
    user.click_point("h8");
    user.click("h9, 2 games: Black won 1, 0 drawn, White won 1");
    assert_eq!(user.stones(), 2);
    assert!(!user.sees("Olga"));

    user.click_point("a15");
    user.expects("No game has this position");
    user.click("Take back");

    // A click on a game opens it on the study screen, at the position that was searched for.
    user.click("Mei vs 中村");
    assert_eq!(user.stones(), 2);
    user.press(Key::RightArrow);
    user.click("Open, export and more");
    // This returns to the library, and searches for the study's position.
    user.click("Find in the library");
    // The hit is shown turned, as h8 h9 g9. Both games go on with the image of g7, which is i7.
    user.expects("i7, 2 games");
    user.click("Clear the board");
    user.expects("4 games");
}

#[test]
fn imported_games_are_paged_renamed_deleted_and_restored() {
    let home = Home::with(&many(60));
    let user = in_library(&home);
    user.click("Next page");
    user.expects("51–60 of 60");

    user.click("Edit the details");
    // This types a name for the game, and Enter saves it. The name looks like a placeholder and
    // markup, and must be shown and searched for as plain text.
    user.press("{} <b>\n");
    user.wait_for_library();

    // The renamed game is deleted and restored, and is found by its name.
    user.click("Delete");
    user.expects("“{} <b>” is removed from the library");
    user.expects("51–59 of 59");
    user.click("Restore");
    user.click("Search");
    user.press("<b>");
    user.expects("1 game");

    // Renamed again, it leaves the search's results.
    user.click("Edit the details");
    user.control("Name of the game").set_accessible_value("Not what was searched for");
    user.click("Save");
    user.expects("No game fits");
}

#[test]
fn an_error_of_the_database_is_reported() {
    let home = Home::with(&tournament());
    // The table `blocks` holds the index, which a rebuild makes anew.
    home.sql("DROP TABLE blocks");
    let user = in_library(&home);
    user.expects("The index is damaged");
    user.click("Rebuild");
    user.expects("Jüri vs Mei");
    assert!(!user.sees("The index is damaged"));

    // A database of a later version is reported at the next search.
    home.sql("PRAGMA user_version = 99");
    user.click("Position");
    user.expects("from a newer Gomoku");
}

#[test]
fn a_player_is_picked_studied_sparred_with_and_made_into_a_book() {
    let home = Home::with(&tournament());
    let user = in_library(&home);
    user.click("Search");
    user.press("jur");
    user.wait_for_library();
    user.click("Only the games of Jüri");
    user.expects("Openings that they choose");

    // To spar is to play the computer, which here follows the moves of Jüri's games.
    user.click("Spar");
    user.expects("Your opponent follows “Jüri”");
    user.click("Start the game");
    // The user is now on the game screen, where a sparring game has this button.
    user.expects("Keep as a variation");
    user.expects("This is the repertoire of Jüri.");

    // "Games" is the button that leads back to the library.
    user.click("Games");
    choose_directly(&user, "Add to a book", "New book");
    user.waits_to_see("Merged: ");
    // The new book is open on the book screen, and can be edited: once h8 is marked as a win for
    // Black, the empty board before it gets its verdict from that move.
    user.press("h8\n");
    user.click("Black wins");
    user.press(Key::Home);
    user.expects("decided by its book moves");
}
