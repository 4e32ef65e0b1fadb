//! Preparing for an opponent in the library, and sparring, which is playing a position out.
//!
//! A *hit* is a game that the library's search has found. The `tournament` has four games:
//! Jüri-Mei (1–0), Mei-中村 (0–1), Olga-Jüri and Olga-Mei. The first three reach the position
//! `h8 h9 i9 g7`, each in its own symmetry or order.

use std::fs;

use gomoku_app::Event;
use gomoku_app::screens::game::{self, Controller, LocalEvent, SparringOptions};
use gomoku_app::screens::learn::ReviewEvent;
use gomoku_app::screens::study::{self, GameEdit};
use gomoku_app::screens::{Nav, Route, Screen};
use gomoku_app::services::library::Event::{Filter, Sort, StepThroughHits, ToggleTick};
use gomoku_app::services::library::{Filters, RowAction};
use gomoku_app::services::picker::Purpose;
use gomoku_coach::insight::ResultCounts;
use gomoku_database::testing::{Home, many, names, played, tournament};
use gomoku_library::{GAMES_PER_PAGE, SortColumn};
use gomoku_record::{GameResult, Heading, Record};
use gomoku_rules::testing::{game, opened};
use gomoku_rules::{Action, Colour, Computer, OpeningRule, Player, Rule, TimeControl};

use crate::Rig;

fn choose_player(rig: &mut Rig, name: &str, colour: Option<Colour>) {
    rig.send(Filter(Filters { player: Some(name.into()), colour, ..Filters::default() }));
    rig.run_effects();
}

/// The record on the study board.
fn on_board(rig: &Rig) -> &Record {
    rig.study().editor.record()
}

/// Exports the library's selection, and returns the second player of each game in the file.
fn export_selection(rig: &mut Rig) -> Vec<String> {
    let path = rig.home.path().join("out.ron");
    rig.pick(Purpose::ExportGames("out.ron".into(), rig.app.library.selection()), &path);
    let games = gomoku_record::read_own_format(&fs::read(&path).unwrap()).unwrap();
    fs::remove_file(path).unwrap();
    games.iter().map(|record| record.second.to_string()).collect()
}

#[test]
fn a_whole_name_finds_only_that_player_and_their_repertoire_is_followed() {
    let mut games = tournament();
    for year in 2001..=2004 {
        games.push(played(&format!("Meister, Olga, {year}, 1-0"), "a1"));
    }
    let mut rig = Rig::in_library(Home::with(&games));

    // Part of a name suggests both players, each with their number of games.
    rig.search("mei");
    rig.run_effects();
    let suggested = rig.hits().players.iter().map(|player| (player.name.as_str(), player.games));
    assert_eq!(Vec::from_iter(suggested), [("Mei", 3), ("Meister", 4)]);

    // The colour narrows the list, but the stats cover all three of Mei's games.
    choose_player(&mut rig, "MEI", Some(Colour::White));
    assert_eq!(names(rig.hits()), "Jüri-Mei Olga-Mei");
    let stats = rig.app.library.player_stats().unwrap();
    assert_eq!(stats.games, 3);
    assert_eq!(stats.by_colour[Colour::Black], ResultCounts { losses: 1, draws: 0, wins: 0 });

    // The computer takes Black, and follows Mei's one game with that colour, with no search. After
    // h8 h9, i9 and g9 are mirror images.
    rig.spar(Colour::White);
    rig.wait_ms(5000);
    rig.press("h9");
    rig.wait_ms(5000);
    assert!(["h8 h9 i9", "h8 h9 g9"].contains(&rig.moves().as_str()), "{}", rig.moves());
    assert!(rig.move_searches().is_empty());
    assert_eq!(rig.local_game().state().rule(), Rule::Renju);

    // A move that Mei never met ends the preparation, and the engine takes over.
    rig.press("o1");
    assert_eq!(rig.move_searches().len(), 1);
    assert_eq!(rig.local_game().preparation_ended_after(), Some(4));
    rig.send(LocalEvent::Undo);
    assert_eq!(rig.local_game().preparation_ended_after(), None);
    rig.go(Nav::Back);
    assert!(matches!(rig.app.screen(), Screen::Library));
}

#[test]
fn a_search_by_position_forgets_the_player_even_after_an_edit_behind_another_screen() {
    let mut rig = Rig::in_library(Home::with(&tournament()));
    choose_player(&mut rig, "Mei", None);
    rig.act_on_hit(0, RowAction::Delete);
    rig.go(Nav::Home);
    rig.run_effects();
    rig.open(Route::Find(game(Rule::Renju, "h8").into()));
    rig.run_effects();
    assert!(rig.app.library.player_stats().is_none());
}

#[test]
fn a_swap2_player_is_sparred_with_under_swap2() {
    // The word `black` is the choice of that colour.
    let their_game = opened(OpeningRule::Swap2, "b3 c3 e4 black d5 d4");
    let record = played("Ann, Bo, , 1-0", "").with_game(their_game);
    let mut rig = Rig::in_library(Home::with(&[record]));
    choose_player(&mut rig, "Ann", None);

    // With no search, the computer lays out Ann's three stones, and answers the choice as she did.
    rig.spar(Colour::White);
    for _stone in 0..3 {
        rig.wait_ms(5000);
    }
    rig.send(game::Event::Act(Action::Choose(Colour::Black)));
    rig.wait_ms(5000);
    assert_eq!(rig.moves(), "b3 c3 e4 Choose(Black) d5");
    assert!(rig.move_searches().is_empty());
}

#[test]
fn each_hit_opens_turned_as_it_was_searched_for() {
    let mut rig = Rig::in_library(Home::with(&tournament()));
    // This is `h8 h9 i9 g7`, turned by half a circle.
    let sought = game(Rule::Renju, "h8 h7 g7 i9");
    rig.open(Route::Find(sought.clone().into()));
    rig.run_effects();
    rig.act_on_hit(0, RowAction::Open);
    // There are three hits, and a step from the last leads nowhere.
    for player in ["Jüri", "Mei", "Olga", "Olga"] {
        rig.run_effects();
        assert_eq!(on_board(&rig).first.to_string(), player);
        assert_eq!(on_board(&rig).game.state().board(), sought.state().board());
        rig.send(StepThroughHits(1));
    }
    rig.go(Nav::Back);
    assert!(matches!(rig.app.screen(), Screen::Library));
    assert!(rig.saved_lines().is_empty());
}

#[test]
fn the_next_hit_may_be_on_the_next_page() {
    let mut rig = Rig::in_library(Home::with(&many(GAMES_PER_PAGE + 1)));
    rig.send(Sort(SortColumn::Black));
    rig.run_effects();
    rig.act_on_hit(GAMES_PER_PAGE - 1, RowAction::Open);
    rig.run_effects();
    rig.send(StepThroughHits(1));
    rig.run_effects();
    // The players are P0, P1 and so on, and their names sort as text, so P9 comes last.
    assert_eq!(on_board(&rig).first.to_string(), "P9");
}

#[test]
fn a_sorted_list_or_its_ticked_games_export_as_one_file() {
    let mut rig = Rig::in_library(Home::with(&tournament()));
    // Sorting by a column a second time reverses the order.
    rig.send_all([Sort(SortColumn::White), Sort(SortColumn::White)]);
    rig.run_effects();
    assert_eq!(export_selection(&mut rig), ["中村", "Mei", "Mei", "Jüri"]);
    rig.send(ToggleTick(rig.hit_location(0)));
    assert_eq!(export_selection(&mut rig), ["中村"]);
}

#[test]
fn a_games_details_are_edited_in_the_list_and_on_the_board() {
    let mut rig = Rig::in_library(Home::with(&tournament()));
    let mut edited = Heading {
        event: "Cup".into(),
        site: "Tartu".into(),
        round: "3".into(),
        date: "2030-01-02".into(),
        rule: Rule::Standard,
        result: Some(GameResult::Draw),
        ..rig.hits().games[0].outline.heading()
    };
    edited.players[Colour::White] = "Ann".into();
    edited.ranks[Colour::White] = "3d".into();
    rig.act_on_hit(0, RowAction::SetHeading(edited.clone().into()));
    choose_player(&mut rig, "Ann", None);
    rig.act_on_hit(0, RowAction::Open);
    rig.run_effects();
    assert_eq!(on_board(&rig).heading(), edited);

    // On the board, an edit of the heading is saved, and can be undone.
    let without_result = Heading { result: None, ..edited.clone() };
    rig.send(study::Event::Edit(GameEdit::SetHeading(without_result.into())));
    assert_eq!(rig.saved_records()[0].result(), None);
    rig.send(study::Event::Edit(GameEdit::Undo));
    assert_eq!(on_board(&rig).heading(), edited);
}

#[test]
fn a_sparred_game_has_its_own_clock_and_returns_as_a_variation() {
    let mut rig = Rig::pasting("h8 i9 j10 k11");
    rig.configure(|settings| settings.name = "Ann".into());
    rig.send(study::Event::Seek(2));
    rig.send(Event::Spar(SparringOptions {
        colour: Colour::White,
        opponent: Controller::BuiltIn(Computer::default()),
        clock: Some(TimeControl::seconds_a_move(30)),
    }));

    // Undo takes back the user's a2, and goes no further.
    rig.computer_plays("a1");
    rig.press("a2");
    rig.send_all([LocalEvent::Undo, LocalEvent::Undo]);
    assert_eq!(rig.moves(), "h8 i9 a1");
    assert_eq!(rig.local_game().record().second, Player::Person("Ann".into()));

    // A rematch starts from the same position, and keeps the clock.
    rig.send(LocalEvent::Rematch);
    rig.computer_plays("b1");
    rig.press("b2");
    assert!(rig.local_game().record().clock.is_some());

    // Its two moves join the study's four as a variation, with the board on the first of them.
    rig.send(LocalEvent::Adopt);
    assert_eq!(rig.moves(), "h8 i9 b1");
    assert_eq!(on_board(&rig).game.tree().walk().count(), 6);
    assert_eq!(on_board(&rig).main_line().count(), 4);
}

#[test]
fn a_game_sparred_from_a_review_returns_in_a_study_of_it() {
    let mut rig = Rig::in_library(Home::new());
    rig.open(Route::Review(played("Ann, Bo, , 0-1", "h8 i9 j10").into()));
    rig.send(ReviewEvent::Seek(1));
    rig.spar(Colour::White);
    rig.press("a1");
    rig.send(LocalEvent::Adopt);
    assert_eq!(rig.moves(), "h8 a1");
    assert_eq!(on_board(&rig).main_line().count(), 3);
    rig.go(Nav::Back);
    assert!(matches!(rig.app.screen(), Screen::Review(_)));
}
