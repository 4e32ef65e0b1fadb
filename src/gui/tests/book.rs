//! The screen of an opening book.
//!
//! The sample tree has the replies h9 and i9 to h8, in that order.

use gomoku_book::testing::sample_tree;
use gomoku_database::testing::Home;
use gomoku_record::ExportFormat;

use super::driver::User;

#[test]
fn a_book_is_ordered_marked_and_exported_from_its_screen() {
    let home = Home::new();
    home.import(home.write("Flowers.lib", sample_tree().export(ExportFormat::Lib).unwrap().bytes));
    let user = User::at(home.path());
    user.click("Library");
    user.click("Books");
    user.control("Flowers").invoke_accessible_default_action();
    user.waits_to_see("Assumed rule: Renju");

    // The user marks h9 as a win for White.
    user.press("h8\nh9\n");
    user.click("White wins");

    // Back at h8, they put i9 before h9.
    user.click("1. h8");
    assert_eq!(user.stones(), 1);
    user.click("Move i9 up the list");

    // They export the book as a RenLib file, which loses nothing.
    user.press_with_control("e");
    user.waits_to_see("holds every line and note of the book");
    user.click("Save as…");
    user.waits_to_see("Name or path");
    user.click("Name or path");
    user.press_with_control("a");
    user.press(format!("{}\n", home.path().join("Mine.lib").display()));
    user.waits_to_see("Exported as “Mine.lib”");

    // The file has both edits.
    let bytes = std::fs::read(home.path().join("Mine.lib")).unwrap();
    // After a header of 20 bytes, a RenLib file has two bytes for each move: its point and its
    // flags. 0x78 is h8, 0x69 is i9, and 0x68 is h9.
    assert_eq!([bytes[20], bytes[22]], [0x78, 0x69], "the main line is h8 i9");
    assert!(
        bytes.windows(6).any(|node| node == b"\x68\x01\x00\x01a\0"),
        "h9 has the label a, for a win"
    );
}
