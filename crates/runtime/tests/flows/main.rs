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
mod rating;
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

/// Decides all that the app does at random.
const SEED: u64 = 5;

/// An app whose effects wait until the test lets them run, or answers them itself.
struct Rig {
    runtime: Runtime,
    app: App,
    now: Now,
    system: Arc<BareSystem>,
    /// The events that the runtime's threads have posted.
    inbox: Receiver<Event>,
    /// The effects that the runtime carries out when the test calls
    /// [`run_effects`](Self::run_effects).
    queued_effects: VecDeque<Effect>,
    /// The tasks that the test answers itself, the oldest first.
    held_tasks: Vec<Task>,
    /// Every sound that the app has asked for.
    sounds: Vec<Sound>,
    home: Home,
}

/// Gives `$value` to the app as the reply to the latest held `SearchTask::$kind`.
macro_rules! reply {
    ($rig:expr, $kind:ident, $value:expr) => {{
        use gomoku_app::task::{SearchTask, Task};
        let latest = $rig.held_tasks.iter().rev().find_map(|task| match task {
            Task::Search(SearchTask::$kind(_, ticket)) => Some(ticket),
            _ => None,
        });
        let reply = latest.expect("nothing was asked").reply(Ok($value));
        $rig.send(gomoku_app::Event::Reply(reply));
    }};
}

/// A search for the computer's move, which waits for the test's answer.
struct MoveSearch<'a> {
    state: &'a State,
    computer: Computer,
    ticket: &'a Ticket<Action>,
}

/// Whether the test answers this task itself, as it does for nearly all the work of an engine or
/// the coach.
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

// This lets the modules above import the macro, although they are declared before it.
use reply;

impl Rig {
    /// Starts the app on its home screen, with its files in `home`.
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
            app: App::new(settings, SEED, now),
            now,
            system,
            inbox,
            queued_effects: VecDeque::new(),
            held_tasks: Vec::new(),
            sounds: Vec::new(),
            home,
        }
    }

    /// Starts the app in an empty folder, and a game with these settings.
    fn start(mode: GameMode, settings: Settings) -> Self {
        let mut rig = Self::at(Home::new(), settings);
        rig.open(Route::NewGame(mode));
        rig
    }

    /// Starts the app in an empty folder, and a game with the default settings.
    fn new(mode: GameMode) -> Self {
        Self::start(mode, Settings::default())
    }

    /// Gives the app an event, and keeps its effects for later.
    fn send(&mut self, event: impl Into<Event>) {
        for effect in self.app.update(event.into(), self.now) {
            match effect {
                Effect::Sound(sound) => self.sounds.push(sound),
                Effect::Start(task) if is_held(&task) => self.held_tasks.push(*task),
                other => self.queued_effects.push_back(other),
            }
        }
    }

    /// Types `path` into the app's own file browser.
    fn pick(&mut self, purpose: Purpose, path: &Path) {
        self.send(Event::Pick(purpose));
        self.run_effects();
        self.send(Event::Picker(gomoku_app::services::picker::Event::Submit(
            path.display().to_string(),
        )));
        self.run_effects();
    }

    /// Starts a game against the computer from the position on the board. The user has `colour`.
    fn spar(&mut self, colour: Colour) {
        let opponent = Controller::BuiltIn(Computer::default());
        self.send(Event::Spar(SparringOptions { colour, opponent, clock: None }));
    }

    /// Runs the next effect to its end, and returns its replies.
    fn run_next_effect(&mut self) -> Option<Vec<Event>> {
        self.runtime.run([self.queued_effects.pop_front()?]);
        while !self.runtime.is_idle() {
            std::thread::sleep(Duration::from_micros(100));
        }
        Some(self.inbox.try_iter().collect())
    }

    /// Runs all queued effects, and those that their replies lead to.
    fn run_effects(&mut self) {
        while let Some(replies) = self.run_next_effect() {
            self.send_all(replies);
        }
    }

    fn send_all<E: Into<Event>>(&mut self, events: impl IntoIterator<Item = E>) {
        for event in events {
            self.send(event);
        }
    }

    fn go(&mut self, nav: Nav) {
        self.send(Event::Go(nav));
    }

    /// Closes every screen, and opens `route`.
    fn open(&mut self, route: Route) {
        self.go(Nav::Reset(route));
    }

    fn input(&mut self, inputs: impl IntoIterator<Item = Input>) {
        self.send_all(inputs.into_iter().map(Event::Board));
    }

    /// Clicks each of these points on the board.
    fn press(&mut self, moves: &str) {
        self.input(parse_moves(moves).unwrap().into_iter().map(Input::Press));
    }

    /// Lets time pass. A running clock gets a tick every second, as it does in the window.
    fn wait_ms(&mut self, ms: u64) {
        let end = self.now.instant + Duration::from_millis(ms);
        while self.has_running_clock() && self.now.instant + Duration::from_secs(1) < end {
            self.sleep_ms(1000);
        }
        self.now.instant = end;
        self.send(Event::Tick);
    }

    /// Lets time pass with no tick until its end, as when the computer is asleep.
    fn sleep_ms(&mut self, ms: u64) {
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

    /// Every search for the computer's move that has been started, the oldest first.
    fn move_searches(&self) -> Vec<MoveSearch<'_>> {
        self.held_tasks
            .iter()
            .filter_map(|task| match task {
                Task::Search(SearchTask::FindMove(job, ticket)) => {
                    Some(MoveSearch { state: &job.state, computer: job.computer, ticket })
                }
                _ => None,
            })
            .collect()
    }

    /// Answers the search with this index in [`move_searches`](Self::move_searches).
    fn reply_to_search(&mut self, index: usize, action: Action) {
        let reply = self.move_searches()[index].ticket.reply(Ok(action));
        self.send(Event::Reply(reply));
    }

    /// Reports that the search with this index has panicked.
    fn fail_search(&mut self, index: usize) {
        let reply = self.move_searches()[index].ticket.reply(Err(Panicked));
        self.send(Event::Reply(reply));
    }

    fn reply_as_outside_engine(&mut self, value: EngineReply) {
        let latest = self.held_tasks.iter().rev().find_map(|task| match task {
            Task::OutsideEngine(OutsideEngineTask::Ask { ticket, .. }) => Some(ticket),
            _ => None,
        });
        let reply = latest.expect("no engine was asked").reply(Ok(value));
        self.send(Event::Reply(reply));
    }

    /// Answers the latest search, and lets the move be played.
    fn computer_plays(&mut self, at: &str) {
        reply!(self, FindMove, Action::Place(point(at)));
        // This outlasts any pause before the move is shown.
        self.wait_ms(5000);
    }

    fn local_game(&self) -> &LocalGame {
        self.app.screen().local_game().expect("no game is being played")
    }

    fn notices(&self) -> &[Notice] {
        &self.app.cx.notices.waiting
    }

    /// The steps that lead to the position on the board, as text.
    fn moves(&self) -> String {
        steps_as_text(self.app.scene().unwrap().game.past())
    }

    fn saved_records(&self) -> Vec<&Record> {
        self.app.cx.recent.games.iter().map(|game| &*game.record).collect()
    }

    /// The main line of each saved game, as text.
    fn saved_lines(&self) -> Vec<String> {
        self.saved_records()
            .iter()
            .map(|record| steps_as_text(record.game.steps_to(record.end())))
            .collect()
    }

    fn newest_game_id(&self) -> GameId {
        self.app.cx.recent.games[0].id
    }
}

fn steps_as_text(steps: impl Iterator<Item = gomoku_rules::Step>) -> String {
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
    // Both pastes panic, and make one notice between them.
    for _ in 0..2 {
        rig.send(Event::Paste);
        rig.run_effects();
    }
    assert!(matches!(rig.notices(), [Notice::Panicked(_)]));
}
