//! When the hall writes to its storage, and what it does while the disk refuses.

use std::time::{Duration, Instant};

use gomoku_protocol::HostMessage;
use gomoku_protocol::limits;
use gomoku_referee::Now;

use super::Host;
use super::clock::Moment;
use super::storage::{Change, Filing, StorageError, StorageWarning};

const RETRY: Duration = Duration::from_secs(1);
/// The host's uptime is stored this often while a clock runs, so a crash gives no more time back.
/// Otherwise only invitations depend on it.
const UPTIME_FOR_CLOCKS: Duration = Duration::from_secs(2);
const UPTIME_FOR_INVITATIONS: Duration = Duration::from_secs(600);
const TRIM_EVERY: Duration = Duration::from_secs(3600);

pub struct Saving {
    /// While the disk refuses: the real time at which to try again.
    retry: Option<Instant>,
    stored_uptime: Duration,
    /// The uptime at which the number of stored games is next checked.
    trim_at: Duration,
}

impl Saving {
    pub fn new(now: Moment) -> Self {
        Self { retry: None, stored_uptime: now.uptime, trim_at: now.uptime }
    }

    pub fn retry(&self) -> Option<Instant> {
        self.retry
    }
}

impl Host {
    /// Whether the disk refuses. The host's time then stands still.
    pub(super) fn is_paused(&self) -> bool {
        self.saving.retry.is_some()
    }

    /// Returns why saving has just begun to fail, if it has.
    pub(super) fn try_to_save(&mut self, real: Now) -> Option<StorageWarning> {
        if self.saving.retry.is_some_and(|retry| retry > real.instant) {
            return None;
        }
        let was_paused = self.is_paused();
        let saved = self.save(was_paused || self.is_uptime_due());
        self.saving.retry = saved.is_err().then_some(real.instant + RETRY);
        if saved.is_ok() {
            self.ready.append(&mut self.held);
        }
        if was_paused != self.is_paused() {
            self.announce_pause();
        }
        match saved {
            Ok(()) => self.trim().err().map(StorageWarning::NotTrimmed),
            Err(_) if was_paused => None,
            Err(error) => Some(StorageWarning::NotSaved(error)),
        }
    }

    pub(super) fn save(&mut self, with_uptime: bool) -> Result<(), StorageError> {
        if self.unsaved.is_empty() && !with_uptime {
            return Ok(());
        }
        let now = self.clock.now();
        for id in &self.unsaved {
            if let Some(room) = self.rooms.get_mut(id) {
                room.table.note_clock(now);
            }
        }
        let change = |id| match self.rooms.get(id) {
            Some(room) => {
                let filing = Filing::of(&room.table.stored, room.table.is_over());
                let refiling = Some(filing).filter(|new| Some(new) != room.filed.as_ref());
                Change::Save { id, game: &room.table.stored, refiling }
            }
            None => Change::Delete { id },
        };
        let changes: Vec<_> = self.unsaved.iter().map(|id| change(id.as_str())).collect();
        self.storage.write(&changes, with_uptime.then_some(now.uptime))?;
        if with_uptime {
            self.saving.stored_uptime = now.uptime;
        }
        for id in std::mem::take(&mut self.unsaved) {
            self.note_saved(&id);
        }
        Ok(())
    }

    fn note_saved(&mut self, id: &str) {
        let Some(room) = self.rooms.get_mut(id) else { return };
        let filing = Filing::of(&room.table.stored, room.table.is_over());
        let old = room.filed.replace(filing.clone());
        if filing.is_over {
            let old_keys = old.into_iter().flat_map(|old| old.keys);
            for key in old_keys.chain(filing.keys).flatten() {
                if let Some(visitor) = self.visitors.get_mut(&key) {
                    visitor.finished = None;
                }
            }
        }
        self.put_away_if_idle(id);
    }

    fn is_uptime_due(&self) -> bool {
        let unstored = self.clock.now().uptime.saturating_sub(self.saving.stored_uptime);
        let for_clocks = !self.timed.is_empty() && unstored >= UPTIME_FOR_CLOCKS;
        let for_invitations = self.expiries.count() > 0 && unstored >= UPTIME_FOR_INVITATIONS;
        for_clocks || for_invitations
    }

    fn announce_pause(&mut self) {
        let json = HostMessage::Pause { paused: self.is_paused() }.to_json();
        let greeted = self.clients.iter().filter(|(_, client)| client.player.is_some());
        self.ready.extend(greeted.map(|(&client, _)| (client, json.clone())));
        if !self.is_paused() {
            self.tell_clocks();
            self.ready.append(&mut self.held);
        }
    }

    /// Keeps the number of stored games within its limit. Invitations have a limit of their own.
    fn trim(&mut self) -> Result<(), StorageError> {
        let uptime = self.clock.now().uptime;
        if uptime < self.saving.trim_at {
            return Ok(());
        }
        self.saving.trim_at = uptime + TRIM_EVERY;
        let is_spared = |id: &str| {
            self.rooms.contains_key(id) || self.expiries.has(id) || self.timed.contains(id)
        };
        self.storage.trim(limits::STORED_GAMES + self.expiries.count(), is_spared)
    }
}
