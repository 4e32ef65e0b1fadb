//! What each of a client's messages does, and how it is answered.
//!
//! A message may have a *reference*, which is the client's own id for it. It is then answered with
//! `done` or an error, and is carried out only once, however often the client sends it.
//!
//! To *refresh* a game is to act on whatever has changed in it: it is queued for saving, sent to
//! the clients that follow it, and taken out of memory if nobody needs it. So whatever loads a game
//! also refreshes it. A *call* tells a client of a game that it does not follow and is needed in.

use gomoku_protocol::{
    ChatLine, ClientMessage, Envelope, ErrorCode, HostError, HostMessage, Offer, VERSION,
};
use gomoku_record::ExportFormat;
use gomoku_rules::Seat;

use super::clients::Requester;
use super::seating::NewGame;
use super::{ClientId, Host};
use crate::limits;
use crate::secrets::HostedGameId;
use crate::table::SeenPosition;

/// A file's name ends in this much of the game's id, so that two games of the same players on the
/// same day get different names.
const ID_CHARACTERS_IN_FILE_NAME: usize = 4;

impl Host {
    pub(super) fn answer(&mut self, client: ClientId, envelope: Envelope) {
        let Envelope { message, reference } = envelope;
        let named_game = message.game().map(HostedGameId::from);
        match self.carry_out(client, message, reference.as_deref()) {
            Ok(new_game) => {
                if let Some(reference) = reference {
                    self.outbox.send(client, &HostMessage::Done { reference, game: new_game });
                }
            }
            Err(error) => {
                let error = HostError { game: named_game.clone(), reference, ..error };
                self.send_even_if_paused(client, &HostMessage::Error(error));
                // Even a refused message may have loaded its game, or made its sender follow it. So
                // the game is refreshed.
                if let Some(id) = named_game {
                    self.refresh(&id);
                }
            }
        }
    }

    /// Carries out any message. For `create` and `take-seat`, which name no game, this returns the
    /// id of the game in which the sender now has a seat.
    fn carry_out(
        &mut self,
        client: ClientId,
        message: ClientMessage,
        reference: Option<&str>,
    ) -> Result<Option<HostedGameId>, HostError> {
        if reference.is_some_and(|reference| reference.len() > limits::REFERENCE_BYTES) {
            let reason = format_args!("a ref has at most {} characters", limits::REFERENCE_BYTES);
            return Err(ErrorCode::Malformed.because(reason));
        }
        if let ClientMessage::Hello { version, name, token, calls } = message {
            if version != VERSION {
                let reason = format_args!("this host speaks version {VERSION}");
                return Err(ErrorCode::Version.because(reason));
            }
            self.greet(client, &name, token, calls)?;
            return Ok(None);
        }
        let not_greeted = || ErrorCode::Malformed.because("say hello first");
        let connection = self.clients.get(&client).ok_or_else(not_greeted)?;
        let player = connection.identity.clone().ok_or_else(not_greeted)?;
        let requester = Requester { client, address: connection.address, player: &player };
        if message == ClientMessage::Ping {
            self.send_even_if_paused(client, &HostMessage::Pong);
            return Ok(None);
        }
        if self.is_paused() {
            let reason = "the host cannot save games just now; the clocks are stopped";
            return Err(ErrorCode::Storage.because(reason));
        }
        self.load_unfinished_games_of(&player.key, requester.address);
        self.carry_out_for_player(requester, message, reference)
    }

    /// Carries out a message from a client that has said hello. Returns what `carry_out` does.
    fn carry_out_for_player(
        &mut self,
        requester: Requester,
        message: ClientMessage,
        reference: Option<&str>,
    ) -> Result<Option<HostedGameId>, HostError> {
        match message {
            ClientMessage::Name { name } => self.rename(requester, &name),
            ClientMessage::List => {
                let lists = self.game_lists(&requester.player.key);
                self.outbox.send(requester.client, &HostMessage::List(lists));
            }
            ClientMessage::Create { terms, colour, public } => {
                let id = self.create(requester, NewGame { terms, colour, public }, reference)?;
                return Ok(Some(id));
            }
            ClientMessage::TakeSeat { code } => {
                let id = self.use_seat_code(requester, &code)?;
                self.send_whole_chat_if_any(requester.client, &id);
                return Ok(Some(id));
            }
            message => {
                let id = HostedGameId::from(message.game().unwrap_or_default());
                self.load(&id, requester.address)?;
                self.carry_out_in_game(requester, &id, message, reference)?;
            }
        }
        Ok(None)
    }

    fn carry_out_in_game(
        &mut self,
        requester: Requester,
        id: &str,
        message: ClientMessage,
        reference: Option<&str>,
    ) -> Result<(), HostError> {
        let Requester { client, player, .. } = requester;
        match message {
            ClientMessage::Join { .. } => {
                self.join(requester, id)?;
                self.refresh_and_send_to(id, client);
                self.send_whole_chat_if_any(client, id);
            }
            ClientMessage::Follow { .. } => {
                let seat = self.table(id)?.seat_of(&player.key);
                self.follow(client, id, seat)?;
                self.refresh_and_send_to(id, client);
                // Even an empty chat is sent, to clear the client's. After a restart of the host,
                // it may still show a line that its speaker is about to send again.
                self.send_whole_chat(client, id);
            }
            ClientMessage::Unfollow { .. } | ClientMessage::Leave { .. } => {
                self.unfollow(client, id);
                if matches!(message, ClientMessage::Leave { .. }) {
                    self.withdraw_invitation(&player.key, id);
                }
                self.refresh(id);
                self.call_if_needed(client, id);
            }
            ClientMessage::Sgf { .. } => {
                self.send_sgf(client, id)?;
                self.refresh(id);
            }
            ClientMessage::SeatCode { .. } => {
                let seat = self.require_seat(requester, id)?;
                self.give_seat_code(requester, id, seat)?;
                self.refresh(id);
            }
            ClientMessage::Chat { text, .. } => {
                let seat = self.require_seat(requester, id)?;
                self.say(id, ChatLine { seat, text }, reference)?;
                self.refresh(id);
            }
            message => self.act_once(requester, id, message, reference)?,
        }
        Ok(())
    }

    /// Returns the requester's seat in a game. A player who acts without having joined on this
    /// connection follows the game from then on.
    fn require_seat(&mut self, requester: Requester, id: &str) -> Result<Seat, HostError> {
        let Some(seat) = self.table(id)?.seat_of(&requester.player.key) else {
            return Err(ErrorCode::NotSeated.because("you have no seat in that game"));
        };
        self.follow(requester.client, id, Some(seat))?;
        Ok(seat)
    }

    /// Carries out a message that changes the game, unless its reference shows it to be a repeat.
    fn act_once(
        &mut self,
        requester: Requester,
        id: &str,
        message: ClientMessage,
        reference: Option<&str>,
    ) -> Result<(), HostError> {
        let seat = self.require_seat(requester, id)?;
        let table = self.table(id)?;
        if reference.is_some_and(|reference| table.has_carried_out(seat, reference)) {
            self.refresh_and_send_to(id, requester.client);
            return Ok(());
        }
        let new_rematch_id = self.act(requester, id, seat, message)?;
        if let Some(reference) = reference {
            self.table(id)?.remember_reference(seat, reference);
        }
        self.refresh_and_send_to(id, requester.client);
        // The rematch is refreshed last, so that the players see its id in the old game before they
        // are called to it.
        if let Some(rematch_id) = new_rematch_id {
            self.refresh(&rematch_id);
        }
        Ok(())
    }

    /// Carries out a message that changes the game. Returns the id of the rematch, if the message
    /// has started one.
    fn act(
        &mut self,
        requester: Requester,
        id: &str,
        seat: Seat,
        message: ClientMessage,
    ) -> Result<Option<HostedGameId>, HostError> {
        let now = self.clock.now();
        let table = self.table(id)?;
        match message {
            ClientMessage::Move { ply, action, turn, took, .. } => {
                table.play(seat, action, SeenPosition { ply, turn }, took, now)?;
            }
            ClientMessage::FifthMoves { offers, turn, took, .. } => {
                table.check_turn(Some(turn))?;
                table.offer_fifth_moves(seat, &offers, took, now)?;
            }
            ClientMessage::Resign { .. } => table.resign(seat, now)?,
            ClientMessage::Abort { .. } => table.abort(seat, now)?,
            ClientMessage::Claim { .. } => table.claim(seat, now)?,
            ClientMessage::Decline { what, .. } => table.decline(seat, what)?,
            ClientMessage::Withdraw { what, .. } => table.withdraw(seat, what)?,
            ClientMessage::Offer { what, turn, accept, .. } => {
                table.check_turn(turn)?;
                let is_offered = table.is_offered_to(seat, what);
                // With no `accept`, the message accepts the same offer if it is open, and otherwise
                // makes it.
                let is_accepting = accept.unwrap_or(is_offered);
                if !is_accepting {
                    table.offer(seat, what, now)?;
                } else if what == Offer::Rematch && is_offered {
                    return self.start_rematch(requester, id).map(Some);
                } else {
                    table.accept(seat, what, now)?;
                }
            }
            _ => return Err(ErrorCode::Malformed.because("that is nothing to do at a table")),
        }
        Ok(None)
    }

    fn send_sgf(&mut self, client: ClientId, id: &str) -> Result<(), HostError> {
        let record = self.table(id)?.record();
        let file =
            record.export(ExportFormat::Sgf).map_err(|error| ErrorCode::Other.because(error))?;
        let suffix_start = id.len().saturating_sub(ID_CHARACTERS_IN_FILE_NAME);
        let suffix = &id[id.floor_char_boundary(suffix_start)..];
        let name = format!("{} {} {suffix}.sgf", record.date(), record.file_stem());
        let text = String::from_utf8_lossy(&file.bytes).into();
        self.outbox.send(client, &HostMessage::Sgf { game: id.into(), name, text });
        Ok(())
    }
}
