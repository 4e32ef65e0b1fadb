//! Play over a network: hosting, finding a game, and the connection that a game needs.
//!
//! A *host* keeps and referees games. It is a server, a friend's app, or this app itself.
//! [`Online`] has a [`Session`] with at most one host. The session goes on behind any other screen,
//! since an online game cannot be paused.
//!
//! - The session *follows* at most one game, whose every change the host then sends.
//! - The *lobby* shows the host's lists of games, or an invitation to a game with a free seat.
//! - The game screen shows the [`OnlineTable`], which is a game with both its players.
//! - A *call* tells the user that a game needs them.
//!
//! Nothing here opens a socket until the user asks for it. Dropping a task's `Pending` closes it.

mod calls;
mod connecting;
mod error;
mod event;
mod game;
mod hosting;
mod outbox;
mod saving;
pub mod seats;
mod session;

use std::time::{Duration, Instant};

pub use calls::Call;
pub use error::OnlineError;
pub(crate) use event::Destination;
pub use event::{Departure, Event};
pub use game::RemoteGame;
use gomoku_protocol::Terms;
use gomoku_protocol::link::{Advert, Link, NearbyTable};
use gomoku_referee::RefereeError;
use gomoku_store::{Settings, StoreRequest};
use hosting::Hosting;
pub use saving::is_copy_of_remembered_game;
pub use session::{ConnectionState, OnlineTable, Session, SessionError, TableNews};

use crate::context::Context;
use crate::cursor::Rejection;
use crate::notice::Notice;
use crate::pending::{Panicked, Pending, Reply};
use crate::player_request::PlayerRequest;
use crate::task::{ClipboardError, SystemTask};

/// While a host's lists are on the screen, they are asked for again this often.
const LIST_INTERVAL: Duration = Duration::from_secs(3);

/// The state of online play, whether or not a screen shows it.
#[derive(Default)]
pub struct Online {
    /// The app's own host, if the user has started it.
    pub hosting: Option<Hosting>,
    pub session: Option<Session>,
    /// The games with a free seat on the local network.
    pub nearby: Vec<NearbyTable>,
    nearby_search: Option<Pending<Vec<NearbyTable>>>,
    /// Whether what the user has just typed is neither a link nor an address.
    is_link_invalid: bool,
    /// Which of this computer's networks the invitation is for.
    network_index: usize,
    copying_link: Option<Pending<Result<(), ClipboardError>>>,
    /// Whether the invitation's present link has been put on the clipboard.
    pub is_link_copied: bool,
    /// The departure that the user has been asked to confirm.
    pub departure: Option<Departure>,
    /// Whether the user has left. The sockets close once the host has answered all their messages.
    is_closing: bool,
    dismissed_calls: Vec<Call>,
    /// Whether the lobby or the online game is in front.
    is_shown: bool,
    /// When the timer last asked the host for its lists.
    lists_requested_at: Option<Instant>,
}

/// The rules and the clock of the next game that the user starts.
pub fn terms_of_new_game(settings: &Settings) -> Terms {
    Terms {
        rule: settings.rule,
        size: settings.size,
        opening: settings.opening_rule,
        clock: settings.clock,
    }
}

impl Online {
    /// The game that the session follows, which may still be waiting for its second player.
    pub fn game(&self) -> Option<&RemoteGame> {
        self.session.as_ref()?.game.as_ref()
    }

    /// The game that the session follows, once both its seats are taken.
    pub fn table(&self) -> Option<OnlineTable<'_>> {
        self.session.as_ref()?.table()
    }

    /// Whether this app listens for other players, or is about to.
    pub fn is_hosting(&self) -> bool {
        self.hosting.as_ref().is_some_and(|hosting| hosting.failure().is_none())
    }

    /// How many networks the app's own host can be reached on.
    pub fn network_count(&self) -> usize {
        let address = self.hosting.as_ref().and_then(Hosting::address);
        address.map_or(0, |address| address.addresses.len())
    }

    /// The link at which a friend finds the game.
    pub fn invitation(&self) -> Option<Link> {
        let session = self.session.as_ref()?;
        // The app reaches its own host over loopback, which is of no use to anyone else.
        let own_host =
            self.hosting.as_ref().and_then(|own| own.link_on_network(self.network_index));
        let host = own_host.as_ref().unwrap_or(&session.host.link);
        Some(host.to_game(self.game()?.id()))
    }

    /// Whether the user has a seat in a game under way at the host, on the screen or not.
    pub(crate) fn is_user_playing(&self) -> bool {
        self.session.as_ref().is_some_and(Session::is_user_playing)
    }

    /// Returns `true` if the user may go at once. Otherwise they are asked, and may go when they
    /// choose the same departure again.
    pub(crate) fn request_departure(&mut self, departure: Departure) -> bool {
        let is_under_way = self.session.as_ref().is_some_and(Session::has_game_under_way);
        let may_go = !is_under_way || self.departure == Some(departure);
        self.departure = if may_go { None } else { Some(departure) };
        may_go
    }

    /// Sends the host what the user asks for as a player at the table.
    pub(crate) fn request(
        &mut self,
        request: PlayerRequest,
        cx: &mut Context,
    ) -> Result<(), Rejection> {
        let session = self.session.as_mut().ok_or(RefereeError::NotAllowed)?;
        Ok(session.request(request, cx)?)
    }

    pub(crate) fn update(&mut self, event: Event, cx: &mut Context) -> Option<Destination> {
        self.clear_error();
        let destination = self.handle(event, cx);
        self.sync_with_session(cx);
        destination
    }

    fn handle(&mut self, event: Event, cx: &mut Context) -> Option<Destination> {
        match event {
            Event::Host => return Some(self.host_from_menu(cx)),
            Event::Browse => return Some(self.browse_from_menu(cx)),
            Event::Return => return Some(self.return_from_menu(cx)),
            Event::Connect(text) => self.connect(&text, cx),
            Event::OpenOwnHost => self.open_own_lists(cx),
            Event::Join(id) => self.session.as_mut()?.join(&id, cx),
            Event::Visit(id) => self.session.as_mut()?.visit(&id, cx),
            Event::ShowLists => self.session.as_mut()?.show_lists(cx),
            Event::Create { public } => self.session.as_mut()?.create_game(public, cx),
            Event::CancelInvitation => self.session.as_mut()?.cancel_invitation(cx),
            Event::RequestSeatCode => self.session.as_mut()?.request_seat_code(cx),
            Event::TakeSeat(code) => self.session.as_mut()?.take_seat(&code, cx),
            Event::Say(text) => self.session.as_mut()?.say(text, cx),
            Event::ToggleMute => {
                cx.settings.mutes_chat = !cx.settings.mutes_chat;
                cx.ask_disk(StoreRequest::SaveSettings(cx.settings.clone()));
            }
            Event::Leave => return self.leave(cx),
            Event::Stay => self.departure = None,
            Event::AnswerCall => return self.answer_call(cx),
            Event::DismissCall => self.dismiss_call(),
            Event::CopyLink => self.copy_link(cx),
            Event::NextNetwork => {
                self.network_index = (self.network_index + 1) % self.network_count().max(1);
                self.is_link_copied = false;
            }
        }
        None
    }

    fn copy_link(&mut self, cx: &mut Context) {
        let Some(link) = self.invitation() else { return };
        let text = link.to_string();
        self.copying_link = Some(cx.start(|ticket| SystemTask::CopyText { text, ticket }));
    }

    pub(crate) fn on_reply(&mut self, reply: Reply, cx: &mut Context) {
        if let Some(search) = &self.nearby_search
            && let Some(Ok(nearby)) = search.accept(reply)
        {
            self.nearby = nearby;
        }
        match reply.complete(&mut self.copying_link) {
            Some(Ok(Ok(()))) => self.is_link_copied = true,
            Some(Ok(Err(ClipboardError)) | Err(Panicked)) => cx.notices.show(Notice::NoClipboard),
            None => {}
        }
        self.on_own_host_reply(reply, cx);

        let game_id = |online: &Self| online.table().map(|table| table.game.id().to_owned());
        let game_id_before = game_id(self);
        if let Some(session) = &mut self.session {
            session.on_reply(reply, cx);
        }
        if game_id(self) != game_id_before {
            self.is_link_copied = false;
        }
        self.sync_with_session(cx);
    }

    /// When the next tick is needed: for a game's clock while it is on the screen or it is the
    /// user's turn, or else to ask again for the lists while those are on the screen.
    pub(crate) fn deadline(&self, cx: &Context) -> Option<Instant> {
        let session = self.session.as_ref().filter(|session| session.is_connected())?;
        match &session.game {
            Some(game) if self.is_shown || game.is_users_turn() => {
                game.next_clock_change(cx.now.instant)
            }
            None if self.is_shown && !session.is_opening_game() => {
                Some(self.lists_requested_at.map_or(cx.now.instant, |then| then + LIST_INTERVAL))
            }
            _ => None,
        }
    }

    pub(crate) fn tick(&mut self, cx: &mut Context) {
        let is_due = self.deadline(cx).is_some_and(|due| due <= cx.now.instant);
        let Some(session) = &mut self.session else { return };
        if let Some(game) = &mut session.game {
            game.warn_of_low_time(cx);
        } else if is_due {
            self.lists_requested_at = Some(cx.now.instant);
            session.ask_for_game_or_lists(cx);
        }
    }

    /// Tells the host of a change of the user's name.
    pub(crate) fn follow_settings(&mut self, before: &Settings, cx: &mut Context) {
        if let Some(session) = &mut self.session
            && before.name != cx.settings.name
        {
            session.send_name(cx);
            self.sync_with_session(cx);
        }
    }

    /// Notes whether the lobby or the online game is in front. When the user goes to another
    /// screen, only a host that may have news for them stays connected.
    pub(crate) fn set_shown(&mut self, is_shown: bool) {
        let has_been_hidden = self.is_shown && !is_shown;
        self.is_shown = is_shown;
        if has_been_hidden && !self.session.as_ref().is_some_and(Session::is_worth_keeping) {
            self.disconnect();
        }
    }

    /// Updates what depends on the session: the closing of its sockets, the search for nearby
    /// games, the dismissed calls and the advert.
    fn sync_with_session(&mut self, cx: &mut Context) {
        let connected = self.session.as_ref().filter(|session| session.is_connected());
        let has_unanswered_messages = connected.is_some_and(|session| !session.outbox.is_empty());
        if self.is_closing && !has_unanswered_messages {
            self.disconnect();
            return;
        }
        if connected.is_some() {
            self.nearby_search = None;
            self.nearby.clear();
        }
        self.forget_ended_calls();

        let advert = self.game().filter(|game| game.has_free_seat()).map(|game| Advert {
            game: game.id().into(),
            player: session::users_name(&cx.settings),
            terms: game.snapshot.terms,
        });
        if let Some(hosting) = &mut self.hosting {
            hosting.advertise(advert, cx);
        }
    }

    /// Closes every socket, and forgets all about the host.
    fn disconnect(&mut self) {
        *self = Self { is_shown: self.is_shown, ..Self::default() };
    }
}
