//! The whole app's state, and the one way in which it changes.

mod disk;
mod game;
mod navigation;
mod replies;

use std::time::Instant;

use gomoku_referee::Now;
use gomoku_store::{FileOrText, Settings, StoreReply, StoreRequest};

use crate::context::{Command, Context};
use crate::cursor::Input;
use crate::effect::Effect;
use crate::notice::Notice;
use crate::online::{self, Departure, Online};
use crate::pending::{Owner, Reply};
use crate::scene::Scene;
use crate::screens::game::{LocalEvent, Sparring, SparringOptions, SparringStart};
use crate::screens::{self, Behaviour, Nav, Route, Screen, book};
use crate::services::background_review::BackgroundReview;
use crate::services::engines::{self, Trial};
use crate::services::files::Files;
use crate::services::library::{self, Library};
use crate::services::picker::{self, Picked, Picker, Purpose};
use crate::services::quit::{self, Quitting};
use crate::stack::{OpenScreen, Stack};
use crate::task::{ImportJob, LibraryEdit, MergeSource};

/// Anything that happens to the app: what the user does, a task's reply, or the passing of time.
pub enum Event {
    Go(Nav),
    /// Closes what is open within the screen, or else goes back.
    Escape,
    /// The pointer or the keys on whichever board is shown.
    Board(Input),
    Game(screens::game::Event),
    Screen(screens::Event),
    Library(library::Event),
    Online(online::Event),
    Picker(picker::Event),
    Engines(engines::Event),
    /// The user's answer to the question about what quitting would lose.
    Unsaved(quit::Event),
    /// Opens an empty study board.
    NewStudy,
    /// Plays out the position that is on the board.
    Spar(SparringOptions),
    Open(FileOrText),
    Paste,
    /// Asks the user for a file or a folder.
    Pick(Purpose),
    Configure(Settings),
    Quit,
    Notify(Notice),
    /// Closes the first notice.
    Dismiss,
    /// Undoes the deletion that the first notice tells of.
    Restore,
    Reply(Reply),
    Disk(StoreReply),
    /// The time that [`App::deadline`] named has come.
    Tick,
}

/// The window reads the fields, and changes them only through [`update`](Self::update).
pub struct App {
    pub cx: Context,
    pub library: Library,
    pub online: Online,
    pub picker: Picker,
    pub files: Files,
    pub background_review: BackgroundReview,
    /// The latest test of an outside engine.
    pub engine_trial: Option<Trial>,
    pub quitting: Quitting,
    stack: Stack,
    /// A game whose screen was left, for as long as it has to go on.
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
            _ => self.front()?.scene(&self.cx.settings),
        }
    }

    /// The position that sparring would start from.
    pub fn sparring_start(&self) -> Option<SparringStart> {
        self.front()?.sparring_start(&self.cx.settings)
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

    /// Handles one event, and returns what the shell is to do about it.
    pub fn update(&mut self, event: Event, now: Now) -> Vec<Effect> {
        let revision_before = self.cx.recent.revision;
        self.cx.now = now;
        if let Some(nav) = self.handle(event) {
            self.go(nav);
        }
        while let Some(command) = self.cx.commands.pop_front() {
            self.carry_out(command);
        }
        self.follow_game();

        if matches!(self.screen(), Screen::Library) {
            if self.cx.recent.revision != revision_before {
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
            Event::Unsaved(event) => self.quitting.update(event, self.cx.for_owner(Owner::Quit)),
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

    fn carry_out(&mut self, command: Command) {
        match command {
            Command::AdoptVariation { record, moves } => self.adopt_variation(record, moves),
            Command::RemoveBook(metadata) => {
                let edit = LibraryEdit::RemoveBook(metadata);
                self.library.edit(edit, self.cx.for_owner(Owner::Library));
            }
            Command::ReleaseGame(game) => self.release_game(game),
        }
    }

    /// Whatever stands behind the screen in front: the screen's own state, or the service that it shows.
    fn front(&self) -> Option<&dyn Behaviour> {
        match self.screen() {
            Screen::Library => Some(&self.library),
            screen => screen.behaviour(),
        }
    }

    /// Like [`front`](Self::front), together with the context for its handlers.
    fn front_mut(&mut self) -> Option<(&mut dyn Behaviour, &mut Context)> {
        let OpenScreen { id, screen } = self.stack.front_mut()?;
        match screen {
            Screen::Library => Some((&mut self.library, self.cx.for_owner(Owner::Library))),
            screen => Some((screen.behaviour_mut()?, self.cx.for_owner(Owner::Screen(*id)))),
        }
    }

    fn update_screen(&mut self, event: screens::Event) -> Option<Nav> {
        let OpenScreen { id, screen } = self.stack.front_mut()?;
        screen.update(event, self.cx.for_owner(Owner::Screen(*id)))
    }

    fn escape(&mut self) -> Option<Nav> {
        let has_closed_something = self.front_mut().is_some_and(|(screen, cx)| screen.escape(cx));
        if has_closed_something { None } else { Some(Nav::Back) }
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
        if let Some((screen, cx)) = self.front_mut() {
            screen.follow_settings(&before, cx);
        }
    }

    /// Does with the chosen files what they were asked for.
    fn use_paths(&mut self, Picked { purpose, paths }: Picked) {
        let Some(path) = paths.first().cloned() else { return };
        match purpose {
            Purpose::Open => {
                self.files.open(FileOrText::file(path), self.cx.for_owner(Owner::Files));
            }
            Purpose::Problems => self.files.open_problems(path, self.cx.for_owner(Owner::Files)),
            Purpose::Export(_, bytes) => {
                self.files.write(path, bytes, self.cx.for_owner(Owner::Files));
            }
            Purpose::ExportGames(_, selection) => {
                self.files.write_games(path, selection, self.cx.for_owner(Owner::Files));
            }
            Purpose::MergeIntoBook => {
                let merge = book::Event::Merge(MergeSource::File(path));
                self.update_screen(screens::Event::Book(merge));
            }
            Purpose::AddEngine => {
                let trial = Trial::of_file(path, self.cx.for_owner(Owner::EngineTrial));
                self.engine_trial = Some(trial);
            }
            Purpose::Rescue(_) => self.quitting.rescue_games(path, self.cx.for_owner(Owner::Quit)),
            Purpose::ImportFiles | Purpose::ImportFolder => {
                let import = library::Event::StartImport(ImportJob::Import(paths));
                self.library.update(import, self.cx.for_owner(Owner::Library));
            }
        }
    }

    fn undo_deletion(&mut self) {
        match self.cx.notices.dismiss() {
            Some(Notice::Deleted(id, record)) => {
                self.cx.ask_disk(StoreRequest::SaveGame(id, record))
            }
            Some(Notice::Removed(removal)) => {
                let edit = LibraryEdit::Restore(removal);
                self.library.edit(edit, self.cx.for_owner(Owner::Library));
            }
            _ => {}
        }
    }

    /// Saves all that is open. The app ends once the disk has it.
    fn begin_quitting(&mut self) {
        // In the middle of an online game, the user is asked first.
        if !self.online.may_depart(Departure::Quit) {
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

impl From<screens::game::Event> for Event {
    fn from(event: screens::game::Event) -> Self {
        Self::Game(event)
    }
}

impl From<LocalEvent> for Event {
    fn from(event: LocalEvent) -> Self {
        Self::Game(screens::game::Event::Local(event))
    }
}

impl From<library::Event> for Event {
    fn from(event: library::Event) -> Self {
        Self::Library(event)
    }
}

impl From<online::Event> for Event {
    fn from(event: online::Event) -> Self {
        Self::Online(event)
    }
}

impl<T: Into<screens::Event>> From<T> for Event {
    fn from(event: T) -> Self {
        Self::Screen(event.into())
    }
}
