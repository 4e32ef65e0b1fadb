//! The library screen: a query, its hits, and what the user does with them.

mod explorer;
mod rows;

use std::collections::VecDeque;
use std::io;

use explorer::Explorer;
pub use rows::RowAction;

use super::{Behaviour, Nav, Route};
use crate::app::aim::Input;
use crate::app::context::{Context, Effect};
use crate::app::notice::Notice;
use crate::app::pending::{Panicked, Pending, Reply};
use crate::app::scene::Scene;
use crate::app::task::{Edit, Filled, Filling, Search, Task};
use crate::game::{Action, Game, Opening, Rule, Size, State};
use crate::library::{Finish, Hits, ImportedId, Key, LibraryError, Query, Removal, Report, Scope};
use crate::record::{Period, Record};
use crate::store::Settings;

pub enum Event {
    Filter(Filters),
    Page(usize),
    /// Opens the board for a position, or closes it.
    ToggleBoard,
    Resize(Size),
    /// One of the moves that the games played next.
    Play(Action),
    /// Takes back this many moves on the board, or all.
    TakeBack(usize),
    Act(Key, RowAction),
    /// The user has finished typing a name.
    Named,
    /// Removes the collection that is being searched.
    Remove,
    Fill(Filling),
    Cancel,
    /// Puts away the report of the last import or rebuild, and the last failure.
    Acknowledge,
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

/// An import or a rebuild, under way or ended.
pub struct Run {
    pub is_rebuild: bool,
    /// What a game is judged by if its file names no rule.
    pub rule: Rule,
    pub report: Report,
    /// While it is under way.
    pub pending: Option<Pending<Filled>>,
}

type PendingEdit = Pending<Result<Option<Removal>, LibraryError>>;

#[derive(Default)]
pub struct Library {
    pub filters: Filters,
    pub explorer: Option<Explorer>,
    page: usize,
    pub hits: Option<Hits>,
    /// Counts the hits that have come.
    pub revision: u32,
    /// One search runs at a time. Whatever changes meanwhile is searched for next.
    searching: Option<Pending<Hits>>,
    last_query: Option<Query>,
    stale: bool,
    /// While a name is typed the list keeps still, or the game could drop out of it half way.
    naming: bool,
    /// Until the recent games are listed, the disk may lack this window's last change.
    listing: bool,
    /// The folder of games may have changed since the last search.
    refresh: bool,
    /// What to do with the games whose files the disk is reading, in order.
    waiting: VecDeque<RowAction>,
    /// The imported game that is being read to be shown.
    opening: Option<Pending<Result<Record, LibraryError>>>,
    /// Each with the game that it renames, if it does.
    edits: Vec<(Option<ImportedId>, PendingEdit)>,
    pub run: Option<Run>,
    /// Why the last action on an imported game failed.
    pub failure: Option<LibraryError>,
    is_shown: bool,
}

impl Library {
    pub(in crate::app) fn update(&mut self, event: Event, cx: &mut Context) -> Option<Nav> {
        self.naming = matches!(event, Event::Act(_, RowAction::Rename(_)));
        match event {
            Event::Named => {}
            Event::Filter(filters) => self.filters = filters,
            Event::Page(page) => (self.page, self.stale) = (page, true),
            Event::ToggleBoard if self.explorer.is_some() => self.explorer = None,
            Event::ToggleBoard => self.explorer = Some(Explorer::new(cx.settings.size)),
            Event::Resize(size) => self.explorer = Some(Explorer::new(size)),
            Event::Play(action) => self.explorer.as_mut()?.play(action),
            Event::TakeBack(moves) => self.explorer.as_mut()?.take_back(moves),
            Event::Act(key, action) => return self.act(key, action, cx),
            Event::Remove => {
                let mut all = self.hits.as_ref()?.collections.iter();
                let chosen = all.find(|it| Scope::Collection(it.id) == self.filters.scope)?;
                self.edit(Edit::Remove(chosen.clone()), cx);
                self.filters.scope = Scope::All;
            }
            Event::Fill(_) if self.run.as_ref().is_some_and(|run| run.pending.is_some()) => {}
            Event::Fill(filling) => {
                let (is_rebuild, rule) = (filling == Filling::Rebuild, cx.settings.rule);
                let pending = Some(cx.start(|to| Task::FillLibrary(filling, rule, to)));
                self.run = Some(Run { is_rebuild, rule, report: Report::default(), pending });
            }
            Event::Cancel => self.run.as_ref()?.pending.as_ref()?.cancel(),
            Event::Acknowledge => {
                self.run.take_if(|run| run.pending.is_none());
                self.failure = None;
            }
        }
        None
    }

    pub(super) fn find(&mut self, game: &Game) {
        (self.filters, self.explorer, self.hits) =
            (Filters::default(), Some(Explorer::at(game)), None);
    }

    pub(in crate::app) fn await_listing(&mut self) {
        self.listing = true;
    }

    pub(in crate::app) fn follow_listing(&mut self) {
        (self.stale, self.refresh, self.listing) = (true, true, false);
    }

    /// Starts a search if the hits are out of date.
    pub(in crate::app) fn catch_up(&mut self, cx: &mut Context) {
        let Filters { scope, words, from, to, rule, finish, opening } = self.filters.clone();
        let [from, to] = [from, to].map(|text| text.parse::<Period>().ok());
        let position = self.position().map(|state| *state);
        let query = Query { scope, words, from, to, rule, finish, opening, position };
        if self.last_query.replace(query.clone()).as_ref() != Some(&query) {
            (self.page, self.stale) = (0, true);
        }
        if self.stale && self.searching.is_none() && !self.listing && !self.naming {
            let (held, refresh) = (cx.recent.games.clone(), std::mem::take(&mut self.refresh));
            let search = Search { query, page: self.page, held, refresh };
            (self.stale, self.searching) =
                (false, Some(cx.start(|to| Task::SearchLibrary(search, to))));
        }
    }

    fn position(&self) -> Option<Box<State>> {
        Some(self.explorer.as_ref()?.game.state().clone().into())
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
        (self.hits, self.revision) = (Some(hits), self.revision.wrapping_add(1));
    }

    fn hear_run(&mut self, reply: &mut Reply, cx: &mut Context) -> Option<()> {
        let run = self.run.as_mut()?;
        let failed =
            |bug| Filled::Finally(Report { failure: Some(internal(bug)), ..Report::default() });
        match run.pending.as_ref()?.accept(reply)?.unwrap_or_else(failed) {
            Filled::SoFar(report) => run.report = report,
            Filled::Finally(report) => {
                cx.effects
                    .extend(run.is_rebuild.then(|| Effect::Start(Task::ForgetLibrary.into())));
                (run.report, run.pending) = (report, None);
                (self.stale, self.refresh, self.failure) = (true, true, None);
            }
        }
        Some(())
    }
}

impl Behaviour for Library {
    fn scene(&self, _: &Settings) -> Option<Scene<'_>> {
        self.explorer.as_ref().map(Explorer::scene)
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Option<Nav> {
        let Explorer { aim, game } = self.explorer.as_mut()?;
        let point = aim.handle(input, game.state())?;
        self.update(Event::Play(Action::Place(point)), cx)
    }

    fn hear(&mut self, reply: &mut Reply, cx: &mut Context) -> Option<Nav> {
        if let Some(hits) = reply.settle(&mut self.searching) {
            let mut hits =
                hits.unwrap_or_else(|bug| Hits { failure: Some(internal(bug)), ..Hits::default() });
            if self.is_shown {
                cx.notices.set_skipped(std::mem::take(&mut hits.bad_files));
            }
            self.accept(hits);
        }
        self.hear_run(reply, cx);
        self.edits.retain(|(_, pending)| {
            match pending.accept(reply) {
                None => return true,
                Some(Ok(Ok(Some(removal)))) => cx.notices.show(Notice::Removed(removal)),
                Some(Ok(Err(failure))) => self.failure = Some(failure),
                Some(_) => {}
            }
            false
        });
        match reply.settle(&mut self.opening)?.ok()? {
            Ok(record) => return Some(Nav::Push(Route::Copy(record.into(), self.position()))),
            Err(failure) => (self.failure, self.stale) = (Some(failure), true),
        }
        None
    }

    /// A game that was slow to open must not take over another screen.
    fn set_shown(&mut self, is_shown: bool, _: &mut Context) {
        (self.is_shown, self.opening, self.naming) = (is_shown, None, false);
        self.explorer.iter_mut().for_each(|explorer| explorer.aim = Default::default());
    }
}

fn internal(_: Panicked) -> LibraryError {
    LibraryError::Disk(io::Error::other("an internal error").into())
}
