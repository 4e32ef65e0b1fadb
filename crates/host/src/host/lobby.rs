//! The lists that answer a `list` message: a player's own games, and other players' public ones.
//!
//! A *challenge* is a public game with a free seat. The host knows a player by a *key*.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use gomoku_protocol::{GameLists, GameSummary};
use gomoku_rules::Seat;

use super::Host;
use crate::limits;
use crate::secrets::{HostedGameId, PlayerKey};
use crate::table::Table;

/// The public games. They are sorted by player, so that it is easy to list only a few of each.
#[derive(Default)]
pub struct Lobby {
    challenges: BTreeSet<(PlayerKey, HostedGameId)>,
    /// The games that have both their players.
    live: BTreeSet<(PlayerKey, HostedGameId)>,
}

/// Where a game is listed in the lobby.
#[derive(Clone, PartialEq)]
pub struct LobbyPlace {
    /// The player towards whose share of the list the game counts.
    owner: PlayerKey,
    is_challenge: bool,
}

impl LobbyPlace {
    /// A game is listed only while it is public, unfinished, and has a player connected.
    pub fn of(table: &Table) -> Option<Self> {
        let game = table.stored();
        if !game.public || table.is_over() || !table.is_attended() {
            return None;
        }
        let owner = Seat::BOTH.into_iter().find_map(|seat| game.key(seat))?;
        Some(Self { owner: owner.into(), is_challenge: table.free_seat().is_some() })
    }
}

impl Lobby {
    pub fn add(&mut self, id: &str, place: &LobbyPlace) {
        self.list_for(place).insert((place.owner.clone(), id.into()));
    }

    pub fn remove(&mut self, id: &str, place: &LobbyPlace) {
        self.list_for(place).remove(&(place.owner.clone(), id.into()));
    }

    fn list_for(&mut self, place: &LobbyPlace) -> &mut BTreeSet<(PlayerKey, HostedGameId)> {
        if place.is_challenge { &mut self.challenges } else { &mut self.live }
    }
}

impl Host {
    /// Returns the lists as the player with this key sees them.
    pub(super) fn game_lists(&mut self, key: &str) -> GameLists {
        let mut yours = Vec::new();
        let mut finished = Vec::new();
        for id in self.games_by_player.get(key) {
            let Some(room) = self.rooms.get(id) else { continue };
            if !room.table.is_over() {
                yours.push(room.table.summary(id, key));
            } else if !room.is_saved_as_over() {
                // This game has only just ended. Those that are saved as over are added below.
                finished.push(room.table.summary(id, key));
            }
        }
        // The games that wait for the player come first. Apart from that, the newest are first.
        yours.sort_by_key(|game| (game.need.is_none(), Reverse(game.date)));
        finished.extend(self.saved_finished_games(key));
        finished.truncate(limits::GAMES_PER_LIST);
        GameLists {
            yours,
            finished,
            open: self.games_of_others(&self.lobby.challenges, key),
            live: self.games_of_others(&self.lobby.live, key),
        }
    }

    /// Returns the player's finished games that are on the disk. They are cached until another
    /// finished game of theirs is saved.
    fn saved_finished_games(&mut self, key: &str) -> Vec<GameSummary> {
        let Some(player) = self.online_players.get_mut(key) else { return Vec::new() };
        if let Some(cached) = &player.finished_games {
            return cached.clone();
        }
        let Ok(games) = self.storage.last_finished_of(key, limits::GAMES_PER_LIST) else {
            return Vec::new();
        };
        let mut summaries = Vec::new();
        for (id, game) in games {
            if let Some(table) = Table::open(game, self.clock.now()) {
                summaries.push(table.summary(&id, key));
            }
        }
        player.finished_games = Some(summaries.clone());
        summaries
    }

    /// Lists only a few games of each owner, so that nobody can crowd the others out. It leaves out
    /// the player's own games, and any challenge that they once took and then left.
    fn games_of_others(
        &self,
        list: &BTreeSet<(PlayerKey, HostedGameId)>,
        key: &str,
    ) -> Vec<GameSummary> {
        let mut summaries = Vec::new();
        let mut last_owner = "";
        let mut games_of_owner = 0;
        for (owner, id) in list {
            let Some(room) = self.rooms.get(id) else { continue };
            if room.table.seat_of(key).is_some() || room.table.counts_as_no_show(key) {
                continue;
            }
            if owner != last_owner {
                last_owner = owner;
                games_of_owner = 0;
            }
            games_of_owner += 1;
            if games_of_owner <= limits::LISTED_GAMES_PER_PLAYER {
                summaries.push(room.table.summary(id, key));
            }
            if summaries.len() == limits::GAMES_PER_LIST {
                break;
            }
        }
        summaries
    }
}
