//! Making games, and coming to their tables and going.

use std::time::Duration;

use gomoku_protocol::limits;
use gomoku_protocol::{ColourPreference, ErrorCode, HostError, HostMessage, Terms};
use gomoku_rules::{Seat, TimeControl};

use super::rooms::{Follower, no_such_game};
use super::stored::{Sitter, Stored};
use super::table::Table;
use super::visitors::Identity;
use super::{ClientId, Host, secrets};

const LONGEST_CLOCK: Duration = Duration::from_secs(24 * 3600);

/// What a client asks for in a new game.
pub struct Invitation {
    pub terms: Terms,
    pub colour: ColourPreference,
    pub public: bool,
}

impl Host {
    /// Returns the game's id.
    pub(super) fn create(
        &mut self,
        client: ClientId,
        player: &Identity,
        Invitation { terms, colour, public }: Invitation,
        reference: Option<&str>,
    ) -> Result<String, HostError> {
        if terms.clock.is_some_and(|clock| match clock {
            TimeControl::Game { total, increment } => {
                total.is_zero() || total.max(increment) > LONGEST_CLOCK
            }
            TimeControl::Move(each) => each.is_zero() || each > LONGEST_CLOCK,
        }) {
            return Err(ErrorCode::Malformed.because("a clock has from 1 second to 24 hours"));
        }
        self.make_room_to_follow(client)?;
        let id = reference.map_or_else(secrets::new_id, |it| secrets::id_for(&player.token, it));
        if reference.is_some() {
            self.load(&id, Some(client))?;
        }
        if !self.rooms.contains_key(&id) {
            self.check_room(client, &player.key)?;
            let opens = match colour {
                ColourPreference::Black => true,
                ColourPreference::White => false,
                ColourPreference::Random => rand::random(),
            };
            let sitter = Some(Sitter::new(&player.key, &player.name));
            let seats = if opens { [sitter, None] } else { [None, sitter] };
            self.set_table(client, &id, Stored::new(terms, public, seats, self.clock.now()));
        }
        let seat = self.table(&id)?.seat_of(&player.key);
        let followed = self.follow(client, &id, seat);
        self.refresh(&id, Some(client));
        followed.map(|()| id)
    }

    /// Accepts the rematch that is on offer at this table. Returns the new game's id.
    pub(super) fn start_rematch(
        &mut self,
        client: ClientId,
        key: &str,
        id: &str,
    ) -> Result<String, HostError> {
        self.check_room(client, key)?;
        let next_id = secrets::new_id();
        let now = self.clock.now();
        let next = self.table(id)?.agree_to_rematch(&next_id, now);
        self.set_table(client, &next_id, next);
        Ok(next_id)
    }

    /// Gives a player their own seat, or else the free one, or else lets them watch.
    pub(super) fn join(
        &mut self,
        client: ClientId,
        player: &Identity,
        id: &str,
    ) -> Result<(), HostError> {
        let is_busy = self.count_unfinished(&player.key) >= limits::GAMES_A_PLAYER;
        let table = self.table(id)?;
        match (table.seat_of(&player.key), table.free_seat()) {
            (Some(seat), _) => {
                if table.stored.steps.is_empty() && !player.name.is_empty() {
                    table.rename(seat, &player.name);
                }
                self.follow(client, id, Some(seat))
            }
            (None, Some(_)) if is_busy => Err(too_many_games(limits::GAMES_A_PLAYER, "a player")),
            (None, Some(seat)) => {
                self.follow(client, id, Some(seat))?;
                self.table(id)?.take_seat(seat, Sitter::new(&player.key, &player.name));
                Ok(())
            }
            (None, None) => self.follow(client, id, None),
        }
    }

    pub(super) fn follow(
        &mut self,
        client: ClientId,
        id: &str,
        seat: Option<Seat>,
    ) -> Result<(), HostError> {
        let room = self.rooms.get(id).ok_or_else(no_such_game)?;
        if room.is_followed_by(client) {
            return Ok(());
        }
        if room.followers.iter().filter(|it| it.seat == seat).count() >= limits::SPECTATORS {
            return Err(ErrorCode::Full.because("the table has no room for another spectator"));
        }
        self.make_room_to_follow(client)?;
        if let Some((room, connection)) = self.rooms.get_mut(id).zip(self.clients.get_mut(&client))
        {
            room.followers.push(Follower { client, seat });
            connection.tables.push(id.into());
        }
        Ok(())
    }

    pub(super) fn unfollow(&mut self, client: ClientId, id: &str) {
        if let Some(connection) = self.clients.get_mut(&client) {
            connection.tables.retain(|table| table != id);
        }
        if let Some(room) = self.rooms.get_mut(id) {
            room.followers.retain(|follower| follower.client != client);
        }
    }

    pub(super) fn withdraw_invitation(&mut self, key: &str, id: &str) {
        let table = self.table(id);
        if table.is_ok_and(|table| table.free_seat().is_some() && table.seat_of(key).is_some()) {
            self.delete(id);
        }
    }

    pub(super) fn tell_chat(&mut self, client: ClientId, id: &str) {
        let lines = self.chats.lines(id);
        if !lines.is_empty() {
            self.tell(client, &HostMessage::Chat { game: id.into(), lines, whole: true });
        }
    }

    fn set_table(&mut self, maker: ClientId, id: &str, stored: Stored) {
        if let Some(table) = Table::open(stored, self.clock.now()) {
            self.add(id, table, None, Some(maker));
        }
    }

    fn count_unfinished(&self, key: &str) -> usize {
        let ids = self.by_player.get(key).into_iter().flatten();
        ids.filter_map(|id| self.rooms.get(id)).filter(|room| !room.table.is_over()).count()
    }

    /// Whether this player may start one more game.
    fn check_room(&self, client: ClientId, key: &str) -> Result<(), HostError> {
        let own = self.count_unfinished(key);
        let address = self.clients.get(&client).and_then(|it| it.address);
        let neighbours = address.and_then(|it| self.by_address.get(&it).copied()).unwrap_or(0);
        if own >= limits::GAMES_A_PLAYER {
            Err(too_many_games(limits::GAMES_A_PLAYER, "a player"))
        } else if neighbours >= limits::GAMES_AN_ADDRESS && own >= limits::GAMES_ASSURED {
            Err(too_many_games(limits::GAMES_AN_ADDRESS, "an address"))
        } else if self.games_in_play >= limits::GAMES {
            Err(too_many_games(limits::GAMES, "this host"))
        } else {
            Ok(())
        }
    }

    /// A connection at its limit stops following the finished game that it came to first.
    fn make_room_to_follow(&mut self, client: ClientId) -> Result<(), HostError> {
        let most = limits::TABLES_A_CONNECTION;
        let tables = self.clients.get(&client).map(|it| &it.tables);
        let Some(tables) = tables.filter(|tables| tables.len() >= most) else { return Ok(()) };
        let is_over = |id: &&String| self.rooms.get(*id).is_some_and(|room| room.table.is_over());
        let Some(finished) = tables.iter().find(is_over).cloned() else {
            let why = format_args!("a connection may follow {most} unfinished games; leave one");
            return Err(ErrorCode::Full.because(why));
        };
        self.unfollow(client, &finished);
        self.refresh(&finished, None);
        Ok(())
    }
}

fn too_many_games(most: usize, whose: &str) -> HostError {
    ErrorCode::Full.because(format_args!("{whose} may have {most} games at once"))
}
