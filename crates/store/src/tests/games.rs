//! Saving, listing and removing games, from one window and from two.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::time::SystemTime;

use gomoku_record::{ReadError, Record};
use gomoku_rules::Rule;
use gomoku_rules::testing::{any_game, game, seeded};
use proptest::prelude::*;

use super::{Home, record_of, save_game};
use crate::{FileKind, GameId, RECENT_GAMES, SavedGameList, Store, StoreReply, StoreRequest};

fn list(window: &mut Store) -> SavedGameList {
    match window.handle(StoreRequest::ListGames { revision: 0 }) {
        Some(StoreReply::GamesListed { revision: 0, list }) => list,
        other => panic!("{other:?}"),
    }
}

/// Returns how many moves each game has as a new window finds it, the shortest first.
fn game_lengths(home: &Home) -> Vec<usize> {
    let games = list(&mut home.new_window()).games;
    let mut lengths: Vec<_> = games.iter().map(|game| game.record.game.past().count()).collect();
    lengths.sort();
    lengths
}

fn to_text(record: &Record) -> String {
    gomoku_record::ron::write(std::slice::from_ref(record))
}

#[test]
fn a_game_keeps_one_file_until_it_has_no_move() {
    let home = Home::new();
    let mut window = home.new_window();
    let id = GameId::fresh();
    save_game(&mut window, id, "h8");
    save_game(&mut window, id, "h8 i9");
    assert_eq!(home.game_files().len(), 1);
    assert_eq!(game_lengths(&home), [2]);

    window.handle(StoreRequest::DiscardGame(id));
    assert!(home.game_files().is_empty());
}

#[test]
fn two_windows_that_continue_one_game_each_keep_their_own() {
    let home = Home::new();
    let mut first = home.new_window();
    let mut second = home.new_window();
    let id_in_first = GameId::fresh();
    save_game(&mut first, id_in_first, "h8");
    let id_in_second = list(&mut second).games[0].id;

    // Each window's version ends up in a file of its own.
    save_game(&mut second, id_in_second, "h8 a1");
    save_game(&mut first, id_in_first, "h8 i9 j10");
    save_game(&mut second, id_in_second, "h8 a1 a2 a3");
    assert_eq!(game_lengths(&home), [3, 4]);
}

#[test]
fn undoing_every_move_spares_what_another_window_has_played() {
    let home = Home::new();
    let mut first = home.new_window();
    let mut second = home.new_window();
    let id_in_first = GameId::fresh();
    save_game(&mut first, id_in_first, "h8");
    let id_in_second = list(&mut second).games[0].id;

    save_game(&mut second, id_in_second, "h8 a1");
    first.handle(StoreRequest::DiscardGame(id_in_first));
    assert_eq!(game_lengths(&home), [2]);
}

#[test]
fn a_deleted_game_waits_in_the_trash_and_comes_back_under_its_name() {
    let home = Home::new();
    let mut window = home.new_window();
    let id = GameId::fresh();
    save_game(&mut window, id, "h8");
    let files_before = home.game_files();

    window.handle(StoreRequest::TrashGame(id));
    assert!(home.game_files().is_empty());
    assert!(home.path("trash").join(files_before[0].file_name().unwrap()).is_file());

    save_game(&mut window, id, "h8");
    assert_eq!(home.game_files(), files_before);
}

#[test]
fn bad_files_are_reported_and_untouched_and_hide_no_game() {
    let home = Home::new();
    let mut window = home.new_window();
    save_game(&mut window, GameId::fresh(), "h8");
    let bad_files =
        [("cut.ron", "Gomoku(version: 1, ga"), ("empty.ron", ""), ("new.ron", "(version: 99)")];
    for (name, text) in bad_files {
        home.write(&format!("games/{name}"), text);
    }

    let listed = list(&mut window);
    assert_eq!(listed.games.len(), 1);
    let names: Vec<_> = listed.bad_files.iter().map(|file| &file.name).collect();
    assert_eq!(names, ["cut.ron", "empty.ron", "new.ron"]);
    assert_eq!(listed.bad_files[2].error, ReadError::Newer(99).into());
    for (name, text) in bad_files {
        assert_eq!(home.read(&format!("games/{name}")), text);
    }
}

#[test]
fn a_refused_save_is_reported_once_and_made_good_later() {
    let home = Home::new();
    let mut window = home.new_window();
    let id = GameId::fresh();
    // Unlike a permission, a file in the folder's place stops the superuser too.
    home.write("games", "");
    let replies = save_game(&mut window, id, "h8");
    assert!(matches!(replies[..], [StoreReply::SaveStatus(FileKind::Games, Err(_))]));
    assert!(save_game(&mut window, id, "h8 i9").is_empty());
    assert_eq!(list(&mut window).games.len(), 1);

    // Once the folder can be made, the next flush saves the game.
    fs::remove_file(home.path("games")).unwrap();
    assert!(window.has_unsaved());
    assert!(matches!(window.flush()[..], [StoreReply::SaveStatus(FileKind::Games, Ok(()))]));
    assert!(!window.has_unsaved());
    assert_eq!(game_lengths(&home), [2]);
}

#[test]
fn the_last_unfinished_game_is_found_however_many_came_after_it() {
    let home = Home::new();
    let mut window = home.new_window();
    save_game(&mut window, GameId::fresh(), "h8 i9");
    // The unfinished game is the oldest, behind more finished games than a listing has.
    let unfinished_file = File::options().write(true).open(&home.game_files()[0]).unwrap();
    unfinished_file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    let finished = to_text(&record_of(game(Rule::Freestyle, "a1 a2 b1 b2 c1 c2 d1 d2 e1")));
    for number in 0..3 * RECENT_GAMES {
        home.write(&format!("games/{number}.ron"), &finished);
    }
    let lists_unfinished =
        |window: &mut Store| list(window).games.iter().any(|game| game.record.is_unfinished());
    assert!(!lists_unfinished(&mut window));

    // The store searches on at each flush, and reports the game.
    let mut replies = Vec::new();
    while window.is_searching() {
        replies.extend(window.flush());
    }
    let [StoreReply::UnfinishedGameFound(found)] = &replies[..] else { panic!("{replies:?}") };
    assert!(found.record.is_unfinished());

    // The second time, the finished games are not read again.
    assert!(lists_unfinished(&mut window));
    assert!(!window.is_searching());
}

#[test]
fn a_game_that_is_left_is_written_again_only_if_its_file_has_vanished() {
    let home = Home::new();
    let mut window = home.new_window();
    let id = GameId::fresh();
    save_game(&mut window, id, "h8");
    let mut leave_with_two_moves = || {
        let record = record_of(game(Rule::Freestyle, "h8 i9"));
        window.handle(StoreRequest::SaveGameIfMissing(id, record));
        window.handle(StoreRequest::Flush);
        assert!(matches!(window.flush()[..], [StoreReply::Flushed(Ok(()))]));
    };

    // The file is there, so it keeps its one move.
    leave_with_two_moves();
    assert_eq!(game_lengths(&home), [1]);

    fs::remove_dir_all(home.path("games")).unwrap();
    leave_with_two_moves();
    assert_eq!(game_lengths(&home), [2]);
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn the_last_save_of_each_game_is_what_a_new_window_finds(
        saves in prop::collection::vec((0..3_usize, any_game(), 0..120_usize), 1..6),
    ) {
        let home = Home::new();
        let mut window = home.new_window();
        let ids = [GameId::fresh(), GameId::fresh(), GameId::fresh()];
        let mut last_saved = BTreeMap::new();
        for (which_id, mut game, cursor) in saves {
            game.seek(cursor);
            let record = record_of(game);
            last_saved.insert(which_id, to_text(&record));
            window.handle(StoreRequest::SaveGame(ids[which_id], record));
            window.flush();
        }

        let mut expected: Vec<_> = last_saved.into_values().collect();
        expected.sort();
        let games = list(&mut home.new_window()).games;
        let mut found: Vec<_> = games.iter().map(|game| to_text(&game.record)).collect();
        found.sort();
        prop_assert_eq!(found, expected);
    }
}
