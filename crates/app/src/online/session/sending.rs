//! What a session sends to its host.
//!
//! What the user does is *submitted*: it stays in the outbox until the host has answered. Anything
//! else is only *sent*, and is dropped while there is no connection, since reconnecting asks for
//! the followed game or the lists anyway. The *followed* game is the one whose every change the
//! host sends.

use gomoku_protocol::limits::{CHAT_CHARACTERS, NAME_CHARACTERS};
use gomoku_protocol::{ClientMessage, ColourPreference, Envelope, Offer, VERSION, sanitise};
use gomoku_referee::RefereeError;
use gomoku_store::ColourChoice;

use super::{Session, SessionError, users_name};
use crate::context::Context;
use crate::online::terms_of_new_game;
use crate::player_request::PlayerRequest;
use crate::task::NetworkTask;

impl Session {
    /// Goes to a game, and takes its free seat if it has one.
    pub(crate) fn join(&mut self, id: &str, cx: &mut Context) {
        self.follow(Some(id), cx);
        self.submit(ClientMessage::Join { game: id.into() }, cx);
    }

    /// Goes to a game, and takes no new seat.
    pub(crate) fn visit(&mut self, id: &str, cx: &mut Context) {
        self.go_to(Some(id), cx);
    }

    pub(crate) fn show_lists(&mut self, cx: &mut Context) {
        self.go_to(None, cx);
    }

    /// Asks for a new game under the terms in the settings, unless there is a game already.
    pub(crate) fn create_game(&mut self, public: bool, cx: &mut Context) {
        if self.game.is_some() || self.is_opening_game() {
            return;
        }
        let settings = &cx.settings;
        let terms = terms_of_new_game(settings);
        let colour = match settings.colour {
            ColourChoice::Black => ColourPreference::Black,
            ColourChoice::White => ColourPreference::White,
            ColourChoice::Random => ColourPreference::Random,
        };
        self.submit(ClientMessage::Create { terms, colour, public }, cx);
    }

    /// Withdraws the followed game, if it still has a free seat.
    pub(crate) fn cancel_invitation(&mut self, cx: &mut Context) {
        let Some(game) = self.game.as_ref().filter(|game| game.has_free_seat()) else { return };
        self.submit(ClientMessage::Leave { game: game.id().into() }, cx);
        self.show_lists(cx);
    }

    /// Submits what the user asks for as a player, such as a move or a draw, unless it is not
    /// allowed.
    pub(crate) fn request(
        &mut self,
        request: PlayerRequest,
        cx: &mut Context,
    ) -> Result<(), RefereeError> {
        let table = self.table().ok_or(RefereeError::NotAllowed)?;
        let message = table.message_for(request, cx.now.instant)?;
        if let ClientMessage::Offer { what: Offer::Rematch, .. } = message {
            self.wants_rematch = true;
        }
        self.submit(message, cx);
        Ok(())
    }

    /// Submits a line of chat. One that is too long goes back to the user, and a spectator has no
    /// chat.
    pub(crate) fn say(&mut self, text: String, cx: &mut Context) {
        let Some(game) = self.game.as_ref().filter(|game| game.seat().is_some()) else { return };
        let line = text.trim();
        if line.chars().count() > CHAT_CHARACTERS {
            self.error = Some(SessionError::ChatTooLong);
            self.return_chat(text);
        } else if !line.is_empty() {
            self.submit(ClientMessage::Chat { game: game.id().into(), text: line.into() }, cx);
        }
    }

    /// Asks for the code that moves the user's seat to another device.
    pub(crate) fn request_seat_code(&mut self, cx: &mut Context) {
        let Some(table) = self.table() else { return };
        if table.game.seat().is_some() && !table.is_sending() {
            self.submit(ClientMessage::SeatCode { game: table.game.id().into() }, cx);
        }
    }

    /// Brings a seat to this device by its code. The typed code is cleaned and cut as a name is.
    pub(crate) fn take_seat(&mut self, code: &str, cx: &mut Context) {
        self.submit(ClientMessage::TakeSeat { code: sanitise(code, NAME_CHARACTERS) }, cx);
    }

    pub(crate) fn send_name(&mut self, cx: &mut Context) {
        self.submit(ClientMessage::Name { name: users_name(&cx.settings) }, cx);
    }

    /// Asks for the followed game, or else for the lists.
    pub(crate) fn ask_for_game_or_lists(&self, cx: &mut Context) {
        let message = match &self.followed_id {
            Some(id) => ClientMessage::Follow { game: id.clone() },
            None => ClientMessage::List,
        };
        self.send(message.into(), cx);
    }

    /// Goes to the game that the user has asked for, or with no id to the lists.
    pub(super) fn go_to(&mut self, id: Option<&str>, cx: &mut Context) {
        self.saver.allow_new_file();
        self.follow(id, cx);
        self.ask_for_game_or_lists(cx);
    }

    /// Makes `id` the followed game, and lets go of any other.
    pub(super) fn follow(&mut self, id: Option<&str>, cx: &mut Context) {
        if self.followed_id.as_deref() == id {
            return;
        }
        if let Some(old_id) = self.followed_id.take() {
            self.send(ClientMessage::Unfollow { game: old_id }.into(), cx);
            // The lists say whether the game that was left still goes on.
            self.send(ClientMessage::List.into(), cx);
        }
        self.followed_id = id.map(String::from);
        self.calling_games.retain(|game| Some(game.id.as_str()) != id);
        self.game = None;
        self.seat_code = None;
        self.wants_rematch = false;
    }

    /// Greets the host. The hello is the one message that is sent before the connection counts as
    /// open.
    pub(super) fn send_hello(&self, cx: &mut Context) {
        let hello = ClientMessage::Hello {
            version: VERSION,
            name: users_name(&cx.settings),
            token: self.token.clone(),
            // The host is to say when another of the user's games needs them.
            calls: true,
        };
        self.write_to_socket(hello.into(), cx);
    }

    /// Sends again every message that the host has not answered, and asks for the game or the
    /// lists.
    pub(super) fn catch_up(&self, cx: &mut Context) {
        for envelope in self.outbox.envelopes() {
            self.send(envelope.clone(), cx);
        }
        self.ask_for_game_or_lists(cx);
    }

    /// Sends a message that comes of the user's own action. Such an action also lets one more game
    /// be saved, a limit that keeps a host from filling the library.
    fn submit(&mut self, message: ClientMessage, cx: &mut Context) {
        self.saver.allow_new_file();
        let envelope = self.outbox.add(message);
        self.send(envelope, cx);
    }

    fn send(&self, envelope: Envelope, cx: &mut Context) {
        if self.is_connected() {
            self.write_to_socket(envelope, cx);
        }
    }

    fn write_to_socket(&self, envelope: Envelope, cx: &mut Context) {
        cx.start_without_reply(NetworkTask::Send { connection: self.socket.id(), envelope });
    }
}
