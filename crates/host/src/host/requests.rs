//! What each of a client's messages does, and how it is answered.

use gomoku_protocol::limits;
use gomoku_protocol::{
    ChatLine, ClientMessage, Envelope, ErrorCode, HostError, HostMessage, Offer,
};
use gomoku_record::{ExportFormat, ExportedFile};
use gomoku_rules::Seat;

use super::seating::Invitation;
use super::table::Position;
use super::visitors::Identity;
use super::{ClientId, Host};

impl Host {
    pub(super) fn answer(
        &mut self,
        client: ClientId,
        Envelope { message: ask, reference }: Envelope,
    ) {
        let game = ask.game().map(String::from);
        match self.carry_out(client, ask, reference.as_deref()) {
            Ok(new_game) => {
                if let Some(reference) = reference {
                    self.tell(client, &HostMessage::Done { reference, game: new_game });
                }
            }
            Err(refused) => {
                let error =
                    HostMessage::Error(HostError { game: game.clone(), reference, ..refused });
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
        ask: ClientMessage,
        reference: Option<&str>,
    ) -> Result<Option<String>, HostError> {
        if reference.is_some_and(|it| it.len() > limits::REFERENCE_BYTES) {
            let why = format_args!("a ref has at most {} characters", limits::REFERENCE_BYTES);
            return Err(ErrorCode::Malformed.because(why));
        }
        if let ClientMessage::Hello { version, name, token, calls } = ask {
            return self.greet(client, version, &name, token, calls).map(|()| None);
        }
        let player = self.clients.get(&client).and_then(|it| it.player.clone());
        let player = player.ok_or_else(|| ErrorCode::Malformed.because("say hello first"))?;
        if ask == ClientMessage::Ping {
            self.tell_even_if_paused(client, &HostMessage::Pong);
            return Ok(None);
        }
        if self.is_paused() {
            let why = "the host cannot save games just now; the clocks are stopped";
            return Err(ErrorCode::Storage.because(why));
        }
        self.load_games(client, &player.key);
        match ask {
            ClientMessage::Name { name } => self.rename(client, &player.key, &name),
            ClientMessage::List => {
                let listing = self.list(&player.key);
                self.tell(client, &HostMessage::List(listing));
            }
            ClientMessage::Create { terms, colour, public } => {
                let invitation = Invitation { terms, colour, public };
                return self.create(client, &player, invitation, reference).map(Some);
            }
            ClientMessage::TakeSeat { code } => {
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
        ask: ClientMessage,
        reference: Option<&str>,
    ) -> Result<(), HostError> {
        let id = &String::from(ask.game().unwrap_or_default());
        self.load(id, Some(client))?;
        match ask {
            ClientMessage::Join { .. } => {
                self.join(client, player, id)?;
                self.refresh(id, Some(client));
                self.tell_chat(client, id);
            }
            ClientMessage::Follow { .. } => {
                let seat = self.table(id)?.seat_of(&player.key);
                self.follow(client, id, seat)?;
                self.refresh(id, Some(client));
                // Even if it is empty. A client may still show a line from before a restart, which
                // its sender is about to send again.
                let lines = self.chats.lines(id);
                self.tell(client, &HostMessage::Chat { game: id.into(), lines, whole: true });
            }
            ClientMessage::Unfollow { .. } | ClientMessage::Leave { .. } => {
                self.unfollow(client, id);
                if matches!(ask, ClientMessage::Leave { .. }) {
                    self.withdraw_invitation(&player.key, id);
                }
                self.refresh(id, None);
                self.call(client, id);
            }
            ClientMessage::Sgf { .. } => {
                self.tell_sgf(client, id)?;
                self.refresh(id, None);
            }
            ClientMessage::SeatCode { .. } => {
                let seat = self.sit_down(client, &player.key, id)?;
                self.give_seat_code(client, &player.key, id, seat)?;
                self.refresh(id, None);
            }
            ClientMessage::Chat { text, .. } => {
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
    fn sit_down(&mut self, client: ClientId, key: &str, id: &str) -> Result<Seat, HostError> {
        let seat = self.table(id)?.seat_of(key);
        let seat =
            seat.ok_or_else(|| ErrorCode::NotSeated.because("you have no seat in that game"))?;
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
        ask: ClientMessage,
        reference: Option<&str>,
    ) -> Result<Option<String>, HostError> {
        let now = self.clock.now();
        let table = self.table(id)?;
        if reference.is_some_and(|reference| table.has_done(seat, reference)) {
            return Ok(None);
        }
        let mut rematch = None;
        match ask {
            ClientMessage::Move { ply, action, turn, took, .. } => {
                table.play(seat, action, Position { ply, turn }, took, now)?;
            }
            ClientMessage::FifthMoves { offers, turn, took, .. } => {
                table.offer_fifth_moves(seat, &offers, turn, took, now)?;
            }
            ClientMessage::Resign { .. } => table.resign(seat, now)?,
            ClientMessage::Abort { .. } => table.abort(seat, now)?,
            ClientMessage::Claim { .. } => table.claim(seat, now)?,
            ClientMessage::Decline { what, .. } => table.decline(seat, what)?,
            ClientMessage::Withdraw { what, .. } => table.withdraw(seat, what)?,
            ClientMessage::Offer { what, turn, accept, .. } => {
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
            _ => return Err(ErrorCode::Malformed.because("that is nothing to do at a table")),
        }
        if let Some(reference) = reference {
            self.table(id)?.remember(seat, reference);
        }
        Ok(rematch)
    }

    fn say(&mut self, id: &str, line: ChatLine, reference: Option<&str>) -> Result<(), HostError> {
        let said = self.chats.say(id, line, reference, self.clock.now().instant)?;
        if let Some((line, room)) = said.zip(self.rooms.get(id)) {
            let json =
                HostMessage::Chat { game: id.into(), lines: vec![line], whole: false }.to_json();
            self.held.extend(room.followers.iter().map(|follower| (follower.client, json.clone())));
        }
        Ok(())
    }

    fn tell_sgf(&mut self, client: ClientId, id: &str) -> Result<(), HostError> {
        let record = self.table(id)?.record();
        let ExportedFile { bytes, .. } =
            record.export(ExportFormat::Sgf).map_err(|why| ErrorCode::Other.because(why))?;
        // The end of the id tells apart the same players' games of one day.
        let suffix = &id[id.floor_char_boundary(id.len().saturating_sub(4))..];
        let name = format!("{} {} {suffix}.sgf", record.date(), record.file_stem());
        let text = String::from_utf8_lossy(&bytes).into();
        self.tell(client, &HostMessage::Sgf { game: id.into(), name, text });
        Ok(())
    }
}
