//! The library, on a real database. A *hit* is a game that its search has found.
//!
//! `names` writes each hit as its two players. The `tournament` has four games, the newest first:
//!
//! - Jüri-Mei, `h8 h9 i9 g7 j10`.
//! - Mei-中村, a mirror image of that.
//! - Olga-Jüri, `i9 g7 h8 h9 i8`, which has the first four stones in another order.
//! - Olga-Mei, `h8 i9 i7`.
//!
//! `many(count)` makes games of P0, P1 and so on against Q.

use std::fs;
use std::time::SystemTime;

use gomoku_app::screens::game::GameMode;
use gomoku_app::screens::study::{self, Annotation};
use gomoku_app::screens::{Nav, Route, Screen};
use gomoku_app::services::library::Event::{
    Act, CancelImport, Explore, Filter, ShowPage, StartImport,
};
use gomoku_app::services::library::{ExplorerEdit, Filters, RowAction};
use gomoku_app::task::ImportJob;
use gomoku_app::{Event, Notice};
use gomoku_database::testing::{Home, many, names, played, tournament};
use gomoku_library::{GAMES_PER_PAGE, GameLocation, Hits, LibraryError};
use gomoku_record::Heading;
use gomoku_rules::Rule;
use gomoku_rules::testing::game;
use gomoku_store::{RECENT_GAMES, Settings};

use crate::Rig;

impl Rig {
    pub(crate) fn in_library(home: Home) -> Self {
        let mut rig = Self::at(home, Settings::default());
        rig.open(Route::Library);
        rig.run_effects();
        rig
    }

    /// Types `words` into the library's search field, and clears the other filters.
    pub(crate) fn search(&mut self, words: &str) {
        self.send(Filter(Filters { words: words.into(), ..Filters::default() }));
    }

    pub(crate) fn hits(&self) -> &Hits {
        self.app.library.hits().unwrap()
    }

    /// Where the game in this row of the list is stored.
    pub(crate) fn hit_location(&self, row: usize) -> GameLocation {
        self.hits().games[row].location.clone()
    }

    pub(crate) fn act_on_hit(&mut self, row: usize, action: RowAction) {
        self.send(Act(self.hit_location(row), action));
    }
}

/// Opens the library with a first hit, `old.ron`, that is too old to be among the recent games. Its
/// file therefore has to be read before anything is done with it.
fn with_an_old_game() -> Rig {
    let home = Home::new();
    let old = home.save("games/old.ron", &[played("Old, Game, 2030, *", "h8 i9")]);
    let file = fs::File::options().write(true).open(old).unwrap();
    file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    for (number, game) in many(RECENT_GAMES).into_iter().enumerate() {
        home.save(&format!("games/{number}.ron"), &[game]);
    }
    let rig = Rig::in_library(home);
    assert_eq!(rig.app.cx.recent.id_of("old.ron".as_ref()), None);
    rig
}

/// How many steps are on the study board, if that is the screen in front.
fn steps_on_study_board(rig: &Rig) -> Option<usize> {
    let Screen::Study(study) = rig.app.screen() else { return None };
    Some(study.editor.game().past().count())
}

#[test]
fn the_start_leaves_the_database_alone() {
    let mut rig = Rig::at(Home::new(), Settings::default());
    rig.go(Nav::Home);
    rig.run_effects();
    assert!(!rig.home.folders().library().exists());
}

#[test]
fn fast_typing_costs_two_searches_and_the_last_one_counts() {
    let mut rig = Rig::in_library(Home::with(&tournament()));
    for words in ["o", "ol", "olg", "olga m"] {
        rig.search(words);
    }
    // Only the first search has started. The last follows it, and those between are skipped.
    assert_eq!(rig.queued_effects.len(), 1);
    rig.run_effects();
    assert_eq!(names(rig.hits()), "Olga-Mei");
    assert!(rig.queued_effects.is_empty());
    assert_eq!(rig.app.deadline(), None);
}

#[test]
fn a_new_search_starts_on_its_first_page() {
    let mut rig = Rig::in_library(Home::with(&many(2 * GAMES_PER_PAGE)));
    rig.send(ShowPage(1));
    rig.run_effects();
    assert_eq!(rig.hits().page, 1);
    rig.search("q");
    rig.run_effects();
    assert_eq!(rig.hits().page, 0);
    assert_eq!(rig.hits().results.games(), 2 * GAMES_PER_PAGE);
}

#[test]
fn a_game_found_by_a_position_opens_there_and_the_search_outlasts_it() {
    let mut rig = Rig::in_library(Home::with(&tournament()));
    rig.search("nobody");
    rig.go(Nav::Home);
    // The first four moves are `h8 h9 i9 g7`, turned by half a circle. The old words are dropped.
    let mut sought = game(Rule::Standard, "h8 h7 g7 i9 a1");
    sought.seek(4);
    rig.open(Route::Find(sought.into()));
    rig.run_effects();
    assert_eq!(names(rig.hits()), "Jüri-Mei Mei-中村 Olga-Jüri");

    rig.act_on_hit(0, RowAction::Open);
    rig.run_effects();
    assert_eq!(steps_on_study_board(&rig), Some(4));

    // Back in the library, one stone is taken off. Olga-Jüri never had the three that are left.
    rig.go(Nav::Back);
    rig.send(Explore(ExplorerEdit::TakeBack));
    rig.run_effects();
    assert_eq!(names(rig.hits()), "Jüri-Mei Mei-中村");
}

#[test]
fn the_study_board_waits_behind_the_library_unless_a_saved_game_may_change() {
    let home = Home::with(&tournament());
    home.save("games/mine.ron", &[played("Me, You, 2001, *", "h8 h9 a1")]);
    let mut rig = Rig::in_library(home);
    // Two steps back from an opened hit lead to the study board, unless it has been closed.
    let imported_row = 0;
    let own_row = 2;
    for (row, expected) in [(imported_row, Some(1)), (own_row, None)] {
        rig.open(Route::Copy(played("A, B, , *", "h8").into(), None));
        rig.send(study::Event::FindPosition);
        rig.run_effects();
        rig.act_on_hit(row, RowAction::Open);
        rig.run_effects();
        rig.go(Nav::Back);
        rig.go(Nav::Back);
        assert_eq!(steps_on_study_board(&rig), expected);
    }
}

#[test]
fn a_game_that_is_slow_to_open_does_not_take_over_another_screen() {
    let with_imported_games = Rig::in_library(Home::with(&tournament()));
    for mut rig in [with_imported_games, with_an_old_game()] {
        rig.act_on_hit(0, RowAction::Open);
        rig.go(Nav::Back);
        rig.run_effects();
        assert!(matches!(rig.app.screen(), Screen::Home));
    }
}

#[test]
fn an_old_game_is_renamed_deleted_restored_and_opened_in_its_own_file() {
    let mut rig = with_an_old_game();
    let location = rig.hit_location(0);
    // An edit of the heading renames the game, and makes no copy of it.
    let heading = Heading { title: "An old one".into(), ..rig.hits().games[0].outline.heading() };
    rig.send(Act(location.clone(), RowAction::SetHeading(heading.into())));
    rig.run_effects();
    assert_eq!(rig.hits().games[0].outline.title, "An old one");
    assert_eq!(rig.hits().own_games, RECENT_GAMES + 1);

    rig.send(Act(location.clone(), RowAction::Delete));
    rig.run_effects();
    assert_eq!(rig.hits().own_games, RECENT_GAMES);

    rig.send(Event::Restore);
    rig.run_effects();
    assert_eq!(rig.hit_location(0), location);
    assert_eq!(rig.hits().own_games, RECENT_GAMES + 1);
    rig.send(Act(location, RowAction::Open));
    assert_eq!(steps_on_study_board(&rig), Some(2));
}

#[test]
fn an_own_game_that_another_window_has_deleted_is_reported_and_leaves_the_list() {
    let mut rig = with_an_old_game();
    fs::remove_file(rig.home.folders().games().join("old.ron")).unwrap();
    rig.act_on_hit(0, RowAction::Open);
    rig.run_effects();
    assert!(matches!(rig.notices(), [Notice::NotOpened(file)] if file.name == "old.ron"));
    assert_eq!(rig.hits().own_games, RECENT_GAMES);
}

#[test]
fn an_imported_game_that_another_window_has_deleted_is_reported_and_leaves_the_list() {
    let mut rig = Rig::in_library(Home::with(&tournament()));
    let GameLocation::Imported(id) = rig.hit_location(0) else { panic!("it is not imported") };
    rig.home.library().delete_game(id).unwrap();
    rig.act_on_hit(0, RowAction::Open);
    rig.run_effects();
    assert_eq!(rig.app.library.error, Some(LibraryError::Gone));
    assert_eq!(rig.hits().games.len(), 3);
}

#[test]
fn a_game_that_cannot_be_saved_is_listed_all_the_same() {
    let mut rig = Rig::in_library(Home::new());
    // A file stands where the folder of games should be.
    rig.home.write("games", "");
    rig.open(Route::NewGame(GameMode::TwoPlayers));
    rig.press("h8");
    rig.open(Route::Library);
    rig.run_effects();
    rig.act_on_hit(0, RowAction::Resume);
    assert!(rig.local_game().state().has_stones());
}

#[test]
fn a_match_that_goes_on_behind_the_library_does_not_bring_a_deleted_game_back() {
    let mut rig = Rig::new(GameMode::Computer);
    rig.press("h8");
    rig.open(Route::Library);
    rig.run_effects();
    rig.act_on_hit(0, RowAction::Delete);
    rig.computer_plays("i9");
    rig.run_effects();
    assert_eq!(rig.hits().own_games, 0);
}

#[test]
fn an_import_runs_alone_can_be_cancelled_and_goes_on_behind_other_screens() {
    let mut rig = Rig::in_library(Home::new());
    let import = ImportJob::Import(vec![rig.home.save("cup.ron", &tournament())]);
    // The rebuild is not started, since the import is under way.
    rig.send_all([StartImport(import.clone()), StartImport(ImportJob::Rebuild), CancelImport]);
    assert_eq!(rig.queued_effects.len(), 1);
    rig.run_effects();
    assert!(rig.app.library.import.as_ref().unwrap().report.cancelled);
    assert!(rig.hits().games.is_empty());

    // A second import finishes while the library is closed.
    rig.send(StartImport(import));
    rig.go(Nav::Back);
    rig.run_effects();
    rig.open(Route::Library);
    rig.run_effects();
    assert_eq!(rig.app.library.import.as_ref().unwrap().report.added, 4);
    assert_eq!(rig.hits().games.len(), 4);
}

#[test]
fn an_imported_game_and_its_annotated_copy_are_one_game() {
    let mut rig = Rig::at(Home::with(&tournament()), Settings::default());
    let search_for_h8 = |rig: &mut Rig| {
        rig.go(Nav::Home);
        rig.open(Route::Find(game(Rule::Renju, "h8").into()));
        rig.run_effects();
        rig.hits().clone()
    };
    let before = search_for_h8(&mut rig);

    // A comment saves a copy among the user's own games.
    rig.act_on_hit(0, RowAction::Open);
    rig.run_effects();
    rig.send(study::Event::Annotate(Annotation::Comment("Mine".into())));
    rig.run_effects();

    // The search still counts the game once.
    let after = search_for_h8(&mut rig);
    assert_eq!(after.own_games, 1);
    assert_eq!(after.listed, before.listed);
    assert_eq!(after.results, before.results);
    assert_eq!(after.next_moves, before.next_moves);
}
