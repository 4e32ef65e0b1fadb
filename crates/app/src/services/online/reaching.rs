//! Coming to a host, starting a game there, and leaving it.

use std::net::Ipv4Addr;

use gomoku_protocol::link::Link;
use gomoku_protocol::{ClientMessage, ColourPreference, Terms};
use gomoku_store::{ColourChoice, Settings};

use super::hosting::Hosting;
use super::seats::{self, Place};
use super::{Event, Line, Online, Session};
use crate::context::Context;
use crate::task::NetworkTask;

impl Online {
    /// From the menu. A host at which the user has a game is never left for another.
    pub(super) fn enter(&mut self, event: &Event, cx: &mut Context) {
        if self.is_closing {
            self.reset();
        }
        let saved = seats::saved_game(&cx.settings);
        if let Some(session) = self.session.as_mut().filter(|session| session.has_business()) {
            let saved_here = saved.filter(|it| it.has_same_host(&session.place));
            if let Some(game) = saved_here.and_then(|it| it.link.game) {
                session.visit(Some(&game), cx);
            }
            return;
        }
        self.reset();
        match (event, saved) {
            (Event::Host, _) => self.host(true, cx),
            (Event::Return, Some(place)) if place.is_own_host => self.host(true, cx),
            (Event::Return, Some(place)) => self.session = Some(Session::open(place, cx)),
            _ => self.browsing = Some(cx.start(|ticket| NetworkTask::FindTables { ticket })),
        }
    }

    pub(super) fn connect(&mut self, text: &str, cx: &mut Context) {
        let Ok(link) = text.parse::<Link>() else { return self.is_bad_link = true };
        let place = Place { link: link.to_host(), is_own_host: false };
        let old = self.session.take().filter(|old| old.place.has_same_host(&place));
        let session = self.session.insert(old.unwrap_or_else(|| Session::open(place, cx)));
        self.hosting = None;
        match &link.game {
            Some(game) => session.join(game, cx),
            None => session.visit(None, cx),
        }
    }

    /// While a friend may hold a link to a game here, the port has to be the same.
    pub(super) fn host(&mut self, invites: bool, cx: &mut Context) {
        let saved = seats::saved_game(&cx.settings).filter(|place| place.is_own_host);
        self.reset();
        self.hosting = Some(Hosting::start(saved.and_then(|it| it.link.port()), invites, cx));
    }

    /// The app sits at its own table as any other client would.
    pub(super) fn sit_at_own_host(&mut self, cx: &mut Context) {
        self.session = None;
        let Some(hosting) = &self.hosting else { return };
        let Some(hosted) = hosting.hosted() else { return };
        let mut place =
            Place { link: Link::local(Ipv4Addr::LOCALHOST, hosted.port), is_own_host: true };
        let saved = seats::saved_game(&cx.settings).filter(|saved| saved.is_own_host);
        place.link.game = saved.and_then(|saved| saved.link.game).filter(|_| hosting.invites);
        let needs_game = hosting.invites && place.link.game.is_none();
        self.session = Some(Session::open(place, cx));
        if needs_game {
            self.create(true, cx);
        }
    }

    pub(super) fn create(&mut self, public: bool, cx: &mut Context) {
        let Some(session) = self.session.as_mut() else { return };
        if session.game.is_some() || session.is_opening_game() {
            return;
        }
        let Settings { rule, size, opening_rule: opening, clock, colour, .. } = cx.settings;
        let colour = match colour {
            ColourChoice::Black => ColourPreference::Black,
            ColourChoice::White => ColourPreference::White,
            ColourChoice::Random => ColourPreference::Random,
        };
        let terms = Terms { rule, size, opening, clock };
        session.submit(ClientMessage::Create { terms, colour, public }, cx);
    }

    pub(super) fn cancel_invitation(&mut self, cx: &mut Context) {
        let Some(session) = &mut self.session else { return };
        let Some(game) = session.game.as_ref().filter(|game| game.is_waiting()) else { return };
        session.submit(ClientMessage::Leave { game: game.snapshot.id.clone() }, cx);
        session.visit(None, cx);
    }

    /// A seat in an unfinished game is kept. The menu stops leading to it only if the user has given
    /// up on reaching its host, which is then still among the known ones.
    pub(super) fn leave(&mut self, cx: &mut Context) {
        let saved = seats::saved_game(&cx.settings);
        let is_out_of_reach = match &self.session {
            Some(session) => {
                let is_saved_here = saved.is_some_and(|it| it.has_same_host(&session.place));
                is_saved_here && session.line != Line::Open && session.game.is_none()
            }
            None => self.hosting.is_some() && saved.is_some_and(|it| it.is_own_host),
        };
        if is_out_of_reach {
            seats::forget_game(cx);
        }
        // An invitation at the app's own host is of no use once that has stopped.
        if self.hosting.is_some() {
            self.cancel_invitation(cx);
        }
        self.is_closing = true;
    }
}
