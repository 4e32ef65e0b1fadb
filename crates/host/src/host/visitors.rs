//! The connections, and the players behind them. One player may have several.

use std::net::IpAddr;
use std::sync::Arc;

use gomoku_protocol::limits::{self, Rate};
use gomoku_protocol::{ErrorCode, GameSummary, HostError, HostMessage, sanitise};

use super::{ClientId, Host, secrets};

pub struct Client {
    /// `None` for one on this machine, to which no limit for an address applies.
    pub address: Option<IpAddr>,
    /// Once it has said hello.
    pub player: Option<Arc<Identity>>,
    /// The games that it follows, the latest last.
    pub tables: Vec<String>,
    pub seat_codes: Rate,
}

#[derive(Clone)]
pub struct Identity {
    pub token: String,
    pub key: String,
    pub name: String,
    pub takes_calls: bool,
}

/// A player who is connected.
#[derive(Default)]
pub struct Visitor {
    clients: Vec<ClientId>,
    /// Whether all their unfinished games are in memory.
    has_games_loaded: bool,
    /// Their finished games as the disk has them, once they have asked.
    pub finished: Option<Vec<GameSummary>>,
    /// Whether they were connected when the host last stalled, and have not been excused for it.
    pub was_stalled: bool,
}

impl Client {
    pub fn new(address: Option<IpAddr>) -> Self {
        Self { address, player: None, tables: Vec::new(), seat_codes: Rate::SEAT_CODES }
    }
}

impl Host {
    pub(super) fn greet(
        &mut self,
        client: ClientId,
        version: u32,
        name: &str,
        token: Option<String>,
        takes_calls: bool,
    ) -> Result<(), HostError> {
        if version != gomoku_protocol::VERSION {
            let why = format_args!("this host speaks version {}", gomoku_protocol::VERSION);
            return Err(ErrorCode::Version.because(why));
        }
        let Some(connection) = self.clients.get_mut(&client) else { return Ok(()) };
        let given = token.filter(|token| secrets::is_token(token));
        let known = connection.player.as_ref().map(|player| player.token.clone());
        if given.is_some() && known.is_some() && given != known {
            return Err(ErrorCode::NotAllowed.because("a connection keeps its first token"));
        }
        let is_first_hello = known.is_none();
        let is_newcomer = is_first_hello && given.is_none();
        let token = known.or(given).unwrap_or_else(secrets::new_token);
        let key = secrets::key(&token);
        let name = sanitise(name, limits::NAME_CHARACTERS);
        connection.player =
            Some(Identity { token: token.clone(), key: key.clone(), name, takes_calls }.into());
        self.tell_even_if_paused(client, &HostMessage::Welcome { token });
        if self.is_paused() {
            self.tell_even_if_paused(client, &HostMessage::Pause { paused: true });
        }
        if is_first_hello {
            let visitor = self.visitors.entry(key.clone()).or_default();
            visitor.clients.push(client);
            visitor.has_games_loaded |= is_newcomer;
            self.excuse_if_stalled(&key);
        }
        self.load_games(client, &key);
        for id in self.games_of(&key) {
            self.refresh(&id, None);
            self.call(client, &id);
        }
        Ok(())
    }

    pub(super) fn rename(&mut self, client: ClientId, key: &str, name: &str) {
        let name = sanitise(name, limits::NAME_CHARACTERS);
        for id in self.games_of(key) {
            if let Ok(table) = self.table(&id)
                && let Some(seat) = table.seat_of(key).filter(|_| !table.is_over())
            {
                table.rename(seat, &name);
                self.refresh(&id, Some(client));
            }
        }
        if let Some(player) = self.clients.get_mut(&client).and_then(|it| it.player.as_mut()) {
            Arc::make_mut(player).name = name;
        }
    }

    pub(super) fn see_off(&mut self, client: ClientId) {
        let Some(Client { player: Some(player), tables, .. }) = self.clients.remove(&client) else {
            return;
        };
        self.excuse_if_stalled(&player.key);
        if let Some(visitor) = self.visitors.get_mut(&player.key) {
            visitor.clients.retain(|&other| other != client);
            if visitor.clients.is_empty() {
                self.visitors.remove(&player.key);
            }
        }
        for id in &tables {
            if let Some(room) = self.rooms.get_mut(id) {
                room.followers.retain(|follower| follower.client != client);
            }
        }
        for id in tables.into_iter().chain(self.games_of(&player.key)) {
            self.refresh(&id, None);
        }
    }

    /// Brings in a player's unfinished games, unless that is done. If the disk fails, their next
    /// message tries again.
    pub(super) fn load_games(&mut self, client: ClientId, key: &str) {
        let visitor = self.visitors.get_mut(key);
        let Some(visitor) = visitor.filter(|it| !it.has_games_loaded) else { return };
        let Ok(ids) = self.storage.unfinished_of(key) else { return };
        visitor.has_games_loaded = true;
        for id in ids {
            // The storage has reported a game that it cannot read.
            if !self.rooms.contains_key(&id) && self.load(&id, Some(client)).is_ok() {
                self.refresh(&id, None);
            }
        }
    }

    /// The player's games that are in memory.
    pub(super) fn games_of(&self, key: &str) -> Vec<String> {
        self.by_player.get(key).into_iter().flatten().cloned().collect()
    }

    /// The player's connections that take calls.
    pub(super) fn callable(&self, key: &str) -> impl Iterator<Item = ClientId> + use<'_> {
        let clients = self.visitors.get(key).into_iter().flat_map(|visitor| &visitor.clients);
        clients.copied().filter(|client| {
            let player = self.clients.get(client).and_then(|it| it.player.as_ref());
            player.is_some_and(|player| player.takes_calls)
        })
    }

    /// A connection that ends or is replaced just after a long stall was broken by that stall.
    fn excuse_if_stalled(&mut self, key: &str) {
        let now = self.clock.now();
        let visitor = self.visitors.get_mut(key);
        let was_stalled = visitor.is_some_and(|it| std::mem::take(&mut it.was_stalled));
        let Some(lost) = self.time_since_stall().filter(|_| was_stalled) else { return };
        for id in self.games_of(key) {
            if let Ok(table) = self.table(&id)
                && let Some(seat) = table.seat_of(key)
            {
                table.excuse(seat, lost, now);
            }
        }
    }
}
