//! The sounds of a game that is being played, on this computer or online.
//!
//! A *step* is any action in a game, such as a stone, a swap or a resignation. The *offer* here is
//! that of a fifth move, which puts a stone on the board.

use std::time::{Duration, Instant};

use gomoku_referee::Match;
use gomoku_rules::{Action, Seat, State};

use crate::effect::Sound;

/// The sounds for the step that has just led to `state`, in the order in which to play them.
/// `is_user` says whether a seat is played by someone at this computer.
pub(crate) fn for_last_step(state: &State, is_user: impl Fn(Seat) -> bool) -> Vec<Sound> {
    let mut sounds = Vec::new();
    if let Some(Action::Place(_) | Action::Offer(_)) = state.last_action() {
        sounds.push(Sound::Stone);
    }
    if let Some(outcome) = state.outcome() {
        let has_user_won = outcome.winner().is_some_and(|colour| is_user(state.seat(colour)));
        sounds.push(if has_user_won { Sound::Victory } else { Sound::End });
    }
    sounds
}

/// Notices the moment at which a running clock becomes short of time. A new alarm is made for each
/// step.
#[derive(Clone, Copy, Default)]
pub(crate) struct LowTimeAlarm {
    /// The time that the step had taken at the last check.
    spent: Duration,
}

impl LowTimeAlarm {
    /// An alarm for a step that has already taken this long.
    pub fn after(spent: Duration) -> Self {
        Self { spent }
    }

    /// Returns the seat whose clock has run low since the last check, if there is one.
    pub fn check(&mut self, referee: &Match, now: Instant) -> Option<Seat> {
        let clock = referee.running_clock(now)?;
        let low_time = referee.record().clock?.low_time();
        let spent = referee.spent(now);
        let since_last_check = spent.saturating_sub(self.spent);
        let left_at_last_check = clock.left + since_last_check;
        self.spent = spent;
        let has_run_low = clock.left <= low_time && left_at_last_check > low_time;
        has_run_low.then_some(clock.seat)
    }
}
