//! Preparing for an opponent, and sparring.

use gomoku_app::screens::game::Event::Act;
use gomoku_app::screens::game::LocalEvent::{Adopt, Rematch, Undo};
use gomoku_app::screens::study::Event as Study;
use gomoku_app::services::library::{Event as Library, Filters, RowAction};
use gomoku_app::services::picker::Purpose;
use gomoku_coach::insight::ResultCounts;
use gomoku_database::testing::{many, names, played, tournament};
use gomoku_library::{GAMES_PER_PAGE, SortColumn};
use gomoku_record::{GameResult, Heading};
use gomoku_rules::TimeControl;
use gomoku_rules::testing::{game, opened};
use gomoku_rules::{OpeningRule, Player, Rule};

use super::*;

impl Rig {
    fn choose_player(&mut self, name: &str, colour: Option<Colour>) {
        self.send(Library::Filter(Filters {
            player: Some(name.into()),
            colour,
            ..Filters::default()
        }));
        self.work();
    }

    fn on_board(&self) -> &Record {
        let Screen::Study(study) = self.app.screen() else { panic!("no study is open") };
        study.document.record()
    }
}

#[test]
fn a_whole_name_finds_only_that_player_and_their_repertoire_is_followed() {
    let mut games = tournament();
    games.extend(
        ["2001", "2002", "2003", "2004"]
            .map(|it| played(&format!("Meister, Olga, {it}, 1-0"), "a1")),
    );
    let mut rig = Rig::in_library(Home::with(&games));
    rig.search("mei");
    rig.work();
    let players = rig.hits().players.iter().map(|player| (player.name.as_str(), player.games));
    assert_eq!(Vec::from_iter(players), [("Mei", 3), ("Meister", 4)]);
    rig.choose_player("MEI", Some(Colour::White));
    assert_eq!(names(rig.hits()), "Jüri-Mei Olga-Mei");
    let stats = rig.app.library.stats.as_ref().unwrap();
    assert_eq!(
        (stats.games, stats.by_colour[Colour::Black]),
        (3, ResultCounts { losses: 1, draws: 0, wins: 0 })
    );

    rig.spar(Colour::White);
    rig.wait(5000);
    rig.press("h9");
    rig.wait(5000);
    assert!(["h8 h9 i9", "h8 h9 g9"].contains(&&*rig.moves()), "{}", rig.moves());
    assert!(rig.searches().is_empty() && rig.local_game().state().rule() == Rule::Renju);
    rig.press("o1");
    assert_eq!((rig.searches().len(), rig.local_game().preparation_ended_after()), (1, Some(4)));
    rig.send(Undo);
    assert_eq!(rig.local_game().preparation_ended_after(), None);
    rig.go(Nav::Back);
    assert!(matches!(rig.app.screen(), Screen::Library));
}

#[test]
fn a_swap2_player_is_sparred_with_under_swap2() {
    let their_game = opened(OpeningRule::Swap2, "b3 c3 e4 black d5 d4");
    let mut rig =
        Rig::in_library(Home::with(&[played("Ann, Bo, , 1-0", "").with_game(their_game)]));
    rig.choose_player("Ann", None);
    rig.spar(Colour::White);
    (0..3).for_each(|_| rig.wait(5000));
    rig.send(Act(Action::Choose(Colour::Black)));
    rig.wait(5000);
    assert_eq!((&*rig.moves(), rig.searches().len()), ("b3 c3 e4 Choose(Black) d5", 0));
}

#[test]
fn each_hit_opens_turned_as_it_was_searched_for() {
    let mut rig = Rig::in_library(Home::with(&tournament()));
    let sought = game(Rule::Renju, "h8 h7 g7 i9");
    rig.open(Route::Find(sought.clone().into()));
    rig.work();
    rig.send(Library::Act(rig.first(), RowAction::Open));
    for player in ["Jüri", "Mei", "Olga", "Olga"] {
        rig.work();
        assert_eq!(rig.on_board().first.to_string(), player);
        assert_eq!(rig.on_board().game.state().board(), sought.state().board());
        rig.send(Library::Step(1));
    }
    rig.go(Nav::Back);
    assert!(matches!(rig.app.screen(), Screen::Library) && rig.saved().is_empty());
}

#[test]
fn the_next_hit_may_be_on_the_next_page() {
    let mut rig = Rig::in_library(Home::with(&many(GAMES_PER_PAGE + 1)));
    rig.act([Library::Sort(SortColumn::Black)]);
    rig.work();
    rig.send(Library::Act(rig.hits().games[GAMES_PER_PAGE - 1].location.clone(), RowAction::Open));
    rig.work();
    rig.send(Library::Step(1));
    rig.work();
    assert_eq!(rig.on_board().first.to_string(), "P9");
}

#[test]
fn a_sorted_list_or_its_ticked_games_export_as_one_file() {
    let mut rig = Rig::in_library(Home::with(&tournament()));
    let export = |rig: &mut Rig| {
        let (path, games) = (rig.home.0.path().join("out.ron"), rig.app.library.selection());
        rig.send(Event::Pick(Purpose::ExportGames("out.ron".into(), games)));
        rig.work();
        rig.send(Event::Picker(gomoku_app::services::picker::Event::Submit(
            path.display().to_string(),
        )));
        rig.work();
        let games = gomoku_record::read_own_format(&std::fs::read(&path).unwrap()).unwrap();
        std::fs::remove_file(path).unwrap();
        Vec::from_iter(games.iter().map(|it| it.second.to_string())).join(" ")
    };
    rig.act([Library::Sort(SortColumn::White), Library::Sort(SortColumn::White)]);
    rig.work();
    assert_eq!(export(&mut rig), "中村 Mei Mei Jüri");
    rig.send(Library::Tick(rig.first()));
    assert_eq!(export(&mut rig), "中村");
}

#[test]
fn a_games_details_are_edited_in_the_list_and_on_the_board() {
    let mut rig = Rig::in_library(Home::with(&tournament()));
    let mut new = rig.hits().games[0].outline.heading();
    new.players[Colour::White] = "Ann".into();
    new.ranks[Colour::White] = "3d".into();
    let (date, result) = ("2030-01-02".into(), Some(GameResult::Draw));
    let new = Heading {
        event: "Cup".into(),
        site: "Tartu".into(),
        round: "3".into(),
        date,
        rule: Rule::Standard,
        result,
        ..new
    };
    rig.send(Library::Act(rig.first(), RowAction::Describe(new.clone().into())));
    rig.choose_player("Ann", None);
    rig.send(Library::Act(rig.first(), RowAction::Open));
    rig.work();
    assert_eq!(rig.on_board().heading(), new);
    rig.send(Study::Describe(Heading { result: None, ..new.clone() }.into()));
    assert_eq!(rig.records()[0].result(), None);
    rig.send(Study::Undo);
    assert_eq!(rig.on_board().heading(), new);
}

#[test]
fn a_sparred_game_has_its_own_clock_and_returns_as_a_variation() {
    let mut rig = Rig::pasting("h8 i9 j10 k11");
    rig.configure(|it| it.name = "Ann".into());
    rig.send(Study::Seek(2));
    let (opponent, clock) =
        (Controller::BuiltIn(Computer::default()), Some(TimeControl::seconds_a_move(30)));
    rig.send(Event::Spar(SparringOptions { colour: Colour::White, opponent, clock }));
    rig.answer("a1");
    rig.press("a2");
    rig.act([Undo, Undo]);
    assert_eq!(
        (&*rig.moves(), &rig.local_game().record().second),
        ("h8 i9 a1", &Player::Person("Ann".into()))
    );
    rig.send(Rematch);
    rig.answer("b1");
    rig.press("b2");
    assert!(rig.local_game().record().clock.is_some());
    rig.send(Adopt);
    assert_eq!(rig.moves(), "h8 i9 b1");
    let tree = rig.on_board().game.tree();
    assert_eq!((tree.walk().count(), rig.on_board().main_line().count()), (6, 4));
}

#[test]
fn a_game_sparred_from_a_review_returns_in_a_study_of_it() {
    let mut rig = Rig::in_library(Home::new());
    rig.open(Route::Review(played("Ann, Bo, , 0-1", "h8 i9 j10").into()));
    rig.send(gomoku_app::screens::learn::ReviewEvent::Seek(1));
    rig.spar(Colour::White);
    rig.press("a1");
    rig.send(Adopt);
    assert_eq!((&*rig.moves(), rig.on_board().main_line().count()), ("h8 a1", 3));
    rig.go(Nav::Back);
    assert!(matches!(rig.app.screen(), Screen::Review(_)));
}
