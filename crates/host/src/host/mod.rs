//! All of a host's games and clients. Messages come in, and their answers leave only once what they
//! tell of is stored. It has no socket, and the time is passed in.

mod alarms;
mod chat;
mod clock;
mod lobby;
mod requests;
mod rooms;
mod saving;
mod seat_codes;
mod seating;
mod secrets;
mod storage;
mod stored;
mod table;
mod visitors;

use std::collections::{HashMap, HashSet};
use std::net::IpAddr;
use std::time::{Duration, Instant};

use alarms::Alarms;
use chat::Chats;
use clock::HostClock;
use gomoku_protocol::limits;
use gomoku_protocol::{Envelope, HostMessage};
use gomoku_referee::Now;
use lobby::Lobby;
use rooms::Room;
use saving::Saving;
use seat_codes::SeatCode;
use storage::Filing;
pub use storage::{Storage, StorageError, StorageWarning};
use table::Table;
use visitors::{Client, Visitor};

/// How often the hall is woken while time runs against a player, so that it notices a stall.
const QUICK_BEAT: Duration = Duration::from_millis(200);
const SLOW_BEAT: Duration = Duration::from_secs(60);
/// Once the clients' clocks are this far ahead of the host's, they are told the true times.
const VISIBLE_STALL: Duration = Duration::from_secs(1);
/// After a stall this long clients have given their sockets up, which shows within the next time.
const LONG_STALL: Duration = Duration::from_secs(3);
const AFTERMATH: Duration = Duration::from_secs(15);

pub type ClientId = u64;

pub struct Host {
    storage: Storage,
    saving: Saving,
    clock: HostClock,
    /// How long the host has stalled since it last told the clocks, and when it last stalled long.
    untold_stall: Duration,
    long_stall: Option<Instant>,

    clients: HashMap<ClientId, Client>,
    /// By the player's key.
    visitors: HashMap<String, Visitor>,
    /// By the game's id. A room is large, and a map has many slots that are empty.
    rooms: HashMap<String, Box<Room>>,
    chats: Chats,
    seat_codes: HashMap<String, SeatCode>,

    /// The rooms of each player, and how many unfinished ones there are in all and for each address.
    by_player: HashMap<String, Vec<String>>,
    games_in_play: usize,
    by_address: HashMap<IpAddr, usize>,
    lobby: Lobby,

    /// These three also cover the games that are only on the disk.
    alarms: Alarms,
    expiries: Alarms,
    /// The games in which time is running against a player.
    timed: HashSet<String>,

    unsaved: HashSet<String>,
    /// The messages that wait for the next commit, and those that tell of nothing unsaved.
    held: Vec<(ClientId, String)>,
    ready: Vec<(ClientId, String)>,
}

/// A message on its way to a client.
pub struct Outgoing {
    pub client: ClientId,
    pub json: String,
}

/// What a commit lets out.
pub struct Output {
    pub messages: Vec<Outgoing>,
    pub warnings: Vec<StorageWarning>,
}

impl Host {
    pub fn open(mut storage: Storage, real: Now) -> Result<Self, StorageError> {
        let clock = HostClock::new(storage.uptime()?, real);
        let now = clock.now();
        let mut expiries = Alarms::default();
        let mut on_the_clock = Vec::new();
        storage.for_each_unfinished(|id, stored| {
            expiries.set(&id, stored.life_left(now).map(|left| now.instant + left));
            if stored.is_on_the_clock() {
                on_the_clock.push((id, stored));
            }
        })?;
        let mut host = Self {
            storage,
            saving: Saving::new(now),
            clock,
            untold_stall: Duration::ZERO,
            long_stall: None,
            clients: HashMap::new(),
            visitors: HashMap::new(),
            rooms: HashMap::new(),
            chats: Chats::default(),
            seat_codes: HashMap::new(),
            by_player: HashMap::new(),
            games_in_play: 0,
            by_address: HashMap::new(),
            lobby: Lobby::default(),
            alarms: Alarms::default(),
            expiries,
            timed: HashSet::new(),
            unsaved: HashSet::new(),
            held: Vec::new(),
            ready: Vec::new(),
        };
        for (id, mut stored) in on_the_clock {
            stored.await_players(now);
            let filed = Some(Filing::of(&stored, false));
            let Some(mut table) = Table::open(stored, now) else { continue };
            table.is_unsaved = true;
            host.add(&id, table, filed, None);
            host.refresh(&id, None);
        }
        Ok(host)
    }

    #[cfg(any(test, feature = "testing"))]
    pub fn storage(&self) -> &Storage {
        &self.storage
    }

    /// As a crash would, this loses all that is not committed.
    #[cfg(any(test, feature = "testing"))]
    pub fn restarted(self, real: Now) -> Self {
        Self::open(self.storage, real).unwrap()
    }

    #[cfg(any(test, feature = "testing"))]
    pub fn games_in_memory(&self) -> usize {
        self.rooms.len()
    }

    pub fn connect(&mut self, client: ClientId, address: Option<IpAddr>) {
        self.clients.insert(client, Client::new(address));
    }

    pub fn disconnect(&mut self, client: ClientId, real: Now) {
        self.catch_up(real);
        self.see_off(client);
        if self.is_paused() {
            self.held.retain(|(to, _)| *to != client);
        }
    }

    pub fn receive(&mut self, client: ClientId, envelope: Envelope, real: Now) {
        self.catch_up(real);
        self.answer(client, envelope);
    }

    /// When [`commit`](Self::commit) has to be called next, if no message comes first.
    pub fn deadline(&self) -> Instant {
        let next_alarm = self.alarms.next().into_iter().chain(self.expiries.next()).min();
        self.saving.retry().unwrap_or_else(|| self.clock.wake_for(next_alarm))
    }

    /// Stores what has changed, and lets out the messages that tell of it.
    pub fn commit(&mut self, real: Now) -> Output {
        self.catch_up(real);
        let failure = self.try_to_save(real);
        self.clock.beat = if self.timed.is_empty() { SLOW_BEAT } else { QUICK_BEAT };
        let mut warnings = self.storage.take_damage();
        warnings.extend(failure);
        let messages =
            self.ready.drain(..).map(|(client, json)| Outgoing { client, json }).collect();
        Output { messages, warnings }
    }

    /// Stores the clocks as they stand, and leaves everything in the database's one file.
    pub fn close(mut self, real: Now) -> Result<(), StorageError> {
        self.catch_up(real);
        self.save(true)?;
        self.storage.close()
    }

    /// Lets the host's time pass, and does what has fallen due in it.
    fn catch_up(&mut self, real: Now) {
        if self.is_paused() {
            return self.clock.stand_still(real);
        }
        let stall = self.clock.advance(real);
        let now = self.clock.now();
        if stall >= LONG_STALL {
            self.long_stall = Some(now.instant);
            self.visitors.values_mut().for_each(|visitor| visitor.was_stalled = true);
        }
        self.untold_stall += stall;
        if self.untold_stall >= VISIBLE_STALL {
            self.tell_clocks();
        }
        for id in self.alarms.take_due(now.instant) {
            self.ring(&id);
        }
        for id in self.expiries.take_due(now.instant) {
            self.expire(&id);
        }
        if self.expiries.count() > limits::INVITATIONS
            && let Some(oldest) = self.expiries.take_first()
        {
            self.expire(&oldest);
        }
    }

    fn ring(&mut self, id: &str) {
        let now = self.clock.now();
        match self.load(id, None).and_then(|()| self.table(id)) {
            Ok(table) => table.tick(now),
            Err(_) => drop(self.timed.remove(id)),
        }
        self.refresh(id, None);
    }

    /// An invitation whose player is still there starts a new life.
    fn expire(&mut self, id: &str) {
        let now = self.clock.now();
        let Some(room) = self.rooms.get_mut(id).filter(|room| room.table.is_attended()) else {
            return self.delete(id);
        };
        room.table.stored.invited_at = now.uptime.as_secs();
        room.table.is_unsaved = true;
        self.refresh(id, None);
    }

    fn tell_clocks(&mut self) {
        self.untold_stall = Duration::ZERO;
        for id in self.timed.clone() {
            self.show(&id, |_| true);
        }
    }

    /// How long ago the host came out of a long stall, if its connections may yet be found broken.
    fn time_since_stall(&self) -> Option<Duration> {
        let since = self.clock.now().instant.saturating_duration_since(self.long_stall?);
        (since <= AFTERMATH).then_some(since)
    }

    fn tell(&mut self, client: ClientId, tell: &HostMessage) {
        self.held.push((client, tell.to_json()));
    }

    /// For a message that tells of no game, and so need not wait for a disk that refuses.
    fn tell_even_if_paused(&mut self, client: ClientId, tell: &HostMessage) {
        let queue = if self.is_paused() { &mut self.ready } else { &mut self.held };
        queue.push((client, tell.to_json()));
    }
}
