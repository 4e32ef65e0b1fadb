//! The library: a search through the user's own games and the imported ones, and what they do with
//! the games that it finds, its *hits*.
//!
//! It outlives its screen, so a search is still there after a look at a game, and an import goes on
//! meanwhile. Start at [`Event`], which lists what the user can do.

mod books;
mod event;
mod explorer;
mod filters;
mod import;
mod player;
mod rows;
mod search;
mod selection;

use std::collections::VecDeque;

use books::BookList;
pub use event::{Event, ExplorerEdit, RowAction};
pub use explorer::Explorer;
pub use filters::Filters;
use gomoku_library::{
    BookMetadata, DeletedItem, GameLocation, Hits, LibraryError, PlayerStats, Query, Scope,
    SortOrder,
};
use gomoku_record::Record;
use gomoku_rules::{Action, Game, State};
use gomoku_store::Settings;
pub use import::ImportStatus;
use player::ChosenPlayer;
use rows::Stepping;
use search::GameSearch;

use crate::context::Context;
use crate::cursor::{Cursor, Input};
use crate::pending::{Pending, Reply};
use crate::scene::Scene;
use crate::screens::book::BookToOpen;
use crate::screens::game::{Preparation, SparringStart};
use crate::screens::{Behaviour, Nav, Route};
use crate::task::{LibraryEdit, MergeSource};

/// The state of the library, whether or not its screen is open.
#[derive(Default)]
pub struct Library {
    pub filters: Filters,
    pub order: SortOrder,
    /// The board with the position to search for, while it is open.
    pub explorer: Option<Explorer>,
    /// The games whose boxes are ticked, on any page.
    pub ticked: Vec<GameLocation>,
    /// The import that is running, or the last one until its report is dismissed.
    pub import: Option<ImportStatus>,
    /// Why the last action on the database failed.
    pub error: Option<LibraryError>,

    /// Whether the library's screen is in front.
    is_shown: bool,
    search: GameSearch,
    /// The statistics of the player whom the filters name.
    player: ChosenPlayer,
    book_list: BookList,
    /// Where the user is among the hits, while one of them is open on the study board.
    stepping: Stepping,
    /// What is to be done with the games whose files the disk is reading, in order.
    actions_awaiting_files: VecDeque<RowAction>,
    /// The imported game that is being read to be shown.
    loading_game: Option<Pending<Result<Record, LibraryError>>>,
    /// The changes to the database that are under way.
    edits: Vec<Pending<Result<Option<DeletedItem>, LibraryError>>>,
}

impl Library {
    /// One page of the games that were last found. There is none before the first search has ended.
    pub fn hits(&self) -> Option<&Hits> {
        self.search.hits.as_ref()
    }

    /// A number that changes whenever new [`hits`](Self::hits) arrive.
    pub fn hits_revision(&self) -> u32 {
        self.search.revision
    }

    /// Whether the hits are those of the filters as they stand.
    pub fn is_up_to_date(&self) -> bool {
        self.search.is_up_to_date()
    }

    /// The index of the hit that was last opened, among those of all pages.
    pub fn open_hit_index(&self) -> Option<usize> {
        self.stepping.current
    }

    /// The statistics of the player whom the filters name, once they have been counted.
    pub fn player_stats(&self) -> Option<&PlayerStats> {
        self.player.stats.as_ref()
    }

    pub fn books(&self) -> &[BookMetadata] {
        &self.book_list.books
    }

    pub fn is_importing(&self) -> bool {
        self.import.as_ref().is_some_and(ImportStatus::is_running)
    }

    pub(crate) fn update(&mut self, event: Event, cx: &mut Context) -> Option<Nav> {
        match event {
            Event::Filter(filters) => self.filters = filters,
            Event::Sort(column) => {
                let was_sorted_forwards = self.order == SortOrder { column, is_reversed: false };
                self.order = SortOrder { column, is_reversed: was_sorted_forwards };
            }
            Event::ShowPage(page) => self.search.turn_to_page(page),
            Event::ToggleExplorer => {
                self.explorer = match self.explorer {
                    Some(_) => None,
                    None => Some(Explorer::empty(cx.settings.size)),
                };
            }
            Event::Explore(edit) => {
                if let Some(explorer) = &mut self.explorer {
                    explorer.edit(edit);
                }
            }

            Event::Act(location, action) => return self.act_on_row(location, action, cx),
            Event::StepThroughHits(by) => {
                let index = self.stepping.current?.checked_add_signed(by)?;
                return self.open_hit(index, cx);
            }
            Event::ToggleTick(location) => self.toggle_tick(location),
            Event::UntickAll => self.ticked.clear(),

            Event::OpenBook(source) => self.book_list.load(source, None, cx),
            Event::AddToBook(source) => {
                let unsaved = cx.recent.games.clone();
                let games = MergeSource::Games { selection: self.selection(), unsaved };
                self.book_list.load(source, Some(games), cx);
            }

            Event::RemoveCollection => self.remove_collection(cx),
            Event::StartImport(job) => {
                if !self.is_importing() {
                    self.import = Some(ImportStatus::start(job, cx));
                }
            }
            Event::CancelImport => {
                if let Some(import) = &self.import {
                    import.cancel();
                }
            }
            Event::DismissReport => {
                self.import.take_if(|import| !import.is_running());
                self.error = None;
            }
        }
        None
    }

    /// Clears the filters, and looks for the position at `game`'s cursor.
    pub(crate) fn search_for_position(&mut self, game: &Game) {
        self.filters = Filters::default();
        self.explorer = Some(Explorer::at(game));
        self.search.hits = None;
    }

    /// Starts a search, and a count of the chosen player's games, if either is out of date.
    pub(crate) fn search_if_outdated(&mut self, cx: &mut Context) {
        self.search.start_if_outdated(self.query(), cx);
        self.player.count_if_outdated(self.filters.player_query(), cx);
    }

    /// Holds back any search until the disk has listed the saved games, and
    /// [`on_games_listed`](Self::on_games_listed) is called.
    pub(crate) fn wait_for_listing(&mut self) {
        self.search.wait_for_listing();
    }

    pub(crate) fn on_games_listed(&mut self) {
        self.search.on_games_listed();
    }

    /// Keeps a hit that is slow to open from replacing the screen that the user has gone to.
    pub(crate) fn cancel_stepping(&mut self) {
        self.stepping.is_replacing = false;
    }

    pub(crate) fn list_books(&mut self, cx: &mut Context) {
        self.book_list.refresh(cx);
    }

    fn query(&self) -> Query {
        let position = self.position().map(|position| *position);
        Query { position, order: self.order, ..self.filters.query() }
    }

    /// The position that is being searched for.
    fn position(&self) -> Option<Box<State>> {
        let explorer = self.explorer.as_ref()?;
        Some(Box::new(explorer.game.state().clone()))
    }

    /// Removes the imported collection that the filters name.
    fn remove_collection(&mut self, cx: &mut Context) {
        let Scope::Collection(id) = self.filters.scope else { return };
        let Some(hits) = self.hits() else { return };
        if let Some(collection) = hits.collections.iter().find(|collection| collection.id == id) {
            self.edit(LibraryEdit::RemoveCollection(collection.clone()), cx);
            self.filters.scope = Scope::All;
        }
    }

    fn on_hits(&mut self, mut hits: Hits, cx: &mut Context) -> Option<Nav> {
        if self.is_shown {
            cx.notices.set_skipped(std::mem::take(&mut hits.bad_files));
        }
        // The chosen collection may be gone: removed in another window, or emptied in this one.
        if let Scope::Collection(id) = self.filters.scope
            && hits.collections.iter().all(|collection| collection.id != id)
        {
            self.filters.scope = Scope::All;
        }
        if self.hits().is_some_and(|old| have_games_come_or_gone(old, &hits)) {
            self.player.mark_outdated();
        }
        self.search.set_hits(hits);
        // The user may have stepped to a hit whose page has only just come.
        let index_to_open = self.stepping.waiting_for_page.take()?;
        self.open_hit(index_to_open, cx)
    }
}

fn have_games_come_or_gone(old: &Hits, new: &Hits) -> bool {
    // `unread` counts the user's files that are not indexed yet.
    old.own_games != new.own_games || old.unread != new.unread || old.collections != new.collections
}

impl Behaviour for Library {
    fn scene(&self, _: &Settings) -> Option<Scene<'_>> {
        self.explorer.as_ref().map(Explorer::scene)
    }

    fn input(&mut self, input: Input, _: &mut Context) -> Option<Nav> {
        if let Some(explorer) = &mut self.explorer
            && let Some(point) = explorer.cursor.handle(input, explorer.game.state())
        {
            explorer.edit(ExplorerEdit::Play(Action::Place(point)));
        }
        None
    }

    fn on_reply(&mut self, reply: Reply, cx: &mut Context) -> Option<Nav> {
        if let Some(hits) = self.search.take_reply(reply) {
            return self.on_hits(hits, cx);
        }
        if let Err(error) = self.player.on_reply(reply) {
            self.error = Some(error);
        }
        if let Some(import) = &mut self.import {
            let has_ended = import.on_reply(reply, cx);
            if has_ended {
                self.search.mark_folder_changed();
                self.error = None;
            }
        }
        self.on_edit_reply(reply, cx);
        if let Some(book) = self.book_list.on_reply(reply, cx) {
            let book = Box::new(BookToOpen { position: self.position(), ..book });
            return self.nav_to(Route::Book(book));
        }
        self.on_imported_game_reply(reply)
    }

    /// The start of a game that plays out the explorer's position. The explorer has no rule of its
    /// own, so the game takes that of the chosen player's *repertoire*, the moves that they are
    /// known to play, or else of the filters, or else of the settings.
    fn sparring_start(&self, settings: &Settings) -> Option<SparringStart> {
        let laid_out = self.explorer.as_ref().map(|explorer| &explorer.game);
        if let Some(repertoire) = self.player_stats().and_then(|stats| stats.repertoire.clone()) {
            return Some(SparringStart {
                record: Record::study(repertoire.game(laid_out)),
                preparation: Some(Preparation::Repertoire(repertoire)),
            });
        }
        let rule = self.filters.rule.unwrap_or(settings.rule);
        let mut game =
            laid_out.cloned().unwrap_or_else(|| Game::new(State::new(rule, settings.size)));
        game.change_rule(rule);
        Some(SparringStart { record: Record::study(game), preparation: None })
    }

    fn set_shown(&mut self, is_shown: bool, _: &mut Context) {
        self.is_shown = is_shown;
        self.loading_game = None;
        self.book_list.stop_loading();
        self.stepping.waiting_for_page = None;
        if is_shown {
            self.stepping.current = None;
        }
        if let Some(explorer) = &mut self.explorer {
            explorer.cursor = Cursor::default();
        }
    }
}
