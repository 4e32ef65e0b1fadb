use std::fs;

use super::*;
use crate::app::{App, Effect, Now, Screen};
use crate::game::testing::game;
use crate::library::tests::{Home, many, names, played, tournament};
use crate::library::{self, PAGE};
use crate::store::{RECENT, Settings, Store};

/// The app, with the test in the place of its threads: nothing happens until it lets them work.
struct Rig {
    home: Home,
    app: App,
    store: Store,
    library: library::Library,
    effects: VecDeque<Effect>,
}

impl Rig {
    fn new(home: Home) -> Self {
        let (store, library) = (Store::open(home.folders()).0, home.library());
        let app = App::new(Settings::default(), 5, Now::read());
        let mut rig = Self { home, app, store, library, effects: VecDeque::new() };
        rig.send(AppEvent::ShowLibrary);
        rig.work();
        rig
    }

    /// More of the player's own games than the shelf holds, and one that it lacks.
    fn with_an_old_game() -> (Self, Key) {
        let home = Home::new();
        let old = home.save("games/old.ron", &[played("Old, Game, 2030, *", "h8 i9")]);
        let file = fs::File::options().write(true).open(old).unwrap();
        file.set_modified(std::time::SystemTime::UNIX_EPOCH).unwrap();
        for (number, game) in many(RECENT).into_iter().enumerate() {
            home.save(&format!("games/{number}.ron"), &[game]);
        }
        let rig = Self::new(home);
        assert_eq!(rig.app.shelf().id_of("old.ron".as_ref()), None);
        let key = rig.hits().games[0].key.clone();
        (rig, key)
    }

    fn send(&mut self, event: AppEvent) {
        self.effects.extend(self.app.update(event, Now::read()));
    }

    fn tell(&mut self, event: Event) {
        self.send(AppEvent::Library(event));
    }

    fn search(&mut self, words: &str) {
        self.tell(Event::Filter(Filters { words: words.into(), ..Filters::default() }));
    }

    fn work(&mut self) {
        while let Some(effect) = self.effects.pop_front() {
            let (post, events) = std::sync::mpsc::channel();
            match effect {
                Effect::Library(job) => {
                    job.run(&mut self.library, |it| post.send(AppEvent::Library(it)).unwrap());
                }
                Effect::Disk(request) => {
                    let reports = self.store.accept(request).into_iter().chain(self.store.flush());
                    reports.for_each(|report| post.send(AppEvent::Disk(report)).unwrap());
                }
                _ => {}
            }
            events.try_iter().for_each(|event| self.send(event));
        }
    }

    fn hits(&self) -> &Hits {
        self.app.library().hits().unwrap().0
    }

    fn first(&self) -> Key {
        self.hits().games[0].key.clone()
    }

    /// The stones on the board of the game that is open.
    fn stones(&self) -> Option<usize> {
        let Screen::Study(study) = self.app.screen() else { return None };
        Some(study.document().game().past().count())
    }
}

#[test]
fn the_start_leaves_the_database_alone() {
    let mut rig = Rig::new(Home::new());
    fs::remove_file(rig.home.folders().library()).unwrap();
    rig.app = App::new(Settings::default(), 5, Now::read());
    rig.send(AppEvent::ShowHome);
    rig.work();
    assert!(!rig.home.folders().library().exists());
}

#[test]
fn fast_typing_costs_two_searches_and_the_last_one_counts() {
    let mut rig = Rig::new(Home::with(&tournament()));
    ["o", "ol", "olg", "olga m"].into_iter().for_each(|words| rig.search(words));
    assert_eq!(rig.effects.len(), 1);
    rig.work();
    assert_eq!(names(rig.hits()), "Olga-Mei");
    assert_eq!((rig.app.library().is_waiting(), rig.app.deadline()), (false, None));
}

#[test]
fn a_new_search_starts_on_its_first_page() {
    let mut rig = Rig::new(Home::with(&many(2 * PAGE)));
    rig.tell(Event::Page(1));
    rig.work();
    assert_eq!(rig.hits().page, 1);
    rig.search("q");
    rig.work();
    assert_eq!((rig.hits().page, rig.hits().score.games()), (0, 2 * PAGE));
}

#[test]
fn a_game_found_by_a_position_opens_there_and_the_search_outlasts_it() {
    let mut rig = Rig::new(Home::with(&tournament()));
    rig.search("nobody");
    rig.send(AppEvent::ShowHome);
    let mut game = game(Rule::Standard, "h8 h7 g7 i9 a1");
    game.seek(4);
    rig.tell(Event::Find(game.into()));
    rig.work();
    assert_eq!(names(rig.hits()), "Jüri-Mei Mei-中村 Olga-Jüri");
    rig.tell(Event::Act(rig.first(), Deed::Open));
    rig.work();
    assert_eq!(rig.stones(), Some(4));
    rig.send(AppEvent::Back);
    rig.tell(Event::TakeBack(1));
    rig.work();
    assert_eq!(names(rig.hits()), "Jüri-Mei Mei-中村");
}

#[test]
fn the_study_board_waits_behind_the_library_unless_a_saved_game_may_change() {
    let home = Home::with(&tournament());
    home.save("games/mine.ron", &[played("Me, You, 2001, *", "h8 h9 a1")]);
    let mut rig = Rig::new(home);
    for (hit, expected) in [(0, Some(1)), (2, None)] {
        rig.send(AppEvent::ShowHome);
        rig.send(AppEvent::View(played("A, B, , *", "h8").into()));
        rig.send(AppEvent::FindPosition);
        rig.work();
        rig.tell(Event::Act(rig.hits().games[hit].key.clone(), Deed::Open));
        rig.work();
        rig.send(AppEvent::Back);
        rig.send(AppEvent::Back);
        assert_eq!(rig.stones(), expected);
    }
}

#[test]
fn a_game_that_is_slow_to_open_does_not_take_over_another_screen() {
    let imported = Rig::new(Home::with(&tournament()));
    let key = imported.first();
    for (mut rig, key) in [(imported, key), Rig::with_an_old_game()] {
        rig.tell(Event::Act(key, Deed::Open));
        rig.send(AppEvent::Back);
        rig.work();
        assert!(matches!(rig.app.screen(), Screen::Home));
    }
}

#[test]
fn an_old_game_is_renamed_deleted_restored_and_opened_in_its_own_file() {
    let (mut rig, key) = Rig::with_an_old_game();
    for title in ["A", "An", "An old one"] {
        rig.tell(Event::Act(key.clone(), Deed::Rename(title.into())));
    }
    rig.tell(Event::Named);
    rig.work();
    assert_eq!(
        (&*rig.hits().games[0].outline.title, rig.hits().own_games),
        ("An old one", RECENT + 1)
    );
    rig.tell(Event::Act(key.clone(), Deed::Delete));
    rig.work();
    assert_eq!(rig.hits().own_games, RECENT);
    rig.send(AppEvent::Restore);
    rig.work();
    assert_eq!((rig.first(), rig.hits().own_games), (key.clone(), RECENT + 1));
    rig.tell(Event::Act(key, Deed::Open));
    assert_eq!(rig.stones(), Some(2));
}

#[test]
fn a_game_that_another_window_has_deleted_is_named_and_leaves_the_list() {
    let (mut rig, key) = Rig::with_an_old_game();
    fs::remove_file(rig.home.folders().games().join("old.ron")).unwrap();
    rig.tell(Event::Act(key, Deed::Open));
    rig.work();
    assert!(matches!(rig.app.notices(), [Notice::NotOpened(file)] if file.name == "old.ron"));
    assert_eq!(rig.hits().own_games, RECENT);

    let mut rig = Rig::new(Home::with(&tournament()));
    let Key::Imported(id) = rig.first() else { panic!() };
    rig.home.library().delete(id).unwrap();
    rig.tell(Event::Act(rig.first(), Deed::Open));
    rig.work();
    assert_eq!((rig.app.library().trouble(), rig.hits().games.len()), (Some(&Trouble::Gone), 3));
}

#[test]
fn a_game_that_cannot_be_saved_is_listed_all_the_same() {
    let mut rig = Rig::new(Home::new());
    rig.home.write("games", "");
    rig.send(AppEvent::Start(crate::app::play::Mode::TwoPlayers));
    rig.send(AppEvent::Play(crate::app::play::Event::Press(Size::DEFAULT.centre())));
    rig.send(AppEvent::ShowLibrary);
    rig.work();
    rig.tell(Event::Act(rig.first(), Deed::Resume));
    assert!(matches!(rig.app.screen(), Screen::Play(play) if play.state().has_stones()));
}

#[test]
fn an_import_runs_alone_can_be_cancelled_and_goes_on_behind_other_screens() {
    let mut rig = Rig::new(Home::new());
    let work = Work::Import(vec![rig.home.save("cup.ron", &tournament())]);
    for event in [Event::Start(work.clone()), Event::Start(Work::Rebuild), Event::Cancel] {
        rig.tell(event);
    }
    assert_eq!(rig.effects.len(), 1);
    rig.work();
    assert!(rig.app.library().task().unwrap().report.cancelled && rig.hits().games.is_empty());

    rig.tell(Event::Start(work));
    rig.send(AppEvent::Back);
    rig.work();
    rig.send(AppEvent::ShowLibrary);
    rig.work();
    assert_eq!((rig.app.library().task().unwrap().report.added, rig.hits().games.len()), (4, 4));
}
