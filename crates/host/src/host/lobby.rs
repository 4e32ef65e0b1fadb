//! The lists: a player's own games, and other players' public ones.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use gomoku_protocol::limits;
use gomoku_protocol::{GameLists, GameSummary};
use gomoku_rules::Seat;

use super::Host;
use super::table::Table;

/// The public games, as pairs of a player's key and a game's id.
#[derive(Default)]
pub struct Lobby {
    challenges: BTreeSet<(String, String)>,
    live: BTreeSet<(String, String)>,
}

/// Where a game stands in the lobby: under whose key, and whether it has a free seat.
#[derive(Clone, PartialEq)]
pub struct Posting {
    key: String,
    is_challenge: bool,
}

impl Posting {
    pub fn of(table: &Table) -> Option<Self> {
        if !table.stored.public || table.is_over() || !table.is_attended() {
            return None;
        }
        let key = Seat::BOTH.into_iter().find_map(|seat| table.stored.key(seat))?;
        Some(Self { key: key.into(), is_challenge: table.free_seat().is_some() })
    }
}

impl Lobby {
    pub fn repost(&mut self, id: &str, old: Option<Posting>, new: Option<Posting>) {
        if let Some(old) = old {
            self.list_mut(old.is_challenge).remove(&(old.key, id.into()));
        }
        if let Some(new) = new {
            self.list_mut(new.is_challenge).insert((new.key, id.into()));
        }
    }

    fn list_mut(&mut self, is_challenge: bool) -> &mut BTreeSet<(String, String)> {
        if is_challenge { &mut self.challenges } else { &mut self.live }
    }
}

impl Host {
    pub(super) fn list(&mut self, key: &str) -> GameLists {
        let mut yours = Vec::new();
        let mut finished = Vec::new();
        for id in self.games_of(key) {
            let Some(room) = self.rooms.get(&id) else { continue };
            if !room.table.is_over() {
                yours.push(room.table.listed(&id, key));
            } else if !room.is_filed_as_over() {
                finished.push(room.table.listed(&id, key));
            }
        }
        yours.sort_by_key(|game| (game.need.is_none(), Reverse(game.date)));
        finished.extend(self.stored_finished(key));
        finished.truncate(limits::GAMES_PER_LIST);
        GameLists {
            yours,
            finished,
            open: self.others(&self.lobby.challenges, key),
            live: self.others(&self.lobby.live, key),
        }
    }

    /// They are read from the disk once, and again whenever one more has been stored.
    fn stored_finished(&mut self, key: &str) -> Vec<GameSummary> {
        let Some(visitor) = self.visitors.get_mut(key) else { return Vec::new() };
        if visitor.finished.is_none() {
            let now = self.clock.now();
            let listed =
                |(id, stored): (String, _)| Some(Table::open(stored, now)?.listed(&id, key));
            let games = self.storage.finished_of(key, limits::GAMES_PER_LIST).ok();
            visitor.finished = games.map(|games| games.into_iter().filter_map(listed).collect());
        }
        visitor.finished.clone().unwrap_or_default()
    }

    /// A few games of each player, so that nobody can hide the others'.
    fn others(&self, list: &BTreeSet<(String, String)>, key: &str) -> Vec<GameSummary> {
        let mut listed = Vec::new();
        let mut last_poster = "";
        let mut count = 0;
        for (poster, id) in list {
            let Some(room) = self.rooms.get(id) else { continue };
            if room.table.seat_of(key).is_some() || room.table.was_left_by(key) {
                continue;
            }
            count = if poster == last_poster { count + 1 } else { 1 };
            last_poster = poster;
            if count <= limits::LISTED_A_PLAYER {
                listed.push(room.table.listed(id, key));
            }
            if listed.len() == limits::GAMES_PER_LIST {
                break;
            }
        }
        listed
    }
}
