//! The library screen: a query, its hits, and what the user does with them. It outlives the screen,
//! so that a search is still there after a look at a game, and an import goes on meanwhile.

mod explorer;
mod job;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::path::PathBuf;

pub use explorer::Explorer;
pub use job::{Edit, Job, Librarian};

use super::{Context, Event as AppEvent, Notice, Shelf};
use crate::engine::Stop;
use crate::game::{Action, Game, Opening, Point, Rule, Size};
use crate::library::{Finish, Hits, Key, Query, Removal, Report, Scope, Trouble};
use crate::record::{Period, Record};
use crate::store::{BadFile, GameId, Request, SavedGame};

#[derive(Debug)]
pub enum Event {
    Filter(Filters),
    Page(usize),
    /// Shows the library, with all games that reach the position at this game's cursor.
    Find(Box<Game>),
    /// Opens the board for a position, or closes it.
    ToggleBoard,
    Resize(Size),
    Point(Option<Point>),
    Play(Action),
    /// Takes back this many moves on the board, or all.
    TakeBack(usize),
    Act(Key, Deed),
    /// The user has finished typing a name.
    Named,
    /// Removes the collection that is being searched.
    Remove,
    Restore(Removal),
    Start(Work),
    Cancel,
    /// Puts away the report of the last work, and the last trouble.
    Acknowledge,
    Found(Box<Hits>),
    Loaded(Result<Box<Record>, Trouble>),
    Edited(Result<Option<Removal>, Trouble>),
    Progress(Report),
    Finished(Report),
}

/// The query as the user has set it, apart from the position.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filters {
    pub scope: Scope,
    pub words: String,
    pub from: String,
    pub to: String,
    pub rule: Option<Rule>,
    pub finish: Option<Finish>,
    pub opening: Option<Opening>,
}

#[derive(Clone, Debug)]
pub enum Deed {
    Open,
    Resume,
    Rename(String),
    Delete,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Work {
    Import(Vec<PathBuf>),
    Rebuild,
}

pub struct Task {
    pub is_rebuild: bool,
    /// What a game is judged by if its file names no rule.
    pub rule: Rule,
    pub report: Report,
    /// While it runs.
    stop: Option<Stop>,
}

impl Task {
    pub fn is_running(&self) -> bool {
        self.stop.is_some()
    }
}

#[derive(Default)]
pub struct Library {
    filters: Filters,
    explorer: Option<Explorer>,
    page: usize,
    hits: Option<Hits>,
    /// Counts the hits that have come.
    revision: u32,
    /// One search runs at a time. Whatever changes meanwhile is searched for next.
    searching: bool,
    stale: bool,
    /// While a name is typed the list keeps still, or the game could drop out of it half way.
    naming: bool,
    /// Until the shelf is listed, the disk may lack this window's last change.
    listing: bool,
    /// The folder of games may have changed since the last search.
    refresh: bool,
    /// Deeds on games whose files the disk is reading, in order.
    waiting: VecDeque<Deed>,
    /// The imported game that is being read to be shown.
    opening: Option<Key>,
    task: Option<Task>,
    /// Why the last deed on an imported game failed.
    trouble: Option<Trouble>,
}

impl Library {
    pub fn filters(&self) -> &Filters {
        &self.filters
    }

    pub fn explorer(&self) -> Option<&Explorer> {
        self.explorer.as_ref()
    }

    /// The latest hits, with a number that changes when they do.
    pub fn hits(&self) -> Option<(&Hits, u32)> {
        self.hits.as_ref().map(|hits| (hits, self.revision))
    }

    pub fn task(&self) -> Option<&Task> {
        self.task.as_ref()
    }

    pub fn trouble(&self) -> Option<&Trouble> {
        self.trouble.as_ref()
    }

    /// Whether an answer from a worker is due.
    #[cfg(test)]
    pub fn is_waiting(&self) -> bool {
        let is_working = self.task().is_some_and(Task::is_running);
        self.listing
            || self.searching
            || !self.waiting.is_empty()
            || self.opening.is_some()
            || is_working
    }

    /// Returns what follows for the rest of the app.
    pub(super) fn update(
        &mut self,
        event: Event,
        shelf: &Shelf,
        cx: &mut Context,
    ) -> Vec<AppEvent> {
        let (before, mut follows) = (self.query(), Vec::new());
        match event {
            Event::Act(_, Deed::Rename(_)) => self.naming = true,
            Event::Point(_) | Event::Found(_) | Event::Edited(_) | Event::Progress(_) => {}
            _ => self.naming = false,
        }
        match event {
            Event::Named => {}
            Event::Filter(filters) => self.filters = filters,
            Event::Page(page) => (self.page, self.stale) = (page, true),
            Event::Find(game) => {
                (self.filters, self.explorer) = (Filters::default(), Some(Explorer::at(&game)));
                self.hits = None;
                follows.push(AppEvent::ShowLibrary);
            }
            Event::ToggleBoard if self.explorer.is_some() => self.explorer = None,
            Event::ToggleBoard => self.explorer = Some(Explorer::new(cx.settings.size)),
            Event::Resize(size) => self.explorer = Some(Explorer::new(size)),
            Event::Point(point) => self.explorer.iter_mut().for_each(|it| it.pointer = point),
            Event::Play(action) => self.explorer.iter_mut().for_each(|it| it.play(action)),
            Event::TakeBack(moves) => self.explorer.iter_mut().for_each(|it| it.take_back(moves)),
            Event::Act(key, deed) => follows = self.act(key, deed, shelf, cx),
            Event::Remove => {
                let mut all = self.hits.iter().flat_map(|hits| &hits.collections);
                if let Some(chosen) = all.find(|it| Scope::Collection(it.id) == self.filters.scope)
                {
                    self.edit(Edit::Remove(chosen.clone()), cx);
                    self.filters.scope = Scope::All;
                }
            }
            Event::Restore(removal) => self.edit(Edit::Restore(removal), cx),
            Event::Start(_) if self.task().is_some_and(Task::is_running) => {}
            Event::Start(work) => {
                let (is_rebuild, stop) = (work == Work::Rebuild, Stop::default());
                let (rule, report) = (cx.settings.rule, Report::default());
                cx.ask_library(Job::Work(work, rule, stop.clone()));
                self.task = Some(Task { is_rebuild, rule, report, stop: Some(stop) });
            }
            Event::Cancel => self.task.iter().flat_map(|task| &task.stop).for_each(Stop::raise),
            Event::Acknowledge => {
                self.task.take_if(|task| !task.is_running());
                self.trouble = None;
            }
            Event::Found(mut hits) => {
                follows.push(AppEvent::Skipped(std::mem::take(&mut hits.bad_files)));
                self.accept(*hits);
            }
            Event::Loaded(loaded) => match (loaded, self.opening.take()) {
                (_, None) => {}
                (Ok(record), Some(_)) => follows = self.show(AppEvent::View(record)),
                (Err(trouble), _) => (self.trouble, self.stale) = (Some(trouble), true),
            },
            Event::Edited(Ok(removal)) => {
                follows.extend(removal.map(Notice::Removed).map(AppEvent::Notify));
            }
            Event::Edited(Err(trouble)) => self.trouble = Some(trouble),
            Event::Progress(report) => {
                self.task.iter_mut().for_each(|it| it.report = report.clone())
            }
            Event::Finished(report) => {
                let is_rebuild = self.task().is_some_and(|task| task.is_rebuild);
                if is_rebuild {
                    cx.ask_library(Job::Forget);
                }
                self.task = self.task.take().map(|task| Task { report, stop: None, ..task });
                (self.stale, self.refresh, self.trouble) = (true, true, None);
            }
        }
        if self.query() != before {
            (self.page, self.stale) = (0, true);
        }
        follows
    }

    fn query(&self) -> Query {
        let Filters { scope, words, from, to, rule, finish, opening } = self.filters.clone();
        let [from, to] = [from, to].map(|text| text.parse::<Period>().ok());
        let position = self.explorer().map(|explorer| explorer.game().state().clone());
        Query { scope, words, from, to, rule, finish, opening, position }
    }

    pub(super) fn await_shelf(&mut self) {
        self.listing = true;
    }

    pub(super) fn follow_shelf(&mut self) {
        (self.stale, self.refresh, self.listing) = (true, true, false);
    }

    /// Starts a search if the hits are out of date.
    pub(super) fn catch_up(&mut self, shelf: &Shelf, cx: &mut Context) {
        if self.stale && !self.searching && !self.listing && !self.naming {
            (self.stale, self.searching) = (false, true);
            let (query, held) = (self.query().into(), shelf.games().into());
            let refresh = std::mem::take(&mut self.refresh);
            cx.ask_library(Job::Search { query, page: self.page, held, refresh });
        }
    }

    /// A game that was slow to open must not take over another screen.
    pub(super) fn leave(&mut self) {
        (self.opening, self.naming) = (None, false);
        self.explorer.iter_mut().for_each(|explorer| explorer.pointer = None);
    }

    fn accept(&mut self, hits: Hits) {
        if !self.stale {
            self.page = hits.page;
        }
        // The chosen collection may be gone: removed in another window, or emptied in this one.
        if let Scope::Collection(id) = self.filters.scope
            && hits.collections.iter().all(|collection| collection.id != id)
        {
            self.filters.scope = Scope::All;
        }
        self.stale |= hits.unread > 0;
        (self.hits, self.searching) = (Some(hits), false);
        self.revision = self.revision.wrapping_add(1);
    }

    fn act(&mut self, key: Key, deed: Deed, shelf: &Shelf, cx: &mut Context) -> Vec<AppEvent> {
        match (&key, deed) {
            (&Key::Unsaved(id), deed) => return self.act_on_own(id, deed),
            (Key::File(name), deed) => match shelf.id_of(name) {
                Some(id) if self.waiting.is_empty() => return self.act_on_own(id, deed),
                _ => {
                    cx.ask_disk(Request::Fetch(name.clone()));
                    self.waiting.push_back(deed);
                }
            },
            (&Key::Imported(id), Deed::Open | Deed::Resume) => {
                if self.opening.is_none() {
                    self.opening = Some(key);
                    cx.ask_library(Job::Load(id));
                }
            }
            (&Key::Imported(id), Deed::Rename(title)) => {
                self.edit(Edit::Rename(id, title.trim().into()), cx);
            }
            (&Key::Imported(id), Deed::Delete) => self.edit(Edit::Delete(id), cx),
        }
        Vec::new()
    }

    /// The disk has read the file that the first waiting deed needs.
    pub(super) fn fetched(
        &mut self,
        game: Result<SavedGame, BadFile>,
        shelf: &mut Shelf,
        is_shown: bool,
    ) -> Vec<AppEvent> {
        match (game, self.waiting.pop_front()) {
            (_, None) => Vec::new(),
            (_, Some(Deed::Open | Deed::Resume)) if !is_shown => Vec::new(),
            (Ok(game), Some(deed)) => {
                let id = game.id;
                shelf.add(game);
                self.act_on_own(id, deed)
            }
            (Err(bad_file), _) => {
                (self.stale, self.refresh) = (true, true);
                vec![AppEvent::Notify(Notice::NotOpened(bad_file))]
            }
        }
    }

    fn act_on_own(&self, id: GameId, deed: Deed) -> Vec<AppEvent> {
        match deed {
            Deed::Open => self.show(AppEvent::Open(id)),
            Deed::Resume => vec![AppEvent::Resume(id)],
            Deed::Rename(title) => vec![AppEvent::Rename(id, title)],
            Deed::Delete => vec![AppEvent::Delete(id)],
        }
    }

    /// Opens a game, at the position that it was found by.
    fn show(&self, open: AppEvent) -> Vec<AppEvent> {
        let locate = self.query().position.map(|it| super::study::Event::Locate(it.into()));
        [open].into_iter().chain(locate.map(AppEvent::Study)).collect()
    }

    /// The search that follows waits its turn behind the edit.
    fn edit(&mut self, edit: Edit, cx: &mut Context) {
        cx.ask_library(Job::Edit(edit));
        (self.stale, self.trouble) = (true, None);
    }
}
