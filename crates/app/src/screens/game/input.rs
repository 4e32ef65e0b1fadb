//! Turns what the user does on the game screen into requests to its game.
//!
//! Some opening rules have Black put down several *fifth moves*, each an `Action::Offer`. Any other
//! offer is that of a draw, a takeback or a rematch. A *table* is the screen's game, local or
//! online, and a *rejection* says why the user's last input came to nothing.

use std::time::{Duration, Instant};

use gomoku_protocol::Offer;
use gomoku_rules::{Action, Point};

use super::{Confirmation, Event, GameMode, GameScreen, LocalEvent, Source};
use crate::context::Context;
use crate::cursor::Input;
use crate::effect::Sound;
use crate::online::Online;
use crate::player_request::{GiveUp, PlayerRequest};
use crate::screens::{Nav, Route};

/// An online game can appear at any moment. A click on its board within this time was meant for
/// whatever was there before.
const CLICK_GUARD: Duration = Duration::from_millis(500);

impl GameScreen {
    /// Handles one of the screen's buttons or shortcuts.
    pub(crate) fn update(
        &mut self,
        event: Event,
        online: &mut Online,
        cx: &mut Context,
    ) -> Option<Nav> {
        self.clear_messages(online);
        match event {
            Event::Act(action) => self.request(PlayerRequest::Act(action), online, cx),
            Event::ConfirmFifthMoves => self.confirm_fifth_moves(online, cx),
            Event::Resign => self.confirming = Some(Confirmation::GiveUp(GiveUp::Resign)),
            Event::Abort => self.confirming = Some(Confirmation::GiveUp(GiveUp::Abort)),
            Event::ConfirmResign => self.give_up(GiveUp::Resign, online, cx),
            Event::ConfirmAbort => self.give_up(GiveUp::Abort, online, cx),
            Event::KeepPlaying => self.confirming = None,
            Event::Offer(Offer::Draw) if self.is_against_program() => {
                self.confirming = Some(Confirmation::DrawOffer);
            }
            Event::ConfirmDrawOffer => self.confirm_draw_offer(online, cx),
            Event::ConfirmNewGame => return self.confirm_new_game(cx),
            Event::Offer(offer) => self.request(PlayerRequest::Offer(offer), online, cx),
            Event::Accept(offer) => self.request(PlayerRequest::Accept(offer), online, cx),
            Event::Decline(offer) => self.request(PlayerRequest::Decline(offer), online, cx),
            Event::Withdraw(offer) => self.request(PlayerRequest::Withdraw(offer), online, cx),
            Event::ClaimWin => self.request(PlayerRequest::ClaimWin, online, cx),
            Event::Review => return self.review(online),
            Event::Local(LocalEvent::NewGame) if self.is_rating_at_stake(cx) => {
                self.confirming = Some(Confirmation::NewGame);
            }
            Event::Local(event) => return self.update_local_game(event, cx),
        }
        None
    }

    /// Handles the pointer and the keys on the board.
    pub(crate) fn board_input(&mut self, input: Input, online: &mut Online, cx: &mut Context) {
        if self.ignores(input, online, cx.now.instant) {
            return;
        }
        let awaits_answer = self.local_game().is_some_and(|game| game.activity.awaits_answer());
        if awaits_answer && matches!(input, Input::Enter) {
            self.answer_with_enter(cx);
            return;
        }
        let Some(table) = self.source.table(online) else { return };
        if let Some(point) = self.cursor.handle(input, table.state()) {
            self.clear_messages(online);
            self.choose_point(point, online, cx);
        }
    }

    /// Whether `input` is to be dropped: keys in a game between two programs, and online a stray
    /// click or any input while the user is not playing.
    fn ignores(&self, input: Input, online: &Online, now: Instant) -> bool {
        match &self.source {
            Source::Local(game) => {
                game.is_watched() && matches!(input, Input::Type(_) | Input::Nudge { .. })
            }
            Source::Online { appeared_at, .. } => {
                let is_stray_click =
                    matches!(input, Input::Press(_)) && now < *appeared_at + CLICK_GUARD;
                let takes_input = self.table(online).is_some_and(|table| table.takes_input());
                is_stray_click || !takes_input
            }
        }
    }

    /// Enter lets a local game go on after a warning or a failure.
    fn answer_with_enter(&mut self, cx: &mut Context) {
        if self.cursor.typed.is_empty() {
            self.cursor.rejection = None;
            self.update_local_game(LocalEvent::PlayOn, cx);
        } else {
            // After a typed point, Enter was meant as a move and not as an answer.
            self.cursor.clear_keyboard();
        }
    }

    /// A stone is played at once. A fifth move is held until the user confirms the whole set.
    fn choose_point(&mut self, point: Point, online: &mut Online, cx: &mut Context) {
        let Some(table) = self.source.table(online) else { return };
        let action = table.state().action_at(point);
        if matches!(action, Action::Offer(_)) && table.is_users_turn() {
            match self.fifth_moves.toggle(point, table.state()) {
                Ok(()) => cx.sound(Sound::Stone),
                Err(rejection) => self.cursor.rejection = Some(rejection),
            }
        } else {
            self.request(PlayerRequest::Act(action), online, cx);
        }
    }

    /// The fifth moves stay on the board until the game has them, which takes a while online.
    fn confirm_fifth_moves(&mut self, online: &mut Online, cx: &mut Context) {
        let Some(table) = self.table(online) else { return };
        if self.fifth_moves.is_complete(table.state()) {
            let points = self.fifth_moves.points().to_vec();
            self.request(PlayerRequest::FifthMoves(points), online, cx);
        }
    }

    /// Resigns or aborts, but only if that is what the user is being asked to confirm.
    fn give_up(&mut self, way: GiveUp, online: &mut Online, cx: &mut Context) {
        if self.confirming == Some(Confirmation::GiveUp(way)) {
            self.request(PlayerRequest::GiveUp(way), online, cx);
        }
    }

    fn confirm_draw_offer(&mut self, online: &mut Online, cx: &mut Context) {
        if self.confirming == Some(Confirmation::DrawOffer) {
            self.request(PlayerRequest::Offer(Offer::Draw), online, cx);
        }
    }

    fn confirm_new_game(&mut self, cx: &mut Context) -> Option<Nav> {
        if self.confirming != Some(Confirmation::NewGame) {
            return None;
        }
        self.update_local_game(LocalEvent::NewGame, cx)
    }

    fn is_against_program(&self) -> bool {
        self.local_game().is_some_and(|game| game.mode() == GameMode::Computer)
    }

    fn is_rating_at_stake(&self, cx: &Context) -> bool {
        self.local_game().is_some_and(|game| game.is_rating_at_stake(cx))
    }

    /// Passes `request` to the game. If that refuses it, the cursor shows why.
    fn request(&mut self, request: PlayerRequest, online: &mut Online, cx: &mut Context) {
        let result = match &mut self.source {
            Source::Local(game) => game.request(request, cx),
            Source::Online { .. } => online.request(request, cx),
        };
        match result {
            // The user has either confirmed or played on, so they are no longer asked.
            Ok(()) => self.confirming = None,
            Err(rejection) => self.cursor.rejection = Some(rejection),
        }
    }

    fn review(&self, online: &Online) -> Option<Nav> {
        let table = self.table(online).filter(|table| table.can_review())?;
        let record = Box::new(table.referee().record().clone());
        Some(Nav::Replace(Route::Review(record)))
    }

    fn update_local_game(&mut self, event: LocalEvent, cx: &mut Context) -> Option<Nav> {
        let Source::Local(game) = &mut self.source else { return None };
        // Undo first withdraws a fifth move that is not confirmed yet.
        if matches!(event, LocalEvent::Undo) {
            let has_withdrawn = self.fifth_moves.withdraw_last();
            if has_withdrawn {
                return None;
            }
        }
        if matches!(event, LocalEvent::Undo | LocalEvent::Redo) {
            // In another position, another player may be the one who would resign.
            self.confirming = None;
        }
        game.update(event, cx)
    }

    /// A message about the user's last input stays until they do something else.
    fn clear_messages(&mut self, online: &mut Online) {
        self.cursor.rejection = None;
        if matches!(self.source, Source::Online { .. }) {
            online.clear_error();
        }
    }
}
