//! Opening, copying and exporting games on the study board.
//!
//! In SGF, `B[hh]` is a black stone on h8, `ig` is i9 and `aa` is a15.

use std::fs;
use std::path::Path;

use gomoku_app::screens::export::{self, ExportState};
use gomoku_app::screens::game::GameMode;
use gomoku_app::screens::study::Annotation::Comment;
use gomoku_app::screens::study::Event::{Annotate, Edit, Seek, ShowGame};
use gomoku_app::screens::study::GameEdit::Transform;
use gomoku_app::screens::study::{self, Copyable};
use gomoku_app::screens::{Route, Screen};
use gomoku_app::services::picker;
use gomoku_app::{Event, Notice};
use gomoku_database::testing::Home;
use gomoku_record::{ExportFormat, Loss, ReadError};
use gomoku_rules::Symmetry;
use gomoku_store::{BadFile, FileError, FileIssue, FileIssueKind, FileOrText, Settings};

use crate::Rig;

/// Returns what is then on the clipboard.
fn copy(rig: &mut Rig, what: Copyable) -> String {
    rig.send(study::Event::Copy(what));
    rig.run_effects();
    rig.system.clipboard.lock().unwrap().clone()
}

/// Saves the prepared export at `path`, and agrees to replace any file there.
fn save_export_as(rig: &mut Rig, path: &Path) {
    let purpose = rig.study().export.as_ref().unwrap().save_purpose().unwrap();
    rig.pick(purpose, path);
    rig.send(Event::Picker(picker::Event::Accept));
    rig.run_effects();
}

#[test]
fn a_position_is_copied_as_its_moves_and_a_game_with_its_variations() {
    let mut rig = Rig::pasting("h8 i9 j10");
    rig.send(Seek(1));
    rig.press("h9 h10");
    rig.send(Seek(2));
    assert_eq!(copy(&mut rig, Copyable::Position), "h8 h9\n");

    // The whole game has the three moves of its main line, and the variation's two.
    let pasted_again = Rig::pasting(&copy(&mut rig, Copyable::Game));
    assert_eq!(pasted_again.moves(), "h8 i9 j10");
    assert_eq!(pasted_again.study().editor.game().tree().walk().count(), 5);
}

#[test]
fn another_programs_file_changes_only_by_an_export_over_it() {
    let text = "(;GM[4];B[hh];W[ig])";
    let mut rig = Rig::at(Home::new(), Settings::default());
    let path = rig.home.write("theirs.sgf", text);
    rig.send(Event::Open(FileOrText::file(path.clone())));
    rig.run_effects();

    // Edits go into a saved copy, which is named after the file.
    rig.send_all([Annotate(Comment("mine".into())), Edit(Transform(Symmetry::LEFT_RIGHT))]);
    rig.send(export::Event::Prepare(ExportFormat::Moves));
    rig.run_effects();
    assert_eq!(fs::read_to_string(&path).unwrap(), text);
    assert_eq!(rig.saved_records()[0].title, "theirs");

    let export = rig.study().export.as_ref().unwrap();
    let ExportState::Ready { losses, .. } = &export.state else { panic!("it is not ready") };
    assert!(losses.contains(&Loss::Comments));

    // The first export fails with a notice, and the second replaces the file.
    let impossibly_long_name = path.with_file_name("x".repeat(300));
    save_export_as(&mut rig, &impossibly_long_name);
    save_export_as(&mut rig, &path);
    assert!(matches!(rig.notices(), [Notice::NotExported(..)]));
    // The file's i9 has been mirrored to g9.
    assert_eq!(fs::read_to_string(&path).unwrap(), "h8 g9\n");
}

#[test]
fn each_game_of_a_file_keeps_its_edits_and_a_bad_one_is_counted() {
    // The second game has a 99x99 board, so the third gets the index 1.
    let mut rig = Rig::pasting("(;GM[4];B[hh])(;GM[4]SZ[99];B[aa])(;GM[4];B[aa])");
    let contents = &rig.study().file.contents;
    assert!(matches!(
        contents.issues[..],
        [FileIssue { game_number: 2, kind: FileIssueKind::GameLeftOut(_) }]
    ));
    assert_eq!(contents.games.len(), 2);
    assert!(contents.is_incomplete);

    rig.press("i9");
    rig.send(ShowGame(1));
    assert_eq!(rig.moves(), "a15");
    rig.send(ShowGame(0));
    assert_eq!(rig.moves(), "h8 i9");
}

#[test]
fn what_cannot_be_read_leaves_the_board_as_it_was() {
    let mut rig = Rig::pasting("h8");
    rig.paste("hello");
    let [Notice::NotOpened(BadFile { error, .. })] = rig.notices() else { panic!() };
    assert_eq!(*error, FileError::Content(ReadError::NoGame));
    assert_eq!(rig.moves(), "h8");
}

#[test]
fn a_slow_file_does_not_interrupt_what_the_user_has_gone_on_to() {
    let mut rig = Rig::at(Home::new(), Settings::default());
    rig.send(Event::Open(FileOrText::Text("h8".into())));
    let late_replies = rig.run_next_effect().unwrap();
    rig.open(Route::NewGame(GameMode::TwoPlayers));
    rig.send_all(late_replies);
    assert!(matches!(rig.app.screen(), Screen::Game(_)));
}

#[test]
fn every_game_of_a_large_file_is_reached_and_edits_outlast_the_way_there() {
    let games = (0..10_050).map(|number| format!("(;GM[4]SZ[15]PB[{number}];B[hh])"));
    let mut rig = Rig::pasting(&games.collect::<String>());
    let black_player = |rig: &Rig| rig.study().editor.record().first.to_string();
    rig.press("a1");
    rig.send(ShowGame(10_049));
    rig.run_effects();
    assert_eq!(rig.study().file.current, 10_049);
    assert_eq!(black_player(&rig), "10049");

    for index in [5000, 0] {
        rig.send(ShowGame(index));
        rig.run_effects();
    }
    assert_eq!(black_player(&rig), "0");
    assert_eq!(rig.moves(), "h8 a1");
}
