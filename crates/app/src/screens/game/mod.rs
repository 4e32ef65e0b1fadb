//! The screen on which a game is played, on this computer or online.
//!
//! [`GameScreen`] holds what a player does at any board: aiming, choosing fifth moves, and
//! confirming a resignation or the like. It reads its game through a [`Table`], and turns the user's input into
//! `PlayerRequest`s. A [`LocalGame`] has its own referee carry those out. An online game belongs
//! to the [`Online`] service, which sends them to the host, and outlives the screen.

mod event;
mod input;
mod local;
mod question;
mod table;

use std::time::Instant;

pub use event::{Event, LocalEvent};
use gomoku_store::Settings;
pub use local::{
    Activity, Controller, GameMode, HintStep, LocalGame, Preparation, Rating, RatingReport,
    RatingStatus, Sparring, SparringOptions, SparringStart, UnratedReason,
};
use question::Confirmation;
pub use question::Question;
pub use table::Table;

use super::{Behaviour, Nav};
pub use crate::computer_game::VoidResult;
use crate::context::Context;
use crate::cursor::{Cursor, Rejection};
use crate::fifth_moves::FifthMoves;
use crate::online::Online;
use crate::pending::Reply;
pub use crate::player_request::GiveUp;
use crate::scene::{Marks, Scene};

/// The state of the game screen.
pub struct GameScreen {
    source: Source,
    /// The user's input on the board, and why the last of it was refused, which is its *rejection*.
    pub cursor: Cursor,
    /// Some opening rules have Black offer several fifth moves. These wait to be confirmed.
    pub fifth_moves: FifthMoves,
    /// What the user has been asked to confirm. The game goes on meanwhile.
    confirming: Option<Confirmation>,
    /// The [`Table::position_version`] that the cursor's rejection and the fifth moves belong to.
    position_version: u32,
}

/// Where the screen's game is kept.
enum Source {
    Local(Box<LocalGame>),
    /// The online service has the game. `appeared_at` is when this screen was opened on it.
    Online {
        game_id: String,
        appeared_at: Instant,
    },
}

impl Source {
    fn table<'a>(&'a self, online: &'a Online) -> Option<Table<'a>> {
        match self {
            Self::Local(game) => Some(Table::Local(game)),
            Self::Online { .. } => online.table().map(Table::Online),
        }
    }
}

impl GameScreen {
    pub(crate) fn local(game: LocalGame) -> Self {
        Self::new(Source::Local(Box::new(game)))
    }

    /// A screen for the game with this id, which the online service has at its table.
    pub(crate) fn online(game_id: &str, now: Instant) -> Self {
        Self::new(Source::Online { game_id: game_id.into(), appeared_at: now })
    }

    fn new(source: Source) -> Self {
        Self {
            source,
            cursor: Cursor::default(),
            fifth_moves: FifthMoves::default(),
            confirming: None,
            position_version: 0,
        }
    }

    /// The screen's game. It is `None` only for an online game that has just been left.
    pub fn table<'a>(&'a self, online: &'a Online) -> Option<Table<'a>> {
        self.source.table(online)
    }

    pub(crate) fn local_game(&self) -> Option<&LocalGame> {
        match &self.source {
            Source::Local(game) => Some(game),
            Source::Online { .. } => None,
        }
    }

    pub(crate) fn local_game_mut(&mut self) -> Option<&mut LocalGame> {
        match &mut self.source {
            Source::Local(game) => Some(game),
            Source::Online { .. } => None,
        }
    }

    pub(crate) fn online_game_id(&self) -> Option<&str> {
        match &self.source {
            Source::Local(_) => None,
            Source::Online { game_id, .. } => Some(game_id),
        }
    }

    /// What the board shows.
    pub(crate) fn board<'a>(
        &'a self,
        online: &'a Online,
        settings: &Settings,
    ) -> Option<Scene<'a>> {
        let table = self.table(online)?;
        let mut marks = Marks::default();
        if table.takes_input() {
            marks = Marks::aiming(&self.cursor, table.state());
            if !table.is_users_turn() {
                marks.preview = None;
            }
            self.fifth_moves.mark(&mut marks, table.state());
        }
        table.mark(&mut marks, settings);
        Some(Scene { game: &table.referee().record().game, cursor: Some(&self.cursor), marks })
    }

    /// Drops what the user was in the middle of, if the game has made it pointless. The app calls
    /// this after every event, since a clock, an engine or a host may have changed the game.
    pub(crate) fn drop_stale_input(&mut self, online: &Online) {
        let Some(table) = self.source.table(online) else { return };
        if self.position_version != table.position_version() {
            self.position_version = table.position_version();
            self.fifth_moves.clear();
            self.cursor.rejection = None;
        }
        self.confirming = self.confirming.filter(|confirmation| confirmation.is_possible(table));
        let is_draw_just_declined =
            self.local_game_mut().is_some_and(LocalGame::take_declined_draw);
        if is_draw_just_declined {
            self.cursor.rejection = Some(Rejection::DrawDeclined);
        }
    }
}

/// `escape` and `set_shown` serve both kinds of game. The other handlers only pass on to a local
/// game, since an online game's service gets the replies and the ticks itself.
impl Behaviour for GameScreen {
    fn escape(&mut self, _: &mut Context) -> bool {
        self.cursor.rejection = None;
        if self.confirming.is_some() {
            self.confirming = None;
            return true;
        }
        let was_keyboard_in_use = self.cursor.is_keyboard_in_use();
        self.cursor.clear_keyboard();
        was_keyboard_in_use
    }

    fn on_reply(&mut self, reply: Reply, cx: &mut Context) -> Option<Nav> {
        if let Some(game) = self.local_game_mut() {
            game.on_reply(reply, cx);
        }
        None
    }

    fn deadline(&self, cx: &Context) -> Option<Instant> {
        self.local_game()?.deadline(cx)
    }

    fn tick(&mut self, cx: &mut Context) {
        if let Some(game) = self.local_game_mut() {
            game.tick(cx);
        }
    }

    fn follow_settings(&mut self, before: &Settings, cx: &mut Context) {
        if let Some(game) = self.local_game_mut() {
            game.follow_settings(before, cx);
        }
    }

    fn save(&self, cx: &mut Context) {
        if let Some(game) = self.local_game() {
            game.save_before_closing(cx);
        }
    }

    fn set_shown(&mut self, is_shown: bool, cx: &mut Context) {
        self.cursor = Cursor::default();
        self.confirming = None;
        if let Some(game) = self.local_game_mut() {
            game.set_shown(is_shown, cx);
        }
    }
}
