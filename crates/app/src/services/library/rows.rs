//! What the user does with a game in the library's list.
//!
//! One of the user's own games is a file, which may have to be read first. An imported game is in
//! the library's database. A *hit* is a game that the library's search has found.

use gomoku_library::{GAMES_PER_PAGE, GameLocation, ImportedId};
use gomoku_store::{BadFile, GameId, SavedGame, StoreRequest};

use super::{Library, RowAction};
use crate::context::{Command, Context};
use crate::notice::Notice;
use crate::pending::Reply;
use crate::screens::{Nav, Route};
use crate::task::{BookSource, LibraryEdit, LibraryTask};

/// Where the user is among the hits, while one of them is open on the study board. Each index
/// counts through the hits of all pages.
#[derive(Default)]
pub(super) struct Stepping {
    /// The index of the hit that was last opened.
    pub current: Option<usize>,
    /// The index of a hit that is to be opened once its page has come.
    pub waiting_for_page: Option<usize>,
    /// Whether the user has stepped from an open hit to another, whose screen is to replace the
    /// open one.
    pub is_replacing: bool,
}

impl Library {
    pub(super) fn act_on_row(
        &mut self,
        location: GameLocation,
        action: RowAction,
        cx: &mut Context,
    ) -> Option<Nav> {
        match action {
            RowAction::Open => self.stepping.current = self.index_among_hits(&location),
            RowAction::Delete => self.ticked.retain(|ticked| *ticked != location),
            RowAction::Resume | RowAction::SetHeading(_) => {}
        }
        match location {
            // This game has no file yet, so this window has the only copy.
            GameLocation::Unsaved(id) => self.act_on_own_game(id, action, cx),
            GameLocation::File(name) => {
                // Actions are carried out in order, so this one must not overtake those that wait.
                if self.actions_awaiting_files.is_empty()
                    && let Some(id) = cx.recent.id_of(&name)
                {
                    return self.act_on_own_game(id, action, cx);
                }
                cx.ask_disk(StoreRequest::LoadGame(name));
                self.actions_awaiting_files.push_back(action);
                None
            }
            GameLocation::Imported(id) => {
                self.act_on_imported_game(id, action, cx);
                None
            }
        }
    }

    /// Carries out the first waiting action, whose file the disk has read.
    pub(crate) fn on_game_loaded(
        &mut self,
        game: Result<SavedGame, BadFile>,
        cx: &mut Context,
    ) -> Option<Nav> {
        let action = self.actions_awaiting_files.pop_front()?;
        // The user has left the library meanwhile, and must not be taken into a game.
        if matches!(action, RowAction::Resume) && !self.is_shown {
            return None;
        }
        match game {
            Ok(game) => {
                let id = game.id;
                cx.recent.add(game);
                self.act_on_own_game(id, action, cx)
            }
            Err(bad_file) => {
                self.search.mark_folder_changed();
                cx.notices.show(Notice::NotOpened(bad_file));
                None
            }
        }
    }

    /// Changes the library's database. The next search runs on the same thread after the edit, and
    /// so finds the change.
    pub(crate) fn edit(&mut self, edit: LibraryEdit, cx: &mut Context) {
        self.edits.push(cx.start(|ticket| LibraryTask::Edit { edit, ticket }));
        self.search.mark_outdated();
        self.error = None;
    }

    pub(super) fn on_edit_reply(&mut self, reply: Reply, cx: &mut Context) {
        let Some(Ok(result)) = reply.complete_any(&mut self.edits) else { return };
        match result {
            Ok(Some(deleted)) => cx.notices.show(Notice::LibraryItemDeleted(deleted)),
            Ok(None) => {}
            Err(error) => self.error = Some(error),
        }
        self.player.mark_outdated();
        self.book_list.refresh(cx);
    }

    /// Opens the imported game that was being read, if the reply brings it.
    pub(super) fn on_imported_game_reply(&mut self, reply: Reply) -> Option<Nav> {
        let Some(Ok(result)) = reply.complete(&mut self.loading_game) else { return None };
        match result {
            Ok(record) => self.nav_to(Route::Copy(Box::new(record), self.position())),
            Err(error) => {
                self.error = Some(error);
                self.search.mark_outdated();
                None
            }
        }
    }

    /// Opens the hit with this index among those of all pages. Its page is searched for if need be.
    pub(super) fn open_hit(&mut self, index: usize, cx: &mut Context) -> Option<Nav> {
        let hits = self.search.hits.as_ref().filter(|hits| index < hits.listed)?;
        self.stepping.is_replacing = !self.is_shown;
        let page = index / GAMES_PER_PAGE;
        if page == hits.page {
            let location = hits.games.get(index % GAMES_PER_PAGE)?.location.clone();
            return self.act_on_row(location, RowAction::Open, cx);
        }
        self.stepping.waiting_for_page = Some(index);
        self.search.turn_to_page(page);
        self.search_if_outdated(cx);
        None
    }

    /// Opens `route` above the list, or in the place of the hit that is open. If the user has gone
    /// anywhere else meanwhile, it is not opened at all.
    pub(super) fn nav_to(&self, route: Route) -> Option<Nav> {
        if self.is_shown {
            Some(Nav::Push(route))
        } else if self.stepping.is_replacing {
            Some(Nav::Replace(route))
        } else {
            None
        }
    }

    fn index_among_hits(&self, location: &GameLocation) -> Option<usize> {
        let hits = self.hits()?;
        let row = hits.games.iter().position(|hit| hit.location == *location)?;
        Some(hits.page * GAMES_PER_PAGE + row)
    }

    /// Whether this imported hit is an opening book. Only a book's hit has `book_moves`.
    fn is_listed_as_book(&self, id: ImportedId) -> bool {
        let Some(hits) = self.hits() else { return false };
        let location = GameLocation::Imported(id);
        hits.games.iter().any(|hit| hit.location == location && hit.book_moves.is_some())
    }

    fn act_on_imported_game(&mut self, id: ImportedId, action: RowAction, cx: &mut Context) {
        match action {
            RowAction::Open if self.is_listed_as_book(id) => {
                self.book_list.load(BookSource::Imported(id), None, cx);
            }
            // Only the user's own games can be played on, so this one is just opened.
            RowAction::Open | RowAction::Resume => {
                self.loading_game =
                    Some(cx.start(|ticket| LibraryTask::LoadImported { id, ticket }));
            }
            RowAction::SetHeading(heading) => self.edit(LibraryEdit::SetHeading(id, heading), cx),
            RowAction::Delete => self.edit(LibraryEdit::DeleteGame(id), cx),
        }
    }

    fn act_on_own_game(&self, id: GameId, action: RowAction, cx: &mut Context) -> Option<Nav> {
        let mut record = cx.recent.get(id)?.clone();
        match action {
            RowAction::Open => return self.nav_to(Route::Saved(id, self.position())),
            RowAction::Resume => return Some(Nav::Reset(Route::Resume(id))),
            RowAction::SetHeading(heading) => {
                if *heading != record.heading() {
                    record.set_heading(&heading);
                    cx.ask_disk(StoreRequest::SaveGame(id, record.into()));
                }
            }
            RowAction::Delete => {
                cx.command(Command::Adjudicate(Box::new(record.clone())));
                cx.notices.show(Notice::OwnGameDeleted(id, record.into()));
                cx.ask_disk(StoreRequest::TrashGame(id));
            }
        }
        // The game has changed or gone, so no hidden screen may save its old copy.
        cx.command(Command::ReleaseGame(id));
        None
    }
}
