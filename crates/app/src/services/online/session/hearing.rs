//! Acting on what a host tells.

use gomoku_protocol::connection::{ConnectionError, ConnectionEvent};
use gomoku_protocol::limits::GAMES_PER_LIST;
use gomoku_protocol::link::{Link, is_game_id};
use gomoku_protocol::{
    ClientMessage, ErrorCode, GameLists, GameSnapshot, GameSummary, HostError, HostMessage,
    sanitise,
};

use super::{Line, Remark, Session};
use crate::context::Context;
use crate::effect::Sound;
use crate::pending::Reply;
use crate::services::online::game::RemoteGame;
use crate::services::online::seats;
use crate::task::NetworkTask;

/// More than any host of ours sends.
const LONGEST_SECRET: usize = 64;

impl Session {
    pub(in super::super) fn on_reply(&mut self, reply: Reply, cx: &mut Context) {
        let Some(news) = self.news.accept(reply) else { return };
        match news.unwrap_or(ConnectionEvent::Lost(ConnectionError::Unreachable)) {
            ConnectionEvent::Connected => self.greet(cx),
            ConnectionEvent::Lost(cut) => self.interrupt(Line::Cut(cut), cx),
            ConnectionEvent::Moved(link) => self.move_to(link, cx),
            ConnectionEvent::Received(message) => self.hear_host(message, cx),
        }
    }

    fn hear_host(&mut self, message: HostMessage, cx: &mut Context) {
        match message {
            HostMessage::Welcome { token } => {
                self.token = Some(sanitise(&token, LONGEST_SECRET));
                self.calls.clear();
                self.resume(cx);
            }
            HostMessage::Pause { paused: true } => self.interrupt(Line::Paused, cx),
            HostMessage::Pause { paused: false } => self.resume(cx),
            HostMessage::List(listing) => self.take_listing(listing, cx),
            HostMessage::Game(snapshot) => self.take_snapshot(*snapshot, cx),
            HostMessage::Call(call) => self.take_call(call, cx),
            HostMessage::Chat { game, lines, whole } => {
                if let Some(game) = self.game.as_mut().filter(|it| it.snapshot.id == game) {
                    game.hear_chat(lines, whole);
                }
            }
            HostMessage::SeatCode { game, code } if self.is_following(&game) => {
                self.seat_code = Some(sanitise(&code, LONGEST_SECRET));
            }
            HostMessage::Done { reference, game } => self.take_done(&reference, game, cx),
            HostMessage::Error(error) => self.take_refusal(error, cx),
            HostMessage::Pong
            | HostMessage::Sgf { .. }
            | HostMessage::SeatCode { .. }
            | HostMessage::Unknown => {}
        }
    }

    fn is_following(&self, id: &str) -> bool {
        self.place.link.game.as_deref() == Some(id)
    }

    /// The clocks are not known any more, so they stand still on the screen.
    fn interrupt(&mut self, line: Line, cx: &Context) {
        self.line = line;
        if let Some(game) = &mut self.game {
            game.referee.pause(cx.now.instant);
        }
    }

    fn resume(&mut self, cx: &mut Context) {
        self.line = Line::Open;
        self.catch_up(cx);
    }

    fn move_to(&mut self, host: Link, cx: &mut Context) {
        let game = self.place.link.game.take();
        self.place.link = host;
        self.place.link.game = game;
        self.token = seats::token_for(&self.place, &cx.settings).or(self.token.take());
        self.news =
            cx.start(|ticket| NetworkTask::Connect { link: self.place.link.clone(), ticket });
    }

    fn take_done(&mut self, reference: &str, game: Option<String>, cx: &mut Context) {
        let game = game.filter(|id| is_game_id(id));
        match self.outbox.settle(reference) {
            Some(ClientMessage::Create { .. }) => self.visit(game.as_deref(), cx),
            Some(ClientMessage::TakeSeat { .. }) => {
                self.visit(game.as_deref(), cx);
                // The seat has come with the name that the other device gave it.
                if !cx.settings.name.trim().is_empty() {
                    self.rename(cx);
                }
            }
            Some(ClientMessage::Leave { game }) => self.forget(&game, cx),
            _ => {}
        }
    }

    fn take_refusal(&mut self, error: HostError, cx: &mut Context) {
        // The host will say when to ask again.
        if error.code == ErrorCode::Storage {
            return;
        }
        let message = error.reference.as_deref().and_then(|it| self.outbox.settle(it));
        let is_gone = matches!(error.code, ErrorCode::NoSuchGame | ErrorCode::Damaged);
        let is_about_present = error.game.as_deref().is_some_and(|id| self.is_following(id));
        if message.is_some() || is_about_present || error.game.is_none() {
            self.remark = Some(Remark::Refused(error.code));
        }
        let is_turned_away =
            self.game.is_none() && matches!(message, None | Some(ClientMessage::Join { .. }));
        if let Some(ClientMessage::Chat { text, .. }) = message {
            self.return_chat(text);
        }
        if let Some(id) = error.game.filter(|_| is_gone) {
            self.forget(&id, cx);
        }
        if is_about_present && (is_gone || is_turned_away) {
            self.visit(None, cx);
        }
    }

    fn take_listing(&mut self, mut listing: GameLists, cx: &mut Context) {
        let GameLists { yours, finished, open, live } = &mut listing;
        for list in [yours, finished, open, live] {
            list.retain(|game| is_game_id(&game.id));
            list.truncate(GAMES_PER_LIST);
        }
        self.listing = listing;
        // A list that was asked for earlier may lack the present game.
        if self.place.link.game.is_some() {
            return;
        }
        let saved = self.saved_game(cx);
        if self.listing.yours.iter().any(|game| Some(&game.id) == saved.as_ref()) {
            return;
        }
        match (self.listing.yours.first(), saved) {
            (Some(game), _) => self.keep_seat(&game.id, true, cx),
            (None, Some(_)) => seats::forget_game(cx),
            (None, None) => {}
        }
    }

    fn take_call(&mut self, call: GameSummary, cx: &mut Context) {
        let old_need = self.calls.iter().find(|old| old.id == call.id).and_then(|old| old.need);
        self.calls.retain(|old| old.id != call.id);
        if call.ending.is_some() {
            self.forget(&call.id, cx);
        }
        let is_wanted = call.need.is_some() && is_game_id(&call.id) && !self.is_following(&call.id);
        if is_wanted && self.calls.len() < GAMES_PER_LIST {
            if old_need != call.need {
                cx.sound(Sound::Call);
            }
            self.calls.push(call);
        }
    }

    fn take_snapshot(&mut self, snapshot: GameSnapshot, cx: &mut Context) {
        if !self.is_following(&snapshot.id) {
            return;
        }
        let Some(mut game) = RemoteGame::new(snapshot, cx.now.instant) else {
            self.remark = Some(Remark::Refused(ErrorCode::Malformed));
            return;
        };
        let mut rematch = None;
        let mut has_changed = true;
        if let Some(old) = self.game.take().filter(|old| old.snapshot.id == game.snapshot.id) {
            self.announce(&old, &game, cx);
            has_changed = game.has_moved_on_from(&old) || names(&old) != names(&game);
            rematch = game.snapshot.rematch.clone().filter(|_| old.snapshot.rematch.is_none());
            game = game.after(old);
        }
        if has_changed {
            self.copier.save(&self.place, &game, cx);
        }
        let id = game.snapshot.id.clone();
        if game.seat().is_some() {
            self.keep_seat(&id, !game.is_over(), cx);
        }
        if game.seat().is_none() || game.is_over() {
            self.forget(&id, cx);
        }
        self.game = Some(game);
        if let Some(next) = rematch {
            self.go_on_to_rematch(&next, cx);
        }
    }

    /// The finished game stays on the screen until the new one has come.
    fn go_on_to_rematch(&mut self, next: &str, cx: &mut Context) {
        self.copier.may_start_another |= self.wants_rematch;
        let finished = self.game.take();
        self.turn_to(Some(next), cx);
        self.game = finished;
        self.look(cx);
    }

    fn announce(&mut self, old: &RemoteGame, new: &RemoteGame, cx: &mut Context) {
        if new.has_moved_on_from(old) {
            self.remark = None;
            cx.sound(new.sound());
        } else if new.their_offer().is_some() && old.their_offer() != new.their_offer() {
            cx.sound(Sound::Call);
        }
        if old.seat().is_some() && new.seat().is_none() {
            self.remark = Some(Remark::SeatGone);
            self.seat_code = None;
        }
    }

    /// The id of the game that the menu leads back to, if that is at this host.
    fn saved_game(&self, cx: &Context) -> Option<String> {
        seats::saved_game(&cx.settings).filter(|it| it.has_same_host(&self.place))?.link.game
    }

    fn keep_seat(&self, id: &str, is_unfinished: bool, cx: &mut Context) {
        let Some(token) = &self.token else { return };
        seats::keep_token(&self.place, token, cx);
        if is_unfinished {
            seats::save_game(&self.place, id, token, cx);
        }
    }

    /// The game is no longer one for the user to come back to.
    fn forget(&mut self, id: &str, cx: &mut Context) {
        self.listing.yours.retain(|game| game.id != id);
        if self.saved_game(cx).as_deref() != Some(id) {
            return;
        }
        match self.listing.yours.first() {
            Some(other) => self.keep_seat(&other.id, true, cx),
            None => seats::forget_game(cx),
        }
    }
}

fn names(game: &RemoteGame) -> [Option<&str>; 2] {
    game.snapshot.players.each_ref().map(|player| player.as_ref().map(|it| it.name.as_str()))
}
