//! Being connected to one host: what is asked of it, and asking again after every cut.

mod hearing;

use gomoku_protocol::connection::{ConnectionError, ConnectionEvent};
use gomoku_protocol::limits::{CHAT_CHARACTERS, NAME_CHARACTERS};
use gomoku_protocol::{ClientMessage, Envelope, ErrorCode, GameLists, GameSummary};
use gomoku_rules::{Action, Point};

use super::copy::Copier;
use super::game::RemoteGame;
use super::outbox::Outbox;
use super::seats::{self, Place};
use crate::context::Context;
use crate::pending::Pending;
use crate::task::NetworkTask;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    Connecting,
    Open,
    /// The host's disk refuses, and it does nothing until that is over.
    Paused,
    Cut(ConnectionError),
}

/// What the user has to be told, until they do something else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remark {
    Refused(ErrorCode),
    ChatTooLong,
    /// It was carried to another device, or freed while the user was away.
    SeatGone,
}

/// A line of chat that was refused, for the user to edit or to send again.
#[derive(Default)]
pub struct Unsent {
    pub text: String,
    /// Tells one refusal from the next.
    pub count: u16,
}

pub struct Session {
    /// Its link has the game that is being followed, if any.
    pub place: Place,
    pub line: Line,
    pub game: Option<RemoteGame>,
    pub listing: GameLists,
    /// The user's other games that need them, the oldest call first.
    pub calls: Vec<GameSummary>,
    pub outbox: Outbox,
    pub remark: Option<Remark>,
    pub unsent: Unsent,
    /// For taking the user's seat in the present game to another device.
    pub seat_code: Option<String>,
    token: Option<String>,
    news: Pending<ConnectionEvent>,
    copier: Copier,
    /// Whether the user wants another game with this opponent.
    pub(super) wants_rematch: bool,
}

impl Session {
    pub(super) fn open(place: Place, cx: &mut Context) -> Self {
        let news = cx.start(|ticket| NetworkTask::Connect { link: place.link.clone(), ticket });
        let mut copier = Copier::default();
        copier.may_start_another = true;
        Self {
            token: seats::token_for(&place, &cx.settings),
            place,
            line: Line::Connecting,
            game: None,
            listing: GameLists::default(),
            calls: Vec::new(),
            outbox: Outbox::default(),
            remark: None,
            unsent: Unsent::default(),
            seat_code: None,
            news,
            copier,
            wants_rematch: false,
        }
    }

    /// Whether a game is on its way: one that the user has chosen, or has asked the host for.
    pub fn is_opening_game(&self) -> bool {
        let leads_to_game = |message: &ClientMessage| {
            matches!(message, ClientMessage::Create { .. } | ClientMessage::TakeSeat { .. })
        };
        self.game.is_none() && self.place.link.game.is_some()
            || self.outbox.messages().any(leads_to_game)
    }

    /// Whether something that the user did in the present game, other than chat, is being sent.
    pub fn is_sending(&self) -> bool {
        self.sending().any(|message| !matches!(message, ClientMessage::Chat { .. }))
    }

    /// Whether the user may take a step now.
    pub fn is_our_turn(&self) -> bool {
        self.game.as_ref().is_some_and(RemoteGame::is_our_turn) && self.step_being_sent().is_none()
    }

    pub fn stone_being_sent(&self) -> Option<Point> {
        match self.step_being_sent()? {
            ClientMessage::Move { action: Action::Place(point), .. } => Some(*point),
            _ => None,
        }
    }

    pub fn chat_being_sent(&self) -> impl Iterator<Item = &str> {
        self.sending().filter_map(|message| match message {
            ClientMessage::Chat { text, .. } => Some(text.as_str()),
            _ => None,
        })
    }

    /// Whether the user has a seat in any game under way here.
    pub(super) fn is_playing(&self) -> bool {
        let mut others = self.listing.yours.iter().chain(&self.calls);
        self.game.as_ref().is_some_and(RemoteGame::is_playing)
            || others.any(|it| it.actor.is_some())
    }

    /// Whether leaving this host could cost someone a game.
    pub fn has_game_under_way(&self) -> bool {
        let is_hosted =
            self.place.is_own_host && self.game.as_ref().is_some_and(RemoteGame::is_under_way);
        is_hosted || self.is_playing()
    }

    /// Whether the host may yet have news for the user.
    pub(super) fn has_business(&self) -> bool {
        self.game.is_some() || !self.listing.yours.is_empty() || !self.outbox.is_empty()
    }

    /// Asks for something that the user has done, until the host answers.
    pub(super) fn submit(&mut self, message: ClientMessage, cx: &mut Context) {
        self.copier.may_start_another = true;
        let envelope = self.outbox.add(message);
        self.send(envelope, cx);
    }

    pub(super) fn say(&mut self, text: String, cx: &mut Context) {
        let Some(game) = self.game.as_ref().map(|game| game.snapshot.id.clone()) else { return };
        match text.trim().chars().count() {
            0 => {}
            1..=CHAT_CHARACTERS => {
                self.submit(ClientMessage::Chat { game, text: text.trim().into() }, cx)
            }
            _ => {
                self.remark = Some(Remark::ChatTooLong);
                self.return_chat(text);
            }
        }
    }

    pub(super) fn rename(&mut self, cx: &mut Context) {
        self.submit(ClientMessage::Name { name: plain_name(cx) }, cx);
    }

    /// Goes to a game, and takes its free seat if it has one.
    pub(super) fn join(&mut self, id: &str, cx: &mut Context) {
        self.turn_to(Some(id), cx);
        self.submit(ClientMessage::Join { game: id.into() }, cx);
    }

    /// Goes to a game and takes no new seat, or with no id goes to the host's lists.
    pub(super) fn visit(&mut self, id: Option<&str>, cx: &mut Context) {
        self.copier.may_start_another = true;
        self.turn_to(id, cx);
        self.look(cx);
    }

    /// Asks for the game that is being followed, or else for the lists.
    pub(super) fn look(&self, cx: &mut Context) {
        let game = self.place.link.game.clone();
        self.send(
            game.map_or(ClientMessage::List, |game| ClientMessage::Follow { game }).into(),
            cx,
        );
    }

    fn turn_to(&mut self, id: Option<&str>, cx: &mut Context) {
        let old = std::mem::replace(&mut self.place.link.game, id.map(Into::into));
        if old.as_deref() == id {
            return;
        }
        if let Some(game) = old {
            self.send(ClientMessage::Unfollow { game }.into(), cx);
            // The lists say whether the game that was left still goes on.
            self.send(ClientMessage::List.into(), cx);
        }
        self.calls.retain(|call| Some(call.id.as_str()) != id);
        self.game = None;
        self.seat_code = None;
        self.wants_rematch = false;
    }

    fn sending(&self) -> impl Iterator<Item = &ClientMessage> {
        self.game.iter().flat_map(|game| self.outbox.about(&game.snapshot.id))
    }

    fn step_being_sent(&self) -> Option<&ClientMessage> {
        let present = self.game.as_ref()?.snapshot.turn;
        self.sending().find(|message| match message {
            ClientMessage::Move { turn, .. } => *turn == Some(present),
            ClientMessage::FifthMoves { turn, .. } => *turn == present,
            _ => false,
        })
    }

    fn return_chat(&mut self, text: String) {
        self.unsent = Unsent { text, count: self.unsent.count.wrapping_add(1) };
    }

    /// With the line not open this does nothing, and [`catch_up`](Self::catch_up) makes up for it.
    fn send(&self, envelope: Envelope, cx: &mut Context) {
        if self.line == Line::Open {
            self.transmit(envelope, cx);
        }
    }

    fn transmit(&self, envelope: Envelope, cx: &mut Context) {
        cx.run(NetworkTask::Send { connection: self.news.id(), envelope });
    }

    fn greet(&self, cx: &mut Context) {
        let hello = ClientMessage::Hello {
            version: gomoku_protocol::VERSION,
            name: plain_name(cx),
            token: self.token.clone(),
            calls: true,
        };
        self.transmit(hello.into(), cx);
    }

    /// Asks again for all that the host has not answered.
    fn catch_up(&self, cx: &mut Context) {
        for envelope in self.outbox.envelopes() {
            self.send(envelope.clone(), cx);
        }
        self.look(cx);
    }
}

pub(super) fn plain_name(cx: &Context) -> String {
    gomoku_protocol::sanitise(&cx.settings.name, NAME_CHARACTERS)
}
