//! What the user does with a game in the list, whether it is their own or an imported one.

use super::Library;
use crate::app::context::Context;
use crate::app::notice::Notice;
use crate::app::screens::{Nav, Route};
use crate::app::task::{Edit, Task};
use crate::library::Key;
use crate::record::Record;
use crate::store::{BadFile, GameId, Request, SavedGame};

#[derive(Clone, Debug)]
pub enum RowAction {
    Open,
    Resume,
    Rename(String),
    Delete,
}

impl Library {
    pub(super) fn act(&mut self, key: Key, action: RowAction, cx: &mut Context) -> Option<Nav> {
        match (key, action) {
            (Key::Unsaved(id), action) => return self.act_on_own(id, action, cx),
            (Key::File(name), action) => match cx.recent.id_of(&name) {
                Some(id) if self.waiting.is_empty() => return self.act_on_own(id, action, cx),
                _ => {
                    cx.ask_disk(Request::Fetch(name));
                    self.waiting.push_back(action);
                }
            },
            (Key::Imported(id), RowAction::Open | RowAction::Resume) => {
                self.opening.get_or_insert_with(|| cx.start(|to| Task::LoadImported(id, to)));
            }
            (Key::Imported(id), RowAction::Rename(title)) => {
                self.edit(Edit::Rename(id, title.trim().into()), cx)
            }
            (Key::Imported(id), RowAction::Delete) => self.edit(Edit::Delete(id), cx),
        }
        None
    }

    /// The disk has read the file that the first waiting action needs.
    pub(in crate::app) fn fetched(
        &mut self,
        game: Result<SavedGame, BadFile>,
        cx: &mut Context,
    ) -> Option<Nav> {
        match (game, self.waiting.pop_front()?) {
            (_, RowAction::Open | RowAction::Resume) if !self.is_shown => {}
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
    pub(in crate::app) fn edit(&mut self, edit: Edit, cx: &mut Context) {
        let renamed = if let Edit::Rename(id, _) = edit { Some(id) } else { None };
        // Saving can be slower than typing, so only the latest name is saved.
        self.edits.retain(|(old, _)| renamed.is_none() || *old != renamed);
        self.edits.push((renamed, cx.start(|to| Task::EditLibrary(edit, to))));
        (self.stale, self.failure) = (true, None);
    }

    fn act_on_own(&self, id: GameId, action: RowAction, cx: &mut Context) -> Option<Nav> {
        let old = cx.recent.get(id)?.clone();
        match action {
            RowAction::Open => return Some(Nav::Push(Route::Saved(id, self.position()))),
            RowAction::Resume => return Some(Nav::Reset(Route::Resume(id))),
            RowAction::Rename(title) if old.title == title.trim() => {}
            RowAction::Rename(title) => {
                cx.ask_disk(Request::Save(id, Record { title: title.trim().into(), ..old }.into()));
            }
            RowAction::Delete => {
                cx.notices.show(Notice::Deleted(id, old.into()));
                cx.ask_disk(Request::Delete(id));
            }
        }
        Some(Nav::Release(id))
    }
}
