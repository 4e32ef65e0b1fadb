//! A game on this computer, between people, the built-in engine and outside engines.
//!
//! A [`Match`] referees it. Each seat has a [`Controller`], which is asked for its step in turn,
//! and the [`Activity`] says what the game waits for. A *step* is any action in a game, such as a
//! stone, a swap or a resignation. The *user* is whoever sits at this computer, in one seat or in
//! both.

mod activity;
mod aids;
mod clock;
mod preparation;
mod programs;
mod rating;
mod requests;
mod seating;
mod sparring;
mod turns;

use std::time::Instant;

pub use activity::{Activity, HintStep};
use clock::ClockWatch;
use gomoku_record::Record;
use gomoku_referee::Match;
use gomoku_rules::{Colour, Level, Seat, State};
use gomoku_store::{GameId, Settings, StoreRequest};
pub use preparation::Preparation;
use preparation::PreparationState;
use programs::Programs;
pub use rating::{Rating, RatingReport, RatingStatus, UnratedReason};
use seating::Setup;
pub use seating::{Controller, GameMode};
use sparring::SparringState;
pub use sparring::{Sparring, SparringOptions, SparringStart};

use crate::context::Context;
use crate::pending::Reply;

pub struct LocalGame {
    pub(crate) id: GameId,
    pub referee: Match,
    pub activity: Activity,
    /// Who plays each seat, the first seat first.
    controllers: [Controller; 2],
    programs: Programs,
    /// The opening book or the repertoire that the programs play from.
    preparation: PreparationState,
    /// The origin of a *sparring* game, which plays out a position from another screen.
    sparring: Option<SparringState>,
    clock_watch: ClockWatch,
    turn_began: Instant,
    /// Grows whenever the position changes.
    position_version: u32,
    /// Whether an offer of a draw has been declined, and the screen has yet to say so.
    has_declined_draw: bool,
    /// What made the game unrated, if that has happened since it was put on the board.
    unrated_reason: Option<UnratedReason>,
    /// Whether the user gets all the coach's help, whatever the settings say.
    is_coached: bool,
    /// Whether the game's screen is in front. A game that is out of sight makes no sound.
    is_shown: bool,
}

impl LocalGame {
    pub(crate) fn new(mode: GameMode, cx: &mut Context) -> Self {
        Self::start(GameId::fresh(), Setup::for_mode(mode, cx), cx)
    }

    /// A newcomer's game against the lowest level. If the player has no rating yet, that level also
    /// becomes their setting.
    pub(crate) fn coached(cx: &mut Context) -> Self {
        if cx.progress.rated_games.is_empty() {
            cx.settings.level = Level::MIN;
            cx.ask_disk(StoreRequest::SaveSettings(cx.settings.clone()));
        }
        let mut game = Self::start(GameId::fresh(), Setup::first_game(cx), cx);
        game.is_coached = true;
        game
    }

    pub(crate) fn rematch(old: &Record, cx: &mut Context) -> Self {
        Self::start(GameId::fresh(), Setup::rematch(old, cx), cx)
    }

    pub(crate) fn resume(id: GameId, record: Record, cx: &mut Context) -> Self {
        Self::start(id, Setup::resuming(record), cx)
    }

    fn start(id: GameId, setup: Setup, cx: &mut Context) -> Self {
        let mut game = Self::set_up(id, setup, cx.now.instant);
        game.load_users_book(cx);
        game.begin_turn(cx);
        game
    }

    /// Makes the game, in which nobody has been asked to move yet.
    fn set_up(id: GameId, setup: Setup, now: Instant) -> Self {
        Self {
            id,
            clock_watch: ClockWatch::new(setup.record.spent, now),
            referee: Match::new(setup.record, now),
            activity: Activity::Waiting,
            controllers: setup.controllers,
            programs: Programs::default(),
            preparation: PreparationState::default(),
            sparring: None,
            turn_began: now,
            position_version: 0,
            has_declined_draw: false,
            unrated_reason: None,
            is_coached: false,
            is_shown: false,
        }
    }

    pub fn record(&self) -> &Record {
        self.referee.record()
    }

    pub fn state(&self) -> &State {
        self.referee.state()
    }

    pub fn is_over(&self) -> bool {
        self.state().outcome().is_some()
    }

    pub fn mode(&self) -> GameMode {
        match &self.controllers {
            [Controller::User, Controller::User] => GameMode::TwoPlayers,
            [Controller::User, _] | [_, Controller::User] => GameMode::Computer,
            _ => GameMode::Watch,
        }
    }

    /// Whether programs play both seats.
    pub fn is_watched(&self) -> bool {
        self.mode() == GameMode::Watch
    }

    /// The colour of the next stone, if the user can take a step right now.
    pub fn user_to_move(&self) -> Option<Colour> {
        let is_users_turn = self.is_user(self.state().acting_seat()?) && !self.is_paused();
        is_users_turn.then_some(self.state().turn())
    }

    pub fn is_paused(&self) -> bool {
        matches!(self.activity, Activity::Paused)
    }

    /// Whether the game goes on although its screen has been left. It does so until the program has
    /// answered the user's last move.
    pub(crate) fn goes_on_unattended(&self) -> bool {
        self.activity.is_program_moving() && !self.is_watched() && !self.is_sparring()
    }

    pub(super) fn position_version(&self) -> u32 {
        self.position_version
    }

    /// Returns `true` once for each offer of a draw that is declined.
    pub(super) fn take_declined_draw(&mut self) -> bool {
        std::mem::take(&mut self.has_declined_draw)
    }

    pub(super) fn on_reply(&mut self, reply: Reply, cx: &mut Context) {
        self.update_referee(cx);
        self.on_book_reply(reply, cx);
        self.on_program_reply(reply, cx);
        self.on_coach_reply(reply, cx);
    }

    pub(super) fn deadline(&self, cx: &Context) -> Option<Instant> {
        let deadlines = [
            self.chosen_step_due(&cx.settings),
            self.next_clock_change(cx.now.instant),
            self.referee.deadline(),
        ];
        deadlines.into_iter().flatten().min()
    }

    pub(super) fn tick(&mut self, cx: &mut Context) {
        self.update_referee(cx);
        self.follow_running_clock(cx);
        self.play_chosen_step_if_due(cx);
    }

    pub(super) fn follow_settings(&mut self, before: &Settings, cx: &mut Context) {
        self.unrate_if_threats_are_shown(cx);
        self.follow_computer_settings(before, cx);
        self.update_pondering(cx);
    }

    pub(super) fn set_shown(&mut self, is_shown: bool, cx: &mut Context) {
        self.is_shown = is_shown;
        self.unrate_if_threats_are_shown(cx);
        self.update_pondering(cx);
    }

    fn controller(&self, seat: Seat) -> &Controller {
        &self.controllers[seat as usize]
    }

    fn is_user(&self, seat: Seat) -> bool {
        *self.controller(seat) == Controller::User
    }
}
