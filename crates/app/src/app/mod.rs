//! The whole app's state, and the one way in which it changes.
//!
//! Any handler may return a [`Nav`], which asks for another screen. `cx.for_owner` tells the
//! context whose handler is about to run, so that the replies of its tasks come back to it.

mod disk;
mod event;
mod front;
mod game;
mod navigation;
mod picked;
mod replies;

use std::time::Instant;

pub use event::Event;
use gomoku_referee::Now;
use gomoku_store::{Settings, StoreRequest};

use crate::context::{Command, Context};
use crate::effect::Effect;
use crate::notice::Notice;
use crate::online::{Departure, Online};
use crate::pending::Owner;
use crate::scene::Scene;
use crate::screens::game::{Sparring, SparringStart};
use crate::screens::{Nav, Route, Screen};
use crate::services::adjudicator::Adjudicator;
use crate::services::background_review::BackgroundReview;
use crate::services::engines::{self, Trial};
use crate::services::files::Files;
use crate::services::library::Library;
use crate::services::picker::Picker;
use crate::services::quit::Quitting;
use crate::stack::{OpenScreen, Stack};
use crate::task::LibraryEdit;

/// The window reads the fields, and changes them only through [`update`](Self::update).
pub struct App {
    /// What every screen and service shares, such as the settings.
    pub cx: Context,
    pub library: Library,
    pub online: Online,
    /// Asks the user for files.
    pub picker: Picker,
    /// Reads and writes the files that the user has named.
    pub files: Files,
    pub background_review: BackgroundReview,
    /// The latest test of an outside engine.
    pub engine_trial: Option<Trial>,
    pub quitting: Quitting,
    adjudicator: Adjudicator,
    stack: Stack,
    /// A local game whose screen was left while the computer was choosing its move. It is kept
    /// until that move has been played.
    unattended: Option<OpenScreen>,
}

impl App {
    /// Starts on the home screen. `seed` decides all that the app does at random.
    pub fn new(settings: Settings, seed: u64, now: Now) -> Self {
        Self {
            cx: Context::new(settings, seed, now),
            library: Library::default(),
            online: Online::default(),
            picker: Picker::default(),
            files: Files::default(),
            background_review: BackgroundReview::default(),
            engine_trial: None,
            quitting: Quitting::No,
            adjudicator: Adjudicator::default(),
            stack: Stack::default(),
            unattended: None,
        }
    }

    /// The screen in front.
    pub fn screen(&self) -> &Screen {
        self.stack.front()
    }

    /// The screen that Back leads to.
    pub fn screen_behind(&self) -> &Screen {
        self.stack.behind()
    }

    /// What the board shows, if the screen in front has a board.
    pub fn scene(&self) -> Option<Scene<'_>> {
        match self.screen() {
            Screen::Game(screen) => screen.board(&self.online, &self.cx.settings),
            _ => self.front_behaviour()?.scene(&self.cx.settings),
        }
    }

    /// The position on the board, as the start of a *sparring* game, which plays it out.
    pub fn sparring_start(&self) -> Option<SparringStart> {
        self.front_behaviour()?.sparring_start(&self.cx.settings)
    }

    /// When the app next wants an [`Event::Tick`]. While this is `None`, no timer needs to run.
    pub fn deadline(&self) -> Option<Instant> {
        let cx = &self.cx;
        let unattended = self.unattended.as_ref().and_then(|open| open.screen.behaviour());
        let deadlines = [
            self.screen().behaviour().and_then(|screen| screen.deadline(cx)),
            unattended.and_then(|screen| screen.deadline(cx)),
            self.online.deadline(cx),
            cx.book_saves.deadline(),
        ];
        deadlines.into_iter().flatten().min()
    }

    /// Handles one event, and returns what the *shell* is to do about it. That is the program
    /// around the app, which has the window and the threads.
    pub fn update(&mut self, event: Event, now: Now) -> Vec<Effect> {
        let revision_before = self.cx.recent.revision;
        self.cx.now = now;
        if let Some(nav) = self.handle(event) {
            self.go(nav);
        }
        while let Some(command) = self.cx.commands.pop_front() {
            self.carry_out(command);
        }
        self.sync_game_screen();
        self.judge_game_left_behind();

        if matches!(self.screen(), Screen::Library) {
            let has_changed_a_game = self.cx.recent.revision != revision_before;
            if has_changed_a_game {
                self.list_games();
            }
            self.library.search_if_outdated(self.cx.for_owner(Owner::Library));
        }
        self.quitting.advance(self.cx.for_owner(Owner::Quit));
        let is_idle = self.is_idle();
        self.background_review.update(is_idle, self.cx.for_owner(Owner::BackgroundReview));
        self.cx.effects.take()
    }

    /// Returns where the event leads, if it leads anywhere.
    fn handle(&mut self, event: Event) -> Option<Nav> {
        match event {
            Event::Go(nav) => return Some(nav),
            Event::Escape => return self.escape(),
            Event::Board(input) => return self.board_input(input),
            Event::Game(event) => return self.update_game(event),
            Event::Screen(event) => return self.update_screen(event),
            Event::Library(event) => {
                return self.library.update(event, self.cx.for_owner(Owner::Library));
            }
            Event::Online(event) => return self.update_online(event),
            Event::Picker(event) => {
                if let Some(picked) = self.picker.update(event, self.cx.for_owner(Owner::Picker)) {
                    self.use_paths(picked);
                }
            }
            Event::Engines(event) => {
                let cx = self.cx.for_owner(Owner::EngineTrial);
                let settings = engines::update(&mut self.engine_trial, event, cx);
                self.configure(settings);
            }
            Event::QuitAnswer(event) => self.quitting.update(event, self.cx.for_owner(Owner::Quit)),
            Event::NewStudy => return Some(self.nav_from_anywhere(Route::BlankStudy)),
            Event::Spar(options) => {
                let sparring = Sparring { start: self.sparring_start()?, options };
                return Some(Nav::Push(Route::Spar(Box::new(sparring))));
            }
            Event::Open(origin) => self.files.open(origin, self.cx.for_owner(Owner::Files)),
            Event::Paste => self.files.paste(self.cx.for_owner(Owner::Files)),
            Event::Pick(purpose) => self.picker.ask(purpose, self.cx.for_owner(Owner::Picker)),
            Event::Configure(settings) => self.configure(settings),
            Event::Quit => self.begin_quitting(),
            Event::Notify(notice) => self.cx.notices.show(notice),
            Event::Dismiss => {
                self.cx.notices.dismiss();
            }
            Event::Restore => self.undo_deletion(),
            Event::Reply(reply) => return self.deliver(reply),
            Event::Disk(report) => return self.on_disk_report(report),
            Event::Tick => self.tick(),
        }
        None
    }

    /// Does what one screen or service has asked of another.
    fn carry_out(&mut self, command: Command) {
        match command {
            Command::AdoptVariation { record, moves } => self.adopt_variation(record, moves),
            Command::Adjudicate(record) => {
                self.adjudicator.judge(&record, self.cx.for_owner(Owner::Adjudicator));
            }
            Command::RemoveBook(metadata) => {
                let edit = LibraryEdit::RemoveBook(metadata);
                self.library.edit(edit, self.cx.for_owner(Owner::Library));
            }
            Command::ReleaseGame(game) => self.release_game(game),
        }
    }

    fn tick(&mut self) {
        if let Some(open) = &mut self.unattended {
            open.call(&mut self.cx, |game, cx| game.tick(cx));
        }
        self.drop_stopped_game();
        self.online.tick(self.cx.for_owner(Owner::Online));
        if let Some(open) = self.stack.front_mut() {
            open.call(&mut self.cx, |screen, cx| screen.tick(cx));
        }
        self.cx.save_due_books();
    }

    /// Replaces the settings, saves them, and tells the online service and the screen in front.
    fn configure(&mut self, settings: Settings) {
        let before = std::mem::replace(&mut self.cx.settings, settings.clone());
        if before.other_names != settings.other_names {
            // Games under a new name have become the player's own.
            self.cx.has_unreviewed_games = true;
        }
        if before != settings {
            self.cx.ask_disk(StoreRequest::SaveSettings(settings));
        }

        self.online.follow_settings(&before, self.cx.for_owner(Owner::Online));
        if let Some((screen, cx)) = self.front_behaviour_mut() {
            screen.follow_settings(&before, cx);
        }
    }

    /// Closes the first notice, and restores what it says was deleted.
    fn undo_deletion(&mut self) {
        match self.cx.notices.dismiss() {
            Some(Notice::OwnGameDeleted(id, record)) => {
                self.cx.ask_disk(StoreRequest::SaveGame(id, record))
            }
            Some(Notice::LibraryItemDeleted(deleted)) => {
                let edit = LibraryEdit::Restore(deleted);
                self.library.edit(edit, self.cx.for_owner(Owner::Library));
            }
            // No other notice has anything to restore.
            _ => {}
        }
    }

    /// Saves every open game and book. The app ends once the disk has them.
    fn begin_quitting(&mut self) {
        // In the middle of an online game, the user is asked first.
        let may_quit = self.online.request_departure(Departure::Quit);
        if !may_quit {
            return;
        }
        for open in self.unattended.iter_mut().chain(self.stack.iter_mut()) {
            open.call(&mut self.cx, |screen, cx| screen.save(cx));
        }
        self.cx.save_books_now();
        self.quitting = Quitting::WaitingForBooks;
    }

    /// Whether nobody is playing, and the screen in front has no slow work of its own.
    fn is_idle(&self) -> bool {
        let is_busy = match self.screen() {
            Screen::Game(screen) => screen.local_game().is_some_and(|game| !game.is_over()),
            Screen::Study(_) | Screen::Book(_) | Screen::Review(_) | Screen::Library => true,
            _ => false,
        };
        !is_busy && self.unattended.is_none() && !self.online.is_user_playing()
    }
}
