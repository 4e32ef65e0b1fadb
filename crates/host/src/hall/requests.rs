//! What each of a client's messages does, and how it is answered.

use gomoku_protocol::limits;
use gomoku_protocol::{Ask, ChatLine, Code, Envelope, Offer, Refused, Tell};
use gomoku_record::{ExportFormat, ExportedFile};
use gomoku_rules::Seat;

use super::seating::Invitation;
use super::table::Position;
use super::visitors::Identity;
use super::{ClientId, Hall};

impl Hall {
    pub(super) fn answer(&mut self, client: ClientId, Envelope { ask, reference }: Envelope) {
        let game = ask.game().map(String::from);
        match self.carry_out(client, ask, reference.as_deref()) {
            Ok(new_game) => {
                if let Some(reference) = reference {
                    self.tell(client, &Tell::Done { reference, game: new_game });
                }
            }
            Err(refused) => {
                let error = Tell::Error(Refused { game: game.clone(), reference, ..refused });
                self.tell_even_if_paused(client, &error);
                // The message may have brought its game into memory, or its sender to the table.
                if let Some(id) = game {
                    self.refresh(&id, None);
                }
            }
        }
    }

    /// Returns the id of the game that the message has led to, if it named none.
    fn carry_out(
        &mut self,
        client: ClientId,
        ask: Ask,
        reference: Option<&str>,
    ) -> Result<Option<String>, Refused> {
        if reference.is_some_and(|it| it.len() > limits::REFERENCE_BYTES) {
            let why = format_args!("a ref has at most {} characters", limits::REFERENCE_BYTES);
            return Err(Code::Malformed.because(why));
        }
        if let Ask::Hello { version, name, token, calls } = ask {
            return self.greet(client, version, &name, token, calls).map(|()| None);
        }
        let player = self.clients.get(&client).and_then(|it| it.player.clone());
        let player = player.ok_or_else(|| Code::Malformed.because("say hello first"))?;
        if ask == Ask::Ping {
            self.tell_even_if_paused(client, &Tell::Pong);
            return Ok(None);
        }
        if self.is_paused() {
            let why = "the host cannot save games just now; the clocks are stopped";
            return Err(Code::Storage.because(why));
        }
        self.load_games(client, &player.key);
        match ask {
            Ask::Name { name } => self.rename(client, &player.key, &name),
            Ask::List => {
                let listing = self.list(&player.key);
                self.tell(client, &Tell::List(listing));
            }
            Ask::Create { terms, colour, public } => {
                let invitation = Invitation { terms, colour, public };
                return self.create(client, &player, invitation, reference).map(Some);
            }
            Ask::TakeSeat { code } => {
                let id = self.use_seat_code(client, &player.key, &code)?;
                self.tell_chat(client, &id);
                return Ok(Some(id));
            }
            ask => self.carry_out_at_table(client, &player, ask, reference)?,
        }
        Ok(None)
    }

    fn carry_out_at_table(
        &mut self,
        client: ClientId,
        player: &Identity,
        ask: Ask,
        reference: Option<&str>,
    ) -> Result<(), Refused> {
        let id = &String::from(ask.game().unwrap_or_default());
        self.load(id, Some(client))?;
        match ask {
            Ask::Join { .. } => {
                self.join(client, player, id)?;
                self.refresh(id, Some(client));
                self.tell_chat(client, id);
            }
            Ask::Follow { .. } => {
                let seat = self.table(id)?.seat_of(&player.key);
                self.follow(client, id, seat)?;
                self.refresh(id, Some(client));
                // Even if it is empty. A client may still show a line from before a restart, which
                // its sender is about to send again.
                let lines = self.chats.lines(id);
                self.tell(client, &Tell::Chat { game: id.into(), lines, whole: true });
            }
            Ask::Unfollow { .. } | Ask::Leave { .. } => {
                self.unfollow(client, id);
                if matches!(ask, Ask::Leave { .. }) {
                    self.withdraw_invitation(&player.key, id);
                }
                self.refresh(id, None);
                self.call(client, id);
            }
            Ask::Sgf { .. } => {
                self.tell_sgf(client, id)?;
                self.refresh(id, None);
            }
            Ask::SeatCode { .. } => {
                let seat = self.sit_down(client, &player.key, id)?;
                self.give_seat_code(client, &player.key, id, seat)?;
                self.refresh(id, None);
            }
            Ask::Chat { text, .. } => {
                let seat = self.sit_down(client, &player.key, id)?;
                self.say(id, ChatLine { seat, text }, reference)?;
                self.refresh(id, None);
            }
            ask => {
                let seat = self.sit_down(client, &player.key, id)?;
                let rematch = self.act_once(client, &player.key, id, seat, ask, reference)?;
                self.refresh(id, Some(client));
                // The players hear of the new game from the old one before they are called to it.
                if let Some(rematch) = rematch {
                    self.refresh(&rematch, None);
                }
            }
        }
        Ok(())
    }

    /// A player who acts without having joined on this connection follows the game from then on.
    fn sit_down(&mut self, client: ClientId, key: &str, id: &str) -> Result<Seat, Refused> {
        let seat = self.table(id)?.seat_of(key);
        let seat = seat.ok_or_else(|| Code::NotSeated.because("you have no seat in that game"))?;
        self.follow(client, id, Some(seat))?;
        Ok(seat)
    }

    /// Returns the id of the rematch, if this has started one.
    fn act_once(
        &mut self,
        client: ClientId,
        key: &str,
        id: &str,
        seat: Seat,
        ask: Ask,
        reference: Option<&str>,
    ) -> Result<Option<String>, Refused> {
        let now = self.clock.now();
        let table = self.table(id)?;
        if reference.is_some_and(|reference| table.has_done(seat, reference)) {
            return Ok(None);
        }
        let mut rematch = None;
        match ask {
            Ask::Move { ply, point, turn, took, .. } => {
                table.play(seat, point.0, Position { ply, turn }, took, now)?;
            }
            Ask::FifthMoves { points, turn, took, .. } => {
                table.offer_fifth_moves(seat, &points, turn, took, now)?;
            }
            Ask::Resign { .. } => table.resign(seat, now)?,
            Ask::Abort { .. } => table.abort(seat, now)?,
            Ask::Claim { .. } => table.claim(seat, now)?,
            Ask::Decline { what, .. } => table.decline(seat, what)?,
            Ask::Withdraw { what, .. } => table.withdraw(seat, what)?,
            Ask::Offer { what, turn, accept, .. } => {
                table.check_turn(turn)?;
                let is_offered = table.is_offered(seat, what);
                if !accept.unwrap_or(is_offered) {
                    table.offer(seat, what, now)?;
                } else if what == Offer::Rematch && is_offered {
                    rematch = Some(self.start_rematch(client, key, id)?);
                } else {
                    table.agree(seat, what, now)?;
                }
            }
            _ => return Err(Code::Malformed.because("that is nothing to do at a table")),
        }
        if let Some(reference) = reference {
            self.table(id)?.remember(seat, reference);
        }
        Ok(rematch)
    }

    fn say(&mut self, id: &str, line: ChatLine, reference: Option<&str>) -> Result<(), Refused> {
        let said = self.chats.say(id, line, reference, self.clock.now().instant)?;
        if let Some((line, room)) = said.zip(self.rooms.get(id)) {
            let json = Tell::Chat { game: id.into(), lines: vec![line], whole: false }.to_json();
            self.held.extend(room.followers.iter().map(|follower| (follower.client, json.clone())));
        }
        Ok(())
    }

    fn tell_sgf(&mut self, client: ClientId, id: &str) -> Result<(), Refused> {
        let record = self.table(id)?.record();
        let ExportedFile { bytes, .. } =
            record.export(ExportFormat::Sgf).map_err(|why| Code::Other.because(why))?;
        // The end of the id tells apart the same players' games of one day.
        let suffix = &id[id.floor_char_boundary(id.len().saturating_sub(4))..];
        let name = format!("{} {} {suffix}.sgf", record.date(), record.file_stem());
        let text = String::from_utf8_lossy(&bytes).into();
        self.tell(client, &Tell::Sgf { game: id.into(), name, text });
        Ok(())
    }
}
