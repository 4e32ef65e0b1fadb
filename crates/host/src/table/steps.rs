//! Putting the players' steps to the referee, and storing what it rules.
//!
//! A client says how long its player thought. What the host has measured beyond that is *lag*. As
//! much of it as the player's allowance covers is forgiven: the step counts as that much earlier.
//!
//! The *actor* is the seat that has to take the next step. A *ply* is a stone or a pass, and the
//! *turn* is a counter that grows whenever the position changes.

use std::time::{Duration, Instant};

use gomoku_protocol::{ErrorCode, HostError};
use gomoku_referee::{RefereeError, Ruling, SeatRequest};
use gomoku_rules::{Action, Duty, Seat};

use super::{Table, Urgency};
use crate::clock::HostTime;
use crate::limits;
use crate::storage::StoredStep;

/// The position that a client meant a step for.
#[derive(Clone, Copy)]
pub struct SeenPosition {
    /// How many stones and passes had been played.
    pub ply: usize,
    /// The game's count of changes, if the client has sent it.
    pub turn: Option<u32>,
}

/// How much lag a player can still be forgiven.
pub struct LagAllowance {
    left: Duration,
}

impl Default for LagAllowance {
    fn default() -> Self {
        Self { left: limits::LAG_ALLOWANCE }
    }
}

impl LagAllowance {
    /// Accounts for one step, and returns how much of its `lag` is forgiven.
    fn forgive(&mut self, lag: Duration) -> Duration {
        let forgiven = lag.min(self.left);
        self.left = (self.left - forgiven + limits::LAG_REFILL).min(limits::LAG_ALLOWANCE);
        forgiven
    }
}

impl Table {
    /// Plays one step. A move that has been played already is no error, since a client that has
    /// lost its connection sends it again.
    pub fn play(
        &mut self,
        seat: Seat,
        action: Action,
        seen: SeenPosition,
        thought_ms: Option<u32>,
        now: HostTime,
    ) -> Result<(), HostError> {
        if seen.ply != self.plies() || !self.is_at_turn(seen.turn) {
            return if self.has_played(seat, action, seen.ply) { Ok(()) } else { Err(stale()) };
        }
        let request = SeatRequest::Act(self.as_placement_or_offer(action));
        self.check(seat, request)?;
        let forgiven = self.forgive_lag(seat, thought_ms, now);
        self.submit(seat, request, forgiven, now)
    }

    /// Plays a whole set of offers, or none of them. Under some opening rules, Black offers several
    /// points for the fifth move, and White picks one.
    pub fn offer_fifth_moves(
        &mut self,
        seat: Seat,
        offers: &[Action],
        thought_ms: Option<u32>,
        now: HostTime,
    ) -> Result<(), HostError> {
        let offers: Vec<_> =
            offers.iter().map(|&offer| self.as_placement_or_offer(offer)).collect();
        self.check_fifth_moves(seat, &offers)?;
        let forgiven = self.forgive_lag(seat, thought_ms, now);
        for offer in offers {
            // The player's time may run out at the first offer.
            if self.is_over() {
                break;
            }
            self.submit(seat, SeatRequest::Act(offer), forgiven, now)?;
        }
        Ok(())
    }

    pub fn resign(&mut self, seat: Seat, now: HostTime) -> Result<(), HostError> {
        self.submit(seat, SeatRequest::Resign, self.forgivable_lag(), now)
    }

    /// Ends a game with no result, unless both players have taken a step.
    pub fn abort(&mut self, seat: Seat, now: HostTime) -> Result<(), HostError> {
        // Like resigning, this needs a game that has both its players and is not over.
        self.check(seat, SeatRequest::Resign)?;
        if self.have_both_acted() {
            return Err(ErrorCode::NotAllowed.because("the game has begun, and cannot be aborted"));
        }
        self.stored.aborted = true;
        self.stored.last_played = Some(now.date);
        self.clear_offer();
        self.mark_to_save_and_send(Urgency::High);
        Ok(())
    }

    /// Refuses a message that names a turn other than the present one.
    pub fn check_turn(&self, turn: Option<u32>) -> Result<(), HostError> {
        if self.is_at_turn(turn) { Ok(()) } else { Err(stale()) }
    }

    /// Returns how many stones and passes have been played.
    pub(super) fn plies(&self) -> usize {
        self.stored.steps.iter().filter(|step| step.action.is_move()).count()
    }

    /// Returns the most lag that the actor could be forgiven in the present step.
    pub(super) fn forgivable_lag(&self) -> Duration {
        self.actor().map_or(Duration::ZERO, |seat| self.lag_allowances[seat].left)
    }

    /// Returns when the actor's time has run out, even with all the lag that could be forgiven.
    pub(super) fn time_out_deadline(&self) -> Option<Instant> {
        self.referee.deadline()?.checked_add(self.forgivable_lag())
    }

    pub(super) fn end_if_out_of_time(&mut self, now: HostTime) {
        let Some(actor) = self.actor() else { return };
        if let Some(ruling) = self.referee.tick(earlier_by(self.forgivable_lag(), now)) {
            self.store_ruling(actor, ruling, now);
        }
    }

    /// Finds out whether `request` would be granted, and changes nothing.
    pub(super) fn check(&self, seat: Seat, request: SeatRequest) -> Result<(), HostError> {
        if self.free_seat().is_some() {
            return Err(ErrorCode::NotStarted.because("the game has no second player yet"));
        }
        if self.stored.aborted {
            return Err(ErrorCode::Illegal.because("the game has been aborted"));
        }
        Ok(self.referee.check(seat, request)?)
    }

    /// Puts a request to the referee, as if it had come `forgiven` earlier.
    pub(super) fn submit(
        &mut self,
        seat: Seat,
        request: SeatRequest,
        forgiven: Duration,
        now: HostTime,
    ) -> Result<(), HostError> {
        self.check(seat, request)?;
        let ruling = self.referee.apply(seat, request, earlier_by(forgiven, now))?;
        self.store_ruling(seat, ruling, now);
        Ok(())
    }

    fn is_at_turn(&self, turn: Option<u32>) -> bool {
        turn.is_none_or(|turn| turn == self.stored.turn)
    }

    /// Whether `seat` has played `action` as the move with the index `ply`.
    fn has_played(&self, seat: Seat, action: Action, ply: usize) -> bool {
        let steps = self.referee.record().game.played();
        let mut moves = steps.iter().filter(|step| step.action.is_move());
        moves.nth(ply).is_some_and(|step| step.seat == seat && step.action == action)
    }

    /// A client sends a bare point both to place a stone and to offer a fifth move. This returns
    /// whichever the position calls for.
    fn as_placement_or_offer(&self, action: Action) -> Action {
        match action {
            Action::Place(point) => self.referee.state().action_at(point),
            other => other,
        }
    }

    /// Tries the offers out on a copy of the position.
    fn check_fifth_moves(&self, seat: Seat, offers: &[Action]) -> Result<(), HostError> {
        let mut state = self.referee.state().clone();
        for &offer in offers {
            self.check(seat, SeatRequest::Act(offer))?;
            state.apply(offer).map_err(RefereeError::from)?;
        }
        let are_offers = offers.iter().all(|offer| matches!(offer, Action::Offer(_)));
        let are_too_few = offers.is_empty() || matches!(state.duty(), Some(Duty::Offer(_)));
        if !are_offers || are_too_few {
            return Err(ErrorCode::Illegal.because("that is not the whole set of fifth moves"));
        }
        Ok(())
    }

    /// Returns how much of the present step's time is put down to the network.
    fn forgive_lag(&mut self, seat: Seat, thought_ms: Option<u32>, now: HostTime) -> Duration {
        let measured = self.referee.spent(now.instant);
        let lag = match thought_ms {
            Some(thought_ms) => measured.saturating_sub(Duration::from_millis(thought_ms.into())),
            None => Duration::ZERO,
        };
        self.lag_allowances[seat].forgive(lag)
    }

    /// Brings the stored game into line with what the referee has ruled on a request of `seat`.
    fn store_ruling(&mut self, seat: Seat, ruling: Ruling, now: HostTime) {
        match ruling {
            Ruling::Played(action) if !action.is_ending() => {
                self.stored.has_acted[seat] = true;
                self.update_offer_after_step(seat);
            }
            Ruling::Played(_) | Ruling::TakenBack => self.clear_offer(),
            Ruling::Offered(_) | Ruling::Declined(_) => return,
        }
        // The next player's time begins now, whatever was forgiven.
        self.referee.set_spent(Duration::ZERO, now.instant);
        self.stored.steps = self.referee.record().game.past().map(StoredStep::from).collect();
        self.stored.turn = self.stored.turn.saturating_add(1);
        self.stored.last_played = Some(now.date);
        self.mark_to_save_and_send(Urgency::High);
    }
}

fn earlier_by(time: Duration, now: HostTime) -> Instant {
    now.instant.checked_sub(time).unwrap_or(now.instant)
}

fn stale() -> HostError {
    ErrorCode::Stale.because("the position has changed; that was meant for another")
}
