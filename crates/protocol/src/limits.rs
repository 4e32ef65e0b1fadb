//! What a host allows. `docs/server.md` states each of these.

use std::time::{Duration, Instant};

pub const MESSAGE_BYTES: usize = 4096;
pub const REFERENCE_BYTES: usize = 32;
pub const NAME_CHARACTERS: usize = 40;
pub const CHAT_CHARACTERS: usize = 300;
pub const CHAT_LINES: usize = 50;
/// The chat is kept for so many games, those in which it began last.
pub const CHATS: usize = 20_000;
/// Games in each of the lists, and how many of a public list may be one player's.
pub const GAMES_PER_LIST: usize = 50;
pub const LISTED_A_PLAYER: usize = 3;

pub const CONNECTIONS: usize = 30_000;
pub const CONNECTIONS_AN_ADDRESS: usize = 400;
/// Unfinished games that have a player or a spectator connected.
pub const GAMES: usize = 20_000;
pub const GAMES_AN_ADDRESS: usize = 400;
/// A player with fewer unfinished games than this is not held to the limit for their address.
pub const GAMES_ASSURED: usize = 5;
pub const GAMES_A_PLAYER: usize = 50;
pub const TABLES_A_CONNECTION: usize = 200;
/// The players' own connections do not count.
pub const SPECTATORS: usize = 500;
/// A connection with this many messages unread is closed.
pub const BACKLOG: usize = 512;

/// A player who owes a move, and is waited for this long, can be claimed against.
pub const ABSENCE: Duration = Duration::from_secs(120);
/// A player who takes a public challenge, and is waited for this long, gives the seat up.
pub const NO_SHOW: Duration = Duration::from_secs(20);
pub const SEAT_CODE_LIFE: Duration = Duration::from_secs(600);
/// Of the host's running time, for a game with no step.
pub const INVITATION_LIFE: Duration = Duration::from_secs(7 * 24 * 3600);
pub const INVITATIONS: usize = 100_000;
/// All other games, finished or not.
pub const STORED_GAMES: usize = 200_000;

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
    pub const OFFERS: Self = Self::new(Duration::from_secs(5), 10);
    /// Asking for seat codes, and trying them.
    pub const SEAT_CODES: Self = Self::new(Duration::from_secs(1), 10);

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
