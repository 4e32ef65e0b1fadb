//! Indexes over the games in memory, which the host needs to find a player's games and to enforce
//! its limits.

use std::collections::HashMap;
use std::net::IpAddr;

use crate::secrets::{HostedGameId, PlayerKey};

/// The games in which each player has a seat. The host knows a player by a *key*.
#[derive(Default)]
pub struct GamesByPlayer {
    games: HashMap<PlayerKey, Vec<HostedGameId>>,
}

impl GamesByPlayer {
    pub fn get(&self, key: &str) -> &[HostedGameId] {
        self.games.get(key).map_or(&[], Vec::as_slice)
    }

    pub fn add(&mut self, key: PlayerKey, id: &str) {
        // Most players have only one game.
        let games = self.games.entry(key).or_insert_with(|| Vec::with_capacity(1));
        games.push(id.into());
    }

    pub fn remove(&mut self, key: &str, id: &str) {
        let Some(games) = self.games.get_mut(key) else { return };
        games.retain(|game| game != id);
        if games.is_empty() {
            self.games.remove(key);
        }
    }
}

/// Counts the unfinished games, in all and for each network address. A game counts for the address
/// of the client that brought it into memory, if there is one.
#[derive(Default)]
pub struct GamesInPlay {
    total: usize,
    by_address: HashMap<IpAddr, usize>,
}

impl GamesInPlay {
    pub fn total(&self) -> usize {
        self.total
    }

    pub fn for_address(&self, address: IpAddr) -> usize {
        self.by_address.get(&address).copied().unwrap_or(0)
    }

    pub fn add(&mut self, address: Option<IpAddr>) {
        self.total += 1;
        if let Some(address) = address {
            *self.by_address.entry(address).or_default() += 1;
        }
    }

    pub fn remove(&mut self, address: Option<IpAddr>) {
        self.total = self.total.saturating_sub(1);
        let Some(address) = address else { return };
        let Some(count) = self.by_address.get_mut(&address) else { return };
        *count -= 1;
        if *count == 0 {
            self.by_address.remove(&address);
        }
    }
}
