//! What the user may do in a local game, and carrying it out.
//!
//! A *step* is any action, such as a stone or a swap. An `Action::Offer` is one of the fifth moves
//! that some opening rules have Black put down. Any other offer here is that of a draw.

use gomoku_protocol::Offer;
use gomoku_referee::{Proposal, RefereeError, SeatRequest};
use gomoku_rules::{Action, Point, Seat};

use super::{Activity, LocalGame, UnratedReason};
use crate::context::Context;
use crate::cursor::Rejection;
use crate::player_request::{GiveUp, PlayerRequest};
use crate::screens::game::LocalEvent;
use crate::screens::{Nav, Route};

impl LocalGame {
    pub(crate) fn can_resign(&self) -> bool {
        !self.is_over() && !self.is_watched() && self.referee.steps() > 0
    }

    /// Whether the user may offer a draw, which they can only in their own turn.
    pub fn can_offer_draw(&self) -> bool {
        let Some(seat) = self.user_seat() else { return false };
        let offer = SeatRequest::Offer(Proposal::Draw);
        self.user_to_move().is_some() && self.referee.check(seat, offer).is_ok()
    }

    /// Only a game that goes on by itself, on a clock or between programs, can be paused.
    pub fn can_pause(&self) -> bool {
        let runs_by_itself = self.is_watched() || self.record().clock.is_some();
        runs_by_itself && !self.is_over() && !self.activity.awaits_answer()
    }

    /// How many steps are left after an undo, if there is anything to undo.
    pub fn undo_target(&self) -> Option<usize> {
        let steps = self.referee.steps();
        self.undo_stops().into_iter().rfind(|&stop| stop < steps)
    }

    /// How many steps there are after a redo, if there is anything to redo.
    pub fn redo_target(&self) -> Option<usize> {
        let steps = self.referee.steps();
        self.undo_stops().into_iter().find(|&stop| stop > steps)
    }

    pub(crate) fn offer_to_user(&self) -> Option<Offer> {
        matches!(self.activity, Activity::DrawOffered).then_some(Offer::Draw)
    }

    pub(crate) fn request(
        &mut self,
        request: PlayerRequest,
        cx: &mut Context,
    ) -> Result<(), Rejection> {
        self.update_referee(cx);
        let seat = self.user_seat().ok_or(RefereeError::NotYourTurn)?;
        match request {
            PlayerRequest::Act(action) => self.act(seat, action, cx)?,
            PlayerRequest::FifthMoves(points) => self.offer_fifth_moves(seat, &points, cx)?,
            PlayerRequest::GiveUp(GiveUp::Resign) => self.apply(seat, SeatRequest::Resign, cx)?,
            PlayerRequest::Offer(Offer::Draw) if self.can_offer_draw() => {
                self.apply(seat, SeatRequest::Offer(Proposal::Draw), cx)?;
            }
            PlayerRequest::Accept(offer) if self.offer_to_user() == Some(offer) => {
                self.answer_offer(SeatRequest::Accept, cx);
            }
            PlayerRequest::Decline(offer) if self.offer_to_user() == Some(offer) => {
                self.answer_offer(SeatRequest::Decline, cx);
            }
            PlayerRequest::GiveUp(GiveUp::Abort)
            | PlayerRequest::Offer(_)
            | PlayerRequest::Accept(_)
            | PlayerRequest::Decline(_)
            | PlayerRequest::Withdraw(_)
            | PlayerRequest::ClaimWin => return Err(RefereeError::NotAllowed.into()),
        }
        Ok(())
    }

    pub(crate) fn update(&mut self, event: LocalEvent, cx: &mut Context) -> Option<Nav> {
        self.update_referee(cx);
        match event {
            LocalEvent::Undo => {
                if let Some(steps) = self.undo_target() {
                    self.seek(steps, cx);
                }
            }
            LocalEvent::Redo => {
                if let Some(steps) = self.redo_target() {
                    self.seek(steps, cx);
                }
            }
            LocalEvent::Hint => self.give_hint(cx),
            LocalEvent::TogglePause if self.is_paused() => self.begin_turn(cx),
            LocalEvent::TogglePause => self.pause(cx),
            LocalEvent::PlayOn => {
                if self.activity.awaits_answer() {
                    self.begin_turn(cx);
                }
            }
            LocalEvent::TakeOver => self.replace_failed_engine(cx),
            LocalEvent::Adopt => self.adopt_as_variation(cx),
            LocalEvent::NewGame => return Some(Nav::Replace(Route::NewGame(self.mode()))),
            LocalEvent::Rematch => return Some(Nav::Replace(self.rematch_route())),
            LocalEvent::Replay => {
                let record = Box::new(self.record().clone());
                return Some(Nav::Replace(Route::Replay(self.id, record)));
            }
        }
        None
    }

    pub(crate) fn pause(&mut self, cx: &Context) {
        if self.can_pause() {
            self.stop_clock_for(Activity::Paused, cx);
        }
    }

    /// The seat on whose behalf the user acts: the seat to act if it is theirs, or else the other
    /// if that is.
    pub(super) fn user_seat(&self) -> Option<Seat> {
        let acting = self.state().acting_seat().unwrap_or(Seat::First);
        [acting, !acting].into_iter().find(|&seat| self.is_user(seat))
    }

    fn act(&mut self, seat: Seat, action: Action, cx: &mut Context) -> Result<(), Rejection> {
        if self.is_paused() {
            return Err(Rejection::Paused);
        }
        self.referee.check(seat, SeatRequest::Act(action))?;
        if let Some(sparring) = &mut self.sparring {
            sparring.has_user_moved = true;
        }
        if self.has_aids(&cx.settings) {
            self.unrate(UnratedReason::Aids, cx);
        }
        let before = self.state().clone();
        let ruling = self.referee.apply(seat, SeatRequest::Act(action), cx.now.instant)?;
        self.follow_ruling(ruling, Some(before), cx);
        Ok(())
    }

    fn offer_fifth_moves(
        &mut self,
        seat: Seat,
        points: &[Point],
        cx: &mut Context,
    ) -> Result<(), Rejection> {
        if self.is_paused() {
            return Err(Rejection::Paused);
        }
        let Some((&last, others)) = points.split_last() else { return Ok(()) };
        // All but the last go straight to the referee, so that the set makes one sound and one
        // save.
        for &point in others {
            self.referee.apply(seat, SeatRequest::Act(Action::Offer(point)), cx.now.instant)?;
        }
        self.act(seat, Action::Offer(last), cx)
    }

    /// The positions at which undo and redo come to rest, each as the number of steps before it.
    /// They are the user's turns and the very end, or every move in a game that is only watched.
    fn undo_stops(&self) -> Vec<usize> {
        let line = self.record().game.line();
        let is_fifth_move = |index: usize| matches!(line[index].action, Action::Offer(_));
        let mut stops = Vec::new();
        for (index, step) in line.iter().enumerate().skip(self.inherited_steps()) {
            let splits_fifth_moves = index > 0 && is_fifth_move(index - 1) && is_fifth_move(index);
            if (self.is_watched() || self.is_user(step.seat)) && !splits_fifth_moves {
                stops.push(index);
            }
        }
        stops.push(line.len());
        stops
    }

    /// A sparring game starts again from its position. In any other, the players change seats.
    fn rematch_route(&self) -> Route {
        match &self.sparring {
            Some(sparring) => Route::Spar(sparring.origin.clone()),
            None => Route::Rematch(Box::new(self.record().clone())),
        }
    }
}
