//! The referee of one game: whose turn it is, the clocks, offers of a draw or a takeback, and the
//! result.
//!
//! Start with [`Match`]. It knows the two seats, and not who sits in them, so the same referee
//! serves a game at one screen, at an online table, and between two engines. A seat sends a
//! [`SeatRequest`], and gets a [`Ruling`] or a [`RefereeError`]. A *step* is one action that is
//! played in the game, such as a stone or a choice of colour.
//!
//! The time is passed in, so the referee needs no thread. Its owner calls [`Match::tick`] at each
//! [`Match::deadline`].

#![warn(missing_docs)]

mod clocks;
mod now;
mod passing;
mod request;
mod stopwatch;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

pub use clocks::RunningClock;
use gomoku_record::Record;
use gomoku_rules::{Action, ActionError, Game, Outcome, Seat, State, Step, TimeControl};
pub use now::Now;
use passing::is_under_way;
pub use passing::may_pass;
pub use request::{PendingOffer, Proposal, RefereeError, Ruling, SeatRequest};
use stopwatch::Stopwatch;

/// A game that is being played.
pub struct Match {
    record: Record,
    /// A time control for each seat, so that a player can be given odds.
    clocks: [Option<TimeControl>; 2],
    /// How many steps are played before the clocks start. There is at least one.
    untimed_steps: usize,
    /// How far past its time a seat may answer.
    grace: Duration,
    /// The time that the present step has taken.
    stopwatch: Stopwatch,
    /// The offer of a draw or a takeback that waits for an answer.
    offer: Option<PendingOffer>,
}

impl Match {
    /// Goes on from the record's cursor, on the record's clock, which starts with the first stone.
    pub fn new(mut record: Record, now: Instant) -> Self {
        // The stopwatch takes over the time already used, and `snapshot` writes it back.
        let spent = std::mem::take(&mut record.spent);
        Self {
            clocks: [record.clock; 2],
            record,
            untimed_steps: 1,
            grace: Duration::ZERO,
            stopwatch: Stopwatch::running(spent, now),
            offer: None,
        }
    }

    /// The game so far, and what is known about it.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The record as it is to be saved, with the time that the acting seat has used so far.
    pub fn snapshot(&self, now: Instant) -> Record {
        let spent = if self.record.clock.is_some() { self.spent(now) } else { Duration::ZERO };
        Record { spent, ..self.record.clone() }
    }

    /// Lets `edit` change what the record says about the game, such as its title or its players'
    /// names. Only the referee may change the moves, so `edit` sees a stand-in game, and whatever
    /// it does to that is discarded.
    pub fn edit_heading(&mut self, edit: impl FnOnce(&mut Record)) {
        let stand_in = Game::new(self.state().clone());
        let game = std::mem::replace(&mut self.record.game, stand_in);
        edit(&mut self.record);
        self.record.game = game;
    }

    /// The present position.
    pub fn state(&self) -> &State {
        self.record.game.state()
    }

    /// How many steps lead to the present position.
    pub fn steps(&self) -> usize {
        self.record.game.past().count()
    }

    /// The offer of a draw or a takeback that waits for an answer. Any step withdraws it.
    pub fn offer(&self) -> Option<PendingOffer> {
        self.offer
    }

    /// What `seat` has earned: 2 for a win, 1 for a draw, and otherwise 0.
    pub fn half_points(&self, seat: Seat) -> u32 {
        match self.state().outcome() {
            Some(&Outcome::Win(winner, _)) if self.state().seat(winner) == seat => 2,
            Some(Outcome::Draw) => 1,
            _ => 0,
        }
    }

    /// Checks that `seat` may make `request` now, without carrying it out.
    pub fn check(&self, seat: Seat, request: SeatRequest) -> Result<(), RefereeError> {
        if self.state().outcome().is_some() {
            return Err(ActionError::GameOver.into());
        }
        match request {
            SeatRequest::Act(action) => self.check_action(seat, action),
            SeatRequest::Resign => Ok(()),
            SeatRequest::Offer(proposal) => allow_if(self.may_offer(seat, proposal)),
            SeatRequest::Accept | SeatRequest::Decline => match self.offer {
                Some(offer) if offer.by != seat => Ok(()),
                _ => Err(RefereeError::NoOffer),
            },
        }
    }

    fn check_action(&self, seat: Seat, action: Action) -> Result<(), RefereeError> {
        if self.state().acting_seat() != Some(seat) {
            return Err(RefereeError::NotYourTurn);
        }
        match action {
            Action::Pass => allow_if(may_pass(self.state())),
            // Only the referee writes an ending into the game, and only a record has set-ups.
            Action::Resign(_) | Action::TimeOut(_) | Action::Agree | Action::SetUp(_) => {
                Err(RefereeError::NotAllowed)
            }
            _ => Ok(self.state().allows(action)?),
        }
    }

    fn may_offer(&self, seat: Seat, proposal: Proposal) -> bool {
        if self.offer.is_some() {
            return false;
        }
        match proposal {
            Proposal::Draw => is_under_way(self.state()),
            Proposal::Takeback => self.steps_before_last_turn(seat).is_some(),
        }
    }

    /// Carries out a seat's request. One that is refused changes nothing. If a [`tick`](Self::tick)
    /// is due, that happens in place of the request.
    pub fn apply(
        &mut self,
        seat: Seat,
        request: SeatRequest,
        now: Instant,
    ) -> Result<Ruling, RefereeError> {
        if let Some(ruling) = self.tick(now) {
            return Ok(ruling);
        }
        self.check(seat, request)?;
        match request {
            SeatRequest::Act(action) => self.play_timed(action, now),
            SeatRequest::Resign => self.play_timed(Action::Resign(self.state().colour(seat)), now),
            SeatRequest::Offer(proposal) => {
                self.offer = Some(PendingOffer { by: seat, proposal });
                Ok(Ruling::Offered(proposal))
            }
            SeatRequest::Accept => self.accept_offer(now),
            SeatRequest::Decline => {
                let offer = self.offer.take().ok_or(RefereeError::NoOffer)?;
                Ok(Ruling::Declined(offer.proposal))
            }
        }
    }

    fn accept_offer(&mut self, now: Instant) -> Result<Ruling, RefereeError> {
        let offer = self.offer.take().ok_or(RefereeError::NoOffer)?;
        match offer.proposal {
            Proposal::Draw => self.play_timed(Action::Agree, now),
            Proposal::Takeback => {
                let steps_kept = self.steps_before_last_turn(offer.by).unwrap_or_default();
                self.seek(steps_kept, now);
                Ok(Ruling::TakenBack)
            }
        }
    }

    /// How many steps a takeback that `seat` asks for would undo.
    pub fn steps_taken_back(&self, seat: Seat) -> usize {
        self.steps_before_last_turn(seat).map_or(0, |steps_kept| self.steps() - steps_kept)
    }

    /// How many steps came before the last step of `seat`, or `None` if it has taken none. Where an
    /// opening rule has had it offer several points for the fifth stone, they count as one step.
    fn steps_before_last_turn(&self, seat: Seat) -> Option<usize> {
        let played = self.record.game.played();
        let offers_fifth_move = |index: usize| matches!(played[index].action, Action::Offer(_));
        let mut first_undone = played.iter().rposition(|step| step.seat == seat)?;
        while first_undone > 0
            && offers_fifth_move(first_undone)
            && offers_fifth_move(first_undone - 1)
        {
            first_undone -= 1;
        }
        Some(first_undone)
    }

    /// Goes to the position after this many steps, with nobody's consent. This is undo and redo.
    pub fn seek(&mut self, steps: usize, now: Instant) {
        self.record.game.seek(steps);
        self.begin_step(now);
    }

    /// Ends the game as a draw, as the organiser of a match may. The record shows it as passes.
    pub fn declare_draw(&mut self, now: Instant) {
        // The second pass in a row ends the game, and so the next is refused.
        while self.play(Action::Pass.into(), now).is_ok() {}
    }

    /// Plays `action` as having taken the time on the stopwatch.
    fn play_timed(&mut self, action: Action, now: Instant) -> Result<Ruling, RefereeError> {
        self.play(Step { action, took: Some(self.spent(now)) }, now)
    }

    fn play(&mut self, step: Step, now: Instant) -> Result<Ruling, RefereeError> {
        self.record.game.play(step)?;
        self.begin_step(now);
        Ok(Ruling::Played(step.action))
    }

    /// Times a new step from zero, and withdraws any offer of a draw or a takeback.
    fn begin_step(&mut self, now: Instant) {
        self.stopwatch = Stopwatch::running(Duration::ZERO, now);
        self.offer = None;
    }
}

fn allow_if(is_allowed: bool) -> Result<(), RefereeError> {
    if is_allowed { Ok(()) } else { Err(RefereeError::NotAllowed) }
}
