//! What each of a client's messages does.

use std::time::Instant;

use rand::distr::{Alphanumeric, SampleString};
use sha2::{Digest, Sha256};

use super::table::{Sitter, Stored, Table};
use super::{ClientId, Hall, Room};
use crate::game::Seat;
use crate::online::limits;
use crate::online::protocol::{self, Ask, Code, Listing, Preference, Refused, Tell, Terms, plain};
use crate::record::Target;

/// In letters and digits, which carry 5.95 bits each.
const TOKEN_LENGTH: usize = 32;
const ID_LENGTH: usize = 16;
const LONGEST_CLOCK: u32 = 24 * 3600;

fn unguessable(length: usize) -> String {
    Alphanumeric.sample_string(&mut rand::rng(), length)
}

fn no_such_game() -> Refused {
    Code::NoSuchGame.because("there is no such game here; it may have expired")
}

impl Hall {
    pub(super) fn answer(
        &mut self,
        client: ClientId,
        ask: Ask,
        now: Instant,
    ) -> Result<(), Refused> {
        let player = self.clients.get(&client).and_then(|it| it.player.clone());
        let (key, name) = match (&ask, player) {
            (Ask::Hello { version, name, token }, known) => {
                return self.greet(client, *version, name, token.as_deref(), known.map(|it| it.0));
            }
            (_, Some(player)) => player,
            (_, None) => return Err(Code::Malformed.because("say hello first")),
        };
        let sitter = Sitter { key, name, half_points: 0 };
        match ask {
            Ask::Hello { .. } | Ask::Ping => self.tell(client, &Tell::Pong),
            Ask::List => self.tell(client, &Tell::List(self.list(&sitter.key))),
            Ask::Create { terms, colour, public } => {
                self.create(client, sitter, (terms, colour, public), now)?
            }
            Ask::Join { game } => self.join(client, sitter, &game, now)?,
            Ask::Leave { game } => self.leave(client, &sitter.key, &game, now),
            Ask::Sgf { game } => {
                let record = self.rooms.get(&game).ok_or_else(no_such_game)?.table.record();
                let (bytes, _) =
                    record.export(Target::Sgf).map_err(|why| Code::Other.because(why))?;
                self.tell(
                    client,
                    &Tell::Sgf { game, text: String::from_utf8_lossy(&bytes).into() },
                );
            }
            Ask::Move { game, ply, point, turn, took } => {
                let (table, seat) = self.seated(client, &sitter.key, &game, now)?;
                let played = table.referee.record().game.played();
                let mut moves = played.iter().filter(|step| step.action.is_move());
                if moves.clone().count() == ply && turn.is_none_or(|turn| turn == table.stored.turn)
                {
                    table.play(seat, point.0, took, now)?;
                    self.changed(&game, now);
                } else if moves
                    .nth(ply)
                    .is_some_and(|step| (step.seat, step.action) == (seat, point.0))
                {
                    // It was sent twice.
                    self.show(&game, Some(client), now);
                } else {
                    return Err(
                        Code::Stale.because("the position has changed; that move was for another")
                    );
                }
            }
            Ask::Resign { game } => {
                self.at_table(client, &sitter, &game, now, |table, seat| table.resign(seat, now))?
            }
            Ask::Claim { game } => {
                self.at_table(client, &sitter, &game, now, |table, seat| table.claim(seat, now))?
            }
            Ask::Decline { game, what } => {
                self.at_table(client, &sitter, &game, now, |table, seat| {
                    table.decline(seat, what, now)
                })?
            }
            Ask::Offer { game, what, turn } => {
                let has_room = self.has_room(client, &sitter.key);
                let (table, seat) = self.seated(client, &sitter.key, &game, now)?;
                if turn.is_some_and(|turn| turn != table.stored.turn) {
                    return Err(
                        Code::Stale.because("the position has changed; that offer was for another")
                    );
                }
                if let Some(next) = table.offer(seat, what, now)? {
                    has_room?;
                    let id = unguessable(ID_LENGTH);
                    (table.stored.rematch, table.rematch_offer) = (Some(id.clone()), None);
                    self.set_table(client, &id, next, now);
                }
                self.changed(&game, now);
            }
            Ask::Chat { game, text } => {
                let (table, seat) = self.seated(client, &sitter.key, &game, now)?;
                let lines = vec![table.say(seat, &text, now)?];
                let followers =
                    self.rooms.get(&game).map(|room| room.followers.clone()).unwrap_or_default();
                let json = Tell::Chat { game, lines, whole: false }.to_json();
                self.held
                    .extend(followers.into_iter().map(|(follower, _)| (follower, json.clone())));
            }
        }
        Ok(())
    }

    /// Brings a finished game back from the disk, if it is there and not in memory.
    pub(super) fn bring_in(&mut self, id: &str, now: Instant) -> Result<(), Refused> {
        if !self.rooms.contains_key(id) && !self.unsaved.contains(id) {
            let stored = self.storage.load(id).map_err(|why| Code::Storage.because(why))?;
            if let Some(table) = stored.and_then(|stored| Table::open(stored, now)) {
                self.add(id, table, None);
            }
        }
        Ok(())
    }

    /// A token is its own proof: the host keeps only its hash, and only beside a seat.
    fn greet(
        &mut self,
        client: ClientId,
        version: u32,
        name: &str,
        token: Option<&str>,
        old_key: Option<String>,
    ) -> Result<(), Refused> {
        if version != protocol::VERSION {
            return Err(Code::Version
                .because(format_args!("this host speaks version {}", protocol::VERSION)));
        }
        let is_ours = |token: &&str| {
            token.len() == TOKEN_LENGTH && token.bytes().all(|it| it.is_ascii_alphanumeric())
        };
        let token = token.filter(is_ours).map_or_else(|| unguessable(TOKEN_LENGTH), Into::into);
        let key: String =
            Sha256::digest(&token)[..16].iter().map(|byte| format!("{byte:02x}")).collect();
        if old_key.is_some_and(|old| old != key) {
            return Err(Code::NotAllowed.because("a connection keeps its first token"));
        }
        self.clients.entry(client).or_default().player =
            Some((key, plain(name, limits::NAME_CHARACTERS)));
        self.tell(client, &Tell::Welcome { token });
        Ok(())
    }

    fn list(&self, key: &str) -> Listing {
        let table = |id: &'_ String| self.rooms.get(id).map(|room| (id.clone(), &room.table));
        let yours = self.by_player.get(key).into_iter().flatten().filter_map(table);
        let others = |is_open: bool| {
            let all = self.public[usize::from(is_open)]
                .iter()
                .filter_map(|id| Some((id, &self.rooms.get(id)?.table)));
            let fits = all.filter(|(_, it)| it.seat_of(key).is_none());
            fits.take(limits::LISTED).map(|(id, table)| table.listed(id)).collect()
        };
        Listing {
            yours: yours.map(|(id, table)| table.listed(&id)).collect(),
            open: others(true),
            live: others(false),
        }
    }

    fn has_room(&self, client: ClientId, key: &str) -> Result<(), Refused> {
        let address = self.clients.get(&client).and_then(|it| it.address);
        let counts = [
            (self.by_player.get(key).map_or(0, |it| it.len()), limits::GAMES_A_PLAYER, "a player"),
            (
                address.and_then(|it| self.by_address.get(&it).copied()).unwrap_or(0),
                limits::GAMES_AN_ADDRESS,
                "an address",
            ),
            (self.rooms.len(), limits::GAMES, "this host"),
        ];
        match counts.into_iter().find(|(count, most, _)| count >= most) {
            Some((_, most, whose)) => {
                Err(Code::Full.because(format_args!("{whose} may have {most} games at once")))
            }
            None => Ok(()),
        }
    }

    fn create(
        &mut self,
        client: ClientId,
        sitter: Sitter,
        (terms, colour, public): (Terms, Preference, bool),
        now: Instant,
    ) -> Result<(), Refused> {
        if terms.clock.is_some_and(|it| it.total == 0 || it.total.max(it.increment) > LONGEST_CLOCK)
        {
            return Err(Code::Malformed.because("a clock has from 1 second to 24 hours"));
        }
        self.has_room(client, &sitter.key)?;
        self.may_follow(client)?;
        let opens = colour == Preference::Black || colour == Preference::Random && rand::random();
        let seats = if opens { [Some(sitter.clone()), None] } else { [None, Some(sitter.clone())] };
        let id = unguessable(ID_LENGTH);
        self.set_table(client, &id, Stored::new(terms, public, seats), now);
        self.join(client, sitter, &id, now)
    }

    fn set_table(&mut self, maker: ClientId, id: &str, stored: Stored, now: Instant) {
        if let Some(table) = Table::open(stored, now) {
            self.add(id, table, self.clients.get(&maker).and_then(|it| it.address));
            self.unsaved.insert(id.into());
        }
    }

    fn may_follow(&self, client: ClientId) -> Result<(), Refused> {
        let most = limits::TABLES_A_CONNECTION;
        match self.clients.get(&client).is_some_and(|it| it.tables.len() < most) {
            true => Ok(()),
            false => {
                Err(Code::Full
                    .because(format_args!("a connection may follow {most} games; leave one")))
            }
        }
    }

    /// Its own seat, or else the free one, or else it watches.
    fn join(
        &mut self,
        client: ClientId,
        sitter: Sitter,
        id: &str,
        now: Instant,
    ) -> Result<(), Refused> {
        let follows =
            self.clients.get(&client).is_some_and(|it| it.tables.iter().any(|it| it == id));
        if !follows {
            self.may_follow(client)?;
        }
        let is_busy =
            self.by_player.get(&sitter.key).is_some_and(|it| it.len() >= limits::GAMES_A_PLAYER);
        let Room { table, followers, .. } = self.rooms.get_mut(id).ok_or_else(no_such_game)?;
        let (own, mut is_changed) = (table.seat_of(&sitter.key), false);
        let seat = own.or(table.free_seat());
        let is_crowded = followers.iter().filter(|it| it.1 == seat).count() >= limits::SPECTATORS;
        if !follows && is_crowded || own.is_none() && seat.is_some() && is_busy {
            return Err(Code::Full.because("the table is full, or you have too many games"));
        }
        // A name can be changed until the first stone.
        if let Some(seat) = seat.filter(|_| table.stored.steps.is_empty()) {
            let sitting = table.stored.seats[seat as usize].get_or_insert(sitter.clone());
            is_changed =
                own.is_none() || std::mem::replace(&mut sitting.name, sitter.name) != sitting.name;
        }
        if !follows {
            followers.push((client, seat));
            self.clients.entry(client).or_default().tables.push(id.into());
        }
        let (has_come, lines) =
            (seat.is_some_and(|seat| table.set_present(seat, true, now)), table.chat.clone());
        match (is_changed, has_come) {
            (true, _) => self.changed(id, now),
            (_, true) => self.announce(id, now),
            _ => self.show(id, Some(client), now),
        }
        if !lines.is_empty() {
            self.tell(client, &Tell::Chat { game: id.into(), lines, whole: true });
        }
        Ok(())
    }

    fn leave(&mut self, client: ClientId, key: &str, id: &str, now: Instant) {
        self.clients.entry(client).or_default().tables.retain(|it| it != id);
        self.unfollow(client, id, now);
        if self
            .rooms
            .get(id)
            .is_some_and(|it| it.table.free_seat().is_some() && it.table.seat_of(key).is_some())
        {
            self.remove(id);
        }
    }

    /// A player who acts without having joined on this connection follows the game from then on.
    fn seated(
        &mut self,
        client: ClientId,
        key: &str,
        id: &str,
        now: Instant,
    ) -> Result<(&mut Table, Seat), Refused> {
        let may_follow = self.may_follow(client);
        let Room { table, followers, .. } = self.rooms.get_mut(id).ok_or_else(no_such_game)?;
        let seat =
            table.seat_of(key).ok_or(Code::NotSeated.because("you have no seat in that game"))?;
        if !followers.iter().any(|it| it.0 == client) {
            may_follow?;
            followers.push((client, Some(seat)));
            table.set_present(seat, true, now);
            self.clients.entry(client).or_default().tables.push(id.into());
            self.reindex(id, true);
        }
        Ok((&mut self.rooms.get_mut(id).ok_or_else(no_such_game)?.table, seat))
    }

    fn at_table(
        &mut self,
        client: ClientId,
        sitter: &Sitter,
        id: &str,
        now: Instant,
        act: impl FnOnce(&mut Table, Seat) -> Result<(), Refused>,
    ) -> Result<(), Refused> {
        let (table, seat) = self.seated(client, &sitter.key, id, now)?;
        act(table, seat).map(|()| self.changed(id, now))
    }
}
