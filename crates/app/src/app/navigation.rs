//! Going from one screen to another, and what that means for the rest of the app.
//!
//! The open screens are a stack above the home screen, and its *height* is their number. The
//! *unattended* game is a local game whose screen was left before the computer had moved.

use gomoku_coach::progress::Progress;
use gomoku_record::Record;
use gomoku_rules::Action;
use gomoku_store::GameId;

use super::App;
use crate::notice::Notice;
use crate::pending::Owner;
use crate::screens::game::LocalGame;
use crate::screens::{Nav, Route, Screen};
use crate::stack::OpenScreen;

impl App {
    pub(super) fn go(&mut self, nav: Nav) {
        let height = self.stack.height();
        match nav {
            Nav::Push(route) => self.open_above(height, route),
            Nav::Replace(route) => self.open_above(height.saturating_sub(1), route),
            Nav::Reset(route) => self.open_above(0, route),
            Nav::Back => self.go_back(),
            Nav::Home => self.return_to(0),
        }
    }

    /// How to open a route that can be asked for on any screen, such as a file. The library and the
    /// list of lessons stay open behind it, to go back to. Any other screen is closed.
    pub(super) fn nav_from_anywhere(&self, route: Route) -> Nav {
        if matches!(self.screen(), Screen::Library | Screen::Learn(_)) {
            Nav::Push(route)
        } else {
            Nav::Reset(route)
        }
    }

    /// Closes the game in front, and adds its `moves` to the screen behind. If that screen cannot
    /// take them, they are added to a copy of `record` on a new study board.
    pub(super) fn adopt_variation(&mut self, record: Box<Record>, moves: Vec<Action>) {
        self.go_back();
        let is_adopted =
            self.front_behaviour_mut().is_some_and(|(screen, cx)| screen.adopt(&moves, cx));
        if !is_adopted {
            self.go(Nav::Push(Route::Variation(record, moves)));
        }
    }

    /// Closes whatever is out of sight and might save its own old copy of `game`.
    pub(super) fn release_game(&mut self, game: GameId) {
        if self.is_unattended(game) {
            self.unattended = None;
        }
        self.close_hidden_studies();
    }

    /// Lets go of the unattended game once it has nothing more to do. The menu's Continue button
    /// reopens it from its saved record.
    pub(super) fn drop_stopped_game(&mut self) {
        if self.unattended_game().is_some_and(|game| !game.goes_on_unattended()) {
            self.unattended = None;
        }
    }

    fn unattended_game(&self) -> Option<&LocalGame> {
        self.unattended.as_ref()?.screen.local_game()
    }

    fn is_unattended(&self, id: GameId) -> bool {
        self.unattended_game().is_some_and(|game| game.id == id)
    }

    /// Steps back within the screen in front if it has such a step, and otherwise closes it.
    fn go_back(&mut self) {
        let Some(height_below) = self.stack.height().checked_sub(1) else { return };
        let has_stepped_back = self.front_behaviour_mut().is_some_and(|(screen, _)| screen.back());
        if !has_stepped_back {
            self.return_to(height_below);
        }
    }

    /// Closes all but the lowest `height` screens.
    fn return_to(&mut self, height: usize) {
        self.close_screens_above(height);
        self.refresh_front();
    }

    /// Opens a screen, in the place of all but the lowest `height` screens.
    fn open_above(&mut self, height: usize, route: Route) {
        if matches!(route, Route::Online) {
            if self.screen().is_online() {
                return;
            }
        } else if self.online.is_user_playing() {
            // In the middle of an online game, no other screen may be opened.
            self.cx.notices.show(Notice::SeatedOnline);
            return;
        }
        // Hidden study boards are closed in two cases. A search for a position keeps only the board
        // that it came from. A saved game must not be open on two boards at once.
        let closes_studies = matches!(route, Route::Find(_) | Route::Saved(..));
        let Some(next) = self.make_screen(route) else { return };

        self.close_screens_above(height);
        if closes_studies {
            self.close_hidden_studies();
        }
        match next.screen {
            // The engine thinks about one game at a time.
            Screen::Game(_) => self.unattended = None,
            // A hidden screen of a book would not show the edits that are made in the new one.
            Screen::Book(_) => self.stack.close_hidden(|screen| matches!(screen, Screen::Book(_))),
            _ => {}
        }
        self.stack.push(next);
        self.refresh_front();
    }

    /// Makes the screen that `route` leads to, unless there is nothing to show.
    fn make_screen(&mut self, route: Route) -> Option<OpenScreen> {
        match &route {
            Route::Resume(game) if self.is_unattended(*game) => return self.unattended.take(),
            Route::Find(game) => self.library.search_for_position(game),
            _ => {}
        }
        let id = self.stack.new_id();
        let screen = Screen::open(route, self.cx.for_owner(Owner::Screen(id)))?;
        Some(OpenScreen { id, screen })
    }

    /// Hides the screen in front, and saves and closes all but the lowest `height` screens.
    fn close_screens_above(&mut self, height: usize) {
        if let Some((screen, cx)) = self.front_behaviour_mut() {
            screen.set_shown(false, cx);
        }
        // A game of the library that is still being read must not replace the next screen.
        self.library.cancel_stepping();
        // A closed game becomes the unattended one, and is dropped below if it need not go on.
        for mut closed in self.stack.pop_to(height) {
            closed.call(&mut self.cx, |screen, cx| screen.save(cx));
            if closed.screen.local_game().is_some() {
                self.unattended = Some(closed);
            }
        }
        self.drop_stopped_game();
    }

    /// Every edit on a study board is saved at once, so closing one loses nothing.
    fn close_hidden_studies(&mut self) {
        self.stack.close_hidden(|screen| matches!(screen, Screen::Study(_)));
    }

    /// Brings the screen that has come to the front up to date.
    fn refresh_front(&mut self) {
        if let Some((screen, cx)) = self.front_behaviour_mut() {
            screen.set_shown(true, cx);
        }
        // A slow file must not take the user away from where they have gone since.
        self.files.give_up_reading();
        self.cx.notices.leave_screen();
        if matches!(self.screen(), Screen::Home) || self.has_started_in_a_game() {
            // This adds nothing, but brings in the progress that other windows have saved.
            self.cx.save_progress(Progress::default());
        }
        if matches!(self.screen(), Screen::Library | Screen::Book(_)) {
            self.library.list_books(self.cx.for_owner(Owner::Library));
        }
        self.list_games();
    }
}
