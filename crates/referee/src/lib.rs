//! The referee of one game: whose turn it is, the clocks, offers and the result.
//!
//! It knows seats, and not who sits in them. The time is passed in, so it needs no screen, thread
//! or disk.

mod now;
mod stopwatch;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use gomoku_engine::{ClockReading, Limits};
use gomoku_record::Record;
use gomoku_rules::{Action, ActionError, Game, PlayedStep, Seat, State, Step, TimeControl};
pub use now::Now;
use stopwatch::Stopwatch;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SeatRequest {
    /// A stone, a pass, or one of an opening's choices.
    Act(Action),
    Resign,
    Offer(Proposal),
    /// Accepts or declines the other seat's offer.
    Accept,
    Decline,
}

/// What needs the consent of both seats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proposal {
    Draw,
    /// To go back to the last turn of the seat that asks.
    Takeback,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PendingOffer {
    pub by: Seat,
    pub proposal: Proposal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RunningClock {
    pub seat: Seat,
    pub left: Duration,
}

/// What happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ruling {
    /// This was added to the game. If the time had run out, it is that and not what was asked for.
    Played(Action),
    Offered(Proposal),
    Declined(Proposal),
    TakenBack,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RefereeError {
    #[error("it is the other player's turn")]
    NotYourTurn,
    #[error(transparent)]
    Illegal(#[from] ActionError),
    #[error("the rules do not allow that now")]
    NotAllowed,
    #[error("there is no offer to answer")]
    NoOffer,
}

pub struct Match {
    record: Record,
    /// One for each seat, so that a player can be given odds.
    clocks: [Option<TimeControl>; 2],
    /// How many steps were played before the clocks started.
    untimed: usize,
    /// How far past its time a seat may answer.
    grace: Duration,
    /// Runs for the present step.
    stopwatch: Stopwatch,
    offer: Option<PendingOffer>,
}

impl Match {
    /// Goes on from the record's cursor, on the record's clock, which starts with the first stone.
    pub fn new(mut record: Record, now: Instant) -> Self {
        let stopwatch = Stopwatch::running(std::mem::take(&mut record.spent), now);
        let clocks = [record.clock; 2];
        Self { record, clocks, untimed: 1, grace: Duration::ZERO, stopwatch, offer: None }
    }

    /// The same, on clocks that start in the present position.
    pub fn with_clocks(self, clocks: [Option<TimeControl>; 2], grace: Duration) -> Self {
        Self { clocks, grace, untimed: self.steps().max(1), ..self }
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The record as it is to be saved, with the time that the seat to act has used.
    pub fn snapshot(&self, now: Instant) -> Record {
        let spent = self.record.clock.map(|_| self.spent(now)).unwrap_or_default();
        Record { spent, ..self.record.clone() }
    }

    /// Changes what the record says about the game, such as its title or its players' names.
    pub fn edit_heading(&mut self, edit: impl FnOnce(&mut Record)) {
        let blank = Game::new(self.state().clone());
        let game = std::mem::replace(&mut self.record.game, blank);
        edit(&mut self.record);
        self.record.game = game;
    }

    pub fn state(&self) -> &State {
        self.record.game.state()
    }

    /// How many steps lead to the present position.
    pub fn steps(&self) -> usize {
        self.record.game.past().count()
    }

    /// The offer that waits for an answer, and whose it is. Any step withdraws it.
    pub fn offer(&self) -> Option<PendingOffer> {
        self.offer
    }

    /// Why `seat` may not ask for this now, if it may not.
    pub fn check(&self, seat: Seat, request: SeatRequest) -> Result<(), RefereeError> {
        let state = self.state();
        let acting = state.acting_seat().ok_or(ActionError::GameOver)?;
        let is_allowed = match request {
            SeatRequest::Act(_) if seat != acting => return Err(RefereeError::NotYourTurn),
            SeatRequest::Act(Action::Pass) => may_pass(state),
            SeatRequest::Act(action) if action.is_ending() => false,
            SeatRequest::Act(Action::SetUp(_)) => false,
            SeatRequest::Act(action) => return Ok(state.allows(action)?),
            SeatRequest::Resign => true,
            SeatRequest::Offer(_) if self.offer.is_some() => false,
            SeatRequest::Offer(Proposal::Draw) => is_under_way(state),
            SeatRequest::Offer(Proposal::Takeback) => self.last_turn(seat).is_some(),
            SeatRequest::Accept | SeatRequest::Decline
                if self.offer.is_some_and(|offer| offer.by != seat) =>
            {
                true
            }
            SeatRequest::Accept | SeatRequest::Decline => return Err(RefereeError::NoOffer),
        };
        if is_allowed { Ok(()) } else { Err(RefereeError::NotAllowed) }
    }

    /// Carries out a seat's request. One that is refused changes nothing.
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
        let action = match request {
            SeatRequest::Act(action) => action,
            SeatRequest::Resign => Action::Resign(self.state().colour(seat)),
            SeatRequest::Offer(proposal) => {
                self.offer = Some(PendingOffer { by: seat, proposal });
                return Ok(Ruling::Offered(proposal));
            }
            SeatRequest::Accept | SeatRequest::Decline => {
                match self.offer.take().ok_or(RefereeError::NoOffer)? {
                    PendingOffer { proposal, .. } if request == SeatRequest::Decline => {
                        return Ok(Ruling::Declined(proposal));
                    }
                    PendingOffer { proposal: Proposal::Draw, .. } => Action::Agree,
                    PendingOffer { by, proposal: Proposal::Takeback } => {
                        self.seek(self.last_turn(by).unwrap_or_default(), now);
                        return Ok(Ruling::TakenBack);
                    }
                }
            }
        };
        Ok(self.play(Step { action, took: Some(self.spent(now)) }, now)?)
    }

    /// When [`tick`](Self::tick) next has something to do.
    pub fn deadline(&self) -> Option<Instant> {
        if is_stuck(self.state()) {
            return self.stopwatch.reaches(Duration::ZERO);
        }
        self.stopwatch.reaches(self.allowance(self.spender()?)?.saturating_add(self.grace))
    }

    /// Does what nobody asks for: ends the game on time, or passes for a seat that has no move.
    pub fn tick(&mut self, now: Instant) -> Option<Ruling> {
        let seat =
            self.state().acting_seat().filter(|_| self.deadline().is_some_and(|it| it <= now))?;
        let step = match is_stuck(self.state()) {
            true => Action::Pass.into(),
            false => Step {
                action: Action::TimeOut(self.state().colour(seat)),
                took: self.allowance(seat),
            },
        };
        self.play(step, now).ok()
    }

    /// Stops the clocks until [`resume`](Self::resume), or until the next step.
    pub fn pause(&mut self, now: Instant) {
        self.stopwatch.stop(now);
    }

    pub fn resume(&mut self, now: Instant) {
        self.stopwatch.start(now);
    }

    /// What `seat` has earned: 2 for a win, 1 for a draw, and otherwise 0.
    pub fn half_points(&self, seat: Seat) -> u32 {
        match self.state().outcome().map(|outcome| outcome.winner()) {
            Some(Some(winner)) if self.state().seat(winner) == seat => 2,
            Some(None) => 1,
            _ => 0,
        }
    }

    pub fn is_running(&self) -> bool {
        self.stopwatch.is_running()
    }

    /// Sets the time that the present step has taken, and lets it run on.
    pub fn set_spent(&mut self, spent: Duration, now: Instant) {
        self.stopwatch = Stopwatch::running(spent, now);
    }

    /// How many steps a takeback that `seat` asks for would undo.
    pub fn steps_taken_back(&self, seat: Seat) -> usize {
        self.last_turn(seat).map_or(0, |kept| self.steps() - kept)
    }

    /// Goes to the position after this many steps, with nobody's consent: undo and redo.
    pub fn seek(&mut self, steps: usize, now: Instant) {
        self.record.game.seek(steps);
        self.begin_step(now);
    }

    /// Ends the game as the organiser of a match may. The record shows it as passes.
    pub fn declare_draw(&mut self, now: Instant) {
        while self.play(Action::Pass.into(), now).is_ok() {}
    }

    /// The time taken over the present step.
    pub fn spent(&self, now: Instant) -> Duration {
        self.stopwatch.read(now)
    }

    /// `None` for a seat with no clock.
    pub fn time_left(&self, seat: Seat, now: Instant) -> Option<Duration> {
        let spent = if self.spender() == Some(seat) { self.spent(now) } else { Duration::ZERO };
        Some(self.allowance(seat)?.saturating_sub(spent))
    }

    /// The seat whose clock is running, and its time.
    pub fn running_clock(&self, now: Instant) -> Option<RunningClock> {
        let seat = self.spender().filter(|_| self.stopwatch.is_running())?;
        Some(RunningClock { seat, left: self.time_left(seat, now)? })
    }

    /// What the clock allows a program in `seat`.
    pub fn limits(&self, seat: Seat, now: Instant) -> Option<Limits> {
        let left = self.time_left(seat, now)?;
        Some(match self.clocks[seat as usize]? {
            TimeControl::Game { increment, .. } => {
                Limits { clock: Some(ClockReading { left, increment }), ..Limits::default() }
            }
            // The rest is for the answer's way here, and for an outside engine to start.
            TimeControl::Move(each) => Limits::move_time((each / 4 * 3).min(left / 8 * 7)),
        })
    }

    fn play(&mut self, step: Step, now: Instant) -> Result<Ruling, ActionError> {
        self.record.game.play(step)?;
        self.begin_step(now);
        Ok(Ruling::Played(step.action))
    }

    fn begin_step(&mut self, now: Instant) {
        (self.stopwatch, self.offer) = (Stopwatch::running(Duration::ZERO, now), None);
    }

    /// How many steps came before the last one of `seat`. A set of fifth moves counts as one step.
    fn last_turn(&self, seat: Seat) -> Option<usize> {
        let played = self.record.game.played();
        let last = played.iter().rposition(|step| step.seat == seat)?;
        let is_offer = |step: &&PlayedStep| matches!(step.action, Action::Offer(_));
        let offers = played[..=last].iter().rev().take_while(is_offer).count();
        Some(last - offers.saturating_sub(1))
    }

    fn spender(&self) -> Option<Seat> {
        self.state().acting_seat().filter(|_| self.steps() >= self.untimed)
    }

    /// The time that `seat` had when the present step began.
    fn allowance(&self, seat: Seat) -> Option<Duration> {
        let (clock, played) = (self.clocks[seat as usize]?, self.record.game.played());
        // A clock leaves out the first step that it is given.
        Some(clock.left(played.get(self.untimed - 1..).unwrap_or_default(), seat))
    }
}

/// Whether the side to move may pass, by choice or for lack of any move.
pub fn may_pass(state: &State) -> bool {
    is_under_way(state) && state.rule().allows_passing() || is_stuck(state)
}

/// Nobody passes or offers a draw in an opening, or in the first three moves.
fn is_under_way(state: &State) -> bool {
    state.duty().is_none() && state.board().stones().nth(2).is_some()
}

/// Under Renju, every free point can be forbidden.
fn is_stuck(state: &State) -> bool {
    let is_open = state.to_move().is_some() && state.duty().is_none();
    is_open && state.size().points().all(|point| state.check(point).is_err())
}
