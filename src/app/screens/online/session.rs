//! Being connected to one host: greeting it again after every cut, and acting on what it tells.

use super::game::RemoteGame;
use crate::app::context::{Context, Effect, Sound};
use crate::app::pending::{Pending, Reply};
use crate::app::task::Task;
use crate::online::client::{Cut, News};
use crate::online::limits::{LISTED, NAME_CHARACTERS};
use crate::online::link::Link;
use crate::online::protocol::{self, Ask, Code, Listing, Tell, View};
use crate::store::{GameId, OnlineSeat, Request};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    Connecting,
    Open,
    Cut(Cut),
}

pub struct Session {
    /// With the game that is being followed, if any.
    pub link: Link,
    pub line: Line,
    pub game: Option<RemoteGame>,
    pub listing: Listing,
    /// Why the host refused the last thing asked.
    pub refusal: Option<Code>,
    pub is_declined: bool,
    /// Whether the finished game is in the library.
    is_saved: bool,
    token: Option<String>,
    news: Pending<News>,
    /// A game to create, until the host has.
    pub(super) creating: Option<Ask>,
    /// A host gets one game into the library for each that the user has asked for.
    pub(super) may_save: bool,
    is_own_host: bool,
}

impl Session {
    pub(super) fn open(
        link: Link,
        token: Option<String>,
        is_own_host: bool,
        cx: &mut Context,
    ) -> Self {
        let news = cx.start(|to| Task::Connect(link.clone(), to));
        let (game, listing, refusal, is_declined, is_saved, creating) = Default::default();
        Self {
            link,
            line: Line::Connecting,
            game,
            listing,
            refusal,
            is_declined,
            is_saved,
            token,
            news,
            creating,
            may_save: true,
            is_own_host,
        }
    }

    /// A host knows a player's games by the token, which no other host may learn.
    pub(super) fn token_for(self, link: &Link) -> Option<String> {
        self.token.filter(|_| self.link.socket() == link.socket())
    }

    pub(super) fn send(&self, ask: Ask, cx: &mut Context) {
        cx.effects.push(Effect::Start(Task::Send(self.news.ticket(), ask).into()));
    }

    pub(super) fn greet(&self, cx: &mut Context) {
        let (name, token) = (plain_name(cx), self.token.clone());
        self.send(Ask::Hello { version: protocol::VERSION, name, token }, cx);
    }

    /// Asks for whatever this session is about now.
    pub(super) fn catch_up(&self, cx: &mut Context) {
        let join = self.link.game.clone().map(|game| Ask::Join { game });
        let unanswered = self.game.as_ref().and_then(|game| game.unanswered.clone());
        let asks =
            [join.or(self.creating.clone()).unwrap_or(Ask::List)].into_iter().chain(unanswered);
        asks.filter(|_| self.line == Line::Open).for_each(|ask| self.send(ask, cx));
    }

    pub(super) fn follow(&mut self, id: &str, cx: &mut Context) {
        if let Some(game) = self.link.game.replace(id.into()) {
            self.send(Ask::Leave { game }, cx);
        }
        self.catch_up(cx);
    }

    /// The seat to come back to after a restart.
    pub(super) fn seat(&self) -> Option<OnlineSeat> {
        let game = self.game.as_ref().filter(|game| game.seat.is_some() && !game.is_over())?;
        let link = self.link.to_game(&game.view.id).to_string();
        Some(OnlineSeat { link, token: self.token.clone()?, is_own_host: self.is_own_host })
    }

    pub(super) fn hear(&mut self, reply: &mut Reply, cx: &mut Context) -> Option<()> {
        match self.news.accept(reply)?.unwrap_or(News::Lost(Cut::Unreachable)) {
            News::Connected => self.greet(cx),
            News::Lost(cut) => self.line = Line::Cut(cut),
            News::Heard(Tell::Welcome { token }) => {
                (self.line, self.token) = (Line::Open, Some(protocol::plain(&token, 200)));
                self.catch_up(cx);
            }
            News::Heard(Tell::List(mut listing)) => {
                for list in [&mut listing.yours, &mut listing.open, &mut listing.live] {
                    list.truncate(LISTED);
                }
                self.listing = listing;
            }
            News::Heard(Tell::Game(view)) => self.take(*view, cx),
            News::Heard(Tell::Chat { game, lines, whole }) => {
                self.game.as_mut().filter(|it| it.view.id == game)?.hear_chat(lines, whole);
            }
            News::Heard(Tell::Error(refused)) => {
                self.refusal = Some(refused.code).filter(|&code| code != Code::Stale);
                self.creating = None;
                if refused.code == Code::NoSuchGame {
                    (self.link.game, self.game) = (None, None);
                }
                self.game.as_mut()?.unanswered = None;
            }
            News::Heard(Tell::Pong | Tell::Sgf { .. } | Tell::Unknown) => {}
        }
        Some(())
    }

    fn take(&mut self, view: View, cx: &mut Context) {
        if self.creating.take().is_none() && self.link.game.as_ref() != Some(&view.id) {
            return;
        }
        let Some(mut game) = RemoteGame::new(view, cx.now.instant, cx.now.wall) else {
            self.refusal = Some(Code::Malformed);
            return;
        };
        let mut rematch = None;
        match self.game.take().filter(|old| old.view.id == game.view.id) {
            Some(old) => {
                let (was, is) = (&old.view, &game.view);
                let was_offering = was.offer.is_some_and(|offer| Some(offer.0) == was.seat);
                self.is_declined = was.turn == is.turn
                    && (self.is_declined || was_offering)
                    && is.offer.is_none()
                    && is.rematch.is_none();
                if (was.turn, was.actor) != (is.turn, is.actor) {
                    self.refusal = None;
                    // A set of offers sounds once, at its end.
                    if !old.are_offers_confirmed || was.actor != is.actor {
                        cx.sound(sound(&game));
                    }
                }
                rematch = is.rematch.clone().filter(|_| was.rematch.is_none());
                game = game.after(old);
            }
            None => (self.is_saved, self.refusal, self.is_declined) = Default::default(),
        }
        if game.is_over()
            && game.seat.is_some()
            && !self.is_saved
            && std::mem::take(&mut self.may_save)
        {
            self.is_saved = true;
            cx.ask_disk(Request::Save(GameId::fresh(), game.referee.record().clone().into()));
        }
        game.next_offer(cx.now.instant).into_iter().for_each(|ask| self.send(ask, cx));
        (self.link.game, self.game) = (Some(game.view.id.clone()), Some(game));
        if let Some(next) = rematch {
            self.follow(&next, cx);
        }
    }
}

pub(super) fn plain_name(cx: &Context) -> String {
    protocol::plain(&cx.settings.name, NAME_CHARACTERS)
}

fn sound(game: &RemoteGame) -> Sound {
    let state = game.referee.state();
    match state.outcome().map(|outcome| outcome.winner()) {
        None => Sound::Stone,
        Some(Some(winner)) if game.seat == Some(state.seat(winner)) => Sound::Victory,
        Some(_) => Sound::End,
    }
}
