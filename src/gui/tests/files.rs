//! What the study board shows of other programs' files.

use std::fs;

use gomoku_app::Event;
use gomoku_store::FileOrText;
use slint::platform::Key;
use slint::{ComponentHandle, Model};
use tempfile::TempDir;

use super::{User, first_start, ui};

fn opening(bytes: impl AsRef<[u8]>) -> (TempDir, User) {
    let (home, user) = first_start();
    let path = home.path().join("game.sgf");
    fs::write(&path, bytes).unwrap();
    user.0.send(Event::Open(FileOrText::file(path)));
    user.waits_to_see("Spar");
    (home, user)
}

#[test]
fn the_ranks_the_ending_and_an_assumed_rule_are_shown() {
    let (_home, user) = opening("(;GM[4]SZ[15]PB[Ann]BR[3d]PW[Bo]WR[1k]RE[B+R];B[hh];W[ii])");
    ["3d", "1k", "Black won", "White resigned."].into_iter().for_each(|text| user.expects(text));
    assert_eq!(user.control("Assumed rule").accessible_value().unwrap(), "Freestyle");
}

#[test]
fn a_set_up_in_a_branch_moves_the_stones() {
    let (_home, user) = opening("(;GM[4]SZ[15];B[hh];W[ii];AE[hh]AB[aa][bb]PL[W];W[hh])");
    let stones = user.board().get_stones();
    let stones: Vec<_> = stones.iter().map(|it| (it.at.x, it.colour, it.number > 0)).collect();
    assert_eq!(stones.len(), 4);
    assert!(
        stones.contains(&(7, ui::Colour::White, true))
            && stones.contains(&(0, ui::Colour::Black, false))
    );
}

#[test]
fn a_file_is_opened_again_in_another_encoding() {
    let (_home, user) = opening(encoding_rs::GBK.encode("(;GM[4]SZ[15]CA[Big5]PB[吴镝];B[hh])").0);
    assert!(!user.sees("吴镝"));
    user.click("Open, export and more");
    user.click("Text encoding");
    [Key::DownArrow; 3].into_iter().chain([Key::Return]).for_each(|key| user.press(key));
    user.waits_to_see("吴镝");
}

#[test]
fn a_huge_comment_is_laid_out_a_page_at_a_time() {
    let words: String = (0..100_000).map(|number| format!("{number} ")).collect();
    let (_home, user) = opening(format!("(;GM[4]SZ[15];B[hh]C[{words}])"));
    let shown = || user.window().global::<ui::StudyView>().get_comment();
    let first = shown();
    user.click("Later part of the comment");
    assert!(
        first.len() < 10_000 && words[first.len()..].starts_with(&*shown()) && shown() != first
    );
}
