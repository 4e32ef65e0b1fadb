//! When each game next wants attention. A game has at most one alarm.

use std::collections::{BTreeSet, HashMap};
use std::time::Instant;

#[derive(Default)]
pub struct Alarms {
    in_order: BTreeSet<(Instant, String)>,
    by_game: HashMap<String, Instant>,
}

impl Alarms {
    pub fn set(&mut self, id: &str, alarm: Option<Instant>) {
        if self.by_game.get(id).copied() == alarm {
            return;
        }
        if let Some((id, old)) = self.by_game.remove_entry(id) {
            self.in_order.remove(&(old, id));
        }
        if let Some(alarm) = alarm {
            self.by_game.insert(id.into(), alarm);
            self.in_order.insert((alarm, id.into()));
        }
    }

    pub fn has(&self, id: &str) -> bool {
        self.by_game.contains_key(id)
    }

    pub fn count(&self) -> usize {
        self.by_game.len()
    }

    pub fn next(&self) -> Option<Instant> {
        self.in_order.first().map(|&(alarm, _)| alarm)
    }

    pub fn take_first(&mut self) -> Option<String> {
        let (_, id) = self.in_order.pop_first()?;
        self.by_game.remove(&id);
        Some(id)
    }

    pub fn take_due(&mut self, now: Instant) -> Vec<String> {
        let mut due = Vec::new();
        while self.next().is_some_and(|alarm| alarm <= now) {
            due.extend(self.take_first());
        }
        due
    }
}
