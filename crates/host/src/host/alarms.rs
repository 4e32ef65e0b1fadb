//! A queue of games, ordered by the time at which each is due. A game is in it at most once.

use std::collections::{BTreeSet, HashMap};
use std::time::Instant;

use crate::secrets::HostedGameId;

/// An *alarm* is a game's due time. Both fields hold the same alarms, for two ways to look them up.
#[derive(Default)]
pub struct Alarms {
    by_time: BTreeSet<(Instant, HostedGameId)>,
    by_game: HashMap<HostedGameId, Instant>,
}

impl Alarms {
    /// Replaces the game's alarm. With no `time`, the game has none afterwards.
    pub fn set(&mut self, id: &str, time: Option<Instant>) {
        if self.by_game.get(id).copied() == time {
            return;
        }
        self.remove(id);
        if let Some(time) = time {
            self.by_game.insert(id.into(), time);
            self.by_time.insert((time, id.into()));
        }
    }

    pub fn remove(&mut self, id: &str) {
        if let Some((id, time)) = self.by_game.remove_entry(id) {
            self.by_time.remove(&(time, id));
        }
    }

    pub fn contains(&self, id: &str) -> bool {
        self.by_game.contains_key(id)
    }

    pub fn count(&self) -> usize {
        self.by_game.len()
    }

    /// Returns the time of the earliest alarm.
    pub fn next(&self) -> Option<Instant> {
        self.by_time.first().map(|&(time, _)| time)
    }

    /// Removes the earliest alarm, due or not, and returns its game.
    pub fn take_first(&mut self) -> Option<HostedGameId> {
        let (_, id) = self.by_time.pop_first()?;
        self.by_game.remove(&id);
        Some(id)
    }

    /// Removes the alarms that are due by `now`, and returns their games.
    pub fn take_due(&mut self, now: Instant) -> Vec<HostedGameId> {
        let mut due = Vec::new();
        while self.next().is_some_and(|time| time <= now)
            && let Some(id) = self.take_first()
        {
            due.push(id);
        }
        due
    }
}
