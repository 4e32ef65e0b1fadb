//! A match at this desk. The referee rules on it; this asks each seat's controller in turn.

mod aids;
mod offering;
mod programs;
mod seating;
mod spar;
mod turns;

use std::time::{Duration, Instant};

pub use aids::{HintStep, RatingStatus, UnratedReason};
use gomoku_coach::{Hint, Reason};
use gomoku_library::BookId;
use gomoku_piskvork::OutsideEngineError;
use gomoku_record::Record;
use gomoku_referee::{Match, Proposal, RefereeError, SeatRequest};
use gomoku_rules::{Action, Colour, Level, Seat, State};
use gomoku_store::{GameId, Settings};
use seating::Seated;
pub use seating::{Controller, GameMode, Permissions};
pub use spar::{Preparation, Sparring, SparringOptions, SparringStart};

use super::{Behaviour, Nav, Route};
use crate::context::Command;
use crate::context::Context;
use crate::cursor::{Cursor, Input, Rejection};
use crate::engine_process::EngineProcess;
use crate::fifth_moves::FifthMoves;
use crate::pending::{Pending, Reply};
use crate::scene::{Marks, Scene};
use crate::task::{BookSource, BookTask, EngineReply, LoadedBook};

#[derive(Clone, Copy, Debug)]
pub enum Event {
    /// Passes, or makes one of an opening's choices.
    Act(Action),
    ConfirmFifthMoves,
    /// Asks whether the user really resigns.
    Resign,
    ConfirmResign,
    KeepPlaying,
    OfferDraw,
    AnswerDraw(bool),
    Review,
    Local(LocalEvent),
}

/// What the user can do only in a game on this computer.
#[derive(Clone, Copy, Debug)]
pub enum LocalEvent {
    Undo,
    Redo,
    Hint,
    TogglePause,
    NewGame,
    Rematch,
    /// Takes what was played out back to the screen that it came from.
    Adopt,
    Replay,
    /// Stands by the move that the coach warned of, or asks a failed engine again.
    PlayOn,
    /// Seats the built-in engine in a failed one's place.
    TakeOver,
}

impl From<LocalEvent> for crate::Event {
    fn from(event: LocalEvent) -> Self {
        Event::Local(event).into()
    }
}

/// What is going on in the present position. Any change of position replaces it.
pub enum Activity {
    /// The desk is to move, or the game is over.
    Waiting,
    SeekingHint(Pending<Option<Hint>>),
    Hinting(Hint, HintStep),
    /// The coach looks at the desk's move before the game goes on.
    Checking(Pending<Option<Reason>>),
    /// That move loses by force.
    Warning(Reason),
    /// The desk has yet to answer an offer of a draw.
    DrawOffered,
    /// A program is deciding whether to accept a draw.
    WeighingDraw(Pending<bool>),
    /// A program is to move, and waits for its book.
    ReadingBook,
    Thinking(Pending<Action>),
    /// An outside engine has been asked for its action.
    AskingEngine(Pending<EngineReply>),
    /// A program has chosen its move, which is played after a short pause.
    Chosen(Action),
    Paused,
    /// Our own engine or the coach has hit a bug.
    SearchFailed,
    EngineFailed(OutsideEngineError),
}

pub struct LocalGame {
    pub(crate) id: GameId,
    pub referee: Match,
    controllers: [Controller; 2],
    pub activity: Activity,
    pub cursor: Cursor,
    pub fifth_moves: FifthMoves,
    turn_began: Instant,
    /// The time that the present step had taken at the last tick.
    ticked: Duration,
    /// When the clock was last looked at.
    watched: Instant,
    /// The outside engine in each seat, and what the last to think has said.
    processes: [Option<EngineProcess>; 2],
    talk: Vec<String>,
    /// The position in which the computer thinks on the person's time.
    pondering: Option<(State, Pending<()>)>,
    /// The person has been asked whether they resign. The computer may go on thinking meanwhile.
    is_resigning: bool,
    /// What made the game unrated, if that happened since it was put on the board.
    help: Option<UnratedReason>,
    /// A game that goes on from another's position is not saved until the desk has moved in it.
    is_untouched_branch: bool,
    /// Where such a game came from, and how many of its steps were played there.
    pub sparring: Option<Box<Sparring>>,
    inherited: usize,
    guide: Option<Preparation>,
    /// The steps that had been taken when it first had no answer.
    unguided_since: Option<usize>,
    /// The programs wait while their book is read.
    reading_book: Option<Pending<LoadedBook>>,
    is_shown: bool,
    /// It has all the coach's help, whatever the settings say.
    pub is_coached: bool,
}

impl LocalGame {
    pub(super) fn start(mode: GameMode, cx: &mut Context) -> Self {
        Self::new(GameId::fresh(), seating::new_game(mode, cx), cx)
    }

    /// A player who has no rating yet goes on at that level afterwards.
    pub(super) fn coached(cx: &mut Context) -> Self {
        if cx.progress.rated_games.is_empty() {
            cx.settings.level = Level::MIN;
            cx.ask_disk(gomoku_store::StoreRequest::SaveSettings(cx.settings.clone()));
        }
        Self { is_coached: true, ..Self::new(GameId::fresh(), seating::first_game(cx), cx) }
    }

    pub(super) fn rematch(old: &Record, cx: &mut Context) -> Self {
        Self::new(GameId::fresh(), seating::rematch(old, cx), cx)
    }

    pub(super) fn resume(id: GameId, record: Record, cx: &mut Context) -> Self {
        let controllers = Seat::BOTH.map(|seat| Controller::resuming(record.player_in(seat)));
        Self::new(id, (record, controllers), cx)
    }

    fn new(id: GameId, seated: Seated, cx: &mut Context) -> Self {
        let mut play = Self::seated(id, seated, cx);
        let has_computer = play.controllers.iter().any(|it| matches!(it, Controller::BuiltIn(_)));
        let book =
            cx.settings.book.filter(|_| has_computer).map(|id| BookSource::Stored(BookId(id)));
        play.reading_book = book.map(|it| cx.start(|ticket| BookTask::Open { source: it, ticket }));
        play.begin_turn(cx);
        play
    }

    fn seated(id: GameId, (record, controllers): Seated, cx: &Context) -> Self {
        Self {
            id,
            ticked: record.spent,
            watched: cx.now.instant,
            referee: Match::new(record, cx.now.instant),
            controllers,
            activity: Activity::Waiting,
            cursor: Cursor::default(),
            fifth_moves: FifthMoves::default(),
            turn_began: cx.now.instant,
            processes: Default::default(),
            talk: Vec::new(),
            pondering: None,
            is_resigning: false,
            help: None,
            is_untouched_branch: false,
            is_shown: false,
            is_coached: false,
            sparring: None,
            inherited: 0,
            guide: None,
            unguided_since: None,
            reading_book: None,
        }
    }

    pub fn record(&self) -> &Record {
        self.referee.record()
    }

    pub fn state(&self) -> &State {
        self.referee.state()
    }

    pub fn permissions(&self) -> Permissions {
        Permissions::of(&self.controllers)
    }

    /// The kind of game that New game starts.
    pub fn mode(&self) -> GameMode {
        match Seat::BOTH.map(|seat| self.is_at_desk(seat)) {
            [true, true] => GameMode::TwoPlayers,
            [false, false] => GameMode::Watch,
            _ => GameMode::Computer,
        }
    }

    fn is_at_desk(&self, seat: Seat) -> bool {
        self.controllers[seat as usize] == Controller::User
    }

    /// The seat that the desk speaks for: the one to act if it is the desk's, or else the other.
    fn desk_seat(&self) -> Option<Seat> {
        let acting = self.state().acting_seat().unwrap_or(Seat::First);
        [acting, !acting].into_iter().find(|&seat| self.is_at_desk(seat))
    }

    /// The colour of the next stone, if it is for the desk to act.
    pub fn user_to_move(&self) -> Option<Colour> {
        let is_ours = self.is_at_desk(self.state().acting_seat()?);
        (is_ours && !matches!(self.activity, Activity::Paused)).then(|| self.state().turn())
    }

    /// Whether the desk may ask this of the referee, in its own turn.
    pub fn may(&self, request: SeatRequest) -> bool {
        let seat = self.user_to_move().and(self.desk_seat());
        seat.is_some_and(|seat| self.referee.check(seat, request).is_ok())
    }

    pub fn can_offer_draw(&self) -> bool {
        self.may(SeatRequest::Offer(Proposal::Draw)) || self.referee.offer().is_some()
    }

    pub fn can_resign(&self) -> bool {
        self.state().actor().and(self.desk_seat()).is_some() && self.referee.steps() > 0
    }

    pub fn is_resigning(&self) -> bool {
        self.is_resigning && self.can_resign()
    }

    pub fn can_pause(&self) -> bool {
        let runs = self.mode() == GameMode::Watch || self.record().clock.is_some();
        runs && self.permissions().pause && self.state().actor().is_some() && !self.is_held_up()
    }

    /// Where undo and redo lead, counted in steps. They come to rest at the desk's turns and the
    /// very end, or at every move where the desk only watches.
    pub fn undo_and_redo(&self) -> [Option<usize>; 2] {
        let (line, here) = (self.record().game.line(), self.referee.steps());
        let rests = |at: &usize| self.mode() == GameMode::Watch || self.is_at_desk(line[*at].seat);
        let is_offer = |at: usize| matches!(line[at].action, Action::Offer(_));
        let splits_set = |at: usize| at > 0 && is_offer(at - 1) && is_offer(at);
        let stops = || {
            (self.inherited..line.len())
                .filter(|at| rests(at) && !splits_set(*at))
                .chain([line.len()])
        };
        let targets = [stops().rfind(|&stop| stop < here), stops().find(|&stop| stop > here)];
        targets.map(|target| target.filter(|_| self.permissions().undo))
    }

    /// Whether the match has to go on with its screen left. Where the desk may pause, it waits as
    /// soon as no program owes the desk a move.
    pub(crate) fn goes_on_unattended(&self) -> bool {
        let is_thinking = matches!(
            self.activity,
            Activity::Thinking(_) | Activity::AskingEngine(_) | Activity::Chosen(_)
        );
        let must_run = !self.permissions().pause && self.state().actor().is_some();
        must_run || is_thinking && self.mode() != GameMode::Watch && self.sparring.is_none()
    }

    pub(super) fn update(&mut self, event: Event, cx: &mut Context) -> Option<Nav> {
        self.watch_flag(cx);
        self.cursor.rejection = None;
        let record = Box::new(self.record().clone());
        match event {
            Event::Local(LocalEvent::Undo) if self.fifth_moves.withdraw_last() => {}
            Event::Local(LocalEvent::Undo) => self.seek(self.undo_and_redo()[0]?, cx),
            Event::Local(LocalEvent::Redo) => self.seek(self.undo_and_redo()[1]?, cx),
            Event::Local(LocalEvent::Hint) => self.hint(cx),
            Event::Act(action) => self.cursor.rejection = self.act(action, cx).err(),
            Event::ConfirmFifthMoves => self.confirm_offers(cx)?,
            Event::Resign => self.is_resigning = self.can_resign(),
            Event::KeepPlaying => self.is_resigning = false,
            Event::ConfirmResign => {
                if std::mem::take(&mut self.is_resigning) {
                    self.request(self.desk_seat()?, SeatRequest::Resign, cx).ok()?;
                }
            }
            Event::OfferDraw if self.may(SeatRequest::Offer(Proposal::Draw)) => {
                self.request(self.desk_seat()?, SeatRequest::Offer(Proposal::Draw), cx).ok()?;
            }
            Event::AnswerDraw(yes) if matches!(self.activity, Activity::DrawOffered) => {
                self.answer(yes, cx)
            }
            Event::Local(LocalEvent::TogglePause) if matches!(self.activity, Activity::Paused) => {
                self.begin_turn(cx)
            }
            Event::Local(LocalEvent::TogglePause) => self.pause(cx),
            Event::Local(LocalEvent::PlayOn) if self.is_held_up() => self.begin_turn(cx),
            Event::Local(LocalEvent::TakeOver) => self.take_over(cx),
            Event::Local(LocalEvent::NewGame) => {
                return Some(Nav::Replace(Route::NewGame(self.mode())));
            }
            Event::Local(LocalEvent::Rematch) => {
                let again =
                    self.sparring.clone().map_or_else(|| Route::Rematch(record), Route::Spar);
                return Some(Nav::Replace(again));
            }
            Event::Local(LocalEvent::Adopt) => {
                let from = self.sparring.as_ref()?.start.record.clone();
                cx.command(Command::AdoptVariation {
                    record: from.into(),
                    moves: self.variation(),
                });
            }
            Event::Local(LocalEvent::Replay) => {
                return Some(Nav::Replace(Route::Replay(self.id, record)));
            }
            Event::Review => return Some(Nav::Replace(Route::Review(record))),
            Event::OfferDraw | Event::AnswerDraw(_) | Event::Local(LocalEvent::PlayOn) => {}
        }
        None
    }

    /// Whether the game waits for the desk's word before it goes on.
    fn is_held_up(&self) -> bool {
        use Activity::{EngineFailed, SearchFailed, Warning};
        matches!(self.activity, SearchFailed | EngineFailed(_) | Warning(_))
    }

    /// An action from the desk.
    fn act(&mut self, action: Action, cx: &mut Context) -> Result<(), Rejection> {
        let seat = self.desk_seat().ok_or(RefereeError::NotYourTurn)?;
        if matches!(self.activity, Activity::Paused) {
            return Err(Rejection::Paused);
        }
        self.referee.check(seat, SeatRequest::Act(action))?;
        (self.is_resigning, self.is_untouched_branch) = (false, false);
        if self.is_aided(&cx.settings) {
            self.unrate(UnratedReason::Aids);
        }
        let before = self.state().clone();
        let ruling = self.referee.apply(seat, SeatRequest::Act(action), cx.now.instant)?;
        self.follow(ruling, Some(before), cx);
        Ok(())
    }
}

impl Behaviour for LocalGame {
    fn scene(&self, settings: &Settings) -> Option<Scene<'_>> {
        let mut marks = Marks::default();
        if self.state().to_move().is_some() {
            marks = Marks::aiming(&self.cursor, self.state());
            marks.preview = self.user_to_move().and(marks.preview);
            self.fifth_moves.mark(&mut marks, self.state());
            self.mark_aids(&mut marks, settings);
        }
        Some(Scene { game: &self.record().game, cursor: Some(&self.cursor), marks })
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Option<Nav> {
        self.watch_flag(cx);
        match input {
            Input::Type(_) | Input::Nudge { .. } if self.mode() == GameMode::Watch => {}
            Input::Enter if self.is_held_up() && self.cursor.typed.is_empty() => {
                self.begin_turn(cx)
            }
            // Enter after a typed point was meant as a move, not as an answer to the question.
            Input::Enter if self.is_held_up() => drop(self.cursor.clear_keyboard()),
            _ => {
                let point = self.cursor.handle(input, self.referee.state())?;
                self.cursor.rejection = self.press(point, cx).err();
            }
        }
        None
    }

    fn escape(&mut self, _: &mut Context) -> bool {
        self.cursor.rejection = None;
        self.is_resigning() & std::mem::take(&mut self.is_resigning) || self.cursor.clear_keyboard()
    }

    fn on_reply(&mut self, reply: Reply, cx: &mut Context) -> Option<Nav> {
        self.watch_flag(cx);
        self.hear_book(reply, cx);
        self.hear_program(reply, cx);
        self.hear_coach(reply, cx);
        None
    }

    fn deadline(&self, cx: &Context) -> Option<Instant> {
        let times = [self.reply_due(cx), self.next_second(cx.now.instant), self.referee.deadline()];
        times.into_iter().flatten().min()
    }

    fn tick(&mut self, cx: &mut Context) {
        self.watch_flag(cx);
        self.watch_clock(cx);
        self.play_chosen(cx);
    }

    fn follow_settings(&mut self, before: &Settings, cx: &mut Context) {
        self.note_threats(cx);
        self.retune(before, cx);
        self.ponder(cx);
    }

    /// Saves the time that the player to act has used, or the game if its file has vanished.
    fn save(&self, cx: &mut Context) {
        if self.referee.steps() == 0 || self.is_untouched_branch {
        } else if self.record().clock.is_some() && self.state().actor().is_some() {
            self.save(cx);
        } else {
            cx.ask_disk(gomoku_store::StoreRequest::SaveGameIfMissing(
                self.id,
                self.record().clone().into(),
            ));
        }
    }

    fn set_shown(&mut self, is_shown: bool, cx: &mut Context) {
        (self.is_shown, self.is_resigning, self.cursor) = (is_shown, false, Cursor::default());
        self.note_threats(cx);
        self.ponder(cx);
    }
}
