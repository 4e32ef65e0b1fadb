//! What the study board shows of other programs' files.
//!
//! In SGF, `B[hh]` is a black stone on h8, and `aa` is a15.

use std::fs;

use gomoku_app::Event;
use gomoku_store::FileOrText;
use slint::platform::Key;
use slint::{ComponentHandle, Model};
use tempfile::TempDir;

use super::{User, first_start, ui};

/// Starts the app, and opens an SGF file with these contents.
fn with_file(bytes: impl AsRef<[u8]>) -> (TempDir, User) {
    let (home, user) = first_start();
    let path = home.path().join("game.sgf");
    fs::write(&path, bytes).unwrap();
    user.desktop.send(Event::Open(FileOrText::file(path)));
    // This button is on the study board, so the file is open once it is seen.
    user.waits_to_see("Spar");
    (home, user)
}

#[test]
fn the_ranks_the_ending_and_an_assumed_rule_are_shown() {
    // `BR` and `WR` are the ranks, and `RE[B+R]` says that Black won by resignation. The file names
    // no rule, so the default is assumed.
    let (_home, user) = with_file("(;GM[4]SZ[15]PB[Ann]BR[3d]PW[Bo]WR[1k]RE[B+R];B[hh];W[ii])");
    for text in ["3d", "1k", "Black won", "White resigned."] {
        user.expects(text);
    }
    assert_eq!(user.control("Assumed rule").accessible_value().unwrap(), "Freestyle");
}

#[test]
fn a_set_up_in_a_branch_moves_the_stones() {
    // After h8 and i7, a set-up removes h8 and adds two black stones. White then plays on h8.
    let (_home, user) = with_file("(;GM[4]SZ[15];B[hh];W[ii];AE[hh]AB[aa][bb]PL[W];W[hh])");
    let stones: Vec<_> = user.board().get_stones().iter().collect();
    assert_eq!(stones.len(), 4);

    // `x` is the column from 0, so h is 7. Only a stone that was played has a number.
    let played_on_h8 = stones.iter().find(|stone| stone.at.x == 7).unwrap();
    assert_eq!(played_on_h8.colour, ui::Colour::White);
    assert!(played_on_h8.number > 0);
    let set_up_on_a15 = stones.iter().find(|stone| stone.at.x == 0).unwrap();
    assert_eq!(set_up_on_a15.colour, ui::Colour::Black);
    assert_eq!(set_up_on_a15.number, 0);
}

#[test]
fn a_file_is_opened_again_in_another_encoding() {
    // The file is in GBK, which is for Simplified Chinese, but says that it is in Big5.
    let (mislabelled, _, _) = encoding_rs::GBK.encode("(;GM[4]SZ[15]CA[Big5]PB[吴镝];B[hh])");
    let (_home, user) = with_file(mislabelled);
    assert!(!user.sees("吴镝"));
    user.click("Open, export and more");
    user.click("Text encoding");
    // Simplified Chinese is three options further down.
    for key in [Key::DownArrow, Key::DownArrow, Key::DownArrow, Key::Return] {
        user.press(key);
    }
    user.waits_to_see("吴镝");
}

#[test]
fn a_huge_comment_is_laid_out_a_page_at_a_time() {
    let words: String = (0..100_000).map(|number| format!("{number} ")).collect();
    let (_home, user) = with_file(format!("(;GM[4]SZ[15];B[hh]C[{words}])"));
    let shown = || user.window().global::<ui::StudyView>().get_comment();
    let first_page = shown();
    assert!(first_page.len() < 10_000);
    user.click("Later part of the comment");
    let second_page = shown();
    assert_ne!(second_page, first_page);
    assert!(words[first_page.len()..].starts_with(second_page.as_str()));
}
