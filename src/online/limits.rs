//! What a host allows. `docs/server.md` states each of these.

use std::time::{Duration, Instant};

pub const MESSAGE_BYTES: usize = 4096;
pub const NAME_CHARACTERS: usize = 40;
pub const CHAT_CHARACTERS: usize = 300;
pub const CHAT_LINES: usize = 50;
/// Games in each of the lists.
pub const LISTED: usize = 50;

pub const CONNECTIONS: usize = 30_000;
pub const CONNECTIONS_AN_ADDRESS: usize = 400;
pub const GAMES: usize = 20_000;
pub const GAMES_AN_ADDRESS: usize = 400;
pub const GAMES_A_PLAYER: usize = 50;
pub const TABLES_A_CONNECTION: usize = 200;
/// The players' own connections do not count.
pub const SPECTATORS: usize = 500;
/// A connection with this many messages unread is closed.
pub const BACKLOG: usize = 512;

/// A player who has been away this long can be claimed against.
pub const ABSENCE: Duration = Duration::from_secs(120);
/// With no player there, an invitation lasts this long, and a game under way that long.
pub const INVITATION_LIFE: Duration = Duration::from_secs(3600);
pub const GAME_LIFE: Duration = Duration::from_secs(24 * 3600);
pub const FINISHED_DAYS: u32 = 30;
pub const FINISHED_GAMES: u32 = 200_000;

/// The most lag that is forgiven in a move, and how much of that each move earns back.
pub const LAG: Duration = Duration::from_secs(1);
pub const LAG_REFILL: Duration = Duration::from_millis(250);

/// Allows a burst, and then one thing in each interval.
#[derive(Clone, Copy)]
pub struct Rate {
    interval: Duration,
    burst: u32,
    /// When all that was taken has been earned back.
    rested: Option<Instant>,
}

impl Rate {
    pub const MESSAGES: Self = Self::new(Duration::from_millis(10), 500);
    pub const CHAT: Self = Self::new(Duration::from_secs(1), 10);

    pub const fn new(interval: Duration, burst: u32) -> Self {
        Self { interval, burst, rested: None }
    }

    pub fn allows(&mut self, now: Instant) -> bool {
        let rested = self.rested.map_or(now, |rested| rested.max(now)) + self.interval;
        let is_allowed = rested <= now + self.interval * self.burst;
        if is_allowed {
            self.rested = Some(rested);
        }
        is_allowed
    }
}
