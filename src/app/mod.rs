//! What the app does, with no window, thread, disk or clock: events come in, effects go out.

mod context;
pub mod engines;
pub mod files;
pub mod guest;
pub mod learn;
pub mod library;
mod notice;
pub mod picker;
pub mod play;
pub mod quit;
mod search;
mod shelf;
pub mod study;
#[cfg(test)]
mod tests;
pub mod tutor;
mod workers;

use std::sync::Arc;
use std::time::Instant;

use context::Context;
pub use context::{Effect, Favour, Now, Sound};
use engines::Trial;
use files::Files;
use learn::{Entrance, Learn};
use library::Library;
pub use notice::Notice;
use notice::Notices;
use picker::Picker;
use play::{Mode, Play};
use quit::{Rescue, Unsaved};
pub use shelf::Shelf;
pub use study::analyst::Analyst;
use study::{Document, Origin, Study};
pub use workers::{Disk, Post, Searcher};

use crate::record::{Record, Target};
use crate::store::{BadFile, GameId, Progress, Report, Request, Settings, Subject};

// There is only ever one.
#[allow(clippy::large_enum_variant)]
pub enum Screen {
    Home,
    Library,
    Play(Play),
    Study(Study),
    Learn(Learn),
}

impl Screen {
    /// Makes sure that the screen's games are on the disk, before it is left.
    fn keep(&self, cx: &mut Context) {
        match self {
            Self::Play(play) => play.keep(cx),
            Self::Study(study) => study.keep(cx),
            Self::Home | Self::Library | Self::Learn(_) => {}
        }
    }
}

#[derive(Debug)]
pub enum Event {
    ShowHome,
    ShowLibrary,
    /// Leaves the screen for the one before it.
    Back,
    Quit,
    /// An answer to the question about games that quitting would lose.
    Unsaved(quit::Event),
    /// The clipboard has taken a text in this format.
    Copied(Target),
    Start(Mode),
    Resume(GameId),
    Open(GameId),
    /// Shows any record on the study board, at its cursor. What it came from is never changed.
    View(Box<Record>),
    /// An empty study board.
    NewStudy,
    /// Searches the library for the position on the study board.
    FindPosition,
    Rename(GameId, String),
    Delete(GameId),
    /// Brings back the game whose deletion is the first notice.
    Restore,
    Notify(Notice),
    /// The library has found these bad files among all the saved games.
    Skipped(Vec<BadFile>),
    /// Dismisses the first notice.
    Dismiss,
    Configure(Settings),
    Engines(engines::Event),
    Guest(guest::Report),
    /// See [`Event::pick`].
    Picker(picker::Event),
    Library(library::Event),
    Play(play::Event),
    Study(study::Event),
    Files(files::Event),
    Enter(Entrance),
    /// Reviews the game on the study board.
    Review,
    Learn(learn::Event),
    Coach(tutor::Response),
    Disk(Report),
    /// The time that [`App::deadline`] named has come.
    Tick,
}

/// Leads from screen to screen, and hands each its own events.
pub struct App {
    screen: Screen,
    /// The study board that the library leads back to.
    behind: Option<Screen>,
    shelf: Shelf,
    library: Library,
    notices: Notices,
    picker: Picker,
    files: Files,
    trial: Option<Trial>,
    unsaved: Option<Unsaved>,
    context: Context,
}

impl App {
    pub fn new(settings: Settings, seed: u64, now: Now) -> Self {
        Self {
            screen: Screen::Home,
            behind: None,
            shelf: Shelf::default(),
            library: Library::default(),
            notices: Notices::default(),
            picker: Picker::default(),
            files: Files::default(),
            trial: None,
            unsaved: None,
            context: Context::new(settings, seed, now),
        }
    }

    pub fn screen(&self) -> &Screen {
        &self.screen
    }

    pub fn settings(&self) -> &Settings {
        &self.context.settings
    }

    pub fn progress(&self) -> &Progress {
        &self.context.progress
    }

    pub fn shelf(&self) -> &Shelf {
        &self.shelf
    }

    pub fn library(&self) -> &Library {
        &self.library
    }

    pub fn picker(&self) -> &Picker {
        &self.picker
    }

    pub fn files(&self) -> &Files {
        &self.files
    }

    /// The latest test of an outside engine.
    pub fn trial(&self) -> Option<&Trial> {
        self.trial.as_ref()
    }

    /// The games that keep the app from quitting.
    pub fn unsaved(&self) -> Option<&Unsaved> {
        self.unsaved.as_ref()
    }

    /// The time of the last event.
    pub fn now(&self) -> Instant {
        self.context.now.instant
    }

    /// The most pressing first.
    pub fn notices(&self) -> &[Notice] {
        self.notices.shown()
    }

    /// When the app next wants [`Event::Tick`]. While this is `None`, nothing runs.
    pub fn deadline(&self) -> Option<Instant> {
        match &self.screen {
            Screen::Play(play) => play.deadline(self.settings(), self.now()),
            Screen::Study(study) => study.deadline(self.settings()),
            Screen::Home | Screen::Library | Screen::Learn(_) => None,
        }
    }

    pub fn update(&mut self, event: Event, now: Now) -> Vec<Effect> {
        self.context.now = now;
        self.follow([event]);
        let (mut effects, revision) = (self.context.take_effects(), self.shelf.revision());
        for effect in &effects {
            if let Effect::Disk(request) = effect {
                self.shelf.anticipate(request, now.wall);
            }
        }
        if self.shows_library() {
            if self.shelf.revision() != revision {
                self.refresh_shelf();
            }
            self.library.catch_up(&self.shelf, &mut self.context);
            effects.extend(self.context.take_effects());
        }
        effects
    }

    fn follow(&mut self, events: impl IntoIterator<Item = Event>) {
        for event in events {
            if let Some(screen) = self.handle(event) {
                self.go_to(screen);
            }
        }
    }

    /// Returns the screen to go to, if the event leads to another.
    fn handle(&mut self, event: Event) -> Option<Screen> {
        let (origin, cx) = (self.origin(), &mut self.context);
        // The study board behind the library may hold this game, and would save over the change.
        if matches!(event, Event::Open(_) | Event::Rename(..) | Event::Delete(_)) {
            self.behind = None;
        }
        match (event, &mut self.screen) {
            (Event::ShowLibrary, _) => return Some(Screen::Library),
            (Event::Quit, screen) => {
                [&*screen].into_iter().chain(&self.behind).for_each(|screen| screen.keep(cx));
                cx.ask_disk(Request::Settle);
            }
            (Event::Unsaved(event), _) => {
                let next = quit::update(&mut self.unsaved, event, cx)?;
                return self.handle(next);
            }
            (Event::Copied(_), _) if self.unsaved.is_some() => {
                self.unsaved.as_mut()?.rescue = Rescue::Copied;
            }
            (Event::Notify(Notice::NoClipboard), _) if self.unsaved.is_some() => {
                self.unsaved.as_mut()?.rescue = Rescue::NoClipboard;
            }
            (Event::Copied(target), _) => {
                return self
                    .handle(Event::Study(study::Event::Tell(study::Message::Copied(target))));
            }
            (Event::Back, Screen::Home) => {}
            (Event::Back, Screen::Study(study)) if study.origin() == Origin::Library => {
                return Some(Screen::Library);
            }
            (Event::Back, Screen::Library) if self.behind.is_some() => return self.behind.take(),
            (Event::FindPosition, Screen::Study(study)) => {
                let find = library::Event::Find(study.document().game().clone().into());
                study.rest();
                self.behind = Some(std::mem::replace(&mut self.screen, Screen::Library));
                self.follow([Event::Library(find)]);
            }
            (Event::FindPosition, _) => {}
            (Event::Back, Screen::Learn(learn)) => return learn.back(),
            (Event::Back | Event::ShowHome, _) => return Some(Screen::Home),
            (Event::Start(mode), _) => return Some(Screen::Play(Play::start(mode, cx))),
            // Playing on in a study would cut off its variations.
            (Event::Resume(id), _) if self.shelf.get(id).is_some_and(|record| !record.study) => {
                return Some(Screen::Play(Play::resume(id, self.shelf.get(id)?.clone(), cx)));
            }
            (Event::Open(id) | Event::Resume(id), _) => {
                return Some(Study::screen(
                    Document::saved(id, self.shelf.get(id)?.clone()),
                    origin,
                ));
            }
            (Event::View(record), _) => {
                return Some(Study::screen(Document::copy(*record), origin));
            }
            (Event::NewStudy, _) => return Some(Study::blank(origin, cx)),
            (Event::Files(event), _) => match self.files.update(event, origin, cx)? {
                Ok(screen) => return Some(screen),
                Err(file) => self.notices.show(Notice::NotOpened(file)),
            },
            (Event::Rename(id, title), _) => {
                let old = self.shelf.get(id).filter(|old| old.title != title.trim())?;
                let record = Record { title: title.trim().into(), ..old.clone() };
                cx.ask_disk(Request::Save(id, Arc::new(record)));
            }
            (Event::Delete(id), _) => {
                self.notices.show(Notice::Deleted(id, Arc::new(self.shelf.get(id)?.clone())));
                cx.ask_disk(Request::Delete(id));
            }
            (Event::Restore, _) => match self.notices.dismiss()? {
                Notice::Deleted(id, record) => cx.ask_disk(Request::Save(id, record)),
                Notice::Removed(it) => self.follow([Event::Library(library::Event::Restore(it))]),
                _ => {}
            },
            (Event::Skipped(files), Screen::Library) => self.notices.set_skipped(files),
            (Event::Skipped(_), _) => {}
            (Event::Library(event), _) => {
                let follows = self.library.update(event, &self.shelf, cx);
                self.follow(follows);
            }
            (Event::Notify(notice), _) => self.notices.show(notice),
            (Event::Dismiss, _) => drop(self.notices.dismiss()),
            (Event::Configure(settings), screen) => {
                let computer_before = cx.settings.computer;
                if cx.settings != settings {
                    cx.settings = settings.clone();
                    cx.ask_disk(Request::SaveSettings(settings));
                }
                match screen {
                    Screen::Play(play) => play.follow_settings(computer_before, cx),
                    Screen::Study(study) => study.follow_settings(cx),
                    _ => {}
                }
            }
            (Event::Engines(event), _) => {
                let settings = engines::update(&mut self.trial, event, cx)?;
                return self.handle(Event::Configure(settings));
            }
            (Event::Guest(report), Screen::Play(play)) => play.hear_guest(report, cx),
            (Event::Guest(report), Screen::Study(study)) => study.hear_guest(report),
            (Event::Picker(event), _) => {
                let answer = self.picker.update(event, cx)?;
                return self.handle(answer);
            }
            (Event::Play(event), Screen::Play(play)) => return play.update(event, cx),
            (Event::Study(event), Screen::Study(study)) => return study.update(event, cx),
            (Event::Enter(entrance), _) => return Some(Screen::Learn(Learn::enter(entrance, cx))),
            (Event::Review, Screen::Study(study)) => {
                let record = Box::new(study.document().record().clone());
                return Some(Screen::Learn(Learn::enter(
                    Entrance::Review(record, study.origin()),
                    cx,
                )));
            }
            (Event::Learn(event), Screen::Learn(learn)) => learn.update(event, cx),
            (Event::Coach(response), Screen::Learn(learn)) => learn.hear(&response, cx),
            (Event::Coach(response), Screen::Play(play)) => play.hear_coach(&response, cx),
            (Event::Tick, Screen::Play(play)) => play.tick(cx),
            (Event::Tick, Screen::Study(study)) => study.tick(cx),
            // Meant for a screen that has been left.
            (Event::Play(_) | Event::Study(_) | Event::Guest(_) | Event::Tick, _) => {}
            (Event::Learn(_) | Event::Coach(_) | Event::Review, _) => {}
            (Event::Disk(report), _) => self.hear(report),
        }
        None
    }

    /// Where a game that is opened now leads back to.
    fn origin(&self) -> Origin {
        if matches!(self.screen, Screen::Library) { Origin::Library } else { Origin::Home }
    }

    fn go_to(&mut self, screen: Screen) {
        if !matches!(screen, Screen::Library | Screen::Study(_)) {
            self.behind = None;
        }
        std::mem::replace(&mut self.screen, screen).keep(&mut self.context);
        // A slow file must not take the user away from where they have gone since.
        self.files = Files::default();
        self.notices.leave_screen();
        self.library.leave();
        if matches!(self.screen, Screen::Home) {
            // Adds nothing, but brings in what other windows have.
            self.context.achieve(Progress::default());
        }
        self.refresh_shelf();
    }

    fn shows_library(&self) -> bool {
        matches!(self.screen, Screen::Library)
    }

    fn shows_shelf(&self) -> bool {
        matches!(self.screen, Screen::Home | Screen::Library)
    }

    /// Another window may have played since the last look.
    fn refresh_shelf(&mut self) {
        if self.shows_shelf() {
            self.context.ask_disk(Request::List(self.shelf.revision()));
            self.library.await_shelf();
        }
    }

    fn hear(&mut self, report: Report) {
        match report {
            Report::Listed(revision, _) if revision != self.shelf.revision() => {
                self.refresh_shelf()
            }
            Report::Listed(_, listing) => {
                self.shelf.replace(listing.games);
                self.library.follow_shelf();
                if matches!(self.screen, Screen::Home) {
                    self.notices.set_skipped(listing.bad_files);
                }
            }
            Report::Fetched(game) => {
                let is_shown = self.shows_library();
                let follows = self.library.fetched(game, &mut self.shelf, is_shown);
                self.follow(follows);
            }
            Report::Unfinished(game) => self.shelf.add(game),
            Report::Settled(Ok(())) => self.context.quit(),
            Report::Settled(Err((games, fault))) => {
                self.unsaved = Some(Unsaved { games, fault, rescue: Rescue::Untried });
                if let Screen::Play(play) = &mut self.screen {
                    play.pause(&self.context);
                }
            }
            Report::Progress(progress) => self.context.progress.merge(progress),
            Report::ProgressSetAside(file) => self.notices.show(Notice::ProgressSetAside(file)),
            Report::ProgressUnread(file) => self.notices.show(Notice::ProgressUnread(file)),
            Report::Saving(subject, health) => {
                // Nothing stands in the way of quitting any more.
                self.unsaved.take_if(|_| subject == Subject::Games && health.is_ok());
                self.notices.set_health(subject, health);
            }
            Report::NotDeleted(fault) => {
                self.notices.retract_deletion();
                self.notices.show(Notice::NotDeleted(fault));
                self.refresh_shelf();
            }
        }
    }
}
