//! Play over a network: hosting, finding a table, and sitting at it. Nothing here asks for a socket
//! until the user does, and dropping a task's `Pending` closes its sockets.

mod game;
mod session;

use std::net::Ipv4Addr;
use std::time::{Duration, Instant};

pub use game::RemoteGame;
pub use session::{Line, Session};

use super::{Behaviour, Nav, Route};
use crate::app::aim::{Aim, Input};
use crate::app::context::{Context, Sound};
use crate::app::notice::Notice;
use crate::app::pending::{Pending, Reply};
use crate::app::scene::{Marks, Scene};
use crate::app::task::{Hosted, Task};
use crate::game::{Action, Point};
use crate::online::link::{Link, Nearby};
use crate::online::protocol::{Ask, Clock, Offer, Preference, Terms};
use crate::record::ron;
use crate::store::{OnlineSeat, Request, Settings, Side};

const LIST_EVERY: Duration = Duration::from_secs(3);

#[derive(Clone, Debug)]
pub enum Event {
    /// Each of these three first returns to a game that the user is in.
    Host,
    Browse,
    Return,
    /// Goes to a link, or to a server's address.
    Connect(String),
    /// Each is at the server that the user is connected to.
    Join(String),
    Create {
        public: bool,
    },
    /// Closes every socket.
    Leave,
    CopyLink,
    Act(Action),
    /// Offers this fifth move, or withdraws it. The host hears nothing until the set is confirmed.
    ToggleOffer(Point),
    ConfirmOffers,
    /// Asks whether the person really resigns.
    Resign,
    AnswerResign(bool),
    /// Offers, or accepts.
    Offer(Offer),
    Decline,
    Claim,
    Say(String),
    ToggleMute,
    Review,
}

pub struct Hosting {
    life: Pending<Result<Hosted, String>>,
    /// Once it listens, or has failed to.
    pub outcome: Option<Result<Hosted, String>>,
    /// While a seat is free, with the name that the network is told.
    advert: Option<(String, Pending<()>)>,
}

#[derive(Default)]
pub struct Online {
    pub hosting: Option<Hosting>,
    pub session: Option<Session>,
    browsing: Option<Pending<Vec<Nearby>>>,
    pub nearby: Vec<Nearby>,
    pub is_bad_link: bool,
    copying: Option<Pending<Option<()>>>,
    pub is_copied: bool,
    pub is_resigning: bool,
    pub is_muted: bool,
    aim: Aim,
    listed: Option<Instant>,
}

impl Online {
    pub fn game(&self) -> Option<&RemoteGame> {
        self.session.as_ref()?.game.as_ref()
    }

    pub(super) fn is_playing(&self) -> bool {
        self.game().is_some_and(RemoteGame::is_playing)
    }

    /// Where a friend finds the game: one link, or one for each network that a host is on.
    pub fn invitations(&self) -> Vec<Link> {
        let Some((session, game)) = self.session.as_ref().zip(self.game()) else {
            return Vec::new();
        };
        match self.hosting.as_ref().and_then(|it| it.outcome.as_ref()?.as_ref().ok()) {
            Some(Hosted { port, addresses }) if !addresses.is_empty() => addresses
                .iter()
                .map(|&address| Link::local(address, *port).to_game(&game.view.id))
                .collect(),
            _ => vec![session.link.to_game(&game.view.id)],
        }
    }

    pub(super) fn update(&mut self, event: Event, cx: &mut Context) -> Option<Nav> {
        (self.aim.rebuff, self.is_bad_link) = (None, false);
        self.session.iter_mut().for_each(|it| (it.refusal, it.is_declined) = (None, false));
        match event {
            Event::Host | Event::Browse | Event::Return => {
                self.enter(&event, cx);
                return Some(Nav::Reset(Route::Online));
            }
            Event::Connect(text) => match text.parse() {
                Ok(link) => {
                    let token = self.session.take().and_then(|old| old.token_for(&link));
                    self.session = Some(Session::open(link, token, false, cx));
                }
                Err(_) => self.is_bad_link = true,
            },
            Event::Join(id) => self.session.as_mut()?.follow(&id, cx),
            Event::Create { public } => self.create(public, cx)?,
            Event::Leave => {
                // That also withdraws an invitation.
                self.ask(|game| Ask::Leave { game }, cx);
                *self = Self::default();
                remember(None, cx);
                return Some(Nav::Home);
            }
            Event::CopyLink => {
                let link = self.invitations().first()?.to_string();
                self.copying = Some(cx.start(|to| Task::CopyText(link, to)));
            }
            Event::Act(action) => self.act(action, cx)?,
            Event::ToggleOffer(point) => {
                let game = self.session.as_mut()?.game.as_mut()?;
                game.are_offers_confirmed = false;
                let toggled = game.offers.toggle(point, game.referee.state());
                self.aim.rebuff = toggled.map(|()| cx.sound(Sound::Stone)).err();
            }
            Event::ConfirmOffers => {
                let session = self.session.as_mut()?;
                let game = session.game.as_mut()?;
                game.are_offers_confirmed = game.offers.are_complete(game.referee.state());
                let ask = game.next_offer(cx.now.instant)?;
                session.send(ask, cx);
            }
            Event::Resign => self.is_resigning = true,
            Event::AnswerResign(agrees) => {
                (std::mem::take(&mut self.is_resigning) && agrees)
                    .then(|| self.ask(|game| Ask::Resign { game }, cx));
            }
            Event::Offer(what) => {
                let turn = Some(self.game()?.view.turn);
                self.session.as_mut()?.may_save |= what == Offer::Rematch;
                self.ask(|game| Ask::Offer { game, what, turn }, cx)?;
            }
            Event::Decline => self
                .game()?
                .offered()
                .and_then(|what| self.ask(|game| Ask::Decline { game, what }, cx))?,
            Event::Claim => self.ask(|game| Ask::Claim { game }, cx)?,
            Event::Say(text) if text.trim().is_empty() => {}
            Event::Say(text) => self.ask(|game| Ask::Chat { game, text }, cx)?,
            Event::ToggleMute => self.is_muted = !self.is_muted,
            Event::Review => {
                let game = self.game().filter(|game| game.is_over())?;
                return Some(Nav::Reset(Route::Review(game.referee.record().clone().into())));
            }
        }
        None
    }

    fn enter(&mut self, event: &Event, cx: &mut Context) {
        let is_busy = self.game().is_some_and(|game| game.seat.is_some() && !game.is_over());
        if is_busy || matches!(event, Event::Return) && self.session.is_some() {
            return;
        }
        *self = Self::default();
        match saved_seat(cx) {
            Some((link, seat)) if seat.is_own_host => self.host(link.port(), cx),
            Some((link, seat)) => {
                self.session = Some(Session::open(link, Some(seat.token), false, cx))
            }
            None if matches!(event, Event::Host) => self.host(None, cx),
            None => self.browsing = Some(cx.start(Task::FindTables)),
        }
    }

    fn host(&mut self, port: Option<u16>, cx: &mut Context) {
        self.hosting = Some(Hosting {
            life: cx.start(|to| Task::Host(port, to)),
            outcome: None,
            advert: None,
        });
    }

    fn create(&mut self, public: bool, cx: &mut Context) -> Option<()> {
        let Settings { rule, size, opening_rule: opening, clock, colour, .. } = cx.settings;
        let clock = clock.map(|clock| match clock {
            ron::Clock::Game { total, increment } => Clock { total, increment, each_move: false },
            ron::Clock::Move(total) => Clock { total, increment: 0, each_move: true },
        });
        let colour = match colour {
            Side::Black => Preference::Black,
            Side::White => Preference::White,
            Side::Random => Preference::Random,
        };
        let session = self.session.as_mut()?;
        session.creating =
            Some(Ask::Create { terms: Terms { rule, size, opening, clock }, colour, public });
        session.catch_up(cx);
        Some(())
    }

    fn ask(&self, ask: impl FnOnce(String) -> Ask, cx: &mut Context) -> Option<()> {
        let ask = ask(self.game()?.view.id.clone());
        self.session.as_ref().map(|session| session.send(ask, cx))
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Option<()> {
        let session = self.session.as_mut()?;
        match session.game.as_mut().filter(|game| game.seat.is_some())?.play(action, cx.now.instant)
        {
            Ok(ask) => session.send(ask, cx),
            Err(refusal) => self.aim.rebuff = Some(refusal.into()),
        }
        Some(())
    }

    /// The app sits at its own table as any other client would.
    fn hear_host(&mut self, reply: &mut Reply, cx: &mut Context) -> Option<()> {
        let hosting = self.hosting.as_mut()?;
        let outcome =
            hosting.outcome.insert(hosting.life.accept(reply)?.unwrap_or(Err(String::new())));
        self.session = None;
        let own = Link::local(Ipv4Addr::LOCALHOST, outcome.as_ref().ok()?.port);
        let (link, token) =
            saved_seat(cx).map_or((own, None), |(link, seat)| (link, Some(seat.token)));
        let is_new = self.session.insert(Session::open(link, token, true, cx)).link.game.is_none();
        is_new.then(|| self.create(true, cx))?
    }

    /// Keeps the advert, the search for tables and the saved seat in step with the game.
    fn follow_game(&mut self, cx: &mut Context) -> Option<()> {
        let session = self.session.as_ref()?;
        if session.game.is_some() || session.line == Line::Open && session.link.game.is_none() {
            remember(session.seat(), cx);
        }
        if session.line == Line::Open {
            (self.browsing, self.nearby) = Default::default();
        }
        self.is_resigning &= session.game.as_ref().is_some_and(RemoteGame::is_playing);
        let (Hosting { outcome, advert, .. }, name) =
            (self.hosting.as_mut()?, session::plain_name(cx));
        let (open, port) = (
            session.game.as_ref().filter(|it| it.is_waiting()),
            outcome.as_ref()?.as_ref().ok()?.port,
        );
        advert.take_if(|(told, _)| open.is_none() || *told != name);
        let game = open?.view.id.clone();
        advert.get_or_insert_with(|| {
            (name.clone(), cx.start(|to| Task::Advertise(port, game, name, to)))
        });
        Some(())
    }
}

impl Behaviour for Online {
    fn scene(&self, _: &Settings) -> Option<Scene<'_>> {
        let game = self.game()?;
        let mut marks = Marks::default();
        if game.is_playing() {
            marks = Marks::aiming(&self.aim, game.referee.state());
            marks.preview = match game.unanswered {
                Some(Ask::Move { point, .. }) if let Action::Place(at) = point.0 => {
                    Some((at, game.referee.state().turn()))
                }
                _ => marks.preview.filter(|_| game.is_our_turn()),
            };
            game.offers.mark(&mut marks, game.referee.state());
        }
        Some(Scene { game: &game.referee.record().game, aim: Some(&self.aim), marks })
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Option<Nav> {
        let game = self.session.as_ref()?.game.as_ref().filter(|it| it.is_playing())?;
        let state = game.referee.state();
        let event = match state.action_at(self.aim.handle(input, state)?) {
            Action::Offer(point) if game.is_our_turn() => Event::ToggleOffer(point),
            action => Event::Act(action),
        };
        self.update(event, cx)
    }

    fn escape(&mut self, _: &mut Context) -> bool {
        std::mem::take(&mut self.is_resigning) || self.aim.drop_keys()
    }

    fn hear(&mut self, reply: &mut Reply, cx: &mut Context) -> Option<Nav> {
        if let Some(Ok(nearby)) = self.browsing.as_ref().and_then(|it| it.accept(reply)) {
            self.nearby = nearby;
        }
        match reply.settle(&mut self.copying) {
            Some(Ok(Some(()))) => self.is_copied = true,
            Some(_) => cx.notices.show(Notice::NoClipboard),
            None => {}
        }
        self.hear_host(reply, cx);
        let turn = self.game().map(|game| game.view.turn);
        self.session.as_mut()?.hear(reply, cx);
        self.aim.rebuff.take_if(|_| {
            self.session.as_ref().and_then(|it| Some(it.game.as_ref()?.view.turn)) != turn
        });
        self.follow_game(cx);
        None
    }

    fn deadline(&self, cx: &Context) -> Option<Instant> {
        match self.session.as_ref().filter(|session| session.line == Line::Open)? {
            Session { game: Some(game), .. } => game.next_second(cx.now.instant),
            session if session.link.game.is_some() || session.creating.is_some() => None,
            _ => Some(self.listed.map_or(cx.now.instant, |listed| listed + LIST_EVERY)),
        }
    }

    fn tick(&mut self, cx: &mut Context) {
        if self.game().is_none() && self.deadline(cx).is_some_and(|due| due <= cx.now.instant) {
            self.listed = Some(cx.now.instant);
            self.session.iter().for_each(|session| session.send(Ask::List, cx));
        }
    }

    fn follow_settings(&mut self, before: &Settings, cx: &mut Context) {
        if let Some(session @ Session { line: Line::Open, .. }) = &self.session
            && before.name != cx.settings.name
        {
            session.greet(cx);
        }
    }

    /// A table stays connected behind other screens. Looking for one does not.
    fn set_shown(&mut self, is_shown: bool, _: &mut Context) {
        (self.aim, self.is_resigning) = Default::default();
        if !is_shown && self.game().is_none() {
            *self = Self::default();
        }
    }
}

fn saved_seat(cx: &Context) -> Option<(Link, OnlineSeat)> {
    let seat = cx.settings.online_seat.clone()?;
    Some((seat.link.parse().ok()?, seat))
}

fn remember(seat: Option<OnlineSeat>, cx: &mut Context) {
    if std::mem::replace(&mut cx.settings.online_seat, seat) != cx.settings.online_seat {
        cx.ask_disk(Request::SaveSettings(cx.settings.clone()));
    }
}
