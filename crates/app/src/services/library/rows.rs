//! What the user does with a game in the list, whether it is their own or an imported one.

use gomoku_library::{GAMES_PER_PAGE, GameLocation};
use gomoku_record::{Heading, Record};
use gomoku_store::{BadFile, GameId, SavedGame, StoreRequest};

use super::Library;
use crate::context::{Command, Context};
use crate::notice::Notice;
use crate::screens::{Nav, Route};
use crate::task::{BookSource, LibraryEdit, LibraryTask};

#[derive(Clone, Debug)]
pub enum RowAction {
    Open,
    Resume,
    Describe(Box<Heading>),
    Delete,
}

impl Library {
    pub(super) fn act(
        &mut self,
        key: GameLocation,
        action: RowAction,
        cx: &mut Context,
    ) -> Option<Nav> {
        let hits = self.hits.as_ref();
        let found = hits.and_then(|hits| {
            let row = hits.games.iter().position(|hit| hit.location == key)?;
            Some((hits.page * GAMES_PER_PAGE + row, hits.games[row].book_moves.is_some()))
        });
        match action {
            RowAction::Open => self.place = found.map(|it| it.0),
            RowAction::Delete => self.ticked.retain(|it| *it != key),
            RowAction::Resume | RowAction::Describe(_) => {}
        }
        match (key, action) {
            (GameLocation::Unsaved(id), action) => return self.act_on_own(id, action, cx),
            (GameLocation::File(name), action) => match cx.recent.id_of(&name) {
                Some(id) if self.waiting.is_empty() => return self.act_on_own(id, action, cx),
                _ => {
                    cx.ask_disk(StoreRequest::LoadGame(name));
                    self.waiting.push_back(action);
                }
            },
            (GameLocation::Imported(id), RowAction::Open) if found.is_some_and(|it| it.1) => {
                self.shelf.open(BookSource::Imported(id), None, cx)
            }
            (GameLocation::Imported(id), RowAction::Open | RowAction::Resume) => {
                self.opening = Some(cx.start(|ticket| LibraryTask::LoadImported { id, ticket }));
            }
            (GameLocation::Imported(id), RowAction::Describe(it)) => {
                self.edit(LibraryEdit::Describe(id, it), cx)
            }
            (GameLocation::Imported(id), RowAction::Delete) => {
                self.edit(LibraryEdit::Delete(id), cx)
            }
        }
        None
    }

    /// Opens the game at this place among all the hits, once its page is here.
    pub(super) fn open_hit(&mut self, place: usize, cx: &mut Context) -> Option<Nav> {
        let hits = self.hits.as_ref().filter(|hits| place < hits.listed)?;
        self.is_stepping = !self.is_shown;
        if place / GAMES_PER_PAGE == hits.page {
            return self.act(
                hits.games.get(place % GAMES_PER_PAGE)?.location.clone(),
                RowAction::Open,
                cx,
            );
        }
        (self.page, self.stale, self.wanted) = (place / GAMES_PER_PAGE, true, Some(place));
        self.search_if_outdated(cx);
        None
    }

    /// Over the list, or in the place of the hit that is open. One that was slow to open must not take
    /// over any other screen.
    pub(super) fn lead_to(&self, route: Route) -> Option<Nav> {
        match (self.is_shown, self.is_stepping) {
            (true, _) => Some(Nav::Push(route)),
            (false, is_stepping) => is_stepping.then_some(Nav::Replace(route)),
        }
    }

    /// The disk has read the file that the first waiting action needs.
    pub(crate) fn on_game_fetched(
        &mut self,
        game: Result<SavedGame, BadFile>,
        cx: &mut Context,
    ) -> Option<Nav> {
        match (game, self.waiting.pop_front()?) {
            (_, RowAction::Resume) if !self.is_shown => {}
            (Ok(game), action) => {
                let id = game.id;
                cx.recent.add(game);
                return self.act_on_own(id, action, cx);
            }
            (Err(bad_file), _) => {
                (self.stale, self.refresh) = (true, true);
                cx.notices.show(Notice::NotOpened(bad_file));
            }
        }
        None
    }

    /// The search that follows waits its turn behind the edit.
    pub(crate) fn edit(&mut self, edit: LibraryEdit, cx: &mut Context) {
        self.edits.push(cx.start(|ticket| LibraryTask::Edit { edit, ticket }));
        (self.stale, self.failure) = (true, None);
    }

    fn act_on_own(&self, id: GameId, action: RowAction, cx: &mut Context) -> Option<Nav> {
        let mut record: Record = cx.recent.get(id)?.clone();
        match action {
            RowAction::Open => return self.lead_to(Route::Saved(id, self.position())),
            RowAction::Resume => return Some(Nav::Reset(Route::Resume(id))),
            RowAction::Describe(heading) if *heading == record.heading() => {}
            RowAction::Describe(heading) => {
                record.set_heading(&heading);
                cx.ask_disk(StoreRequest::SaveGame(id, record.into()));
            }
            RowAction::Delete => {
                cx.notices.show(Notice::Deleted(id, record.into()));
                cx.ask_disk(StoreRequest::TrashGame(id));
            }
        }
        cx.command(Command::ReleaseGame(id));
        None
    }
}
