//! When to stop thinking.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

/// A flag that ends a search from another thread. Its clones share it, and it is never lowered.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// A player's time for the rest of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClockReading {
    pub left: Duration,
    /// Added after each move.
    pub increment: Duration,
}

/// A search ends at the first limit that it meets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    pub move_time: Option<Duration>,
    pub clock: Option<ClockReading>,
    pub depth: Option<usize>,
    /// For each thread.
    pub nodes: Option<u64>,
}

impl Limits {
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    pub fn move_time(time: Duration) -> Self {
        Self { move_time: Some(time), ..Self::default() }
    }

    /// These limits, with a clock turned into the time that one move deserves.
    pub fn for_one_move(self) -> Self {
        let move_time = self.clock.map(Self::share).into_iter().chain(self.move_time).min();
        Self { move_time, clock: None, ..self }
    }

    /// These limits, with no more than `nodes`.
    pub fn at_most(self, nodes: u64) -> Self {
        Self { nodes: Some(self.nodes.map_or(nodes, |own| own.min(nodes))), ..self }
    }

    /// The time after which the search breaks off. A little is kept back for the reply's journey.
    fn longest(&self) -> Option<Duration> {
        let by_clock = self.clock.map(|clock| (Self::share(clock) * 3).min(clock.left / 3));
        let time = by_clock.into_iter().chain(self.move_time).min()?;
        Some(time.saturating_sub((time / 10).min(Duration::from_millis(25))))
    }

    /// Games are mostly decided within twenty more moves, and early moves matter most. Up to a
    /// second is kept back, so that a very long game has time left for the delays of a busy machine.
    fn share(clock: ClockReading) -> Duration {
        let free = clock.left - (clock.left / 8 * 7).min(Duration::from_secs(1));
        (free / 20 + clock.increment.min(clock.left) / 2).min(Duration::from_secs(1 << 30))
    }
}

/// Limits being spent.
#[derive(Clone)]
pub(super) struct Budget {
    started: Instant,
    longest: Option<Duration>,
    /// Time not spent on this move is kept for later ones, so no new depth starts after this.
    enough: Option<Duration>,
    nodes: u64,
    stop: Stop,
    next_look: u64,
    spent: bool,
}

impl Budget {
    /// Reading the clock costs as much as a node, so it is read only this often.
    const NODES_BETWEEN_LOOKS: u64 = 128;

    pub fn start(limits: &Limits, stop: &Stop) -> Self {
        Self {
            started: Instant::now(),
            longest: limits.longest(),
            enough: limits.clock.map(|clock| Limits::share(clock) * 2 / 3),
            nodes: limits.nodes.unwrap_or(u64::MAX),
            stop: stop.clone(),
            next_look: 0,
            spent: false,
        }
    }

    /// Whether the search is long enough to touch most pages of a large table.
    pub fn is_ample(&self) -> bool {
        self.nodes > 1_000_000 && self.longest.is_none_or(|time| time.as_millis() >= 100)
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Whether the search must break off, `nodes` in. Once so, always so.
    #[inline]
    pub fn check(&mut self, nodes: u64) -> bool {
        if nodes >= self.next_look {
            self.next_look = (nodes + Self::NODES_BETWEEN_LOOKS).min(self.nodes);
            self.spent = nodes >= self.nodes
                || self.stop.is_raised()
                || self.longest.is_some_and(|time| self.elapsed() >= time);
        }
        self.spent
    }

    /// The last answer of `check`.
    #[inline]
    pub fn is_spent(&self) -> bool {
        self.spent
    }

    /// Limits for one of `parts` searches that share this budget.
    pub fn part(&self, parts: u32) -> Limits {
        let time = |whole: Duration| (whole / parts).min(whole.saturating_sub(self.elapsed()));
        Limits { move_time: self.longest.map(time), ..Limits::nodes(self.nodes / u64::from(parts)) }
    }

    /// For a move that deserves `percent` of the usual time.
    pub fn allows_another_depth(&self, percent: u32) -> bool {
        self.enough.is_none_or(|time| self.elapsed() < time * percent / 100)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_never_takes_the_whole_clock_or_its_whole_time() {
        let ms = Duration::from_millis;
        for (left, increment, move_time) in [(200, 0, 30_000), (100, 5000, 900), (60_000, 0, 50)] {
            let clock = Some(ClockReading { left: ms(left), increment: ms(increment) });
            let limits = Limits { move_time: Some(ms(move_time)), clock, ..Limits::default() };
            let longest = limits.longest().unwrap();
            assert!(longest > ms(0) && longest < ms(left / 3).min(ms(move_time)));
        }
    }
}
