//! What the app does with the reports of the thread that keeps games, settings and progress.
//!
//! `cx.recent` is this window's copy of the latest games. Its `revision` counts this window's
//! changes to them, and a listing quotes the count at which it was asked for.

use gomoku_store::{FileKind, RefusedGames, StoreReply, StoreRequest};

use super::App;
use crate::effect::Effect;
use crate::notice::Notice;
use crate::pending::Owner;
use crate::screens::game::GameMode;
use crate::screens::{Nav, Screen};
use crate::services::quit::{Quitting, UnsavedGames};

impl App {
    /// Lists the saved games again, if they are on show: another window may have played meanwhile.
    pub(super) fn list_games(&mut self) {
        if matches!(self.screen(), Screen::Home | Screen::Library) || self.has_started_in_a_game() {
            self.cx.ask_disk(StoreRequest::ListGames { revision: self.cx.recent.revision });
            self.library.wait_for_listing();
        }
    }

    /// Whether the app went straight into a game against the computer, and has yet to read the
    /// earlier games, on which the rating and the advice after it depend.
    pub(super) fn has_started_in_a_game(&self) -> bool {
        let game = self.screen().local_game();
        !self.cx.recent.is_listed && game.is_some_and(|game| game.mode() == GameMode::Computer)
    }

    /// Handles a report, and returns the change of screen that it calls for, if any.
    pub(super) fn on_disk_report(&mut self, report: StoreReply) -> Option<Nav> {
        let cx = &mut self.cx;
        match report {
            // This window has changed a game since it asked, so the listing is out of date.
            StoreReply::GamesListed { revision, .. } if revision != cx.recent.revision => {
                self.list_games()
            }
            StoreReply::GamesListed { list, .. } => {
                cx.recent.replace(list.games);
                self.library.on_games_listed();
                if matches!(self.stack.front(), Screen::Home) {
                    cx.notices.set_skipped(list.bad_files);
                }
            }
            StoreReply::GameLoaded(game) => {
                return self.library.on_game_loaded(game, cx.for_owner(Owner::Library));
            }
            StoreReply::UnfinishedGameFound(game) => cx.recent.add(game),
            // The app asks for a flush only when the user quits.
            StoreReply::Flushed(Ok(())) => cx.effects.push(Effect::Quit),
            StoreReply::Flushed(Err(RefusedGames { games, error })) => {
                self.quitting = Quitting::GamesRefused(UnsavedGames::new(games, error));
                self.pause_game();
            }
            StoreReply::Progress(progress) => cx.progress.merge(progress),
            StoreReply::ProgressSetAside(file) => cx.notices.show(Notice::ProgressSetAside(file)),
            StoreReply::ProgressUnread(file) => cx.notices.show(Notice::ProgressUnread(file)),
            StoreReply::SaveStatus(kind, status) => {
                let are_games_saved = kind == FileKind::Games && status.is_ok();
                if are_games_saved && self.quitting.unsaved_games().is_some() {
                    // The games are safe after all, so the question about losing them is closed.
                    self.quitting = Quitting::No;
                }
                cx.notices.set_save_status(kind, status);
            }
            // The game was shown as deleted at once, so that notice and the list are put right.
            StoreReply::NotTrashed(error) => {
                cx.notices.retract_deletion();
                cx.notices.show(Notice::NotDeleted(error));
                self.list_games();
            }
        }
        None
    }
}
