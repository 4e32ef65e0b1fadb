//! The clocks of a [`Match`].
//!
//! A *step* is one action, such as a stone or a choice of colour. Only the present step is timed,
//! by a stopwatch. Every earlier step is in the game with the time that it took, and a seat's time
//! is worked out from those.

use std::time::{Duration, Instant};

use gomoku_engine::{ClockReading, Limits};
use gomoku_rules::{Action, Seat, Step, TimeControl};

use crate::passing::must_pass;
use crate::stopwatch::Stopwatch;
use crate::{Match, Ruling};

/// The clock that is counting down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RunningClock {
    /// The seat whose time is being spent.
    pub seat: Seat,
    /// The time that the seat has left.
    pub left: Duration,
}

impl Match {
    /// Gives each seat a time control of its own, in place of the record's. The clocks start in the
    /// present position, and a seat may overstep its time by `grace` before it loses.
    pub fn with_clocks(self, clocks: [Option<TimeControl>; 2], grace: Duration) -> Self {
        // The first step of a game is never timed, since it is what starts the clocks.
        Self { clocks, grace, untimed_steps: self.steps().max(1), ..self }
    }

    /// When [`tick`](Self::tick) next has something to do.
    pub fn deadline(&self) -> Option<Instant> {
        if must_pass(self.state()) {
            // A forced pass is due as soon as the step begins.
            return self.stopwatch.moment_of(Duration::ZERO);
        }
        let allowance = self.allowance(self.timed_seat()?)?;
        self.stopwatch.moment_of(allowance.saturating_add(self.grace))
    }

    /// Does what happens without any request, once the [deadline](Self::deadline) has come: ends
    /// the game on time, or passes for a seat that has no legal move.
    pub fn tick(&mut self, now: Instant) -> Option<Ruling> {
        let seat = self.state().acting_seat()?;
        if now < self.deadline()? {
            return None;
        }
        let step = if must_pass(self.state()) {
            Step::from(Action::Pass)
        } else {
            Step { action: Action::TimeOut(self.state().colour(seat)), took: self.allowance(seat) }
        };
        self.play(step, now).ok()
    }

    /// Stops the clocks until [`resume`](Self::resume), or until the next step.
    pub fn pause(&mut self, now: Instant) {
        self.stopwatch.stop(now);
    }

    /// Starts the clocks again after a [`pause`](Self::pause).
    pub fn resume(&mut self, now: Instant) {
        self.stopwatch.start(now);
    }

    /// Whether time is being counted, which it is unless the match is [paused](Self::pause).
    pub fn is_running(&self) -> bool {
        self.stopwatch.is_running()
    }

    /// The time that the present step has taken so far.
    pub fn spent(&self, now: Instant) -> Duration {
        self.stopwatch.read(now)
    }

    /// Sets the time that the present step has taken, and lets it run on.
    pub fn set_spent(&mut self, spent: Duration, now: Instant) {
        self.stopwatch = Stopwatch::running(spent, now);
    }

    /// The time that `seat` has left, or `None` if it plays without a clock.
    pub fn time_left(&self, seat: Seat, now: Instant) -> Option<Duration> {
        let spent = if self.timed_seat() == Some(seat) { self.spent(now) } else { Duration::ZERO };
        Some(self.allowance(seat)?.saturating_sub(spent))
    }

    /// The clock that is counting down, if any is.
    pub fn running_clock(&self, now: Instant) -> Option<RunningClock> {
        if !self.stopwatch.is_running() {
            return None;
        }
        let seat = self.timed_seat()?;
        Some(RunningClock { seat, left: self.time_left(seat, now)? })
    }

    /// How long an engine in `seat` may search, or `None` if the seat has no clock.
    pub fn limits(&self, seat: Seat, now: Instant) -> Option<Limits> {
        let left = self.time_left(seat, now)?;
        let limits = match self.clocks[seat as usize]? {
            TimeControl::Game { increment, .. } => {
                Limits { clock: Some(ClockReading { left, increment }), ..Limits::default() }
            }
            // The search gets at most 3/4 of the move's time, and 7/8 of what is left of it. The
            // rest is a margin for the answer to get here, and for an outside engine to start.
            TimeControl::Move(each) => Limits::move_time((each / 4 * 3).min(left / 8 * 7)),
        };
        Some(limits)
    }

    /// The seat that pays for the present step. None does before the clocks start, or after the
    /// end.
    fn timed_seat(&self) -> Option<Seat> {
        if self.steps() < self.untimed_steps { None } else { self.state().acting_seat() }
    }

    /// The time that `seat` had when the present step began.
    fn allowance(&self, seat: Seat) -> Option<Duration> {
        let clock = self.clocks[seat as usize]?;
        let played = self.record.game.played();
        // `TimeControl::left` skips the first step that it is given. So the slice begins with the
        // last untimed step, and every timed one is counted.
        let from_last_untimed = played.get(self.untimed_steps - 1..).unwrap_or_default();
        Some(clock.left(from_last_untimed, seat))
    }
}
