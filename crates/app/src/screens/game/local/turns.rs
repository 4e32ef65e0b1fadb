//! What follows each of the referee's rulings in a local game: sounds, saving, and the next turn.
//!
//! A *step* is any action, such as a stone or a swap. An *offer* here is that of a draw.

use gomoku_referee::{RefereeError, Ruling, SeatRequest};
use gomoku_rules::{Seat, State};
use gomoku_store::StoreRequest;

use super::{Activity, LocalGame, UnratedReason};
use crate::context::Context;
use crate::effect::Sound;
use crate::game_sounds;

impl LocalGame {
    /// Puts a seat's request to the referee, and acts on the ruling.
    pub(super) fn apply(
        &mut self,
        seat: Seat,
        request: SeatRequest,
        cx: &mut Context,
    ) -> Result<(), RefereeError> {
        let ruling = self.referee.apply(seat, request, cx.now.instant)?;
        let user_moved_in = None;
        self.follow_ruling(ruling, user_moved_in, cx);
        Ok(())
    }

    /// Accepts or declines the open offer, for the seat that it was made to.
    pub(super) fn answer_offer(&mut self, answer: SeatRequest, cx: &mut Context) {
        if let Some(offer) = self.referee.offer() {
            // This cannot fail, since the referee always lets that seat answer.
            let _ = self.apply(!offer.by, answer, cx);
        }
    }

    /// `user_moved_in` is the position before the step, if the step was the user's own.
    pub(super) fn follow_ruling(
        &mut self,
        ruling: Ruling,
        user_moved_in: Option<State>,
        cx: &mut Context,
    ) {
        match ruling {
            Ruling::Played(_) => self.follow_step(user_moved_in, cx),
            Ruling::Offered(_) => self.ask_for_answer_to_offer(cx),
            Ruling::Declined(_) => {
                self.has_declined_draw = true;
                self.begin_turn(cx);
            }
            Ruling::TakenBack => self.seek(self.referee.steps(), cx),
        }
    }

    fn follow_step(&mut self, user_moved_in: Option<State>, cx: &mut Context) {
        self.note_new_position();
        for sound in game_sounds::for_last_step(self.state(), |seat| self.is_user(seat)) {
            self.sound(sound, cx);
        }
        if self.is_over() {
            self.count_towards_rating(cx);
            self.programs.end_processes();
        }
        match user_moved_in.and_then(|before| self.start_checking_move(before, cx)) {
            Some(checking) => self.stop_clock_for(checking, cx),
            None => self.begin_turn(cx),
        }
        self.save(cx);
    }

    /// Goes back or forward to the position after this many steps.
    pub(super) fn seek(&mut self, steps: usize, cx: &mut Context) {
        self.unrate(UnratedReason::Undo, cx);
        self.referee.seek(steps, cx.now.instant);
        self.note_new_position();
        self.save(cx);
        if self.is_watched() && self.state().to_move().is_some() {
            // The programs would otherwise play on before the user had seen the position.
            self.stop_clock_for(Activity::Paused, cx);
        } else {
            self.begin_turn(cx);
        }
    }

    fn note_new_position(&mut self) {
        self.position_version = self.position_version.wrapping_add(1);
        self.clock_watch.begin_step();
    }

    /// Starts the clock, and asks whoever is to act for their step.
    pub(super) fn begin_turn(&mut self, cx: &mut Context) {
        self.turn_began = cx.now.instant;
        self.unrate_if_threats_are_shown(cx);
        self.referee.resume(cx.now.instant);
        self.activity = Activity::Waiting;
        if let Some(seat) = self.state().acting_seat() {
            self.ask_for_step(seat, cx);
        }
        self.update_pondering(cx);
    }

    /// Begins an activity in which nobody is thinking about a move. An open offer lapses.
    pub(super) fn stop_clock_for(&mut self, activity: Activity, cx: &Context) {
        if let Some(offer) = self.referee.offer() {
            // The offer is closed by declining it. The ruling is dropped, so that the user is not
            // told of a refusal that nobody has made.
            let _ = self.referee.apply(!offer.by, SeatRequest::Decline, cx.now.instant);
        }
        self.referee.pause(cx.now.instant);
        self.activity = activity;
        self.programs.stop_pondering();
    }

    pub(super) fn sound(&self, sound: Sound, cx: &mut Context) {
        if self.is_shown {
            cx.sound(sound);
        }
    }

    /// Saves the game, or removes its file if all its steps have been undone.
    pub(super) fn save(&self, cx: &mut Context) {
        if self.is_untouched_sparring() {
            return;
        }
        if self.referee.steps() == 0 {
            cx.ask_disk(StoreRequest::DiscardGame(self.id));
        } else {
            let record = self.referee.snapshot(cx.now.instant);
            cx.ask_disk(StoreRequest::SaveGame(self.id, record.into()));
        }
    }

    /// Saves the time on a running clock, or else writes the game again if its file has vanished.
    /// Every step is saved already.
    pub(crate) fn save_before_closing(&self, cx: &mut Context) {
        if self.referee.steps() == 0 || self.is_untouched_sparring() {
            return;
        }
        if self.record().clock.is_some() && !self.is_over() {
            self.save(cx);
        } else {
            cx.ask_disk(StoreRequest::SaveGameIfMissing(self.id, self.record().clone().into()));
        }
    }
}
