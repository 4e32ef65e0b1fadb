//! When the host writes to its storage, and what it does while that fails.
//!
//! A host that cannot save is *paused*: its time stands still, and it refuses every action until a
//! retry works. Its *uptime* is its running time over all its runs, by which stored clocks are
//! read. An *invitation* is a game in which no step has been taken, and expires after a time.

use std::time::{Duration, Instant};

use gomoku_protocol::HostMessage;
use gomoku_referee::Now;

use super::{ClientId, Host};
use crate::clock::HostTime;
use crate::limits;
use crate::storage::{RowChange, StorageError, StorageWarning};

const RETRY_INTERVAL: Duration = Duration::from_secs(1);
/// While a clock runs, the uptime is stored this often, so a crash gives a player no more than this
/// much time back.
const UPTIME_INTERVAL_FOR_CLOCKS: Duration = Duration::from_secs(2);
/// While no clock runs, only the life of invitations depends on the uptime.
const UPTIME_INTERVAL_FOR_INVITATIONS: Duration = Duration::from_secs(600);
/// This often, the oldest games are deleted if there are too many.
const TRIM_INTERVAL: Duration = Duration::from_secs(3600);

pub struct SaveSchedule {
    /// While the host is paused, this is the real time at which it tries to save again.
    retry_at: Option<Instant>,
    /// The uptime as it was last written to the storage.
    stored_uptime: Duration,
    /// The uptime at which the number of stored games is next checked.
    trim_at: Duration,
}

impl SaveSchedule {
    pub fn new(now: HostTime) -> Self {
        Self { retry_at: None, stored_uptime: now.uptime, trim_at: now.uptime }
    }

    pub fn retry_at(&self) -> Option<Instant> {
        self.retry_at
    }
}

impl Host {
    pub(super) fn is_paused(&self) -> bool {
        self.save_schedule.retry_at.is_some()
    }

    /// Sends a message that reports no change to a game, and so need not wait out a pause.
    pub(super) fn send_even_if_paused(&mut self, client: ClientId, message: &HostMessage) {
        if self.is_paused() {
            self.outbox.send_without_saving(client, message);
        } else {
            self.outbox.send(client, message);
        }
    }

    /// Saves the changed games, and lets their messages go. If saving fails, the host pauses.
    /// Returns a warning only when a failure is new.
    pub(super) fn save_or_pause(&mut self, real: Now) -> Option<StorageWarning> {
        if self.save_schedule.retry_at.is_some_and(|retry_at| retry_at > real.instant) {
            return None;
        }
        let was_paused = self.is_paused();
        // A retry always writes the uptime, so that it finds out whether the disk works.
        let uptime = (was_paused || self.is_uptime_due()).then_some(self.clock.now().uptime);
        if let Err(error) = self.save(uptime) {
            self.save_schedule.retry_at = Some(real.instant + RETRY_INTERVAL);
            if was_paused {
                return None;
            }
            self.announce_pause();
            return Some(StorageWarning::NotSaved(error));
        }
        self.outbox.release_held();
        if was_paused {
            self.save_schedule.retry_at = None;
            self.announce_pause();
            // The clocks that clients show have run on. The corrections need no saving first.
            self.resend_running_clocks();
            self.outbox.release_held();
        }
        self.trim_if_due().err().map(StorageWarning::NotTrimmed)
    }

    /// Writes the changed games, and the uptime if it is given.
    pub(super) fn save(&mut self, uptime: Option<Duration>) -> Result<(), StorageError> {
        if self.unsaved.is_empty() && uptime.is_none() {
            return Ok(());
        }
        for id in &self.unsaved {
            if let Some(room) = self.rooms.get_mut(id) {
                room.table.store_clock(self.clock.now());
            }
        }
        let mut changes = Vec::with_capacity(self.unsaved.len());
        for id in &self.unsaved {
            // A changed game that is no longer in memory has been deleted.
            let Some(room) = self.rooms.get(id) else {
                changes.push(RowChange::Delete { id });
                continue;
            };
            let columns = room.table.indexed_columns();
            let new_columns = (room.saved_columns.as_ref() != Some(&columns)).then_some(columns);
            changes.push(RowChange::Save { id, game: room.table.stored(), new_columns });
        }
        self.storage.write(&changes, uptime)?;

        if let Some(uptime) = uptime {
            self.save_schedule.stored_uptime = uptime;
        }
        for id in std::mem::take(&mut self.unsaved) {
            self.note_saved(&id);
        }
        Ok(())
    }

    fn note_saved(&mut self, id: &str) {
        let Some(room) = self.rooms.get_mut(id) else { return };
        let columns = room.table.indexed_columns();
        if columns.is_over {
            // The game has just finished, or a seat has changed hands. Either way, its old and new
            // players' cached lists of finished games are stale.
            let old_keys = room.saved_columns.iter().flat_map(|old| old.keys.iter());
            for key in old_keys.chain(columns.keys.iter()).flatten() {
                if let Some(player) = self.online_players.get_mut(key) {
                    player.finished_games = None;
                }
            }
        }
        room.saved_columns = Some(columns);
        self.unload_if_idle(id);
    }

    fn is_uptime_due(&self) -> bool {
        let unstored = self.clock.now().uptime.saturating_sub(self.save_schedule.stored_uptime);
        let has_clocks = !self.timed_games.is_empty();
        let has_invitations = self.expiries.count() > 0;
        (has_clocks && unstored >= UPTIME_INTERVAL_FOR_CLOCKS)
            || (has_invitations && unstored >= UPTIME_INTERVAL_FOR_INVITATIONS)
    }

    /// Tells every client that has said hello whether the host is paused.
    fn announce_pause(&mut self) {
        let message = HostMessage::Pause { paused: self.is_paused() };
        for (&client, connection) in &self.clients {
            if connection.identity.is_some() {
                self.outbox.send_without_saving(client, &message);
            }
        }
    }

    /// Keeps the number of stored games within its limit. Invitations have a limit of their own.
    fn trim_if_due(&mut self) -> Result<(), StorageError> {
        let uptime = self.clock.now().uptime;
        if uptime < self.save_schedule.trim_at {
            return Ok(());
        }
        self.save_schedule.trim_at = uptime + TRIM_INTERVAL;
        let is_spared = |id: &str| {
            self.rooms.contains_key(id)
                || self.expiries.contains(id)
                || self.timed_games.contains(id)
        };
        self.storage.delete_oldest(limits::STORED_GAMES + self.expiries.count(), is_spared)
    }
}
