//! Acting on the referee's rulings: sounds, saving, the clock's warnings, and the next turn.

use std::time::{Duration, Instant};

use gomoku_referee::{PendingOffer, RefereeError, Ruling, RunningClock, SeatRequest};
use gomoku_rules::{Action, Seat, State};

use super::{Activity, GameMode, LocalGame, UnratedReason};
use crate::context::{Context, until_next_second};
use crate::cursor::Rejection;
use crate::effect::Sound;

/// A crash gives the player to act no more than this many seconds back.
const SAVE_EVERY: u64 = 5;
/// A running clock is looked at every second. After a gap this long, the computer was asleep or the
/// app was frozen, which costs the player nothing.
const LONGEST_GAP: Duration = Duration::from_secs(3);

impl LocalGame {
    pub(super) fn request(
        &mut self,
        seat: Seat,
        request: SeatRequest,
        cx: &mut Context,
    ) -> Result<(), RefereeError> {
        let ruling = self.referee.apply(seat, request, cx.now.instant)?;
        self.follow(ruling, None, cx);
        Ok(())
    }

    /// Answers the open offer, for the seat that it was made to.
    pub(super) fn answer(&mut self, agrees: bool, cx: &mut Context) {
        if let Some(PendingOffer { by, .. }) = self.referee.offer() {
            self.request(!by, if agrees { SeatRequest::Accept } else { SeatRequest::Decline }, cx)
                .ok();
        }
    }

    /// `before` is the position in which the desk moved, if it did.
    pub(super) fn follow(&mut self, ruling: Ruling, before: Option<State>, cx: &mut Context) {
        match ruling {
            Ruling::Played(action) => {
                self.announce(action, cx);
                if !before.is_some_and(|before| self.check(before, cx)) {
                    self.begin_turn(cx);
                }
                self.save(cx);
            }
            Ruling::Offered(_) => self.activity = self.weigh_offer(cx),
            Ruling::Declined(_) => {
                self.begin_turn(cx);
                self.cursor.rejection = Some(Rejection::DrawDeclined);
            }
            Ruling::TakenBack => self.seek(self.referee.steps(), cx),
        }
    }

    fn announce(&mut self, action: Action, cx: &mut Context) {
        (self.ticked, self.fifth_moves) = Default::default();
        if let Action::Place(_) | Action::Offer(_) = action {
            self.sound(Sound::Stone, cx);
        }
        if let Some(outcome) = self.state().outcome() {
            let is_won = outcome.winner().is_some_and(|it| self.is_at_desk(self.state().seat(it)));
            self.sound(if is_won { Sound::Victory } else { Sound::End }, cx);
            self.rate(cx);
            self.processes = Default::default();
        }
    }

    fn sound(&self, sound: Sound, cx: &mut Context) {
        if self.is_shown {
            cx.sound(sound);
        }
    }

    pub(super) fn seek(&mut self, steps: usize, cx: &mut Context) {
        self.referee.seek(steps, cx.now.instant);
        self.unrate(UnratedReason::Undo);
        (self.ticked, self.is_resigning, self.fifth_moves) = Default::default();
        self.save(cx);
        if self.mode() == GameMode::Watch && self.state().to_move().is_some() {
            self.halt(Activity::Paused, cx);
        } else {
            self.begin_turn(cx);
        }
    }

    pub(super) fn begin_turn(&mut self, cx: &mut Context) {
        (self.turn_began, self.cursor.rejection) = (cx.now.instant, None);
        self.note_threats(cx);
        self.referee.resume(cx.now.instant);
        self.activity = Activity::Waiting;
        if let Some(seat) = self.state().acting_seat() {
            self.ask_controller(seat, cx);
        }
        self.ponder(cx);
    }

    pub(crate) fn pause(&mut self, cx: &mut Context) {
        if self.can_pause() {
            self.halt(Activity::Paused, cx);
        }
    }

    /// Stops the clock, for an activity in which nobody is thinking. An open offer lapses.
    pub(super) fn halt(&mut self, activity: Activity, cx: &Context) {
        if let Some(PendingOffer { by, .. }) = self.referee.offer() {
            self.referee.apply(!by, SeatRequest::Decline, cx.now.instant).ok();
        }
        self.referee.pause(cx.now.instant);
        (self.activity, self.pondering) = (activity, None);
    }

    pub(super) fn save(&self, cx: &mut Context) {
        if !self.is_untouched_branch {
            cx.ask_disk(match self.referee.steps() {
                0 => gomoku_store::StoreRequest::DiscardGame(self.id),
                _ => gomoku_store::StoreRequest::SaveGame(
                    self.id,
                    self.referee.snapshot(cx.now.instant).into(),
                ),
            });
        }
    }

    pub(super) fn watch_flag(&mut self, cx: &mut Context) {
        let now = cx.now.instant;
        let watched = std::mem::replace(&mut self.watched, now);
        if self.referee.running_clock(now).is_some() && now > watched + LONGEST_GAP {
            self.referee.set_spent(self.referee.spent(watched), now);
        }
        if let Some(ruling) = self.referee.tick(cx.now.instant) {
            self.follow(ruling, None, cx);
        }
    }

    /// When the clock on the screen next changes.
    pub(super) fn next_second(&self, now: Instant) -> Option<Instant> {
        Some(now + until_next_second(self.referee.running_clock(now)?.left))
    }

    pub(super) fn watch_clock(&mut self, cx: &mut Context) {
        let running = self.referee.running_clock(cx.now.instant);
        let (Some(RunningClock { seat, left }), Some(clock)) = (running, self.record().clock)
        else {
            return;
        };
        let spent = self.referee.spent(cx.now.instant);
        let before = std::mem::replace(&mut self.ticked, spent);
        let has_run_low =
            left <= clock.low_time() && left + spent.saturating_sub(before) > clock.low_time();
        if has_run_low && self.is_at_desk(seat) {
            self.sound(Sound::LowTime, cx);
        }
        if spent.as_secs() / SAVE_EVERY > before.as_secs() / SAVE_EVERY {
            self.save(cx);
        }
    }
}
