//! All of a host's games and clients. Messages come in, and their answers leave only once what they
//! tell of is stored. It has no socket, and the time is passed in.

mod requests;
mod storage;
mod table;
mod view;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::net::IpAddr;
use std::time::{Duration, Instant};

use storage::Change;
pub use storage::{Storage, StorageError};
use table::Table;

use super::protocol::{Ask, Code, Tell};
use crate::game::Seat;

const RETRY: Duration = Duration::from_secs(1);
const PURGE_EVERY: Duration = Duration::from_secs(3600);

pub type ClientId = u64;

#[derive(Default)]
struct Client {
    /// `None` for one on this machine, to which no limit for an address applies.
    address: Option<IpAddr>,
    /// Its player's key and name, once it has said hello.
    player: Option<(String, String)>,
    tables: Vec<String>,
}

/// A table, with those who follow it.
struct Room {
    table: Table,
    followers: Vec<(ClientId, Option<Seat>)>,
    /// The address that it was made from.
    maker: Option<IpAddr>,
    alarm: Option<Instant>,
    is_indexed: bool,
}

pub struct Hall {
    storage: Storage,
    clients: HashMap<ClientId, Client>,
    rooms: HashMap<String, Room>,
    /// The unfinished games of each player, and the count of each address.
    by_player: HashMap<String, BTreeSet<String>>,
    by_address: HashMap<IpAddr, usize>,
    /// The public games that are live, and those that have a free seat.
    public: [BTreeSet<String>; 2],
    alarms: BTreeSet<(Instant, String)>,
    unsaved: HashSet<String>,
    /// What waits for the next commit, and what tells of nothing unsaved.
    held: Vec<(ClientId, String)>,
    ready: Vec<(ClientId, String)>,
    /// While the disk refuses: when to try again.
    retry: Option<Instant>,
    purged: Instant,
}

impl Hall {
    pub fn open(storage: Storage, now: Instant) -> Result<Self, StorageError> {
        storage.purge()?;
        let games = storage.unfinished()?;
        let (clients, rooms, by_player, by_address, public, alarms) = Default::default();
        let (unsaved, held, ready, retry) = Default::default();
        let mut hall = Self {
            storage,
            clients,
            rooms,
            by_player,
            by_address,
            public,
            alarms,
            unsaved,
            held,
            ready,
            retry,
            purged: now,
        };
        for (id, stored) in games {
            if let Some(table) = Table::open(stored, now) {
                hall.add(&id, table, None);
            }
        }
        Ok(hall)
    }

    #[cfg(test)]
    pub fn storage(&self) -> &Storage {
        &self.storage
    }

    /// As a crash would, this loses all that is not committed.
    #[cfg(test)]
    pub fn restarted(self, now: Instant) -> Self {
        Self::open(self.storage, now).unwrap()
    }

    pub fn connect(&mut self, client: ClientId, address: Option<IpAddr>) {
        self.clients.insert(client, Client { address, ..Client::default() });
    }

    pub fn disconnect(&mut self, client: ClientId, now: Instant) {
        for id in self.clients.remove(&client).map(|it| it.tables).unwrap_or_default() {
            self.unfollow(client, &id, now);
        }
    }

    pub fn hear(&mut self, client: ClientId, ask: Ask, now: Instant) {
        if self.retry.is_some() {
            let refused = Code::Storage
                .because("the host cannot save games just now; the clocks are stopped");
            return self.ready.push((client, Tell::Error(refused).to_json()));
        }
        self.tick(now);
        let game = ask.game().map(str::to_owned);
        let found = game.iter().try_for_each(|id| self.bring_in(id, now));
        if let Err(refused) = found.and_then(|()| self.answer(client, ask, now)) {
            self.tell(client, &Tell::Error(refused));
        }
        game.iter().for_each(|id| self.put_away_if_done(id));
    }

    /// When [`commit`](Self::commit) next has something to do, with no message.
    pub fn deadline(&self) -> Instant {
        let alarm = self.alarms.first().map(|alarm| alarm.0);
        self.retry
            .or(alarm)
            .map_or(self.purged + PURGE_EVERY, |it| it.min(self.purged + PURGE_EVERY))
    }

    /// Stores what has changed. Returns the messages that may now go, and why storing has just begun
    /// to fail, if it has.
    pub fn commit(&mut self, now: Instant) -> (Vec<(ClientId, String)>, Option<StorageError>) {
        let mut failure = None;
        if self.retry.is_none() {
            self.tick(now);
        }
        if now >= self.purged + PURGE_EVERY {
            (failure, self.purged) = (self.storage.purge().err(), now);
        }
        if self.retry.is_none_or(|retry| retry <= now) {
            let result = self.save();
            let was_failing =
                std::mem::replace(&mut self.retry, result.is_err().then_some(now + RETRY))
                    .is_some();
            if was_failing != result.is_err() {
                self.set_clocks(result.is_ok(), now);
                failure = result.err();
            }
        }
        (std::mem::take(&mut self.ready), failure.map(Into::into))
    }

    fn save(&mut self) -> rusqlite::Result<()> {
        if !self.unsaved.is_empty() {
            self.storage.write(self.unsaved.iter().map(|id| match self.rooms.get(id) {
                Some(room) => (
                    id.as_str(),
                    Change::Save { game: &room.table.stored, is_over: room.table.is_over() },
                ),
                None => (id.as_str(), Change::Delete),
            }))?;
        }
        for id in std::mem::take(&mut self.unsaved) {
            self.put_away_if_done(&id);
        }
        self.ready.append(&mut self.held);
        Ok(())
    }

    fn set_clocks(&mut self, run: bool, now: Instant) {
        for id in Vec::from_iter(self.rooms.keys().cloned()) {
            if let Some(Room { table, .. }) = self.rooms.get_mut(&id) {
                if run { table.wake_clock(now) } else { table.referee.pause(now) }
            }
            self.announce(&id, now);
        }
    }

    /// Lets flags fall, and abandoned games expire.
    fn tick(&mut self, now: Instant) {
        while self.alarms.first().is_some_and(|alarm| alarm.0 <= now) {
            let Some((_, id)) = self.alarms.pop_first() else { break };
            let Some(room) = self.rooms.get_mut(&id) else { continue };
            room.alarm = None;
            if room.table.tick(now) {
                self.changed(&id, now);
            } else if room.table.expiry().is_some_and(|expiry| expiry <= now) {
                self.remove(&id);
            }
        }
    }

    fn tell(&mut self, client: ClientId, tell: &Tell) {
        self.held.push((client, tell.to_json()));
    }

    fn add(&mut self, id: &str, table: Table, maker: Option<IpAddr>) {
        self.rooms.insert(
            id.into(),
            Room { table, followers: Vec::new(), maker, alarm: None, is_indexed: false },
        );
        self.reindex(id, true);
    }

    /// Deletes a game that will never be finished.
    fn remove(&mut self, id: &str) {
        self.reindex(id, false);
        let gone =
            Tell::Error(Code::NoSuchGame.because("the game has been withdrawn, or has expired"));
        for (client, _) in self.rooms.remove(id).map(|room| room.followers).unwrap_or_default() {
            self.clients
                .get_mut(&client)
                .into_iter()
                .for_each(|it| it.tables.retain(|it| it != id));
            self.tell(client, &gone);
        }
        self.unsaved.insert(id.into());
    }

    /// A finished game that nobody follows is only on the disk.
    fn put_away_if_done(&mut self, id: &str) {
        let is_done = |room: &Room| room.table.is_over() && room.followers.is_empty();
        if self.rooms.get(id).is_some_and(is_done) && !self.unsaved.contains(id) {
            self.rooms.remove(id);
        }
    }

    /// Brings the lists and the alarm up to date with a table.
    fn reindex(&mut self, id: &str, stays: bool) {
        let Some(room) = self.rooms.get_mut(id) else { return };
        let (table, is_open) = (&room.table, stays && !room.table.is_over());
        let alarm = table.deadline().into_iter().chain(table.expiry()).min().filter(|_| is_open);
        if let Some(old) = std::mem::replace(&mut room.alarm, alarm) {
            self.alarms.remove(&(old, id.into()));
        }
        self.alarms.extend(alarm.map(|at| (at, id.into())));
        for sitter in table.stored.seats.iter().flatten() {
            let games = self.by_player.entry(sitter.key.clone()).or_default();
            if is_open {
                games.insert(id.into())
            } else {
                games.remove(id)
            };
            if games.is_empty() {
                self.by_player.remove(&sitter.key);
            }
        }
        let is_attended = table.presence.iter().any(|it| it.away_since.is_none());
        self.public.iter_mut().for_each(|list| _ = list.remove(id));
        if is_open && table.stored.public && is_attended {
            self.public[usize::from(table.free_seat().is_some())].insert(id.into());
        }
        if std::mem::replace(&mut room.is_indexed, is_open) != is_open
            && let Some(maker) = room.maker
        {
            let count = self.by_address.entry(maker).or_default();
            *count = if is_open { *count + 1 } else { count.saturating_sub(1) };
            if *count == 0 {
                self.by_address.remove(&maker);
            }
        }
    }

    /// The game has to be stored, and then told of.
    fn changed(&mut self, id: &str, now: Instant) {
        self.unsaved.insert(id.into());
        self.announce(id, now);
    }

    fn announce(&mut self, id: &str, now: Instant) {
        self.reindex(id, true);
        self.show(id, None, now);
    }

    /// Sends the game to one of its followers, or to all.
    fn show(&mut self, id: &str, only: Option<ClientId>, now: Instant) {
        let Some(Room { table, followers, .. }) =
            self.rooms.get(id).filter(|it| !it.followers.is_empty())
        else {
            return;
        };
        let mut tell = Tell::Game(table.view(id, now).into());
        for role in [Some(Seat::First), Some(Seat::Second), None] {
            let mut json = None;
            for &(client, _) in
                followers.iter().filter(|it| it.1 == role && only.is_none_or(|only| only == it.0))
            {
                let json = json.get_or_insert_with(|| {
                    if let Tell::Game(view) = &mut tell {
                        table.address(view, role);
                    }
                    tell.to_json()
                });
                self.held.push((client, json.clone()));
            }
        }
    }

    fn unfollow(&mut self, client: ClientId, id: &str, now: Instant) {
        let Some(room) = self.rooms.get_mut(id) else { return };
        let seat = room.followers.extract_if(.., |it| it.0 == client).last().and_then(|it| it.1);
        let is_still_there = room.followers.iter().any(|it| it.1 == seat);
        if seat.is_some_and(|seat| room.table.set_present(seat, is_still_there, now)) {
            self.announce(id, now);
        }
        self.put_away_if_done(id);
    }
}
