//! Acting on whatever has changed in a game: sending it out, and keeping the host's indexes and
//! alarms in step with it.
//!
//! A game's *followers* are sent a snapshot of it. A player's other clients get a *call* when the
//! game needs that player. The host knows a player by a *key*.

use gomoku_protocol::{HostMessage, Presence};
use gomoku_rules::Seat;

use super::lobby::LobbyPlace;
use super::rooms::{MINOR_UPDATE_INTERVAL, Room};
use super::{ClientId, Host};
use crate::by_seat::BySeat;
use crate::secrets::PlayerKey;
use crate::table::Urgency;

impl Host {
    /// Call this after anything that may have changed a game, or who is there to play it.
    pub(super) fn refresh(&mut self, id: &str) {
        self.refresh_with_requester(id, None);
    }

    /// Refreshes a game, and sends it to `client` even if nothing has changed.
    pub(super) fn refresh_and_send_to(&mut self, id: &str, client: ClientId) {
        self.refresh_with_requester(id, Some(client));
    }

    pub(super) fn send_snapshot_to_followers(&mut self, id: &str) {
        self.send_snapshot(id, |_| true);
    }

    /// Calls a client to a game that it does not follow, if the game needs its player.
    pub(super) fn call_if_needed(&mut self, client: ClientId, id: &str) {
        let Some(player) = self.identity(client) else { return };
        let Some(room) = self.rooms.get(id) else { return };
        let summary = room.table.summary(id, &player.key);
        let is_player_needed = summary.need.is_some();
        if player.takes_calls && is_player_needed && !room.is_followed_by(client) {
            self.outbox.send(client, &HostMessage::Call(summary));
        }
    }

    /// The `requester` is sent the game even if no update is due to the other followers.
    fn refresh_with_requester(&mut self, id: &str, requester: Option<ClientId>) {
        let now = self.clock.now();
        for seat in Seat::BOTH {
            self.note_holder_of(seat, id);
        }
        let Some(room) = self.rooms.get(id) else { return };
        let presence = BySeat::from_fn(|seat| self.presence(room, seat));
        let Some(room) = self.rooms.get_mut(id) else { return };
        room.table.set_presence(presence, now);
        let needs_saving = room.table.take_needs_saving();
        if needs_saving {
            self.unsaved.insert(id.into());
        }

        let is_update_due = match room.table.unsent_change() {
            None => false,
            Some(Urgency::Low) => room.minor_update_rate.try_acquire(now.instant),
            Some(Urgency::High) => true,
        };
        if is_update_due {
            room.table.mark_as_sent();
            self.send_snapshot_to_followers(id);
            self.call_players_on_change(id);
        } else if let Some(requester) = requester {
            self.send_snapshot(id, |client| client == requester);
        }
        self.update_lobby_and_games_in_play(id);
        self.update_alarms(id);
        self.unload_if_idle(id);
    }

    /// Updates the followers' seats and the index of players' games, if `seat` has been taken,
    /// freed or handed over.
    fn note_holder_of(&mut self, seat: Seat, id: &str) {
        let Some(room) = self.rooms.get_mut(id) else { return };
        let key = room.table.stored().key(seat);
        if room.noted.keys[seat].as_deref() == key {
            return;
        }
        let new_key = key.map(PlayerKey::from);
        let old_key = std::mem::replace(&mut room.noted.keys[seat], new_key.clone());
        let old_call_reason = room.noted.call_reasons[seat].take();
        for follower in &mut room.followers {
            let connection = self.clients.get(&follower.client);
            let player = connection.and_then(|connection| connection.identity.as_ref());
            follower.seat = player.and_then(|player| room.table.seat_of(&player.key));
        }
        if let Some(old_key) = old_key {
            self.games_by_player.remove(&old_key, id);
            // This call tells the old holder that the game has stopped needing them.
            if old_call_reason.is_some() {
                self.call_player(&old_key, id);
            }
        }
        if let Some(new_key) = new_key {
            self.games_by_player.add(new_key, id);
        }
    }

    fn presence(&self, room: &Room, seat: Seat) -> Presence {
        if room.followers.iter().any(|follower| follower.seat == Some(seat)) {
            return Presence::Table;
        }
        let key = room.table.stored().key(seat);
        let can_be_called = key.is_some_and(|key| self.callable_clients(key).next().is_some());
        if can_be_called { Presence::Elsewhere } else { Presence::Away }
    }

    /// Sends the game to those of its followers that are recipients. The snapshot is built only
    /// once, and turned into JSON once for each seat and once for all the spectators.
    fn send_snapshot(&mut self, id: &str, is_recipient: impl Fn(ClientId) -> bool) {
        let Some(room) = self.rooms.get(id) else { return };
        if room.followers.is_empty() {
            return;
        }
        let mut message = HostMessage::Game(Box::new(room.table.snapshot(id, self.clock.now())));
        for seat in [Some(Seat::First), Some(Seat::Second), None] {
            let followers = room.followers.iter().filter(|follower| follower.seat == seat);
            let clients = followers.map(|follower| follower.client);
            let mut recipients = clients.filter(|&client| is_recipient(client)).peekable();
            if recipients.peek().is_none() {
                continue;
            }
            if let HostMessage::Game(snapshot) = &mut message {
                room.table.personalise(snapshot, seat);
            }
            self.outbox.send_to_all(recipients, &message);
        }
    }

    /// Calls each player whom the game needs for something else than before, and both when it ends.
    fn call_players_on_change(&mut self, id: &str) {
        for seat in Seat::BOTH {
            let Some(room) = self.rooms.get_mut(id) else { return };
            let reason = room.table.call_reason(seat);
            let has_reason_changed = room.noted.call_reasons[seat] != reason;
            let has_just_ended = room.noted.is_in_play && room.table.is_over();
            room.noted.call_reasons[seat] = reason;
            if (has_reason_changed || has_just_ended)
                && let Some(key) = room.noted.keys[seat].clone()
            {
                self.call_player(&key, id);
            }
        }
    }

    /// Sends a call to each of a player's clients that takes calls and does not follow the game.
    fn call_player(&mut self, key: &str, id: &str) {
        let Some(room) = self.rooms.get(id) else { return };
        let clients = self.callable_clients(key).filter(|&client| !room.is_followed_by(client));
        let clients: Vec<ClientId> = clients.collect();
        for client in clients {
            self.outbox.send(client, &HostMessage::Call(room.table.summary(id, key)));
        }
    }

    fn update_lobby_and_games_in_play(&mut self, id: &str) {
        let Some(room) = self.rooms.get_mut(id) else { return };
        let place = LobbyPlace::of(&room.table);
        if place != room.noted.lobby_place {
            if let Some(old_place) = &room.noted.lobby_place {
                self.lobby.remove(id, old_place);
            }
            if let Some(new_place) = &place {
                self.lobby.add(id, new_place);
            }
            room.noted.lobby_place = place;
        }

        let is_in_play = !room.table.is_over();
        if is_in_play != room.noted.is_in_play {
            if is_in_play {
                self.games_in_play.add(room.address);
            } else {
                self.games_in_play.remove(room.address);
            }
            room.noted.is_in_play = is_in_play;
        }
    }

    fn update_alarms(&mut self, id: &str) {
        let Some(Room { table, .. }) = self.rooms.get(id).map(Box::as_ref) else { return };
        let now = self.clock.now();
        let delayed_update = table.unsent_change().map(|_| now.instant + MINOR_UPDATE_INTERVAL);
        let alarm = [table.deadline(), delayed_update].into_iter().flatten().min();
        self.alarms.set(id, alarm);
        self.expiries.set(id, table.stored().expiry(now));
        if !table.is_time_running(now) {
            self.timed_games.remove(id);
        } else if !self.timed_games.contains(id) {
            self.timed_games.insert(id.into());
        }
    }
}
