//! Bringing games into memory, and putting them away again.
//!
//! A game is in memory, in a *room*, while a client follows it, while it is unfinished and one of
//! its players is connected, and until its changes are saved and sent. Otherwise it is only on the
//! disk, and costs the host at most an alarm.

use std::net::IpAddr;
use std::time::Duration;

use gomoku_protocol::{CallReason, ErrorCode, HostError, HostMessage, RateLimiter};
use gomoku_rules::Seat;

use super::lobby::LobbyPlace;
use super::{ClientId, Host};
use crate::by_seat::BySeat;
use crate::secrets::PlayerKey;
use crate::storage::IndexedColumns;
use crate::table::Table;

/// Past a short burst, minor changes to a game are sent no more often than this, so that no client
/// can flood another by coming and going or by changing its name.
pub const MINOR_UPDATE_INTERVAL: Duration = Duration::from_millis(250);
const MINOR_UPDATE_BURST: u32 = 8;

/// A game in memory, with the clients that follow it.
pub struct Room {
    pub table: Table,
    pub followers: Vec<Follower>,
    /// How the database has the game indexed. This is `None` until the game is first saved.
    pub saved_columns: Option<IndexedColumns>,
    /// The network address towards whose share of games this one counts.
    pub address: Option<IpAddr>,
    pub minor_update_rate: RateLimiter,
    /// What the host's indexes say of the game.
    pub noted: NotedState,
}

/// The table as the host last took note of it. Comparing this with the table shows what has changed
/// since.
#[derive(Default)]
pub struct NotedState {
    /// The key, or hashed token, of the player in each seat.
    pub keys: BySeat<Option<PlayerKey>>,
    /// What the game needs of each player, such as a move.
    pub call_reasons: BySeat<Option<CallReason>>,
    /// Whether the game is counted among the unfinished ones in memory.
    pub is_in_play: bool,
    pub lobby_place: Option<LobbyPlace>,
}

/// A client that is sent the game whenever it changes.
#[derive(Clone, Copy)]
pub struct Follower {
    pub client: ClientId,
    /// A spectator has no seat.
    pub seat: Option<Seat>,
}

impl Room {
    pub fn is_saved_as_over(&self) -> bool {
        self.saved_columns.as_ref().is_some_and(|columns| columns.is_over)
    }

    pub fn is_followed_by(&self, client: ClientId) -> bool {
        self.followers.iter().any(|follower| follower.client == client)
    }
}

pub fn no_such_game() -> HostError {
    let reason = "there is no such game here; it may have been withdrawn, or expired";
    ErrorCode::NoSuchGame.because(reason)
}

impl Host {
    /// Returns the table of a game that is in memory, which has its seats, steps and clocks.
    pub(super) fn table(&mut self, id: &str) -> Result<&mut Table, HostError> {
        let room = self.rooms.get_mut(id).ok_or_else(no_such_game)?;
        Ok(&mut room.table)
    }

    /// Brings a game into memory, if the disk has it, on behalf of a client at `address`. A game
    /// that does not exist is no error here. The game has to be [refreshed](Self::refresh)
    /// afterwards.
    pub(super) fn load(&mut self, id: &str, address: Option<IpAddr>) -> Result<(), HostError> {
        // A game that is unsaved and has no room is about to be deleted.
        if self.rooms.contains_key(id) || self.unsaved.contains(id) {
            return Ok(());
        }
        let damaged = || ErrorCode::Damaged.because("the host cannot read that game");
        let Some(game) = self.storage.load(id).map_err(|_| damaged())? else { return Ok(()) };
        let Some(table) = Table::open(game, self.clock.now()) else {
            self.storage.warn_of_damaged_game(id);
            return Err(damaged());
        };
        let saved_columns = table.indexed_columns();
        self.add_room(id, table, Some(saved_columns), address);
        Ok(())
    }

    pub(super) fn add_room(
        &mut self,
        id: &str,
        table: Table,
        saved_columns: Option<IndexedColumns>,
        address: Option<IpAddr>,
    ) {
        let room = Room {
            table,
            followers: Vec::new(),
            saved_columns,
            address,
            minor_update_rate: RateLimiter::new(MINOR_UPDATE_INTERVAL, MINOR_UPDATE_BURST),
            noted: NotedState::default(),
        };
        self.rooms.insert(id.into(), Box::new(room));
    }

    /// Deletes a game in which no step has been taken, and tells its followers that it is gone.
    pub(super) fn delete_invitation(&mut self, id: &str) {
        if let Some(room) = self.remove_room(id) {
            let gone = HostMessage::Error(HostError { game: Some(id.into()), ..no_such_game() });
            for follower in room.followers {
                self.unfollow(follower.client, id);
                self.outbox.send(follower.client, &gone);
            }
        }
        self.alarms.remove(id);
        self.expiries.remove(id);
        self.timed_games.remove(id);
        self.unsaved.insert(id.into());
    }

    /// Takes a game out of memory, if nothing keeps it there.
    pub(super) fn unload_if_idle(&mut self, id: &str) {
        let Some(room) = self.rooms.get(id) else { return };
        let mut keys = room.noted.keys.iter().flatten();
        let has_player_online = keys.any(|key| self.online_players.contains_key(key));
        let is_wanted = !room.followers.is_empty() || (has_player_online && !room.table.is_over());
        let is_settled = !self.unsaved.contains(id) && room.table.unsent_change().is_none();
        if !is_wanted && is_settled {
            self.remove_room(id);
        }
    }

    /// Takes a room out of the host, and out of every index.
    fn remove_room(&mut self, id: &str) -> Option<Box<Room>> {
        let room = self.rooms.remove(id)?;
        for key in room.noted.keys.iter().flatten() {
            self.games_by_player.remove(key, id);
        }
        if room.noted.is_in_play {
            self.games_in_play.remove(room.address);
        }
        if let Some(place) = &room.noted.lobby_place {
            self.lobby.remove(id, place);
        }
        Some(room)
    }
}
