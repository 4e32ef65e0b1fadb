//! The tables that are in memory, and keeping everything else in step with them.
//!
//! A game is in memory while someone follows it, while it is unfinished and one of its players is
//! connected, and until its changes are stored. Otherwise it is only on the disk, and costs the
//! host at most an alarm.

use std::net::IpAddr;
use std::time::Duration;

use gomoku_protocol::limits::Rate;
use gomoku_protocol::{CallReason, ErrorCode, HostError, HostMessage, Presence};
use gomoku_rules::Seat;

use super::lobby::Posting;
use super::storage::Filing;
use super::table::{News, Table};
use super::{ClientId, Host};

/// Past a short burst, minor news goes out no more often than this, so that no client can flood
/// another by coming and going or by changing its name.
const NEWS_EVERY: Duration = Duration::from_millis(250);
const NEWS_BURST: u32 = 8;

/// A table, with those who follow it.
pub struct Room {
    pub table: Table,
    pub followers: Vec<Follower>,
    /// How the disk has the game indexed. `None` until it is first stored.
    pub filed: Option<Filing>,
    /// The address whose share of games it counts towards.
    address: Option<IpAddr>,
    /// The rest is the table as the hall last took note of it.
    keys: [Option<String>; 2],
    is_in_play: bool,
    posting: Option<Posting>,
    needs: [Option<CallReason>; 2],
    news_rate: Rate,
}

#[derive(Clone, Copy)]
pub struct Follower {
    pub client: ClientId,
    /// `None` for a spectator.
    pub seat: Option<Seat>,
}

impl Room {
    pub fn is_filed_as_over(&self) -> bool {
        self.filed.as_ref().is_some_and(|filing| filing.is_over)
    }

    pub fn is_followed_by(&self, client: ClientId) -> bool {
        self.followers.iter().any(|follower| follower.client == client)
    }
}

pub fn no_such_game() -> HostError {
    ErrorCode::NoSuchGame
        .because("there is no such game here; it may have been withdrawn, or expired")
}

impl Host {
    pub(super) fn table(&mut self, id: &str) -> Result<&mut Table, HostError> {
        self.rooms.get_mut(id).map(|room| &mut room.table).ok_or_else(no_such_game)
    }

    /// Brings a game into memory, if it is on the disk. It has to be [refreshed](Self::refresh) next.
    pub(super) fn load(&mut self, id: &str, client: Option<ClientId>) -> Result<(), HostError> {
        // What is unsaved and has no room is about to be deleted.
        if self.rooms.contains_key(id) || self.unsaved.contains(id) {
            return Ok(());
        }
        let damaged = || ErrorCode::Damaged.because("the host cannot read that game");
        let Some(stored) = self.storage.load(id).map_err(|_| damaged())? else { return Ok(()) };
        let Some(table) = Table::open(stored, self.clock.now()) else {
            self.storage.report_game(id);
            return Err(damaged());
        };
        let filed = Some(Filing::of(&table.stored, table.is_over()));
        self.add(id, table, filed, client);
        Ok(())
    }

    pub(super) fn add(
        &mut self,
        id: &str,
        mut table: Table,
        filed: Option<Filing>,
        client: Option<ClientId>,
    ) {
        table.is_unsaved |= filed.is_none();
        let room = Room {
            table,
            followers: Vec::new(),
            filed,
            address: client.and_then(|client| self.clients.get(&client)?.address),
            keys: [None, None],
            is_in_play: false,
            posting: None,
            needs: [None; 2],
            news_rate: Rate::new(NEWS_EVERY, NEWS_BURST),
        };
        self.rooms.insert(id.into(), room.into());
    }

    /// Acts on whatever has changed at a table or among its players. The `asker` gets the game even
    /// if nothing has.
    pub(super) fn refresh(&mut self, id: &str, asker: Option<ClientId>) {
        let now = self.clock.now();
        self.note_seats(id);
        let Some(room) = self.rooms.get(id) else { return };
        let presence = Seat::BOTH.map(|seat| self.presence(room, seat));
        let Some(room) = self.rooms.get_mut(id) else { return };
        room.table.attend(presence, now);
        if std::mem::take(&mut room.table.is_unsaved) {
            self.unsaved.insert(id.into());
        }
        let is_news_due = match room.table.news {
            News::None => false,
            News::Minor => room.news_rate.allows(now.instant),
            News::Urgent => true,
        };
        if is_news_due {
            room.table.news = News::None;
            self.show(id, |_| true);
            self.call_players(id);
        } else if let Some(asker) = asker {
            self.show(id, |client| client == asker);
        }
        self.note_play(id, false);
        self.set_alarms(id);
        self.put_away_if_idle(id);
    }

    /// Deletes a game that has no step.
    pub(super) fn delete(&mut self, id: &str) {
        let gone = HostMessage::Error(HostError { game: Some(id.into()), ..no_such_game() });
        for follower in self.unload(id).map(|room| room.followers).unwrap_or_default() {
            if let Some(client) = self.clients.get_mut(&follower.client) {
                client.tables.retain(|table| table != id);
            }
            self.tell(follower.client, &gone);
        }
        self.alarms.set(id, None);
        self.expiries.set(id, None);
        self.timed.remove(id);
        self.unsaved.insert(id.into());
    }

    pub(super) fn put_away_if_idle(&mut self, id: &str) {
        let Some(room) = self.rooms.get(id) else { return };
        let has_visitor = room.keys.iter().flatten().any(|key| self.visitors.contains_key(key));
        let is_wanted = !room.followers.is_empty() || has_visitor && !room.table.is_over();
        if !is_wanted && !self.unsaved.contains(id) && room.table.news == News::None {
            self.unload(id);
        }
    }

    /// Calls a client to a game that it does not follow, if that needs its player.
    pub(super) fn call(&mut self, client: ClientId, id: &str) {
        let player = self.clients.get(&client).and_then(|it| it.player.as_ref());
        let Some((player, room)) = player.zip(self.rooms.get(id)) else { return };
        let listed = room.table.listed(id, &player.key);
        if player.takes_calls && listed.need.is_some() && !room.is_followed_by(client) {
            self.tell(client, &HostMessage::Call(listed));
        }
    }

    /// Sends the game to those of its followers who are `wanted`.
    pub(super) fn show(&mut self, id: &str, wanted: impl Fn(ClientId) -> bool) {
        let Some(room) = self.rooms.get(id).filter(|it| !it.followers.is_empty()) else { return };
        let mut tell = HostMessage::Game(room.table.view(id, self.clock.now()).into());
        for seat in [Some(Seat::First), Some(Seat::Second), None] {
            let is_told = |it: &&Follower| it.seat == seat && wanted(it.client);
            let mut told = room.followers.iter().filter(is_told).peekable();
            if told.peek().is_none() {
                continue;
            }
            if let HostMessage::Game(view) = &mut tell {
                room.table.address(view, seat);
            }
            let json = tell.to_json();
            self.held.extend(told.map(|follower| (follower.client, json.clone())));
        }
    }

    fn unload(&mut self, id: &str) -> Option<Box<Room>> {
        self.note_play(id, true);
        let room = self.rooms.remove(id)?;
        for key in room.keys.iter().flatten() {
            self.unindex(key, id);
        }
        Some(room)
    }

    fn unindex(&mut self, key: &str, id: &str) {
        let Some(games) = self.by_player.get_mut(key) else { return };
        games.retain(|game| game != id);
        if games.is_empty() {
            self.by_player.remove(key);
        }
    }

    fn presence(&self, room: &Room, seat: Seat) -> Presence {
        if room.followers.iter().any(|follower| follower.seat == Some(seat)) {
            return Presence::Table;
        }
        let key = room.table.stored.key(seat);
        match key.is_some_and(|key| self.callable(key).next().is_some()) {
            true => Presence::Elsewhere,
            false => Presence::Away,
        }
    }

    /// Follows a seat that has been taken, freed or handed over.
    fn note_seats(&mut self, id: &str) {
        for seat in Seat::BOTH {
            let Some(room) = self.rooms.get_mut(id) else { return };
            let key = room.table.stored.key(seat);
            if room.keys[seat as usize].as_deref() == key {
                continue;
            }
            let key = key.map(String::from);
            let old_key = std::mem::replace(&mut room.keys[seat as usize], key.clone());
            let was_called = room.needs[seat as usize].take().is_some();
            for follower in &mut room.followers {
                let player = self.clients.get(&follower.client).and_then(|it| it.player.as_ref());
                follower.seat = player.and_then(|player| room.table.seat_of(&player.key));
            }
            if let Some(old_key) = old_key {
                self.unindex(&old_key, id);
                if was_called {
                    self.call_player(&old_key, id);
                }
            }
            if let Some(key) = key {
                self.by_player.entry(key).or_default().push(id.into());
            }
        }
    }

    /// Keeps the counts of games in play, and the lobby.
    fn note_play(&mut self, id: &str, is_leaving_memory: bool) {
        let Some(room) = self.rooms.get_mut(id) else { return };
        let is_in_play = !is_leaving_memory && !room.table.is_over();
        let posting = Posting::of(&room.table).filter(|_| is_in_play);
        if room.posting != posting {
            let old = std::mem::replace(&mut room.posting, posting.clone());
            self.lobby.repost(id, old, posting);
        }
        if room.is_in_play == is_in_play {
            return;
        }
        room.is_in_play = is_in_play;
        let change = if is_in_play { 1 } else { -1 };
        self.games_in_play = self.games_in_play.saturating_add_signed(change);
        if let Some(address) = room.address {
            let count = self.by_address.entry(address).or_default();
            *count = count.saturating_add_signed(change);
            if *count == 0 {
                self.by_address.remove(&address);
            }
        }
    }

    fn set_alarms(&mut self, id: &str) {
        let Some(table) = self.rooms.get(id).map(|room| &room.table) else { return };
        let now = self.clock.now();
        let late_news = (table.news != News::None).then(|| now.instant + NEWS_EVERY);
        self.alarms.set(id, table.deadline().into_iter().chain(late_news).min());
        self.expiries.set(id, table.stored.life_left(now).map(|left| now.instant + left));
        if !table.is_timed(now) {
            self.timed.remove(id);
        } else if !self.timed.contains(id) {
            self.timed.insert(id.into());
        }
    }

    /// Tells each player whose need has changed, and both when the game ends.
    fn call_players(&mut self, id: &str) {
        for seat in Seat::BOTH {
            let Some(room) = self.rooms.get_mut(id) else { return };
            let need = room.table.need(seat);
            let has_ended = room.is_in_play && room.table.is_over();
            let has_changed = std::mem::replace(&mut room.needs[seat as usize], need) != need;
            if (has_changed || has_ended)
                && let Some(key) = room.keys[seat as usize].clone()
            {
                self.call_player(&key, id);
            }
        }
    }

    fn call_player(&mut self, key: &str, id: &str) {
        let Some(room) = self.rooms.get(id) else { return };
        let elsewhere = self.callable(key).filter(|&client| !room.is_followed_by(client));
        let call = |client| (client, HostMessage::Call(room.table.listed(id, key)).to_json());
        let calls: Vec<_> = elsewhere.map(call).collect();
        self.held.extend(calls);
    }
}
