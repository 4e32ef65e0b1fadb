//! All of a host's games and clients.
//!
//! A *client* is one connection, and a *player* is whoever it has said hello as, known by a *key*.
//! A game in memory is a [`Table`] in a *room*, with the clients that *follow* it. Each message
//! goes to [`requests`], which changes a table and then has [`updates`] act on the change. Nothing
//! is sent until [`Host::commit`] has stored what it reports, so a crash never loses an answered
//! move.

mod alarms;
mod chat;
mod clients;
mod following;
mod indexes;
mod lobby;
mod outbox;
mod requests;
mod rooms;
mod saving;
mod seat_codes;
mod seating;
mod stalls;
mod updates;

use std::collections::{HashMap, HashSet};
use std::net::IpAddr;
use std::time::{Duration, Instant};

use alarms::Alarms;
use chat::Chats;
use clients::{Client, OnlinePlayer};
use gomoku_protocol::Envelope;
use gomoku_referee::Now;
use indexes::{GamesByPlayer, GamesInPlay};
use lobby::Lobby;
use outbox::Outbox;
pub use outbox::{ClientId, Outgoing};
use rooms::Room;
use saving::SaveSchedule;
use seat_codes::SeatGrant;
use stalls::Stalls;

use crate::clock::HostClock;
use crate::limits;
use crate::secrets::{HostedGameId, PlayerKey};
use crate::storage::{IndexedColumns, Storage, StorageError, StorageWarning, StoredGame};
use crate::table::Table;

/// While time runs against a player, the host wakes this often, so that it would notice a *stall*:
/// a time in which it was frozen or its computer asleep.
const BUSY_WAKE_INTERVAL: Duration = Duration::from_millis(200);
const IDLE_WAKE_INTERVAL: Duration = Duration::from_secs(60);

/// Keeps games, and answers their clients. It has no socket, and is told the real time.
///
/// Report each connection, message and disconnection to it. Then call [`commit`](Self::commit), and
/// send the messages that it returns. Call `commit` again by the [`deadline`](Self::deadline).
pub struct Host {
    storage: Storage,
    save_schedule: SaveSchedule,
    clock: HostClock,
    stalls: Stalls,
    outbox: Outbox,

    clients: HashMap<ClientId, Client>,
    online_players: HashMap<PlayerKey, OnlinePlayer>,
    /// A room is boxed because it is large, and a map has many empty slots.
    rooms: HashMap<HostedGameId, Box<Room>>,
    chats: Chats,
    /// The codes that have been given out for carrying a seat to another device.
    seat_codes: HashMap<String, SeatGrant>,

    // These three are worked out from the rooms, and cover only the games in memory.
    games_by_player: GamesByPlayer,
    games_in_play: GamesInPlay,
    lobby: Lobby,

    // These three also cover the games that are only on the disk.
    /// When each game next needs attention, as when a player's time runs out.
    alarms: Alarms,
    /// When each *invitation* expires, which is a game in which no step has been taken.
    expiries: Alarms,
    /// The games in which time is running against a player.
    timed_games: HashSet<HostedGameId>,

    /// The games that the next commit writes. A game that is listed here but has no room is deleted
    /// instead.
    unsaved: HashSet<HostedGameId>,
}

/// What a commit hands back.
pub struct Output {
    /// The messages to send, in order.
    pub messages: Vec<Outgoing>,
    /// What whoever runs the host should be told.
    pub warnings: Vec<StorageWarning>,
}

impl Host {
    /// Starts a host on the games in `storage`. Each player's clock waits until they are back.
    pub fn open(mut storage: Storage, real: Now) -> Result<Self, StorageError> {
        let clock = HostClock::new(storage.uptime()?, real);
        let now = clock.now();
        let mut expiries = Alarms::default();
        let mut interrupted = Vec::new();
        storage.for_each_unfinished(|id, game| {
            expiries.set(&id, game.expiry(now));
            if game.has_clock_to_stop() {
                interrupted.push((id, game));
            }
        })?;
        let mut host = Self {
            storage,
            save_schedule: SaveSchedule::new(now),
            clock,
            stalls: Stalls::default(),
            outbox: Outbox::default(),
            clients: HashMap::new(),
            online_players: HashMap::new(),
            rooms: HashMap::new(),
            chats: Chats::default(),
            seat_codes: HashMap::new(),
            games_by_player: GamesByPlayer::default(),
            games_in_play: GamesInPlay::default(),
            lobby: Lobby::default(),
            alarms: Alarms::default(),
            expiries,
            timed_games: HashSet::new(),
            unsaved: HashSet::new(),
        };
        for (id, game) in interrupted {
            host.stop_clock_after_restart(&id, game);
        }
        Ok(host)
    }

    /// Notes a new connection. The limits for an address do not apply to one that has no `address`.
    pub fn connect(&mut self, client: ClientId, address: Option<IpAddr>) {
        self.clients.insert(client, Client::new(address));
    }

    /// Notes that a connection has closed.
    pub fn disconnect(&mut self, client: ClientId, real: Now) {
        self.catch_up(real);
        self.remove_client(client);
        // The host is paused while it cannot save. That can last long, and the messages for clients
        // that have gone must not pile up.
        if self.is_paused() {
            self.outbox.discard_held_for(client);
        }
    }

    /// Carries out a client's message. The answer comes out of the next commit.
    pub fn receive(&mut self, client: ClientId, envelope: Envelope, real: Now) {
        self.catch_up(real);
        self.answer(client, envelope);
    }

    /// Returns when [`commit`](Self::commit) has to be called next, if no message comes first.
    pub fn deadline(&self) -> Instant {
        if let Some(retry_at) = self.save_schedule.retry_at() {
            return retry_at;
        }
        let next_alarm = [self.alarms.next(), self.expiries.next()].into_iter().flatten().min();
        self.clock.next_wake(next_alarm)
    }

    /// Stores what has changed, and returns the messages that report it.
    pub fn commit(&mut self, real: Now) -> Output {
        self.catch_up(real);
        let save_warning = self.save_or_pause(real);
        self.clock.wake_interval =
            if self.timed_games.is_empty() { IDLE_WAKE_INTERVAL } else { BUSY_WAKE_INTERVAL };
        let mut warnings = self.storage.take_warnings();
        warnings.extend(save_warning);
        Output { messages: self.outbox.take_ready(), warnings }
    }

    /// Stores the clocks as they stand, and leaves everything in the database's one file.
    pub fn close(mut self, real: Now) -> Result<(), StorageError> {
        self.catch_up(real);
        self.save(Some(self.clock.now().uptime))?;
        self.storage.close()
    }

    /// Stops the clock of a game that the host's last run left unfinished, until its players are
    /// back.
    fn stop_clock_after_restart(&mut self, id: &str, mut game: StoredGame) {
        let now = self.clock.now();
        game.excuse_both_players(now);
        let is_over = false;
        let saved_columns = IndexedColumns::new(&game, is_over);
        let Some(table) = Table::open(game, now) else { return };
        self.add_room(id, table, Some(saved_columns), None);
        self.unsaved.insert(id.into());
        self.refresh(id);
    }

    /// Lets the host's time pass up to `real`, and does what has fallen due in it.
    fn catch_up(&mut self, real: Now) {
        if self.is_paused() {
            self.clock.stand_still(real);
            return;
        }
        let stall = self.clock.advance(real);
        self.note_stall(stall);
        let now = self.clock.now();
        for id in self.alarms.take_due(now.instant) {
            self.tick_table(&id);
        }
        for id in self.expiries.take_due(now.instant) {
            self.expire_invitation(&id);
        }
        // Past the limit, the invitation that would expire next does so early.
        if self.expiries.count() > limits::INVITATIONS
            && let Some(oldest) = self.expiries.take_first()
        {
            self.expire_invitation(&oldest);
        }
    }

    fn tick_table(&mut self, id: &str) {
        let now = self.clock.now();
        if self.load(id, None).is_ok()
            && let Ok(table) = self.table(id)
        {
            table.tick(now);
            self.refresh(id);
        } else {
            // The game is gone or cannot be read, so the host need not keep waking for it.
            self.timed_games.remove(id);
        }
    }

    /// Deletes an invitation, unless its player is still there, in which case its time to expiry
    /// starts afresh.
    fn expire_invitation(&mut self, id: &str) {
        let now = self.clock.now();
        match self.table(id) {
            Ok(table) if table.is_attended() => {
                table.renew_invitation(now);
                self.refresh(id);
            }
            _ => self.delete_invitation(id),
        }
    }
}

#[cfg(any(test, feature = "testing"))]
impl Host {
    /// Gives a test the database.
    pub fn storage(&self) -> &Storage {
        &self.storage
    }

    /// Starts afresh on the same database. As a crash would, this loses all that is not committed.
    pub fn restarted(self, real: Now) -> Self {
        Self::open(self.storage, real).unwrap()
    }

    /// Counts the games that are not only on the disk.
    pub fn games_in_memory(&self) -> usize {
        self.rooms.len()
    }
}
