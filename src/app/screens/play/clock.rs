//! The clocks in play. They run on the monotonic clock, so a change of the system's time is nothing
//! to them.

use std::time::{Duration, Instant};

use super::Play;
use crate::app::{Context, Sound};
use crate::engine::{Clock, Limits};
use crate::game::{Action, Seat, Step, TimeControl};

const SECOND: Duration = Duration::from_secs(1);
/// A crash gives the player to act no more than this back.
const SAVE_EVERY: u64 = 5;

/// The time taken over the present step.
#[derive(Default)]
pub struct Stopwatch {
    banked: Duration,
    since: Option<Instant>,
    /// What it read at the last tick.
    ticked: Duration,
}

impl Stopwatch {
    pub fn at(banked: Duration) -> Self {
        Self { banked, since: None, ticked: banked }
    }

    pub fn read(&self, now: Instant) -> Duration {
        let running = self.since.map(|since| now.saturating_duration_since(since));
        self.banked.saturating_add(running.unwrap_or_default())
    }

    pub fn start(&mut self, now: Instant) {
        self.since.get_or_insert(now);
    }

    pub fn stop(&mut self, now: Instant) {
        (self.banked, self.since) = (self.read(now), None);
    }
}

impl Play {
    /// `None` in a game with no clock.
    pub fn time_left(&self, seat: Seat, now: Instant) -> Option<Duration> {
        let left = self.record.clock?.left(&self.record.game.played(), seat);
        let is_spending = self.spender() == Some(seat);
        Some(if is_spending { left.saturating_sub(self.stopwatch.read(now)) } else { left })
    }

    /// The clocks start with the first stone.
    fn spender(&self) -> Option<Seat> {
        self.state().acting_seat().filter(|_| self.played() > 0)
    }

    /// The seat whose clock is running, and its time.
    fn running(&self, now: Instant) -> Option<(Seat, Duration)> {
        let seat = self.stopwatch.since.and(self.spender())?;
        Some((seat, self.time_left(seat, now)?))
    }

    /// When the clock on the screen next changes.
    pub(super) fn next_second(&self, now: Instant) -> Option<Instant> {
        let (_, left) = self.running(now)?;
        let part = Duration::from_nanos(left.subsec_nanos().into());
        Some(now + if part.is_zero() { SECOND.min(left) } else { part })
    }

    /// What the clock allows a computer in `seat`.
    pub(super) fn limits(&self, seat: Seat, now: Instant) -> Option<Limits> {
        let left = self.time_left(seat, now)?;
        Some(match self.record.clock? {
            TimeControl::Game { increment, .. } => {
                Limits { clock: Some(Clock { left, increment }), ..Limits::default() }
            }
            // The rest is for the answer's way here, and for an outside engine to start.
            TimeControl::Move(each) => Limits::move_time((each / 4 * 3).min(left / 8 * 7)),
        })
    }

    /// Ends the game if the time has run out.
    pub(super) fn watch_flag(&mut self, cx: &mut Context) {
        if let Some((seat, Duration::ZERO)) = self.running(cx.now.instant) {
            let took = self.record.clock.map(|clock| clock.left(&self.record.game.played(), seat));
            self.commit(Step { action: Action::TimeOut(self.state().colour(seat)), took }, cx);
        }
    }

    pub(super) fn watch_clock(&mut self, cx: &mut Context) {
        self.watch_flag(cx);
        let (Some((seat, left)), Some(clock)) = (self.running(cx.now.instant), self.record.clock)
        else {
            return;
        };
        let spent = self.stopwatch.read(cx.now.instant);
        let before = std::mem::replace(&mut self.stopwatch.ticked, spent);
        let has_run_low = left <= clock.low() && left + spent.saturating_sub(before) > clock.low();
        if has_run_low && self.record.seated(seat).is_person() {
            cx.sound(Sound::LowTime);
        }
        if spent.as_secs() / SAVE_EVERY > before.as_secs() / SAVE_EVERY {
            self.save(cx);
        }
    }
}
