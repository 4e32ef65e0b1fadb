//! The library screen, on a real database.

use std::fs;

use gomoku_app::screens::study::Event::FindPosition;
use gomoku_app::services::library::{Event as Button, Filters, RowAction};
use gomoku_app::task::ImportJob;
use gomoku_database::testing::{many, names, played, tournament};
use gomoku_library::{GAMES_PER_PAGE, GameLocation, Hits, LibraryError};
use gomoku_rules::Rule;
use gomoku_rules::testing::game;
use gomoku_store::RECENT_GAMES;

use super::*;

impl Rig {
    pub(super) fn in_library(home: Home) -> Self {
        let mut rig = Self::at(home, Settings::default());
        rig.open(Route::Library);
        rig.work();
        rig
    }

    /// More of the player's own games than the recent ones, and one that it lacks.
    fn with_an_old_game() -> (Self, GameLocation) {
        let home = Home::new();
        let old = home.save("games/old.ron", &[played("Old, Game, 2030, *", "h8 i9")]);
        let file = fs::File::options().write(true).open(old).unwrap();
        file.set_modified(std::time::SystemTime::UNIX_EPOCH).unwrap();
        for (number, game) in many(RECENT_GAMES).into_iter().enumerate() {
            home.save(&format!("games/{number}.ron"), &[game]);
        }
        let rig = Self::in_library(home);
        assert_eq!(rig.app.cx.recent.id_of("old.ron".as_ref()), None);
        let key = rig.hits().games[0].location.clone();
        (rig, key)
    }

    pub(super) fn search(&mut self, words: &str) {
        self.send(Button::Filter(Filters { words: words.into(), ..Filters::default() }));
    }

    pub(super) fn hits(&self) -> &Hits {
        self.app.library.hits.as_ref().unwrap()
    }

    pub(super) fn first(&self) -> GameLocation {
        self.hits().games[0].location.clone()
    }

    /// The stones on the board of the game that is open.
    fn stones(&self) -> Option<usize> {
        let Screen::Study(study) = self.app.screen() else { return None };
        Some(study.document.game().past().count())
    }
}

#[test]
fn the_start_leaves_the_database_alone() {
    let mut rig = Rig::at(Home::new(), Settings::default());
    rig.go(Nav::Home);
    rig.work();
    assert!(!rig.home.folders().library().exists());
}

#[test]
fn fast_typing_costs_two_searches_and_the_last_one_counts() {
    let mut rig = Rig::in_library(Home::with(&tournament()));
    ["o", "ol", "olg", "olga m"].into_iter().for_each(|words| rig.search(words));
    assert_eq!(rig.queued.len(), 1);
    rig.work();
    assert_eq!(names(rig.hits()), "Olga-Mei");
    assert_eq!((rig.queued.len(), rig.app.deadline()), (0, None));
}

#[test]
fn a_new_search_starts_on_its_first_page() {
    let mut rig = Rig::in_library(Home::with(&many(2 * GAMES_PER_PAGE)));
    rig.send(Button::Page(1));
    rig.work();
    assert_eq!(rig.hits().page, 1);
    rig.search("q");
    rig.work();
    assert_eq!((rig.hits().page, rig.hits().results.games()), (0, 2 * GAMES_PER_PAGE));
}

#[test]
fn a_game_found_by_a_position_opens_there_and_the_search_outlasts_it() {
    let mut rig = Rig::in_library(Home::with(&tournament()));
    rig.search("nobody");
    rig.go(Nav::Home);
    let mut game = game(Rule::Standard, "h8 h7 g7 i9 a1");
    game.seek(4);
    rig.open(Route::Find(game.into()));
    rig.work();
    assert_eq!(names(rig.hits()), "Jüri-Mei Mei-中村 Olga-Jüri");
    rig.send(Button::Act(rig.first(), RowAction::Open));
    rig.work();
    assert_eq!(rig.stones(), Some(4));
    rig.go(Nav::Back);
    rig.send(Button::TakeBack(1));
    rig.work();
    assert_eq!(names(rig.hits()), "Jüri-Mei Mei-中村");
}

#[test]
fn the_study_board_waits_behind_the_library_unless_a_saved_game_may_change() {
    let home = Home::with(&tournament());
    home.save("games/mine.ron", &[played("Me, You, 2001, *", "h8 h9 a1")]);
    let mut rig = Rig::in_library(home);
    for (hit, expected) in [(0, Some(1)), (2, None)] {
        rig.open(Route::Copy(played("A, B, , *", "h8").into(), None));
        rig.send(FindPosition);
        rig.work();
        rig.send(Button::Act(rig.hits().games[hit].location.clone(), RowAction::Open));
        rig.work();
        rig.go(Nav::Back);
        rig.go(Nav::Back);
        assert_eq!(rig.stones(), expected);
    }
}

#[test]
fn a_game_that_is_slow_to_open_does_not_take_over_another_screen() {
    let imported = Rig::in_library(Home::with(&tournament()));
    let key = imported.first();
    for (mut rig, key) in [(imported, key), Rig::with_an_old_game()] {
        rig.send(Button::Act(key, RowAction::Open));
        rig.go(Nav::Back);
        rig.work();
        assert!(matches!(rig.app.screen(), Screen::Home));
    }
}

#[test]
fn an_old_game_is_renamed_deleted_restored_and_opened_in_its_own_file() {
    let (mut rig, key) = Rig::with_an_old_game();
    let title = "An old one".into();
    let heading = gomoku_record::Heading { title, ..rig.hits().games[0].outline.heading() };
    rig.send(Button::Act(key.clone(), RowAction::Describe(heading.into())));
    rig.work();
    assert_eq!(
        (&*rig.hits().games[0].outline.title, rig.hits().own_games),
        ("An old one", RECENT_GAMES + 1)
    );
    rig.send(Button::Act(key.clone(), RowAction::Delete));
    rig.work();
    assert_eq!(rig.hits().own_games, RECENT_GAMES);
    rig.send(Event::Restore);
    rig.work();
    assert_eq!((rig.first(), rig.hits().own_games), (key.clone(), RECENT_GAMES + 1));
    rig.send(Button::Act(key, RowAction::Open));
    assert_eq!(rig.stones(), Some(2));
}

#[test]
fn a_game_that_another_window_has_deleted_is_named_and_leaves_the_list() {
    let (mut rig, key) = Rig::with_an_old_game();
    fs::remove_file(rig.home.folders().games().join("old.ron")).unwrap();
    rig.send(Button::Act(key, RowAction::Open));
    rig.work();
    assert!(matches!(rig.notices(), [Notice::NotOpened(file)] if file.name == "old.ron"));
    assert_eq!(rig.hits().own_games, RECENT_GAMES);

    let mut rig = Rig::in_library(Home::with(&tournament()));
    let GameLocation::Imported(id) = rig.first() else { panic!() };
    rig.home.library().delete_game(id).unwrap();
    rig.send(Button::Act(rig.first(), RowAction::Open));
    rig.work();
    assert_eq!(
        (rig.app.library.failure.as_ref(), rig.hits().games.len()),
        (Some(&LibraryError::Gone), 3)
    );
}

#[test]
fn a_game_that_cannot_be_saved_is_listed_all_the_same() {
    let mut rig = Rig::in_library(Home::new());
    rig.home.write("games", "");
    rig.open(Route::NewGame(GameMode::TwoPlayers));
    rig.press("h8");
    rig.open(Route::Library);
    rig.work();
    rig.send(Button::Act(rig.first(), RowAction::Resume));
    assert!(rig.local_game().state().has_stones());
}

#[test]
fn a_match_that_goes_on_behind_the_library_does_not_bring_a_deleted_game_back() {
    let mut rig = Rig::new(GameMode::Computer);
    rig.press("h8");
    rig.open(Route::Library);
    rig.work();
    rig.send(Button::Act(rig.first(), RowAction::Delete));
    rig.answer("i9");
    rig.work();
    assert_eq!(rig.hits().own_games, 0);
}

#[test]
fn an_import_runs_alone_can_be_cancelled_and_goes_on_behind_other_screens() {
    let mut rig = Rig::in_library(Home::new());
    let work = ImportJob::Import(vec![rig.home.save("cup.ron", &tournament())]);
    for event in
        [Button::StartImport(work.clone()), Button::StartImport(ImportJob::Rebuild), Button::Cancel]
    {
        rig.send(event);
    }
    assert_eq!(rig.queued.len(), 1);
    rig.work();
    assert!(rig.app.library.run.as_ref().unwrap().report.cancelled && rig.hits().games.is_empty());

    rig.send(Button::StartImport(work));
    rig.go(Nav::Back);
    rig.work();
    rig.open(Route::Library);
    rig.work();
    assert_eq!(
        (rig.app.library.run.as_ref().unwrap().report.added, rig.hits().games.len()),
        (4, 4)
    );
}
