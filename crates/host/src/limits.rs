//! What a host allows, beyond the limits that clients know from [`gomoku_protocol::limits`].
//! `docs/server.md` states each of these.

use std::time::Duration;

use gomoku_protocol::RateLimiter;
pub use gomoku_protocol::limits::*;

pub const CONNECTIONS: usize = 30_000;
pub const CONNECTIONS_PER_ADDRESS: usize = 400;
/// A connection that leaves this many messages unread is closed.
pub const UNREAD_MESSAGES: usize = 512;

/// This counts the unfinished games that have a player or a spectator connected.
pub const GAMES_IN_PLAY: usize = 20_000;
pub const GAMES_PER_ADDRESS: usize = 400;
/// A player with fewer unfinished games than this is not held to the limit for their address.
pub const GAMES_ASSURED_PER_PLAYER: usize = 5;
pub const GAMES_PER_PLAYER: usize = 50;
pub const FOLLOWED_GAMES_PER_CONNECTION: usize = 200;
/// A game may have this many spectators, and as many clients again for each seat.
pub const FOLLOWERS_PER_ROLE: usize = 500;
/// A public list has at most this many games of any one player.
pub const LISTED_GAMES_PER_PLAYER: usize = 3;
/// Chats are kept for this many games. Past that, the chat that began first is dropped.
pub const CHATS: usize = 20_000;

/// An *invitation* is a game in which no step has been taken.
pub const INVITATIONS: usize = 100_000;
/// Only the time during which the host is running counts towards this.
pub const INVITATION_LIFE: Duration = Duration::from_secs(7 * 24 * 3600);
/// This counts all games but the invitations, finished or not.
pub const STORED_GAMES: usize = 200_000;

/// The game can be claimed from a player who owes a move, and has been waited for this long.
pub const WAIT_BEFORE_CLAIM: Duration = Duration::from_secs(120);
/// A player who takes a public challenge, and is then waited for this long, loses the seat.
pub const WAIT_FOR_NO_SHOW: Duration = Duration::from_secs(20);
/// A *seat code* carries a player's seat to another device.
pub const SEAT_CODE_LIFE: Duration = Duration::from_secs(600);
/// No time control may give more than this, as its total or as its increment.
pub const LONGEST_CLOCK: Duration = Duration::from_secs(24 * 3600);

/// The network's delay, or *lag*, is not charged to a player's clock as far as their allowance
/// covers it. The allowance holds this much at most.
pub const LAG_ALLOWANCE: Duration = Duration::from_secs(1);
/// Each step adds this much to its player's allowance of lag.
pub const LAG_REFILL: Duration = Duration::from_millis(250);

// A rate is the interval between two events, and then the burst that is allowed at once.
pub const MESSAGE_RATE: RateLimiter = RateLimiter::new(Duration::from_millis(10), 500);
pub const CHAT_RATE: RateLimiter = RateLimiter::new(Duration::from_secs(1), 10);
pub const REMATCH_OFFER_RATE: RateLimiter = RateLimiter::new(Duration::from_secs(5), 10);
/// This covers both asking for seat codes and trying them.
pub const SEAT_CODE_RATE: RateLimiter = RateLimiter::new(Duration::from_secs(1), 10);
