//! Making up for a *stall*: a time in which the host was frozen or its computer asleep.
//!
//! The host's clock leaves a stall out, but the clocks that clients show have run on. A long stall
//! also makes clients take their sockets for dead and close them, and a player must not lose time
//! over that.

use std::time::{Duration, Instant};

use super::Host;

/// Once stalls add up to this, the clients are sent the true times.
const VISIBLE_STALL: Duration = Duration::from_secs(1);
/// In a stall this long, clients take the host to be gone.
const LONG_STALL: Duration = Duration::from_secs(3);
/// A connection that ends within this time after a long stall was broken by it.
const AFTERMATH: Duration = Duration::from_secs(15);

#[derive(Default)]
pub struct Stalls {
    /// How far the clients' clocks have run ahead of the host's.
    uncorrected: Duration,
    /// When the last long stall ended.
    last_long: Option<Instant>,
}

impl Host {
    /// Acts on a stall that has just ended. Usually there was none, and `length` is zero.
    pub(super) fn note_stall(&mut self, length: Duration) {
        if length >= LONG_STALL {
            self.stalls.last_long = Some(self.clock.now().instant);
            for player in self.online_players.values_mut() {
                player.was_stalled = true;
            }
        }
        self.stalls.uncorrected += length;
        if self.stalls.uncorrected >= VISIBLE_STALL {
            self.resend_running_clocks();
        }
    }

    /// Sends every game in which time is running again, so that its clients show the true times.
    pub(super) fn resend_running_clocks(&mut self) {
        self.stalls.uncorrected = Duration::ZERO;
        for id in self.timed_games.clone() {
            self.send_snapshot_to_followers(&id);
        }
    }

    /// Call this when a player's connection ends or is replaced. If a stall was the cause, the
    /// player gets the time since then back in all their games.
    pub(super) fn excuse_if_stalled(&mut self, key: &str) {
        let Some(player) = self.online_players.get_mut(key) else { return };
        if !player.was_stalled {
            return;
        }
        player.was_stalled = false;

        let now = self.clock.now();
        let Some(stall_ended) = self.stalls.last_long else { return };
        let lost_time = now.instant.saturating_duration_since(stall_ended);
        if lost_time > AFTERMATH {
            return;
        }
        for id in self.games_by_player.get(key) {
            if let Some(room) = self.rooms.get_mut(id)
                && let Some(seat) = room.table.seat_of(key)
            {
                room.table.excuse_absence(seat, lost_time, now);
            }
        }
    }
}
