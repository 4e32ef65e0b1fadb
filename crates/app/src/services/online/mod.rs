//! Play over a network: hosting, finding a table, and sitting at it. Nothing here asks for a socket
//! until the user does, and dropping a task's `Pending` closes its sockets.

mod copy;
mod game;
mod hosting;
mod outbox;
mod reaching;
pub mod seats;
mod session;
mod table;

use std::time::{Duration, Instant};

pub use copy::is_copy_of_saved_game;
pub use game::RemoteGame;
use gomoku_protocol::limits::NAME_CHARACTERS;
use gomoku_protocol::link::{Link, NearbyTable};
use gomoku_protocol::{CallReason, ClientMessage, sanitise};
use gomoku_rules::Action;
use gomoku_store::{Settings, StoreRequest};
use hosting::{Advert, Hosting};
pub use session::{Line, Remark, Session};
pub use table::{Exit, TableEvent};

use crate::context::Context;
use crate::cursor::{Cursor, Input};
use crate::effect::Sound;
use crate::notice::Notice;
use crate::pending::{Pending, Reply};
use crate::scene::{Highlight, Marks, Scene};
use crate::screens::{Behaviour, Nav, Route};
use crate::task::{ClipboardError, SystemTask};

const LIST_EVERY: Duration = Duration::from_secs(3);
/// A click on the board this soon after the table has appeared was meant for what was there before.
const SETTLING: Duration = Duration::from_millis(500);

#[derive(Clone, Debug)]
pub enum Event {
    /// These three lead here from the menu.
    Host,
    Browse,
    Return,
    /// Goes to a link, or to a server's address.
    Connect(String),
    /// Goes to the lists of the app's own host.
    OpenOwnHost,
    /// These are at the host that the user is connected to.
    Join(String),
    Visit(String),
    ShowLists,
    Create {
        public: bool,
    },
    Cancel,
    TakeSeat(String),
    /// Closes every socket. With a game under way, it asks first.
    Leave,
    Stay,
    AnswerCall,
    DismissCall,
    CopyLink,
    NextNetwork,
    ToggleMute,
    Review,
    Table(TableEvent),
}

impl From<TableEvent> for crate::Event {
    fn from(event: TableEvent) -> Self {
        Event::Table(event).into()
    }
}

/// How the user is about to go from a game under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parting {
    Leave,
    Quit,
}

/// A game that needs the user while they look at something else.
#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    pub game: String,
    pub opponent: String,
    pub need: CallReason,
}

#[derive(Default)]
pub struct Online {
    pub hosting: Option<Hosting>,
    pub session: Option<Session>,
    browsing: Option<Pending<Vec<NearbyTable>>>,
    pub nearby: Vec<NearbyTable>,
    pub is_bad_link: bool,
    /// Which of this computer's networks the invitation is for.
    network: usize,
    copying: Option<Pending<Result<(), ClipboardError>>>,
    pub is_copied: bool,
    /// What the user has been asked to confirm.
    pub considering: Option<Exit>,
    pub parting: Option<Parting>,
    /// The sockets close as soon as the host has answered all that was asked of it.
    is_closing: bool,
    dismissed: Vec<Call>,
    cursor: Cursor,
    is_shown: bool,
    /// When the board last came into view, and when the lists were last asked for.
    arrived: Option<Instant>,
    listed: Option<Instant>,
}

impl Online {
    pub fn game(&self) -> Option<&RemoteGame> {
        self.session.as_ref()?.game.as_ref()
    }

    /// Whether the user is connected to a game of theirs that is under way, on the screen or not.
    pub(crate) fn is_playing(&self) -> bool {
        self.session.as_ref().is_some_and(Session::is_playing)
    }

    /// Where a friend finds the game.
    pub fn invitation(&self) -> Option<Link> {
        let session = self.session.as_ref()?;
        let hosted = self.hosting.as_ref().and_then(Hosting::hosted);
        let local =
            hosted.and_then(|it| Some(Link::local(*it.addresses.get(self.network)?, it.port)));
        Some(local.as_ref().unwrap_or(&session.place.link).to_game(&self.game()?.snapshot.id))
    }

    /// The first call that the user has not dismissed.
    pub fn call(&self) -> Option<Call> {
        self.calls().find(|call| !self.dismissed.contains(call))
    }

    /// Says whether the user may go at once. If not, they are asked, and may go when they say so again.
    pub fn may_part(&mut self, parting: Parting) -> bool {
        let is_under_way = self.session.as_ref().is_some_and(Session::has_game_under_way);
        let may_go = !is_under_way || self.parting == Some(parting);
        self.parting = (!may_go).then_some(parting);
        may_go
    }

    pub(crate) fn update(&mut self, event: Event, cx: &mut Context) -> Option<Nav> {
        self.cursor.rejection = None;
        self.is_bad_link = false;
        if let Some(session) = &mut self.session {
            session.remark = None;
        }
        let nav = self.handle(event, cx);
        self.follow_session(cx);
        nav
    }

    fn handle(&mut self, event: Event, cx: &mut Context) -> Option<Nav> {
        let to_screen = Some(Nav::Reset(Route::Online));
        match event {
            Event::Host | Event::Browse | Event::Return => {
                self.enter(&event, cx);
                return to_screen;
            }
            Event::Connect(text) => self.connect(&text, cx),
            Event::OpenOwnHost => self.host(false, cx),
            Event::Join(id) => self.session.as_mut()?.join(&id, cx),
            Event::Visit(id) => self.session.as_mut()?.visit(Some(&id), cx),
            Event::ShowLists => self.session.as_mut()?.visit(None, cx),
            Event::Create { public } => self.create(public, cx),
            Event::Cancel => self.cancel_invitation(cx),
            Event::TakeSeat(code) => {
                let code = sanitise(&code, NAME_CHARACTERS);
                self.session.as_mut()?.submit(ClientMessage::TakeSeat { code }, cx);
            }
            Event::Leave if self.may_part(Parting::Leave) => {
                self.leave(cx);
                return Some(Nav::Home);
            }
            Event::Leave => {}
            Event::Stay => self.parting = None,
            Event::AnswerCall => {
                let call = self.call()?;
                self.session.as_mut()?.visit(Some(&call.game), cx);
                return to_screen;
            }
            Event::DismissCall => self.dismissed.extend(self.call()),
            Event::CopyLink => {
                let link = self.invitation()?.to_string();
                self.copying = Some(cx.start(|ticket| SystemTask::CopyText { text: link, ticket }));
            }
            Event::NextNetwork => {
                let count = self.hosting.as_ref()?.hosted()?.addresses.len();
                self.network = (self.network + 1) % count.max(1);
                self.is_copied = false;
            }
            Event::ToggleMute => {
                cx.settings.mutes_chat = !cx.settings.mutes_chat;
                cx.ask_disk(StoreRequest::SaveSettings(cx.settings.clone()));
            }
            Event::Review => {
                let game = self.game().filter(|game| game.is_over() && !game.is_aborted())?;
                return Some(Nav::Reset(Route::Review(game.referee.record().clone().into())));
            }
            Event::Table(event) => self.act_at_table(event, cx),
        }
        None
    }

    /// The present game counts only while another screen hides it.
    fn calls(&self) -> impl Iterator<Item = Call> {
        let hidden = self.game().filter(|_| !self.is_shown).and_then(|game| {
            let need = game.snapshot.need?;
            Some(Call { game: game.snapshot.id.clone(), opponent: game.opponent_name(), need })
        });
        let others = self.session.iter().flat_map(|session| &session.calls).filter_map(|call| {
            let opponent = call.names.get(!call.seat? as usize).map_or("", String::as_str);
            Some(Call {
                game: call.id.clone(),
                opponent: sanitise(opponent, NAME_CHARACTERS),
                need: call.need?,
            })
        });
        hidden.into_iter().chain(others)
    }

    /// Keeps all that depends on the session in step with it.
    fn follow_session(&mut self, cx: &mut Context) {
        let is_busy = |it: &Session| it.line == Line::Open && !it.outbox.is_empty();
        if self.is_closing && !self.session.as_ref().is_some_and(is_busy) {
            return self.reset();
        }
        if self.session.as_ref().is_some_and(|session| session.line == Line::Open) {
            self.browsing = None;
            self.nearby.clear();
        }
        if self.considering != self.game().and_then(RemoteGame::exit) {
            self.considering = None;
        }
        let calls: Vec<_> = self.calls().collect();
        self.dismissed.retain(|call| calls.contains(call));
        let waiting = self.game().filter(|game| game.is_waiting());
        let advert = waiting
            .map(|it| Advert { game: it.snapshot.id.clone(), name: session::plain_name(cx) });
        if let Some(hosting) = &mut self.hosting {
            hosting.advertise(advert, cx);
        }
    }

    /// Closes every socket.
    fn reset(&mut self) {
        *self = Self { is_shown: self.is_shown, ..Self::default() };
    }

    /// The game whose board is in view, and its turn.
    fn on_board(&self) -> Option<(String, u32)> {
        let game = self.game().filter(|game| !game.is_waiting())?;
        Some((game.snapshot.id.clone(), game.snapshot.turn))
    }
}

impl Behaviour for Online {
    fn scene(&self, _: &Settings) -> Option<Scene<'_>> {
        let session = self.session.as_ref()?;
        let game = session.game.as_ref()?;
        let state = game.referee.state();
        let mut marks = Marks::default();
        if game.is_playing() {
            marks = Marks::aiming(&self.cursor, state);
            marks.preview.take_if(|_| !session.is_our_turn());
            game.fifth_moves.mark(&mut marks, state);
            if let Some(point) = session.stone_being_sent() {
                marks.preview = Some((point, state.turn()));
                marks.ring = Some(point);
            }
        }
        marks.lit.extend(game.undone_points().into_iter().map(Highlight::urgent));
        Some(Scene { game: &game.referee.record().game, cursor: Some(&self.cursor), marks })
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Option<Nav> {
        let has_settled = self.arrived.is_none_or(|arrived| cx.now.instant >= arrived + SETTLING);
        if matches!(input, Input::Press(_)) && !has_settled {
            return None;
        }
        let game = self.session.as_ref()?.game.as_ref().filter(|it| it.is_playing())?;
        let state = game.referee.state();
        let event = match state.action_at(self.cursor.handle(input, state)?) {
            Action::Offer(point) => TableEvent::ToggleOffer(point),
            action => TableEvent::Act(action),
        };
        self.update(Event::Table(event), cx)
    }

    fn escape(&mut self, _: &mut Context) -> bool {
        self.considering.take().is_some() || self.cursor.clear_keyboard()
    }

    fn on_reply(&mut self, reply: Reply, cx: &mut Context) -> Option<Nav> {
        if let Some(Ok(nearby)) = self.browsing.as_ref().and_then(|it| it.accept(reply)) {
            self.nearby = nearby;
        }
        match reply.complete(&mut self.copying) {
            Some(Ok(Ok(()))) => self.is_copied = true,
            Some(_) => cx.notices.show(Notice::NoClipboard),
            None => {}
        }
        if self.hosting.as_mut().is_some_and(|hosting| hosting.on_reply(reply, cx)) {
            self.sit_at_own_host(cx);
        }
        let before = self.on_board();
        if let Some(session) = &mut self.session {
            session.on_reply(reply, cx);
        }
        let after = self.on_board();
        if before != after {
            self.cursor.rejection = None;
        }
        if before.map(|(id, _)| id) != after.map(|(id, _)| id) {
            self.arrived = Some(cx.now.instant);
            self.is_copied = false;
        }
        self.follow_session(cx);
        None
    }

    fn deadline(&self, cx: &Context) -> Option<Instant> {
        let session = self.session.as_ref().filter(|session| session.line == Line::Open)?;
        match &session.game {
            Some(game) if self.is_shown || game.is_our_turn() => game.next_second(cx.now.instant),
            None if self.is_shown && !session.is_opening_game() => {
                Some(self.listed.map_or(cx.now.instant, |listed| listed + LIST_EVERY))
            }
            _ => None,
        }
    }

    fn tick(&mut self, cx: &mut Context) {
        let is_due = self.deadline(cx).is_some_and(|due| due <= cx.now.instant);
        let Some(session) = &mut self.session else { return };
        if let Some(game) = &mut session.game {
            if game.watch_clock(cx.now.instant) {
                cx.sound(Sound::LowTime);
            }
        } else if is_due {
            self.listed = Some(cx.now.instant);
            session.look(cx);
        }
    }

    fn follow_settings(&mut self, before: &Settings, cx: &mut Context) {
        if let Some(session) = self.session.as_mut().filter(|_| before.name != cx.settings.name) {
            session.rename(cx);
            self.follow_session(cx);
        }
    }

    /// A host where the user has a game stays connected behind other screens.
    fn set_shown(&mut self, is_shown: bool, cx: &mut Context) {
        self.is_shown = is_shown;
        self.cursor = Cursor::default();
        self.considering = None;
        self.arrived = Some(cx.now.instant);
        if !is_shown && !self.session.as_ref().is_some_and(Session::has_business) {
            self.reset();
        }
    }
}
