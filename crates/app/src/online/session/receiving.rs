//! What a session does with its host's messages.
//!
//! A host is not trusted: its texts are cleaned, its lists are cut short, and its games are
//! checked.
//!
//! - The *followed* game is the one whose every change the host sends, as a *snapshot*.
//! - The *remembered game* is the unfinished online game that the menu leads back to.
//! - Another game *calls* when it needs the user, and its `need` field says why.
//! - The *outbox* keeps each of the user's messages until an answer quotes its *reference*.
//! - The *token* is the secret by which the host knows the user.

use gomoku_protocol::connection::{ConnectionError, ConnectionEvent};
use gomoku_protocol::limits::GAMES_PER_LIST;
use gomoku_protocol::link::{Link, is_game_id};
use gomoku_protocol::{
    ChatLine, ClientMessage, ErrorCode, GameLists, GameSnapshot, GameSummary, HostError,
    HostMessage, sanitise,
};

use super::{ConnectionState, Session, SessionError};
use crate::context::Context;
use crate::effect::Sound;
use crate::online::game::RemoteGame;
use crate::online::seats;
use crate::pending::Reply;
use crate::task::NetworkTask;

/// A token or a seat code is cut to this many characters, which is more than any host of ours
/// sends.
const MAX_SECRET_CHARACTERS: usize = 64;

impl Session {
    pub(crate) fn on_reply(&mut self, reply: Reply, cx: &mut Context) {
        let Some(event) = self.socket.accept(reply) else { return };
        // A panic in the socket's task counts as a lost connection.
        match event.unwrap_or(ConnectionEvent::Lost(ConnectionError::Unreachable)) {
            ConnectionEvent::Connected => self.send_hello(cx),
            ConnectionEvent::Lost(error) => self.interrupt(ConnectionState::Lost(error), cx),
            ConnectionEvent::Moved(link) => self.on_redirect(&link, cx),
            ConnectionEvent::Received(message) => self.on_message(message, cx),
        }
    }

    fn on_message(&mut self, message: HostMessage, cx: &mut Context) {
        match message {
            HostMessage::Welcome { token } => {
                self.token = Some(sanitise(&token, MAX_SECRET_CHARACTERS));
                // The host calls again for each game that still needs the user.
                self.calling_games.clear();
                self.resume(cx);
            }
            HostMessage::Pause { paused: true } => self.interrupt(ConnectionState::Paused, cx),
            HostMessage::Pause { paused: false } => self.resume(cx),
            HostMessage::List(lists) => self.on_lists(lists, cx),
            HostMessage::Game(snapshot) => self.on_snapshot(*snapshot, cx),
            HostMessage::Call(game) => self.on_call(game, cx),
            HostMessage::Chat { game, lines, whole } => self.on_chat(&game, lines, whole),
            HostMessage::SeatCode { game, code } => {
                if self.is_following(&game) {
                    self.seat_code = Some(sanitise(&code, MAX_SECRET_CHARACTERS));
                }
            }
            HostMessage::Done { reference, game } => self.on_done(&reference, game, cx),
            HostMessage::Error(error) => self.on_error(error, cx),
            // A pong only keeps the socket alive, and the app never asks for SGF.
            HostMessage::Pong | HostMessage::Sgf { .. } | HostMessage::Unknown => {}
        }
    }

    /// The clocks are not known while the host is silent, so they stand still on the screen.
    fn interrupt(&mut self, state: ConnectionState, cx: &Context) {
        self.connection = state;
        if let Some(game) = &mut self.game {
            game.referee.pause(cx.now.instant);
        }
    }

    fn resume(&mut self, cx: &mut Context) {
        self.connection = ConnectionState::Open;
        self.catch_up(cx);
    }

    /// The host has moved to `link`, and is connected to there.
    fn on_redirect(&mut self, link: &Link, cx: &mut Context) {
        self.host.link = link.to_host();
        if let Some(token) = seats::token_for(&self.host, &cx.settings) {
            self.token = Some(token);
        }
        self.socket = cx.start(|ticket| NetworkTask::Connect { link: link.to_host(), ticket });
    }

    /// The host has carried out the message with this reference, which may have led to a game.
    fn on_done(&mut self, reference: &str, game_id: Option<String>, cx: &mut Context) {
        let game_id = game_id.filter(|id| is_game_id(id));
        match self.outbox.remove(reference) {
            Some(ClientMessage::Create { .. }) => self.go_to(game_id.as_deref(), cx),
            Some(ClientMessage::TakeSeat { .. }) => {
                self.go_to(game_id.as_deref(), cx);
                // The seat has come with the name that the other device gave it.
                if !cx.settings.name.trim().is_empty() {
                    self.send_name(cx);
                }
            }
            Some(ClientMessage::Leave { game }) => self.forget_game(&game, cx),
            // No other message leads anywhere once it is done.
            _ => {}
        }
    }

    fn on_error(&mut self, error: HostError, cx: &mut Context) {
        // A host that cannot save pauses. The message that it has refused stays in the outbox, and
        // is sent again when the pause ends.
        let is_host_unable_to_save = error.code == ErrorCode::Storage;
        if is_host_unable_to_save {
            return;
        }
        let refused_message = error.reference.and_then(|reference| self.outbox.remove(&reference));
        let is_about_followed_game = error.game.as_deref().is_some_and(|id| self.is_following(id));
        // An error about some other game is shown only if the user's own message has caused it.
        if refused_message.is_some() || is_about_followed_game || error.game.is_none() {
            self.error = Some(SessionError::Refused(error.code));
        }

        let is_game_gone = matches!(error.code, ErrorCode::NoSuchGame | ErrorCode::Damaged);
        if is_game_gone && let Some(id) = &error.game {
            self.forget_game(id, cx);
        }
        // The user enters a game by joining or following it. A request to follow is never in the
        // outbox, so its refusal comes with `None` here.
        let was_entering = matches!(refused_message, None | Some(ClientMessage::Join { .. }));
        let is_turned_away = was_entering && self.game.is_none();
        if is_about_followed_game && (is_game_gone || is_turned_away) {
            self.show_lists(cx);
        }
        if let Some(ClientMessage::Chat { text, .. }) = refused_message {
            self.return_chat(text);
        }
    }

    fn on_lists(&mut self, mut lists: GameLists, cx: &mut Context) {
        for list in [&mut lists.yours, &mut lists.finished, &mut lists.open, &mut lists.live] {
            list.retain(|game| is_game_id(&game.id));
            list.truncate(GAMES_PER_LIST);
        }
        self.lists = lists;
        // The lists may be older than the followed game, so they must not change which game is
        // remembered.
        if self.followed_id.is_some() {
            return;
        }
        let remembered_id = seats::remembered_game_id_at(&self.host, &cx.settings);
        let is_remembered_game_listed =
            self.lists.yours.iter().any(|game| Some(&game.id) == remembered_id.as_ref());
        if !is_remembered_game_listed {
            self.choose_remembered_game(cx);
        }
    }

    /// The host says that a game needs the user, or that it has stopped doing so.
    fn on_call(&mut self, game: GameSummary, cx: &mut Context) {
        let old_call = self.calling_games.iter().find(|old| old.id == game.id);
        let is_new_reason = old_call.and_then(|old| old.need) != game.need;
        self.calling_games.retain(|old| old.id != game.id);
        if game.ending.is_some() {
            self.forget_game(&game.id, cx);
        }
        let is_calling =
            game.need.is_some() && is_game_id(&game.id) && !self.is_following(&game.id);
        if is_calling && self.calling_games.len() < GAMES_PER_LIST {
            if is_new_reason {
                cx.sound(Sound::Call);
            }
            self.calling_games.push(game);
        }
    }

    /// If `is_whole_chat`, the lines replace those that are known.
    fn on_chat(&mut self, game_id: &str, lines: Vec<ChatLine>, is_whole_chat: bool) {
        let Some(game) = self.game.as_mut().filter(|game| game.id() == game_id) else { return };
        if is_whole_chat {
            game.chat.clear();
        }
        game.add_chat(lines);
    }

    fn on_snapshot(&mut self, snapshot: GameSnapshot, cx: &mut Context) {
        if !self.is_following(&snapshot.id) {
            return;
        }
        let Some(mut game) = RemoteGame::new(snapshot, cx.now.instant) else {
            self.error = Some(SessionError::Refused(ErrorCode::Malformed));
            return;
        };
        let mut needs_saving = true;
        let mut agreed_rematch = None;
        if let Some(old) = self.game.take().filter(|old| old.id() == game.id()) {
            self.announce_change(&old, &game, cx);
            needs_saving = game.has_moved_on_from(&old) || !game.has_same_names_as(&old);
            if old.snapshot.rematch.is_none() {
                agreed_rematch = game.snapshot.rematch.clone();
            }
            game.inherit_from(old);
        }
        if needs_saving {
            self.saver.save(&self.host, &game, cx);
        }
        self.remember_or_forget_game(&game, cx);

        if let Some(next_id) = agreed_rematch {
            // A host must not fill the library, so only a rematch that the user wanted is saved.
            if self.wants_rematch {
                self.saver.allow_new_file();
            }
            self.follow(Some(&next_id), cx);
            self.ask_for_game_or_lists(cx);
        }
        // After a rematch is agreed, the finished game stays on the screen until the new one comes.
        self.game = Some(game);
    }

    /// Plays the sounds for what differs between two snapshots, and says if the user's seat is
    /// gone.
    fn announce_change(&mut self, old: &RemoteGame, new: &RemoteGame, cx: &mut Context) {
        if new.has_moved_on_from(old) {
            self.error = None;
            for sound in new.sounds() {
                cx.sound(sound);
            }
        } else if new.opponents_offer().is_some() && new.opponents_offer() != old.opponents_offer()
        {
            cx.sound(Sound::Call);
        }
        if old.seat().is_some() && new.seat().is_none() {
            self.error = Some(SessionError::SeatGone);
            self.seat_code = None;
        }
    }

    /// Makes `game` the remembered game if the user can go on with it, and otherwise forgets it.
    fn remember_or_forget_game(&mut self, game: &RemoteGame, cx: &mut Context) {
        let is_seated = game.seat().is_some();
        if is_seated && !game.is_over() {
            self.remember_game(game.id(), cx);
            return;
        }
        if is_seated && let Some(token) = &self.token {
            // The token still finds the finished game in the host's lists.
            seats::remember_token(&self.host, token, cx);
        }
        self.forget_game(game.id(), cx);
    }

    fn remember_game(&self, id: &str, cx: &mut Context) {
        if let Some(token) = &self.token {
            seats::remember_token(&self.host, token, cx);
            seats::set_remembered_game(&self.host, id, token, cx);
        }
    }

    /// Notes that the user cannot come back to this game.
    fn forget_game(&mut self, id: &str, cx: &mut Context) {
        self.lists.yours.retain(|game| game.id != id);
        if seats::remembered_game_id_at(&self.host, &cx.settings).as_deref() == Some(id) {
            self.choose_remembered_game(cx);
        }
    }

    /// Makes the first of the user's games here the remembered game. If they have none, a
    /// remembered game at this host is forgotten.
    fn choose_remembered_game(&self, cx: &mut Context) {
        if let Some(game) = self.lists.yours.first() {
            self.remember_game(&game.id, cx);
        } else if seats::remembered_game_id_at(&self.host, &cx.settings).is_some() {
            seats::clear_remembered_game(cx);
        }
    }
}
