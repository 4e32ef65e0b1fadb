//! A game in progress: turns, undo, and what a person can do.

mod aids;
mod aim;
mod clock;
mod computers;
mod seating;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Instant;

pub use aids::{Help, HintStep, Stakes};
pub use aim::Aim;
use clock::Stopwatch;
pub use seating::Mode;

use super::guest::{Guest, Mishap};
use super::learn::{Entrance, Learn};
use super::search::{Pending, Reply};
use super::study::{Document, Origin, Study};
use super::tutor::{Question, Ticket};
use super::{Context, Screen, Sound};
use crate::coach::{Hint, Reason};
use crate::game::{Action, Colour, Illegal, Point, PointError, State, Step};
use crate::record::Record;
use crate::store::{GameId, Request, Settings};

#[derive(Clone, Copy, Debug)]
pub enum Event {
    Point(Option<Point>),
    Press(Point),
    Type(char),
    Nudge {
        right: isize,
        up: isize,
    },
    Enter,
    Erase,
    Escape,
    Undo,
    Redo,
    Hint,
    /// Passes, or makes one of an opening's choices.
    Act(Action),
    /// Asks whether the person really resigns.
    Resign,
    AnswerResign(bool),
    OfferDraw,
    AnswerDraw(bool),
    TogglePause,
    NewGame,
    Rematch,
    Replay,
    Review,
    /// Stands by the move that the coach warned of, or asks a failed engine again.
    PlayOn,
    /// Seats the built-in engine in a failed one's place.
    TakeOver,
    Reply(Reply),
}

/// Why a move was not played, or a draw not agreed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    NotAPoint(PointError),
    NotYourTurn,
    Paused,
    DrawDeclined,
    Illegal(Illegal),
}

/// What is going on in the present position. Any change of position replaces it.
pub enum Activity {
    /// A person is to move, or the game is over.
    Waiting,
    SeekingHint(Ticket),
    Hinting(Hint, HintStep),
    /// The coach looks at the person's move before the game goes on.
    Checking(Ticket),
    /// That move loses by force.
    Warning(Reason),
    /// The other person has yet to answer an offer of a draw.
    DrawOffered,
    /// The computer is deciding whether to accept a draw.
    WeighingDraw(Ticket),
    Thinking(Pending),
    /// A program has chosen its move, which is played after a short pause.
    Chosen(Step),
    /// Two computers, or the clocks, stand still.
    Paused,
    EngineFailed,
    GuestFailed(Mishap),
}

pub struct Play {
    id: GameId,
    record: Record,
    activity: Activity,
    turn_began: Instant,
    stopwatch: Stopwatch,
    /// The outside engine in each seat, and what the last to think has said.
    guests: [Option<Guest>; 2],
    talk: Vec<String>,
    aim: Aim,
    refusal: Option<Refusal>,
    /// The person has been asked whether they resign. The computer may go on thinking meanwhile.
    is_resigning: bool,
    /// What made the game unrated, if that happened since it was put on the board.
    help: Option<Help>,
    /// A game that goes on from another's position is not saved until the person has moved in it.
    is_untouched_branch: bool,
}

impl Play {
    pub(super) fn start(mode: Mode, cx: &mut Context) -> Self {
        Self::resume(GameId::fresh(), seating::new_game(mode, cx), cx)
    }

    /// A new game that goes on from the cursor of `record`.
    pub(super) fn branch(record: &Record, cx: &mut Context) -> Option<Self> {
        let record = Record { aided: true, ..seating::branch(record, cx)? };
        Some(Self { is_untouched_branch: true, ..Self::resume(GameId::fresh(), record, cx) })
    }

    pub(super) fn resume(id: GameId, mut record: Record, cx: &mut Context) -> Self {
        let mut play = Self {
            id,
            stopwatch: Stopwatch::at(std::mem::take(&mut record.spent)),
            record,
            guests: Default::default(),
            talk: Vec::new(),
            activity: Activity::Waiting,
            turn_began: cx.now.instant,
            aim: Aim::default(),
            refusal: None,
            is_resigning: false,
            help: None,
            is_untouched_branch: false,
        };
        play.begin_turn(cx);
        play
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn state(&self) -> &State {
        self.record.game.state()
    }

    pub fn mode(&self) -> Mode {
        Mode::of(&self.record)
    }

    pub fn activity(&self) -> &Activity {
        &self.activity
    }

    pub fn aim(&self) -> &Aim {
        &self.aim
    }

    pub fn refusal(&self) -> Option<&Refusal> {
        self.refusal.as_ref()
    }

    fn is_person(&self, colour: Colour) -> bool {
        self.record.seated(self.state().seat(colour)).is_person()
    }

    /// The colour of the next stone, if it is for a person to act.
    pub fn person_to_move(&self) -> Option<Colour> {
        let is_person = self.is_person(self.state().actor()?);
        (is_person && !matches!(self.activity, Activity::Paused)).then(|| self.state().turn())
    }

    /// Whether a person is to move, with the opening over.
    pub fn is_open_to_person(&self) -> bool {
        self.person_to_move().is_some() && self.state().duty().is_none()
    }

    pub fn can_pass(&self) -> bool {
        self.can_offer_draw() && self.state().rule().allows_passing()
    }

    /// Nobody passes or offers a draw in the first three moves.
    pub fn can_offer_draw(&self) -> bool {
        self.is_open_to_person() && self.state().board().stones().nth(2).is_some()
    }

    /// Who would resign: the person to move, or the one who waits for the computer.
    pub fn resigner(&self) -> Option<Colour> {
        let to_move = self.state().actor().filter(|_| self.played() > 0)?;
        [to_move, !to_move].into_iter().find(|&colour| self.is_person(colour))
    }

    pub fn is_resigning(&self) -> bool {
        self.is_resigning && self.resigner().is_some()
    }

    fn played(&self) -> usize {
        self.record.game.past().count()
    }

    /// The places in the game, counted in steps, at which undo and redo come to rest: a person's
    /// turns and the very end, or every move where no person plays.
    fn stops(&self) -> Vec<usize> {
        let line = self.record.game.line();
        let rests = |at: &usize| {
            self.mode() == Mode::Watch || self.record.seated(line[*at].seat).is_person()
        };
        (0..line.len()).filter(rests).chain([line.len()]).collect()
    }

    pub fn undo_target(&self) -> Option<usize> {
        let played = self.played();
        self.stops().into_iter().rfind(|&stop| stop < played)
    }

    pub fn redo_target(&self) -> Option<usize> {
        let played = self.played();
        self.stops().into_iter().find(|&stop| stop > played)
    }

    /// Returns the screen to go to, if the event leads to another.
    pub(super) fn update(&mut self, event: Event, cx: &mut Context) -> Option<Screen> {
        self.watch_flag(cx);
        if !matches!(event, Event::Point(_) | Event::Reply(_)) {
            self.refusal = None;
        }
        match event {
            Event::Point(point) => self.aim.point_at(point),
            Event::Press(point) => {
                self.aim.drop_keys();
                self.refusal = self.act(self.state().action_at(point), cx).err();
            }
            Event::Type(_) | Event::Nudge { .. } if self.mode() == Mode::Watch => {}
            Event::Type(character) => self.aim.push(character),
            Event::Nudge { right, up } => self.aim.nudge(right, up, self.record.game.state()),
            // Enter after a typed point was meant as a move, not as an answer to the question.
            Event::Enter if self.is_held_up() && !self.aim.typed().is_empty() => {
                self.aim.drop_keys()
            }
            Event::Enter | Event::PlayOn if self.is_held_up() => self.begin_turn(cx),
            Event::Enter => {
                let point = self.aim.enter()?.map_err(Refusal::NotAPoint);
                self.refusal = point.and_then(|it| self.act(self.state().action_at(it), cx)).err();
            }
            Event::Erase => self.aim.erase(),
            Event::Escape if self.is_resigning() => self.is_resigning = false,
            Event::Escape if self.aim.uses_keys() => self.aim.drop_keys(),
            Event::Escape => return Some(Screen::Home),
            Event::Undo => self.seek(self.undo_target()?, cx),
            Event::Redo => self.seek(self.redo_target()?, cx),
            Event::Hint => self.hint(cx),
            Event::PlayOn => {}
            Event::TakeOver => self.take_over(cx),
            Event::Act(Action::Pass) if !self.can_pass() => {}
            Event::Act(action) => self.refusal = self.act(action, cx).err(),
            Event::OfferDraw => self.offer_draw(cx),
            Event::AnswerDraw(agrees) if matches!(self.activity, Activity::DrawOffered) => {
                self.answer_draw(agrees, cx);
            }
            Event::AnswerDraw(_) => {}
            Event::Resign => self.is_resigning = self.resigner().is_some(),
            Event::AnswerResign(agrees) => {
                if std::mem::take(&mut self.is_resigning) && agrees {
                    self.commit(self.timed(Action::Resign(self.resigner()?), cx), cx);
                }
            }
            Event::TogglePause => self.toggle_pause(cx),
            Event::NewGame => return Some(Screen::Play(Self::start(self.mode(), cx))),
            Event::Rematch => {
                let record = seating::rematch(&self.record, cx);
                return Some(Screen::Play(Self::resume(GameId::fresh(), record, cx)));
            }
            Event::Replay => {
                let document = Document::saved(self.id, self.record.clone());
                return Some(Study::screen(document, Origin::Home));
            }
            Event::Review => {
                let entrance = Entrance::Review(Box::new(self.record.clone()), Origin::Home);
                return Some(Screen::Learn(Learn::enter(entrance, cx)));
            }
            Event::Reply(reply) => self.hear(reply, cx),
        }
        None
    }

    pub(super) fn deadline(&self, settings: &Settings, now: Instant) -> Option<Instant> {
        self.reply_due(settings).or_else(|| self.next_second(now))
    }

    pub(super) fn tick(&mut self, cx: &mut Context) {
        self.watch_clock(cx);
        self.play_chosen(cx);
    }

    /// Saves the time that the player to act has used, or the game if its file has vanished.
    pub(super) fn keep(&self, cx: &mut Context) {
        if self.played() == 0 || self.is_untouched_branch {
            return;
        }
        if self.record.clock.is_some() && self.state().actor().is_some() {
            self.save(cx);
        } else {
            cx.ask_disk(Request::Keep(self.id, Arc::new(self.record.clone())));
        }
    }

    /// Whether the game waits for the person's word before it goes on.
    fn is_held_up(&self) -> bool {
        matches!(
            self.activity,
            Activity::EngineFailed | Activity::GuestFailed(_) | Activity::Warning(_)
        )
    }

    /// A person's action.
    fn act(&mut self, action: Action, cx: &mut Context) -> Result<(), Refusal> {
        if self.state().to_move().is_some() && self.person_to_move().is_none() {
            let is_paused = matches!(self.activity, Activity::Paused) && self.mode() != Mode::Watch;
            return Err(if is_paused { Refusal::Paused } else { Refusal::NotYourTurn });
        }
        self.state().allows(action).map_err(Refusal::Illegal)?;
        let before = self.state().clone();
        (self.is_resigning, self.is_untouched_branch) = (false, false);
        if cx.settings.aids.threats || cx.settings.aids.warnings {
            self.unrate(Help::Aids);
        }
        if self.advance(self.timed(action, cx), cx) && !self.check(before, cx) {
            self.begin_turn(cx);
        }
        Ok(())
    }

    fn offer_draw(&mut self, cx: &mut Context) {
        self.activity = match self.mode() {
            _ if !self.can_offer_draw() => return,
            Mode::TwoPlayers => Activity::DrawOffered,
            _ => Activity::WeighingDraw(Ticket::ask(Question::Draw(self.state().clone()), cx)),
        };
    }

    fn answer_draw(&mut self, agrees: bool, cx: &mut Context) {
        if agrees {
            self.commit(self.timed(Action::Agree, cx), cx);
        } else {
            self.begin_turn(cx);
            self.refusal = Some(Refusal::DrawDeclined);
        }
    }

    /// `action`, as decided on just now.
    fn timed(&self, action: Action, cx: &Context) -> Step {
        Step { action, took: Some(self.stopwatch.read(cx.now.instant)) }
    }

    fn commit(&mut self, step: Step, cx: &mut Context) {
        if self.advance(step, cx) {
            self.begin_turn(cx);
        }
    }

    /// Plays and saves a step, and says whether it was legal.
    fn advance(&mut self, step: Step, cx: &mut Context) -> bool {
        let action = step.action;
        if self.record.game.play(step).is_err() {
            // A person's moves are checked beforehand, so the illegal move came from the engine.
            self.halt(Activity::EngineFailed, cx);
            return false;
        }
        self.stopwatch = Stopwatch::default();
        if let Action::Place(_) | Action::Offer(_) = action {
            cx.sound(Sound::Stone);
        }
        if let Some(outcome) = self.state().outcome() {
            let person_won = outcome.winner().is_some_and(|winner| self.is_person(winner));
            cx.sound(if person_won { Sound::Victory } else { Sound::End });
            self.rate(cx);
            self.guests = Default::default();
        }
        self.save(cx);
        true
    }

    fn seek(&mut self, moves: usize, cx: &mut Context) {
        self.record.game.seek(moves);
        self.unrate(Help::Undo);
        (self.stopwatch, self.is_resigning) = Default::default();
        self.save(cx);
        if self.mode() == Mode::Watch && self.state().to_move().is_some() {
            self.activity = Activity::Paused;
        } else {
            self.begin_turn(cx);
        }
    }

    fn begin_turn(&mut self, cx: &mut Context) {
        self.turn_began = cx.now.instant;
        self.refusal = None;
        self.note_threats(cx);
        self.stopwatch.start(cx.now.instant);
        let state = self.state();
        let is_stuck = || state.size().points().all(|point| state.check(point).is_err());
        self.activity = match state.acting_seat() {
            Some(seat) if !self.record.seated(seat).is_person() => self.think(seat, cx),
            // Under Renju, every free point can be forbidden.
            Some(_) if state.duty().is_none() && is_stuck() => {
                Activity::Chosen(Action::Pass.into())
            }
            _ => Activity::Waiting,
        };
    }

    pub fn can_pause(&self) -> bool {
        let runs = self.mode() == Mode::Watch || self.record.clock.is_some();
        runs && self.state().actor().is_some() && !self.is_held_up()
    }

    fn toggle_pause(&mut self, cx: &mut Context) {
        if matches!(self.activity, Activity::Paused) {
            self.begin_turn(cx);
        } else {
            self.pause(cx);
        }
    }

    pub(super) fn pause(&mut self, cx: &Context) {
        if self.can_pause() {
            self.halt(Activity::Paused, cx);
        }
    }

    /// Stops the clock, for an activity in which nobody is thinking.
    fn halt(&mut self, activity: Activity, cx: &Context) {
        self.stopwatch.stop(cx.now.instant);
        self.activity = activity;
    }

    fn save(&self, cx: &mut Context) {
        if self.is_untouched_branch {
            return;
        }
        let spent =
            self.record.clock.map(|_| self.stopwatch.read(cx.now.instant)).unwrap_or_default();
        cx.ask_disk(match self.played() {
            0 => Request::Discard(self.id),
            _ => Request::Save(self.id, Arc::new(Record { spent, ..self.record.clone() })),
        });
    }
}
