//! The connection to one host, and what the app knows from it.
//!
//! A session *follows* at most one game, whose every change the host then sends. With no game it
//! shows the host's lists. What the user does goes through the [`Outbox`], so it shows as being
//! sent and reaches the host even if the connection is lost in between.

mod receiving;
mod sending;
mod table;

use gomoku_protocol::connection::{ConnectionError, ConnectionEvent};
use gomoku_protocol::limits::NAME_CHARACTERS;
use gomoku_protocol::{ClientMessage, ErrorCode, GameLists, GameSummary, sanitise};
use gomoku_store::Settings;
pub use table::{OnlineTable, TableNews};

use super::game::RemoteGame;
use super::outbox::Outbox;
use super::saving::GameSaver;
use super::seats::{self, HostLink};
use crate::context::Context;
use crate::pending::Pending;
use crate::task::NetworkTask;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConnectionState {
    Connecting,
    Open,
    /// The host cannot save its games, and does nothing until it can.
    Paused,
    /// The connection is being tried again.
    Lost(ConnectionError),
}

/// What has gone wrong at the host. The user is told until they do something else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SessionError {
    Refused(ErrorCode),
    ChatTooLong,
    /// The user's seat has been moved to another device, or was freed while they were away.
    SeatGone,
}

/// A line of chat that was not sent, and goes back to the user to edit or to send again.
#[derive(Default)]
pub struct ReturnedChat {
    pub text: String,
    /// Changes with each returned line, since two of them may have the same text.
    pub serial: u16,
}

/// The app's dealings with one host. It outlasts a lost connection.
pub struct Session {
    pub host: HostLink,
    pub connection: ConnectionState,
    /// The id of the game that is followed.
    pub followed_id: Option<String>,
    /// The followed game, once its first snapshot has come.
    pub game: Option<RemoteGame>,
    /// The host's lists of games, as it last sent them. `yours` has the user's unfinished ones.
    pub lists: GameLists,
    pub outbox: Outbox,
    pub error: Option<SessionError>,
    pub returned_chat: ReturnedChat,
    /// The code that moves the user's seat in the followed game to another device.
    pub seat_code: Option<String>,
    /// The user's other games that need their attention. The one that has waited longest comes
    /// first.
    pub(super) calling_games: Vec<GameSummary>,
    /// The secret by which the host knows the user.
    token: Option<String>,
    /// The task that keeps the connection. Dropping it closes the socket.
    socket: Pending<ConnectionEvent>,
    saver: GameSaver,
    /// Whether the user has offered or accepted a rematch of the followed game.
    wants_rematch: bool,
}

impl Session {
    /// Connects to the host, and follows the game that its link names, if any.
    pub(super) fn open(mut host: HostLink, cx: &mut Context) -> Self {
        let followed_id = host.link.game.take();
        Self {
            socket: cx.start(|ticket| NetworkTask::Connect { link: host.link.clone(), ticket }),
            token: seats::token_for(&host, &cx.settings),
            host,
            connection: ConnectionState::Connecting,
            followed_id,
            game: None,
            lists: GameLists::default(),
            outbox: Outbox::default(),
            error: None,
            returned_chat: ReturnedChat::default(),
            seat_code: None,
            calling_games: Vec::new(),
            saver: GameSaver::new(),
            wants_rematch: false,
        }
    }

    pub fn is_connected(&self) -> bool {
        self.connection == ConnectionState::Open
    }

    /// Whether a game is on its way: one that the user has chosen, or has asked the host for.
    pub fn is_opening_game(&self) -> bool {
        let leads_to_game = |message: &ClientMessage| {
            matches!(message, ClientMessage::Create { .. } | ClientMessage::TakeSeat { .. })
        };
        let awaits_snapshot = self.followed_id.is_some() && self.game.is_none();
        awaits_snapshot || self.outbox.messages().any(leads_to_game)
    }

    /// The followed game, once both its seats are taken.
    pub(super) fn table(&self) -> Option<OnlineTable<'_>> {
        let game = self.game.as_ref().filter(|game| !game.has_free_seat())?;
        Some(OnlineTable { session: self, game })
    }

    /// Whether the user has a seat in any game that is under way at this host.
    pub(super) fn is_user_playing(&self) -> bool {
        // Some seat has to act in a game exactly while it is under way.
        let is_under_way = |game: &GameSummary| game.actor.is_some();
        let mut listed_games = self.lists.yours.iter().chain(&self.calling_games);
        self.game.as_ref().is_some_and(RemoteGame::is_user_playing)
            || listed_games.any(is_under_way)
    }

    /// Whether leaving this host could cost the user a game, or stop one that the app hosts.
    pub(super) fn has_game_under_way(&self) -> bool {
        let hosts_game_under_way =
            self.host.is_own_host && self.game.as_ref().is_some_and(RemoteGame::is_under_way);
        hosts_game_under_way || self.is_user_playing()
    }

    /// Whether the host may yet have news for the user.
    pub(super) fn is_worth_keeping(&self) -> bool {
        self.game.is_some() || !self.lists.yours.is_empty() || !self.outbox.is_empty()
    }

    fn is_following(&self, id: &str) -> bool {
        self.followed_id.as_deref() == Some(id)
    }

    /// Hands a line of chat back to the user.
    fn return_chat(&mut self, text: String) {
        // The serial only has to differ from the last one, so it may wrap around.
        let serial = self.returned_chat.serial.wrapping_add(1);
        self.returned_chat = ReturnedChat { text, serial };
    }
}

/// The name in the settings, as a host accepts it.
pub(super) fn users_name(settings: &Settings) -> String {
    sanitise(&settings.name, NAME_CHARACTERS)
}
