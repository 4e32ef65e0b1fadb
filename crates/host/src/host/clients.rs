//! The connections, and the players behind them.
//!
//! A *client* is one connection. It says hello with a secret token, whose hash is the player's
//! *key*. One player may have several clients. A client that *takes calls* wants to be told when
//! one of its player's games needs them.

use std::net::IpAddr;
use std::sync::Arc;

use gomoku_protocol::{ErrorCode, GameSummary, HostError, HostMessage, RateLimiter, sanitise};

use super::{ClientId, Host};
use crate::limits;
use crate::secrets::{self, HostedGameId, PlayerKey};

pub struct Client {
    /// The network address. A client on the host's own machine has none, so no limit for an address
    /// applies to it.
    pub address: Option<IpAddr>,
    /// This is `None` until the client has said hello.
    pub identity: Option<Arc<Identity>>,
    /// The games that the client follows, in the order in which it came to them.
    pub followed: Vec<HostedGameId>,
    /// Limits how often the client asks for or tries a code that moves a seat to another device.
    pub seat_code_rate: RateLimiter,
}

impl Client {
    pub fn new(address: Option<IpAddr>) -> Self {
        Self {
            address,
            identity: None,
            // Most clients only ever follow one game at a time.
            followed: Vec::with_capacity(1),
            seat_code_rate: limits::SEAT_CODE_RATE,
        }
    }
}

/// What a client has said of itself.
#[derive(Clone)]
pub struct Identity {
    pub token: String,
    pub key: PlayerKey,
    pub name: String,
    pub takes_calls: bool,
}

/// The client whose message is being carried out.
#[derive(Clone, Copy)]
pub struct Requester<'a> {
    pub client: ClientId,
    pub address: Option<IpAddr>,
    pub player: &'a Identity,
}

/// A player who has at least one client connected.
#[derive(Default)]
pub struct OnlinePlayer {
    clients: Vec<ClientId>,
    /// Whether all the player's unfinished games are in memory.
    are_games_loaded: bool,
    /// The player's finished games as the disk has them, cached from their first `list`.
    pub finished_games: Option<Vec<GameSummary>>,
    /// Whether the player was connected when the host was last frozen for long, and may still be
    /// owed time for that. See [`super::stalls`].
    pub was_stalled: bool,
}

impl Host {
    /// Answers a client's `hello`, and calls it to the games that need its player. A client may say
    /// hello again, but not as another player.
    pub(super) fn greet(
        &mut self,
        client: ClientId,
        name: &str,
        token: Option<String>,
        takes_calls: bool,
    ) -> Result<(), HostError> {
        let Some(connection) = self.clients.get_mut(&client) else { return Ok(()) };
        let given_token = token.filter(|token| secrets::is_token(token));
        let earlier_token = connection.identity.as_ref().map(|identity| identity.token.clone());
        let is_first_hello = earlier_token.is_none();
        let is_new_player = is_first_hello && given_token.is_none();
        if !is_first_hello && given_token.is_some() && given_token != earlier_token {
            return Err(ErrorCode::NotAllowed.because("a connection keeps its first token"));
        }
        let token = earlier_token.or(given_token).unwrap_or_else(secrets::new_token);
        let key = secrets::player_key(&token);
        let name = sanitise(name, limits::NAME_CHARACTERS);
        let identity = Identity { token: token.clone(), key: key.clone(), name, takes_calls };
        connection.identity = Some(Arc::new(identity));
        let address = connection.address;

        self.send_even_if_paused(client, &HostMessage::Welcome { token });
        if self.is_paused() {
            self.send_even_if_paused(client, &HostMessage::Pause { paused: true });
        }
        if is_first_hello {
            let player = self.online_players.entry(key.clone()).or_default();
            player.clients.push(client);
            // A new player has no games, so the disk need not be asked.
            player.are_games_loaded |= is_new_player;
            self.excuse_if_stalled(&key);
        }
        self.load_unfinished_games_of(&key, address);
        for id in self.games_by_player.get(&key).to_vec() {
            self.refresh(&id);
            self.call_if_needed(client, &id);
        }
        Ok(())
    }

    /// Changes the player's name in their unfinished games, and in those that this client makes.
    pub(super) fn rename(&mut self, requester: Requester, name: &str) {
        let key = &requester.player.key;
        let name = sanitise(name, limits::NAME_CHARACTERS);
        for id in self.games_by_player.get(key).to_vec() {
            if let Ok(table) = self.table(&id)
                && !table.is_over()
                && let Some(seat) = table.seat_of(key)
            {
                table.rename(seat, &name);
                self.refresh_and_send_to(&id, requester.client);
            }
        }
        if let Some(connection) = self.clients.get_mut(&requester.client)
            && let Some(identity) = &mut connection.identity
        {
            Arc::make_mut(identity).name = name;
        }
    }

    /// Forgets a client that has gone, and refreshes its games, since a player may now be absent.
    pub(super) fn remove_client(&mut self, client: ClientId) {
        let Some(connection) = self.clients.remove(&client) else { return };
        let Some(identity) = connection.identity else { return };
        let key = &identity.key;
        self.excuse_if_stalled(key);
        if let Some(player) = self.online_players.get_mut(key) {
            player.clients.retain(|&other| other != client);
            if player.clients.is_empty() {
                self.online_players.remove(key);
            }
        }
        for id in &connection.followed {
            self.unfollow(client, id);
        }
        let own_games = self.games_by_player.get(key).to_vec();
        for id in connection.followed.iter().chain(&own_games) {
            self.refresh(id);
        }
    }

    /// Brings a player's unfinished games into memory, unless they are there. If the disk fails,
    /// the player's next message tries again.
    pub(super) fn load_unfinished_games_of(&mut self, key: &str, address: Option<IpAddr>) {
        let Some(player) = self.online_players.get_mut(key) else { return };
        if player.are_games_loaded {
            return;
        }
        let Ok(ids) = self.storage.unfinished_ids_of(key) else { return };
        player.are_games_loaded = true;
        for id in ids {
            // A game that cannot be loaded is skipped. The storage has warned of it already.
            if !self.rooms.contains_key(&id) && self.load(&id, address).is_ok() {
                self.refresh(&id);
            }
        }
    }

    pub(super) fn identity(&self, client: ClientId) -> Option<&Identity> {
        self.clients.get(&client)?.identity.as_deref()
    }

    /// Returns those of a player's clients that take calls.
    pub(super) fn callable_clients(&self, key: &str) -> impl Iterator<Item = ClientId> + use<'_> {
        let clients = self.online_players.get(key).into_iter().flat_map(|player| &player.clients);
        clients
            .copied()
            .filter(|&client| self.identity(client).is_some_and(|identity| identity.takes_calls))
    }
}
