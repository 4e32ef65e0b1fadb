//! What the app does, with no window, thread, disk or clock: events come in, effects go out.

pub mod aim;
mod context;
pub mod engines;
mod files;
mod homework;
mod notice;
pub mod offers;
mod outbox;
pub mod pending;
pub mod picker;
pub mod quit;
mod recent;
pub mod scene;
pub mod screens;
pub mod task;

use std::time::Instant;

pub use context::{Context, Effect, Sound};
use gomoku_coach::progress::Progress;
pub use gomoku_referee::Now;
use gomoku_store::opened::Origin;
use gomoku_store::{Report, Request, Settings, Subject};
pub use notice::Notice;
use picker::Purpose;
pub use recent::RecentGames;
use screens::online::Parting;
use screens::{Nav, Route, Screen, Screens, book, library, play, study};

pub enum Event {
    Go(Nav),
    /// Closes what is open within the screen, or else goes back.
    Escape,
    Board(aim::Input),
    Screen(screens::Event),
    /// An empty study board.
    NewStudy,
    /// Plays out the position that is on the board.
    Spar(play::Terms),
    Open(Origin),
    Paste,
    /// Asks the user for a file or a folder.
    Pick(Purpose),
    Picker(picker::Event),
    Configure(Settings),
    Engines(engines::Event),
    Quit,
    /// An answer to the question about what quitting would lose.
    Unsaved(quit::Event),
    Notify(Notice),
    /// Each acts on the first notice.
    Dismiss,
    Restore,
    Reply(pending::Reply),
    Disk(Report),
    /// The time that [`App::deadline`] named has come.
    Tick,
}

/// The window reads the fields, and changes them only through [`update`](Self::update).
pub struct App {
    pub screens: Screens,
    pub picker: picker::Picker,
    pub files: files::Files,
    pub homework: homework::Homework,
    /// The latest test of an outside engine.
    pub trial: Option<engines::Trial>,
    /// What keeps the app from quitting, once its user has asked it to.
    pub hindrance: Option<quit::Hindrance>,
    pub cx: Context,
}

impl App {
    pub fn new(settings: Settings, seed: u64, now: Now) -> Self {
        let (screens, picker, files, homework, trial, hindrance) = Default::default();
        Self {
            screens,
            picker,
            files,
            homework,
            trial,
            hindrance,
            cx: Context::new(settings, seed, now),
        }
    }

    pub fn screen(&self) -> &Screen {
        self.screens.front()
    }

    pub fn scene(&self) -> Option<scene::Scene<'_>> {
        self.screens.scene(&self.cx.settings)
    }

    /// When the app next wants [`Event::Tick`]. While this is `None`, nothing runs.
    pub fn deadline(&self) -> Option<Instant> {
        self.screens.deadline(&self.cx).into_iter().chain(self.cx.outbox.deadline()).min()
    }

    pub fn update(&mut self, event: Event, now: Now) -> Vec<Effect> {
        let revision = self.cx.recent.revision;
        self.cx.now = now;
        if let Some(nav) = self.handle(event) {
            self.go(nav);
        }
        if matches!(self.screen(), Screen::Library) {
            if self.cx.recent.revision != revision {
                self.list_games();
            }
            self.screens.library.catch_up(&mut self.cx);
        }
        quit::proceed(&mut self.hindrance, &mut self.cx);
        self.homework.tend(self.screens.are_at_leisure(), &mut self.cx);
        std::mem::take(&mut self.cx.effects)
    }

    /// Returns where the event leads, if anywhere.
    fn handle(&mut self, event: Event) -> Option<Nav> {
        let (screens, cx) = (&mut self.screens, &mut self.cx);
        match event {
            Event::Go(nav) => return Some(nav),
            Event::Escape => return screens.escape(cx),
            Event::Board(input) => return screens.input(input, cx),
            Event::Screen(event) => return screens.update(event, cx),
            Event::NewStudy => return Some(screens.open_anywhere(Route::BlankStudy)),
            Event::Spar(terms) => return screens.spar(terms, &cx.settings),
            Event::Open(origin) => self.files.open(origin, cx),
            Event::Paste => self.files.paste(cx),
            Event::Pick(purpose) => self.picker.ask(purpose, cx),
            Event::Picker(event) => {
                self.picker.update(event, cx).map(|it| self.use_paths(it))??
            }
            Event::Configure(settings) => self.configure(settings),
            Event::Engines(event) => {
                let settings = engines::update(&mut self.trial, event, cx)?;
                self.configure(settings);
            }
            Event::Quit if !screens.online.may_part(Parting::Quit) => {}
            Event::Quit => {
                screens.keep(cx);
                cx.save_books_now();
                self.hindrance = Some(quit::Hindrance::Books);
            }
            Event::Unsaved(event) => quit::update(&mut self.hindrance, event, cx)?,
            Event::Notify(notice) => cx.notices.show(notice),
            Event::Dismiss => drop(cx.notices.dismiss()),
            Event::Restore => match cx.notices.dismiss()? {
                Notice::Deleted(id, record) => cx.ask_disk(Request::Save(id, record)),
                Notice::Removed(it) => screens.library.edit(task::Edit::Restore(it), cx),
                _ => {}
            },
            Event::Reply(mut reply) => return self.hear(&mut reply),
            Event::Disk(report) => return self.hear_disk(report),
            Event::Tick => {
                screens.tick(cx);
                cx.save_due_books();
            }
        }
        None
    }

    fn go(&mut self, nav: Nav) {
        if !self.screens.go(nav, &mut self.cx) {
            return;
        }
        // A slow file must not take the user away from where they have gone since.
        self.files.give_up_reading();
        self.cx.notices.leave_screen();
        if matches!(self.screen(), Screen::Home) {
            // Adds nothing, but brings in what other windows have.
            self.cx.achieve(Progress::default());
        }
        if matches!(self.screen(), Screen::Library | Screen::Book(_)) {
            self.screens.library.shelf.list(&mut self.cx);
        }
        self.list_games();
    }

    fn configure(&mut self, settings: Settings) {
        let before = std::mem::replace(&mut self.cx.settings, settings.clone());
        self.cx.has_homework |= before.other_names != settings.other_names;
        if before != settings {
            self.cx.ask_disk(Request::SaveSettings(settings));
        }
        self.screens.follow_settings(&before, &mut self.cx);
    }

    fn use_paths(&mut self, (purpose, paths): picker::Picked) -> Option<()> {
        let (path, cx) = (paths.first()?.clone(), &mut self.cx);
        match purpose {
            Purpose::Open => self.files.open(Origin::File(path, None), cx),
            Purpose::Problems => self.files.pose(path, cx),
            Purpose::Export(_, bytes) => self.files.write(path, bytes, cx),
            Purpose::ExportGames(_, selection) => self.files.write_games(path, selection, cx),
            Purpose::MergeIntoBook => {
                let merge = book::Event::Merge(task::Material::File(path));
                self.screens.update(screens::Event::Book(merge), cx);
            }
            Purpose::AddEngine => self.trial = Some(engines::Trial::of_file(path, cx)),
            Purpose::Rescue(_) => self.hindrance.as_mut()?.games_mut()?.write(path, cx),
            Purpose::ImportFiles | Purpose::ImportFolder => {
                self.screens.library.update(library::Event::Fill(task::Filling::Import(paths)), cx);
            }
        }
        Some(())
    }

    /// Shows a reply to all who may be waiting for it.
    fn hear(&mut self, reply: &mut pending::Reply) -> Option<Nav> {
        if let Some(picked) = self.picker.hear(reply, &mut self.cx) {
            self.use_paths(picked);
        }
        if let Some(settings) = self.trial.as_mut().and_then(|it| it.hear(reply, &self.cx)) {
            self.configure(settings);
        }
        let (screens, cx) = (&mut self.screens, &mut self.cx);
        self.hindrance.as_mut().and_then(|it| it.games_mut()?.hear(reply, cx));
        cx.hear_book_saved(reply);
        self.homework.hear(reply, cx);
        match (self.files.hear_written(reply, cx), screens.front()) {
            (Some(name), Screen::Study(_)) => {
                screens.update(screens::Event::Study(study::Event::Exported(name)), cx);
            }
            (Some(name), _) => cx.notices.show(Notice::Exported(name)),
            (None, _) => {}
        }
        match self.files.hear_read(reply, cx) {
            Some(route) => Some(screens.open_anywhere(route)),
            None => screens.hear(reply, cx),
        }
    }

    /// Another window may have played since the last look.
    fn list_games(&mut self) {
        if matches!(self.screen(), Screen::Home | Screen::Library) {
            self.cx.ask_disk(Request::List(self.cx.recent.revision));
            self.screens.library.await_listing();
        }
    }

    fn hear_disk(&mut self, report: Report) -> Option<Nav> {
        let cx = &mut self.cx;
        match report {
            Report::Listed(revision, _) if revision != cx.recent.revision => self.list_games(),
            Report::Listed(_, listing) => {
                cx.recent.replace(listing.games);
                self.screens.library.follow_listing();
                if matches!(self.screens.front(), Screen::Home) {
                    cx.notices.set_skipped(listing.bad_files);
                }
            }
            Report::Fetched(game) => return self.screens.library.fetched(game, cx),
            Report::Unfinished(game) => cx.recent.add(game),
            Report::Settled(Ok(())) => cx.effects.push(Effect::Quit),
            Report::Settled(Err((games, fault))) => {
                self.hindrance = Some(quit::Hindrance::Games(quit::Unsaved::new(games, fault)));
                self.screens.pause(cx);
            }
            Report::Progress(progress) => cx.progress.merge(progress),
            Report::ProgressSetAside(file) => cx.notices.show(Notice::ProgressSetAside(file)),
            Report::ProgressUnread(file) => cx.notices.show(Notice::ProgressUnread(file)),
            Report::Saving(subject, health) => {
                // Nothing stands in the way of quitting any more.
                let is_mended = subject == Subject::Games && health.is_ok();
                self.hindrance.take_if(|it| is_mended && it.games().is_some());
                cx.notices.set_health(subject, health);
            }
            Report::NotDeleted(fault) => {
                cx.notices.retract_deletion();
                cx.notices.show(Notice::NotDeleted(fault));
                self.list_games();
            }
        }
        None
    }
}
