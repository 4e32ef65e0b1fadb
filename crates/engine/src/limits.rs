//! How long a search may think, and how a player's clock is shared among its moves.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// What a player's clock shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClockReading {
    /// The time for the rest of the game.
    pub left: Duration,
    /// The time that is added after each move.
    pub increment: Duration,
}

impl ClockReading {
    /// The time that an ordinary move deserves.
    pub(crate) fn usual_move_time(self) -> Duration {
        /// Most games are decided within this many more moves, and early moves matter most.
        const MOVES_TO_GO: u32 = 20;
        /// This much is kept back, so that a very long game can still afford a busy machine's
        /// delays.
        const RESERVE: Duration = Duration::from_secs(1);
        /// This bound keeps later multiplications from overflowing.
        const LONGEST: Duration = Duration::from_secs(1 << 30);

        // On a short clock, at least an eighth of the time stays usable.
        let reserve = RESERVE.min(self.left / 8 * 7);
        let share = (self.left - reserve) / MOVES_TO_GO;
        let increment = self.increment.min(self.left);
        (share + increment / 2).min(LONGEST)
    }

    /// The time that even the hardest move may not exceed.
    fn longest_move_time(self) -> Duration {
        (self.usual_move_time() * 3).min(self.left / 3)
    }
}

/// When a search ends, which is at the first limit that it meets. The default has no limits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// The most time for this move.
    pub move_time: Option<Duration>,
    /// The player's clock, of which the engine takes a fitting share.
    pub clock: Option<ClockReading>,
    /// The most plies of depth.
    pub depth: Option<usize>,
    /// The most nodes for each thread. On one thread, such a search gives the same answer on every
    /// machine.
    pub nodes: Option<u64>,
}

impl Limits {
    /// A limit on the nodes alone.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// A limit on the time alone.
    pub fn move_time(time: Duration) -> Self {
        Self { move_time: Some(time), ..Self::default() }
    }

    /// Replaces the clock by the time that one move deserves, which several searches can then
    /// share.
    pub fn for_one_move(self) -> Self {
        let by_clock = self.clock.map(ClockReading::usual_move_time);
        Self { move_time: shorter(by_clock, self.move_time), clock: None, ..self }
    }

    pub(crate) fn with_max_nodes(self, max: u64) -> Self {
        let nodes = self.nodes.map_or(max, |nodes| nodes.min(max));
        Self { nodes: Some(nodes), ..self }
    }

    /// The time after which a search breaks off. A little is kept back, for the move to reach
    /// whoever keeps the time.
    pub(crate) fn hard_time_limit(&self) -> Option<Duration> {
        let by_clock = self.clock.map(ClockReading::longest_move_time);
        let time = shorter(by_clock, self.move_time)?;
        let overhead = (time / 10).min(Duration::from_millis(25));
        Some(time - overhead)
    }

    /// The time after which a search starts no new depth. There is such a limit only with a clock,
    /// since only then can later moves use the time that is saved.
    pub(crate) fn soft_time_limit(&self) -> Option<Duration> {
        self.clock.map(|clock| clock.usual_move_time() * 2 / 3)
    }
}

/// The shorter of two times, where `None` is no limit.
fn shorter(first: Option<Duration>, second: Option<Duration>) -> Option<Duration> {
    match (first, second) {
        (Some(first), Some(second)) => Some(first.min(second)),
        _ => first.or(second),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_never_takes_the_whole_clock_or_its_whole_time() {
        let ms = Duration::from_millis;
        for (left, increment, move_time) in [(200, 0, 30_000), (100, 5000, 900), (60_000, 0, 50)] {
            let clock = ClockReading { left: ms(left), increment: ms(increment) };
            let limits = Limits { clock: Some(clock), ..Limits::move_time(ms(move_time)) };
            let time = limits.hard_time_limit().unwrap();
            assert!(time > Duration::ZERO);
            assert!(time < ms(left / 3) && time < ms(move_time));
        }
    }
}
