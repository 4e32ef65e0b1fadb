//! Joins the game screen to the online service. An online game is kept by that service, and the
//! screen only shows it.

use super::App;
use crate::cursor::Input;
use crate::online::{self, Destination};
use crate::pending::Owner;
use crate::screens::game::{self, GameMode, GameScreen};
use crate::screens::{Nav, Route, Screen};
use crate::stack::OpenScreen;

impl App {
    /// Passes a button or a shortcut to the game screen.
    pub(super) fn update_game(&mut self, event: game::Event) -> Option<Nav> {
        let Some(OpenScreen { id, screen: Screen::Game(screen) }) = self.stack.front_mut() else {
            // The game screen has been left since the event was sent.
            return None;
        };
        screen.update(event, &mut self.online, self.cx.for_owner(Owner::Screen(*id)))
    }

    /// Passes an event to the online service, and returns the screen that it leads to, if any.
    pub(super) fn update_online(&mut self, event: online::Event) -> Option<Nav> {
        let nav = match self.online.update(event, self.cx.for_owner(Owner::Online))? {
            Destination::Online => Nav::Reset(Route::Online),
            Destination::Home => Nav::Home,
        };
        Some(nav)
    }

    /// Passes the input to the board in front, which may be that of an online game.
    pub(super) fn board_input(&mut self, input: Input) -> Option<Nav> {
        if let Some(OpenScreen { id, screen: Screen::Game(screen) }) = self.stack.front_mut() {
            screen.board_input(input, &mut self.online, self.cx.for_owner(Owner::Screen(*id)));
            return None;
        }
        let (screen, cx) = self.front_behaviour_mut()?;
        screen.input(input, cx)
    }

    /// Brings the screen in front into step with its game, after anything has happened.
    pub(super) fn sync_game_screen(&mut self) {
        self.online.set_shown(self.screen().is_online());
        let Some(OpenScreen { screen, .. }) = self.stack.front_mut() else { return };
        if screen.is_online() {
            // It is the host's messages, and not the user, that lead from the lobby to a game.
            // The service has a *table* once both players of its game are seated.
            let game_id = self.online.table().map(|table| table.game.id());
            if screen.online_game_id() != game_id {
                *screen = match game_id {
                    Some(id) => Screen::Game(Box::new(GameScreen::online(id, self.cx.now.instant))),
                    None => Screen::Lobby,
                };
            }
        }
        if let Screen::Game(screen) = screen {
            screen.drop_stale_input(&self.online);
        }
    }

    /// A game against the computer that is in front has broken off the rated one before it.
    pub(super) fn judge_game_left_behind(&mut self) {
        let Some(game) = self.stack.front().local_game() else { return };
        if game.mode() == GameMode::Computer && !game.is_sparring() {
            self.adjudicator.judge_game_before(game.id, self.cx.for_owner(Owner::Adjudicator));
        }
    }

    /// Pauses the game in front, if it is one that can be paused.
    pub(super) fn pause_game(&mut self) {
        if let Some(OpenScreen { screen: Screen::Game(screen), .. }) = self.stack.front_mut()
            && let Some(game) = screen.local_game_mut()
        {
            game.pause(&self.cx);
        }
    }
}
