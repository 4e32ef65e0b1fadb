//! Making games, and giving players their seats in them.
//!
//! A new game is an *invitation*: its maker has one seat, and the other is free. The first seat
//! opens the game. The host knows a player by a *key*.

use gomoku_protocol::{ColourPreference, ErrorCode, HostError, Terms};
use gomoku_rules::{Seat, TimeControl};

use super::Host;
use super::clients::Requester;
use crate::by_seat::BySeat;
use crate::limits;
use crate::secrets::{self, HostedGameId};
use crate::storage::{StoredGame, StoredPlayer};
use crate::table::Table;

/// What a client asks for in a `create` message.
pub struct NewGame {
    pub terms: Terms,
    pub colour: ColourPreference,
    pub public: bool,
}

impl Host {
    /// Makes an invitation, and returns its id. The `reference` is the client's own id for the
    /// message: if that is sent again, it finds the game that it made the first time.
    pub(super) fn create(
        &mut self,
        requester: Requester,
        new_game: NewGame,
        reference: Option<&str>,
    ) -> Result<HostedGameId, HostError> {
        let Requester { client, address, player } = requester;
        if new_game.terms.clock.is_some_and(|clock| !is_clock_allowed(clock)) {
            return Err(ErrorCode::Malformed.because("a clock has from 1 second to 24 hours"));
        }
        self.make_space_to_follow(client)?;
        let id = match reference {
            Some(reference) => {
                let id = secrets::game_id_for_reference(&player.token, reference);
                self.load(&id, address)?;
                id
            }
            None => secrets::new_game_id(),
        };
        if !self.rooms.contains_key(&id) {
            self.check_game_limits(requester)?;
            let mut seats = BySeat::default();
            seats[seat_for(new_game.colour)] = Some(StoredPlayer::new(&player.key, &player.name));
            let game = StoredGame::new(new_game.terms, new_game.public, seats, self.clock.now());
            self.add_new_game(requester, &id, game);
        }
        let seat = self.table(&id)?.seat_of(&player.key);
        let follow_result = self.follow(client, &id, seat);
        // The new game has to be refreshed even if the client could not follow it.
        self.refresh_and_send_to(&id, client);
        follow_result?;
        Ok(id)
    }

    /// Accepts the rematch that is on offer in the game `id`. Returns the new game's id.
    pub(super) fn start_rematch(
        &mut self,
        requester: Requester,
        id: &str,
    ) -> Result<HostedGameId, HostError> {
        self.check_game_limits(requester)?;
        let next_id = secrets::new_game_id();
        let now = self.clock.now();
        let next_game = self.table(id)?.accept_rematch(&next_id, now);
        self.add_new_game(requester, &next_id, next_game);
        Ok(next_id)
    }

    /// Gives a player their own seat, or else the free one, or else lets them watch.
    pub(super) fn join(&mut self, requester: Requester, id: &str) -> Result<(), HostError> {
        let Requester { client, player, .. } = requester;
        let table = self.table(id)?;
        if let Some(own_seat) = table.seat_of(&player.key) {
            // A client that never sends `name` can still change its name before the first step, by
            // saying `hello` and joining again.
            if table.stored().steps.is_empty() && !player.name.is_empty() {
                table.rename(own_seat, &player.name);
            }
            return self.follow(client, id, Some(own_seat));
        }
        let Some(free_seat) = table.free_seat() else { return self.follow(client, id, None) };
        if self.count_unfinished_games(&player.key) >= limits::GAMES_PER_PLAYER {
            return Err(too_many_games("a player", limits::GAMES_PER_PLAYER));
        }
        self.follow(client, id, Some(free_seat))?;
        self.table(id)?.take_seat(free_seat, StoredPlayer::new(&player.key, &player.name));
        Ok(())
    }

    /// Deletes a game, if it is this player's invitation and nobody has taken it up.
    pub(super) fn withdraw_invitation(&mut self, key: &str, id: &str) {
        let Ok(table) = self.table(id) else { return };
        if table.free_seat().is_some() && table.seat_of(key).is_some() {
            self.delete_invitation(id);
        }
    }

    fn add_new_game(&mut self, maker: Requester, id: &str, game: StoredGame) {
        // Opening fails only on an illegal step, and a new game has no steps.
        let Some(table) = Table::open(game, self.clock.now()) else { return };
        self.add_room(id, table, None, maker.address);
        self.unsaved.insert(id.into());
    }

    fn count_unfinished_games(&self, key: &str) -> usize {
        let rooms = self.games_by_player.get(key).iter().filter_map(|id| self.rooms.get(id));
        rooms.filter(|room| !room.table.is_over()).count()
    }

    /// Refuses if the requester may not start one more game.
    fn check_game_limits(&self, requester: Requester) -> Result<(), HostError> {
        let own_games = self.count_unfinished_games(&requester.player.key);
        if own_games >= limits::GAMES_PER_PLAYER {
            return Err(too_many_games("a player", limits::GAMES_PER_PLAYER));
        }
        if let Some(address) = requester.address
            && self.games_in_play.for_address(address) >= limits::GAMES_PER_ADDRESS
            && own_games >= limits::GAMES_ASSURED_PER_PLAYER
        {
            return Err(too_many_games("an address", limits::GAMES_PER_ADDRESS));
        }
        if self.games_in_play.total() >= limits::GAMES_IN_PLAY {
            return Err(too_many_games("this host", limits::GAMES_IN_PLAY));
        }
        Ok(())
    }
}

fn is_clock_allowed(clock: TimeControl) -> bool {
    match clock {
        TimeControl::Game { total, increment } => {
            !total.is_zero() && total.max(increment) <= limits::LONGEST_CLOCK
        }
        TimeControl::Move(time) => !time.is_zero() && time <= limits::LONGEST_CLOCK,
    }
}

fn seat_for(preference: ColourPreference) -> Seat {
    let opens = match preference {
        ColourPreference::Black => true,
        ColourPreference::White => false,
        ColourPreference::Random => rand::random(),
    };
    if opens { Seat::First } else { Seat::Second }
}

fn too_many_games(owner: &str, limit: usize) -> HostError {
    ErrorCode::Full.because(format_args!("{owner} may have {limit} games at once"))
}
