//! The app's flows: sequences of events on the real runtime and a real folder, with no window.
//!
//! The test plays the part of the clock, the engine and the coach. This file has the [`Rig`] that
//! lets it do so.

mod book;
mod club;
mod drill;
mod learn;
mod library;
mod online;
mod picker;
mod play;
mod practice;
mod prepare;
mod scoresheet;
mod study;

use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use gomoku_app::cursor::Input;
use gomoku_app::pending::{Panicked, Ticket};
use gomoku_app::screens::game::{Controller, GameMode, LocalGame, SparringOptions};
use gomoku_app::screens::{Nav, Route, Screen};
use gomoku_app::services::picker::Purpose;
use gomoku_app::task::{BookTask, EngineReply, LibraryTask, OutsideEngineTask, SearchTask, Task};
use gomoku_app::{App, Effect, Event, Notice, Now, Sound};
use gomoku_database::testing::Home;
use gomoku_record::Record;
use gomoku_rules::testing::point;
use gomoku_rules::{Action, Colour, Computer, State, parse_moves};
use gomoku_runtime::{BareSystem, Runtime};
use gomoku_store::{GameId, Settings, Store};

/// An app whose effects wait until the test lets them run, or answers them itself.
struct Rig {
    runtime: Runtime,
    app: App,
    now: Now,
    system: Arc<BareSystem>,
    inbox: Receiver<Event>,
    /// The effects that the runtime carries out when the test calls [`work`](Self::work).
    queued: VecDeque<Effect>,
    /// The tasks that the test answers itself, the oldest first.
    held: Vec<Task>,
    sounds: Vec<Sound>,
    home: Home,
}

/// Replies to the latest search of a kind.
macro_rules! reply {
    ($rig:expr, $kind:ident, $value:expr) => {{
        use gomoku_app::task::{SearchTask, Task};
        let latest = $rig.held.iter().rev().find_map(|task| match task {
            Task::Search(SearchTask::$kind(_, ticket)) => Some(ticket),
            _ => None,
        });
        let reply = latest.expect("nothing was asked").reply(Ok($value));
        $rig.send(gomoku_app::Event::Reply(reply));
    }};
}

/// Whether the test answers this task itself, as it does for all that thinks.
fn is_held(task: &Task) -> bool {
    match task {
        Task::Search(SearchTask::WeighDraw(..) | SearchTask::BuildGraph(..)) => false,
        Task::Search(_)
        | Task::OutsideEngine(OutsideEngineTask::Ask { .. })
        | Task::Library(LibraryTask::ReviewBacklog { .. })
        | Task::Book(BookTask::Examine { .. }) => true,
        _ => false,
    }
}

use reply;

impl Rig {
    fn at(home: Home, settings: Settings) -> Self {
        let now = Now::read();
        let system = Arc::<BareSystem>::default();
        let (to_inbox, inbox) = mpsc::channel();
        let post = move |event| {
            // The rig may have gone by the time that a thread replies.
            let _ = to_inbox.send(event);
        };
        let store = Store::open(home.folders()).store;
        Self {
            runtime: Runtime::new(home.folders(), store, system.clone(), post),
            app: App::new(settings, 5, now),
            now,
            system,
            inbox,
            queued: VecDeque::new(),
            held: Vec::new(),
            sounds: Vec::new(),
            home,
        }
    }

    fn start(mode: GameMode, settings: Settings) -> Self {
        let mut rig = Self::at(Home::new(), settings);
        rig.open(Route::NewGame(mode));
        rig
    }

    fn new(mode: GameMode) -> Self {
        Self::start(mode, Settings::default())
    }

    fn send(&mut self, event: impl Into<Event>) {
        for effect in self.app.update(event.into(), self.now) {
            match effect {
                Effect::Sound(sound) => self.sounds.push(sound),
                Effect::Start(task) if is_held(&task) => self.held.push(*task),
                other => self.queued.push_back(other),
            }
        }
    }

    /// Types `path` into the app's own file browser.
    fn pick(&mut self, purpose: Purpose, path: &Path) {
        self.send(Event::Pick(purpose));
        self.work();
        self.send(Event::Picker(gomoku_app::services::picker::Event::Submit(
            path.display().to_string(),
        )));
        self.work();
    }

    fn spar(&mut self, colour: Colour) {
        let opponent = Controller::BuiltIn(Computer::default());
        self.send(Event::Spar(SparringOptions { colour, opponent, clock: None }));
    }

    /// Runs the next effect to its end, and returns its replies.
    fn run_next(&mut self) -> Option<Vec<Event>> {
        self.runtime.run([self.queued.pop_front()?]);
        while !self.runtime.is_idle() {
            std::thread::sleep(Duration::from_micros(100));
        }
        Some(self.inbox.try_iter().collect())
    }

    /// Runs all queued effects, and those that their replies lead to.
    fn work(&mut self) {
        while let Some(replies) = self.run_next() {
            self.act(replies);
        }
    }

    fn act<E: Into<Event>>(&mut self, events: impl IntoIterator<Item = E>) {
        for event in events {
            self.send(event);
        }
    }

    fn go(&mut self, nav: Nav) {
        self.send(Event::Go(nav));
    }

    fn open(&mut self, route: Route) {
        self.go(Nav::Reset(route));
    }

    fn input(&mut self, inputs: impl IntoIterator<Item = Input>) {
        self.act(inputs.into_iter().map(Event::Board));
    }

    fn press(&mut self, moves: &str) {
        self.input(parse_moves(moves).unwrap().into_iter().map(Input::Press));
    }

    /// Lets time pass. A running clock gets a tick every second, as it does in the window.
    fn wait(&mut self, ms: u64) {
        let end = self.now.instant + Duration::from_millis(ms);
        while self.has_running_clock() && self.now.instant + Duration::from_secs(1) < end {
            self.sleep(1000);
        }
        self.now.instant = end;
        self.send(Event::Tick);
    }

    /// Lets time pass with no tick until its end, as when the computer is asleep.
    fn sleep(&mut self, ms: u64) {
        self.now.instant += Duration::from_millis(ms);
        self.send(Event::Tick);
    }

    fn has_running_clock(&self) -> bool {
        let Some(game) = self.app.screen().local_game() else { return false };
        game.referee.running_clock(self.now.instant).is_some()
    }

    fn configure(&mut self, change: impl FnOnce(&mut Settings)) {
        let mut settings = self.app.cx.settings.clone();
        change(&mut settings);
        self.send(Event::Configure(settings));
    }

    fn searches(&self) -> Vec<(&State, Computer, &Ticket<Action>)> {
        self.held
            .iter()
            .filter_map(|task| match task {
                Task::Search(SearchTask::FindMove(job, ticket)) => {
                    Some((&job.state, job.computer, ticket))
                }
                _ => None,
            })
            .collect()
    }

    /// Answers the search for a move that has this index. With no `action`, the search has panicked.
    fn reply(&mut self, search: usize, action: Option<Action>) {
        self.send(Event::Reply(self.searches()[search].2.reply(action.ok_or(Panicked))));
    }

    fn reply_as_outside_engine(&mut self, value: EngineReply) {
        let latest = self.held.iter().rev().find_map(|task| match task {
            Task::OutsideEngine(OutsideEngineTask::Ask { ticket, .. }) => Some(ticket),
            _ => None,
        });
        let reply = latest.expect("no engine was asked").reply(Ok(value));
        self.send(Event::Reply(reply));
    }

    /// Answers the latest search, and lets the move be played.
    fn answer(&mut self, at: &str) {
        reply!(self, FindMove, Action::Place(point(at)));
        self.wait(5000);
    }

    fn local_game(&self) -> &LocalGame {
        self.app.screen().local_game().expect("no game is being played")
    }

    fn notices(&self) -> &[Notice] {
        &self.app.cx.notices.shown
    }

    /// The steps that lead to the position on the board, as text.
    fn moves(&self) -> String {
        written(self.app.scene().unwrap().game.past())
    }

    fn records(&self) -> Vec<&Record> {
        self.app.cx.recent.games.iter().map(|game| &*game.record).collect()
    }

    /// The main line of each saved game, as text.
    fn saved(&self) -> Vec<String> {
        self.records().iter().map(|record| written(record.game.steps_to(record.end()))).collect()
    }

    fn newest(&self) -> GameId {
        self.app.cx.recent.games[0].id
    }
}

fn written(steps: impl Iterator<Item = gomoku_rules::Step>) -> String {
    let word = |action: Action| action.notation().unwrap_or(format!("{action:?}"));
    steps.map(|step| word(step.action)).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_panic_in_a_worker_becomes_one_message() {
    let mut rig = Rig::new(GameMode::TwoPlayers);
    let system = rig.system.clone();
    // With its lock poisoned, the clipboard panics.
    let poisoner = std::thread::spawn(move || {
        let _held = system.clipboard.lock();
        panic!("this poisons the lock");
    });
    poisoner.join().unwrap_err();
    for _ in 0..2 {
        rig.send(Event::Paste);
        rig.work();
    }
    assert!(matches!(rig.notices(), [Notice::Panicked(_)]));
}
