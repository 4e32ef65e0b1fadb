//! The library screen: a query, its hits, and what the user does with them.

mod explorer;
mod rows;
mod shelf;

use std::collections::VecDeque;

use explorer::Explorer;
use gomoku_library::{
    DeletedItem, GameLocation, Hits, ImportReport, LibraryError, PlayerStats, Query, ResultKind,
    Scope, Selection, SortColumn, SortOrder,
};
use gomoku_record::{Period, Record};
use gomoku_rules::{Action, Colour, Game, Opening, Rule, Size, State};
use gomoku_store::Settings;
pub use rows::RowAction;
use shelf::Shelf;

use crate::context::Context;
use crate::cursor::Input;
use crate::notice::Notice;
use crate::pending::{Pending, Reply};
use crate::scene::Scene;
use crate::screens::game::{Preparation, SparringStart};
use crate::screens::{Behaviour, Nav, Route};
use crate::task::{
    BookSource, ImportJob, ImportProgress, LibraryEdit, LibrarySearch, LibraryTask, MergeSource,
};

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
    Act(GameLocation, RowAction),
    /// Opens the hit that is this many places from the one that is open.
    Step(isize),
    /// By the same column again, the other way round.
    Sort(SortColumn),
    /// Adds a game to the selection, or takes it out.
    Tick(GameLocation),
    UntickAll,
    OpenBook(BookSource),
    /// Opens a book, and merges the selection into it.
    AddToBook(BookSource),
    /// Removes the collection that is being searched.
    Remove,
    StartImport(ImportJob),
    Cancel,
    /// Puts away the report of the last import or rebuild, and the last failure.
    Acknowledge,
}

/// The query as the user has set it, apart from the position.
type Editing = Pending<Result<Option<DeletedItem>, LibraryError>>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filters {
    pub scope: Scope,
    pub words: String,
    pub player: Option<String>,
    pub colour: Option<Colour>,
    pub from: String,
    pub to: String,
    pub rule: Option<Rule>,
    pub finish: Option<ResultKind>,
    pub opening: Option<Opening>,
}

/// An import or a rebuild, under way or ended.
pub struct Run {
    pub is_rebuild: bool,
    /// What a game is judged by if its file names no rule.
    pub rule: Rule,
    pub report: ImportReport,
    /// While it is under way.
    pub pending: Option<Pending<ImportProgress>>,
}

#[derive(Default)]
pub struct Library {
    pub filters: Filters,
    pub explorer: Option<Explorer>,
    pub order: SortOrder,
    page: usize,
    pub ticked: Vec<GameLocation>,
    /// Among all the hits: the one that was last opened, and one to open when its page has come.
    pub place: Option<usize>,
    wanted: Option<usize>,
    /// Another hit was asked for from the one that is open.
    is_stepping: bool,
    pub shelf: Shelf,
    /// Of the chosen player, with the query that it is made for.
    pub stats: Option<PlayerStats>,
    stats_query: Option<Query>,
    making_stats: Option<Pending<Result<PlayerStats, LibraryError>>>,
    pub hits: Option<Hits>,
    /// Counts the hits that have come.
    pub revision: u32,
    /// One search runs at a time. Whatever changes meanwhile is searched for next.
    searching: Option<Pending<Hits>>,
    last_query: Option<Query>,
    stale: bool,
    /// Until the recent games are listed, the disk may lack this window's last change.
    listing: bool,
    /// The folder of games may have changed since the last search.
    refresh: bool,
    /// What to do with the games whose files the disk is reading, in order.
    waiting: VecDeque<RowAction>,
    /// The imported game that is being read to be shown.
    opening: Option<Pending<Result<Record, LibraryError>>>,
    edits: Vec<Editing>,
    pub run: Option<Run>,
    /// Why the last action on an imported game failed.
    pub failure: Option<LibraryError>,
    is_shown: bool,
}

impl Library {
    pub(crate) fn update(&mut self, event: Event, cx: &mut Context) -> Option<Nav> {
        match event {
            Event::Step(by) => return self.open_hit(self.place?.checked_add_signed(by)?, cx),
            Event::Sort(column) => {
                let is_reversed = self.order == SortOrder { column, is_reversed: false };
                self.order = SortOrder { column, is_reversed };
            }
            Event::Tick(key) if self.ticked.contains(&key) => self.ticked.retain(|it| *it != key),
            Event::Tick(key) => self.ticked.push(key),
            Event::UntickAll => self.ticked.clear(),
            Event::OpenBook(source) => self.shelf.open(source, None, cx),
            Event::AddToBook(source) => {
                let games = MergeSource::Games {
                    selection: self.selection(),
                    unsaved: cx.recent.games.clone(),
                };
                self.shelf.open(source, Some(games), cx);
            }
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
                self.edit(LibraryEdit::Remove(chosen.clone()), cx);
                self.filters.scope = Scope::All;
            }
            Event::StartImport(_) if self.run.as_ref().is_some_and(|run| run.pending.is_some()) => {
            }
            Event::StartImport(filling) => {
                let (is_rebuild, rule) = (filling == ImportJob::Rebuild, cx.settings.rule);
                let pending = Some(cx.start(|ticket| LibraryTask::Import {
                    job: filling,
                    usual_rule: rule,
                    ticket,
                }));
                self.run = Some(Run { is_rebuild, rule, report: ImportReport::default(), pending });
            }
            Event::Cancel => self.run.as_ref()?.pending.as_ref()?.cancel(),
            Event::Acknowledge => {
                self.run.take_if(|run| run.pending.is_none());
                self.failure = None;
            }
        }
        None
    }

    pub(crate) fn search_for_position(&mut self, game: &Game) {
        (self.filters, self.explorer, self.hits) =
            (Filters::default(), Some(Explorer::at(game)), None);
    }

    pub(crate) fn wait_for_listing(&mut self) {
        self.listing = true;
    }

    pub(crate) fn on_games_listed(&mut self) {
        (self.stale, self.refresh, self.listing) = (true, true, false);
    }

    pub(crate) fn cancel_stepping(&mut self) {
        self.is_stepping = false;
    }

    pub(crate) fn list_books(&mut self, cx: &mut Context) {
        self.shelf.list(cx);
    }

    pub fn is_up_to_date(&self) -> bool {
        !self.stale && self.searching.is_none()
    }

    /// The games that are ticked, or else all that were found.
    pub fn selection(&self) -> Selection {
        if self.ticked.is_empty() {
            Selection::Hits(self.query().into())
        } else {
            Selection::Games(self.ticked.clone())
        }
    }

    /// How the first selected game on this page starts.
    pub fn first_selected(&self) -> Option<&State> {
        let games = &self.hits.as_ref()?.games;
        let first =
            games.iter().find(|hit| self.ticked.contains(&hit.location)).or(games.first())?;
        Some(first.outline.game.start())
    }

    fn query(&self) -> Query {
        let Filters { scope, words, player, colour, from, to, rule, finish, opening } =
            self.filters.clone();
        let [from, to] = [from, to].map(|text| text.parse::<Period>().ok());
        let (position, order) = (self.position().map(|state| *state), self.order);
        Query {
            scope,
            words,
            player,
            colour,
            from,
            to,
            rule,
            result: finish,
            opening,
            position,
            order,
        }
    }

    /// The statistics follow the collection, the dates and the rule, but are of both colours.
    fn follow_player(&mut self, cx: &mut Context) {
        let Query { scope, player, from, to, rule, .. } = self.query();
        let query =
            player.is_some().then(|| Query { scope, player, from, to, rule, ..Query::default() });
        if self.stats_query != query {
            let held = cx.recent.games.clone();
            self.making_stats = query.clone().map(|it| {
                cx.start(|ticket| LibraryTask::CountPlayerStats {
                    query: it,
                    unsaved: held,
                    ticket,
                })
            });
            self.stats.take_if(|_| self.stats_query.is_some() || query.is_none());
            self.stats_query = query;
        }
    }

    /// Starts a search if the hits are out of date.
    pub(crate) fn search_if_outdated(&mut self, cx: &mut Context) {
        let query = self.query();
        if self.last_query.replace(query.clone()).as_ref() != Some(&query) {
            (self.page, self.stale) = (0, true);
        }
        if self.stale && self.searching.is_none() && !self.listing {
            let (held, refresh) = (cx.recent.games.clone(), std::mem::take(&mut self.refresh));
            let search = LibrarySearch { query, page: self.page, unsaved: held, refresh };
            (self.stale, self.searching) =
                (false, Some(cx.start(|ticket| LibraryTask::Search { request: search, ticket })));
        }
        self.follow_player(cx);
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
        // Games have come or gone.
        let stock = |it: &Hits| (it.own_games, it.unread, it.collections.clone());
        self.stats_query
            .take_if(|_| self.hits.as_ref().is_some_and(|old| stock(old) != stock(&hits)));
        (self.hits, self.revision) = (Some(hits), self.revision.wrapping_add(1));
    }

    fn hear_edit(&mut self, reply: Reply, cx: &mut Context) -> Option<()> {
        let done = reply.complete_any(&mut self.edits)?;
        match done.ok()? {
            Ok(Some(removal)) => cx.notices.show(Notice::Removed(removal)),
            Ok(None) => {}
            Err(failure) => self.failure = Some(failure),
        }
        self.stats_query = None;
        self.shelf.list(cx);
        Some(())
    }

    fn hear_run(&mut self, reply: Reply, cx: &mut Context) -> Option<()> {
        let run = self.run.as_mut()?;
        let failed = |bug| {
            ImportProgress::Finished(ImportReport {
                failure: Some(LibraryError::from(bug)),
                ..ImportReport::default()
            })
        };
        match run.pending.as_ref()?.accept(reply)?.unwrap_or_else(failed) {
            ImportProgress::Running(report) => run.report = report,
            ImportProgress::Finished(report) => {
                if run.is_rebuild {
                    cx.run(LibraryTask::ClearCache);
                }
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
        let Explorer { cursor, game } = self.explorer.as_mut()?;
        let point = cursor.handle(input, game.state())?;
        self.update(Event::Play(Action::Place(point)), cx)
    }

    fn on_reply(&mut self, reply: Reply, cx: &mut Context) -> Option<Nav> {
        if let Some(hits) = reply.complete(&mut self.searching) {
            let mut hits = hits.unwrap_or_else(|bug| Hits {
                failure: Some(LibraryError::from(bug)),
                ..Hits::default()
            });
            if self.is_shown {
                cx.notices.set_skipped(std::mem::take(&mut hits.bad_files));
            }
            self.accept(hits);
            if let Some(place) = self.wanted.take() {
                return self.open_hit(place, cx);
            }
        }
        match reply.complete(&mut self.making_stats) {
            Some(Ok(Ok(stats))) => self.stats = Some(stats),
            Some(Ok(Err(failure))) => self.failure = Some(failure),
            _ => {}
        }
        self.hear_run(reply, cx);
        self.hear_edit(reply, cx);
        if let Some(mut opening) = self.shelf.on_reply(reply, cx) {
            opening.position = self.position();
            return self.lead_to(Route::Book(opening.into()));
        }
        match reply.complete(&mut self.opening)?.ok()? {
            Ok(record) => return self.lead_to(Route::Copy(record.into(), self.position())),
            Err(failure) => (self.failure, self.stale) = (Some(failure), true),
        }
        None
    }

    /// The board takes any stone, so the rule is the chosen player's, or the filter's, or the user's.
    fn sparring_start(&self, settings: &Settings) -> Option<SparringStart> {
        let laid_out = self.explorer.as_ref().map(|it| &it.game);
        if let Some(repertoire) = self.stats.as_ref().and_then(|it| it.repertoire.clone()) {
            let record = Record::study(repertoire.game(laid_out));
            return Some(SparringStart {
                record,
                preparation: Some(Preparation::Repertoire(repertoire)),
            });
        }
        let rule = self.filters.rule.unwrap_or(settings.rule);
        let empty = || Game::new(State::new(rule, settings.size));
        let mut game = laid_out.map_or_else(empty, Game::clone);
        game.change_rule(rule);
        Some(SparringStart { record: Record::study(game), preparation: None })
    }

    fn set_shown(&mut self, is_shown: bool, _: &mut Context) {
        (self.is_shown, self.opening, self.shelf.opening, self.wanted) =
            (is_shown, None, None, None);
        self.place.take_if(|_| is_shown);
        self.explorer.iter_mut().for_each(|explorer| explorer.cursor = Default::default());
    }
}
