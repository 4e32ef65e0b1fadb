//! What the app does with the reports of the thread that keeps games, settings and progress.

use gomoku_store::{Report, Request, Subject};

use super::App;
use crate::effect::Effect;
use crate::notice::Notice;
use crate::pending::Owner;
use crate::screens::{Nav, Screen};
use crate::services::quit::{Quitting, UnsavedGames};
use crate::stack::OpenScreen;

impl App {
    /// Lists the saved games again, if they are on show: another window may have played meanwhile.
    pub(super) fn list_games(&mut self) {
        if matches!(self.screen(), Screen::Home | Screen::Library) {
            self.cx.ask_disk(Request::List(self.cx.recent.revision));
            self.library.wait_for_listing();
        }
    }

    /// Returns where the report leads, if it leads anywhere.
    pub(super) fn on_disk_report(&mut self, report: Report) -> Option<Nav> {
        let cx = &mut self.cx;
        match report {
            // This window has changed a game since it asked, so the listing is out of date.
            Report::Listed(revision, _) if revision != cx.recent.revision => self.list_games(),
            Report::Listed(_, listing) => {
                cx.recent.replace(listing.games);
                self.library.on_games_listed();
                if matches!(self.stack.front(), Screen::Home) {
                    cx.notices.set_skipped(listing.bad_files);
                }
            }
            Report::Fetched(game) => {
                return self.library.on_game_fetched(game, cx.for_owner(Owner::Library));
            }
            Report::Unfinished(game) => cx.recent.add(game),
            Report::Settled(Ok(())) => cx.effects.push(Effect::Quit),
            Report::Settled(Err((games, fault))) => {
                self.quitting = Quitting::GamesRefused(UnsavedGames::new(games, fault));
                self.pause_game();
            }
            Report::Progress(progress) => cx.progress.merge(progress),
            Report::ProgressSetAside(file) => cx.notices.show(Notice::ProgressSetAside(file)),
            Report::ProgressUnread(file) => cx.notices.show(Notice::ProgressUnread(file)),
            Report::Saving(subject, health) => {
                let are_games_saved = subject == Subject::Games && health.is_ok();
                if are_games_saved && self.quitting.unsaved_games().is_some() {
                    // There is nothing left to ask the user about.
                    self.quitting = Quitting::No;
                }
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

    fn pause_game(&mut self) {
        if let Some(OpenScreen { id, screen: Screen::Play(play) }) = self.stack.front_mut() {
            play.pause(self.cx.for_owner(Owner::Screen(*id)));
        }
    }
}
