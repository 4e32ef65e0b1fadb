//! A game in progress: turns, the computer's moves, undo and hints.

mod aids;
mod aim;
mod seating;

use std::sync::Arc;
use std::time::{Duration, Instant};

pub use aids::HintStep;
pub use aim::Aim;
pub use seating::Mode;

use super::context::beat;
use super::learn::{Entrance, Learn};
use super::search::{Pending, Reply};
use super::study::{Document, Origin, Study};
use super::tutor::Ticket;
use super::{Context, Screen, Sound, line};
use crate::coach::{Hint, Reason};
use crate::game::{Action, Colour, Computer, Illegal, Player, Point, PointError, State, Step};
use crate::record::Record;
use crate::store::{GameId, Request, Settings};

/// An answer that comes sooner feels like part of the person's own click.
const REPLY_PAUSE: Duration = Duration::from_millis(400);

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
    Resign,
    TogglePause,
    NewGame,
    Rematch,
    Replay,
    Review,
    /// Stands by the move that the coach warned of.
    PlayOn,
    Reply(Reply),
}

/// Why a move was not played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    NotAPoint(PointError),
    NotYourTurn,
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
    Thinking(Pending),
    /// A move that no person makes waits for its moment.
    Chosen(Step),
    /// Two computers stand still.
    Paused,
    EngineFailed,
}

pub struct Play {
    id: GameId,
    record: Record,
    activity: Activity,
    turn_began: Instant,
    aim: Aim,
    refusal: Option<Refusal>,
}

impl Play {
    pub(super) fn start(mode: Mode, cx: &mut Context) -> Self {
        Self::resume(GameId::fresh(), seating::new_game(mode, cx), cx)
    }

    /// A new game that goes on from the cursor of `record`.
    pub(super) fn branch(record: &Record, cx: &mut Context) -> Option<Self> {
        let record = Record { aided: true, ..seating::branch(record, cx)? };
        let play = Self::resume(GameId::fresh(), record, cx);
        play.save(cx);
        Some(play)
    }

    pub(super) fn resume(id: GameId, record: Record, cx: &mut Context) -> Self {
        let mut play = Self {
            id,
            record,
            activity: Activity::Waiting,
            turn_began: cx.now.instant,
            aim: Aim::default(),
            refusal: None,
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
        matches!(self.record.player(colour), Player::Person(_))
    }

    pub fn person_to_move(&self) -> Option<Colour> {
        self.state().to_move().filter(|&colour| self.is_person(colour))
    }

    /// Who would resign: the person to move, or the one who waits for the computer.
    pub fn resigner(&self) -> Option<Colour> {
        let to_move = self.state().to_move().filter(|_| self.played() > 0)?;
        [to_move, !to_move].into_iter().find(|&colour| self.is_person(colour))
    }

    fn played(&self) -> usize {
        self.record.game.past().count()
    }

    /// The places in the game, counted in moves, at which undo and redo come to rest: a person's
    /// turns and the very end, or every move where no person plays.
    fn stops(&self) -> Vec<usize> {
        let line = line(&self.record.game);
        let rests = |at: &usize| self.mode() == Mode::Watch || self.is_person(line[*at].turn);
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
        if !matches!(event, Event::Point(_) | Event::Reply(_)) {
            self.refusal = None;
        }
        match event {
            Event::Point(point) => self.aim.point_at(point),
            Event::Press(point) => {
                self.aim.drop_keys();
                self.refusal = self.place(point, cx).err();
            }
            Event::Type(_) | Event::Nudge { .. } if self.mode() == Mode::Watch => {}
            Event::Type(character) => self.aim.push(character),
            Event::Nudge { right, up } => self.aim.nudge(right, up, self.record.game.state()),
            Event::Enter
                if matches!(self.activity, Activity::EngineFailed | Activity::Warning(_)) =>
            {
                self.begin_turn(cx)
            }
            Event::Enter => {
                let point = self.aim.enter()?.map_err(Refusal::NotAPoint);
                self.refusal = point.and_then(|point| self.place(point, cx)).err();
            }
            Event::Erase => self.aim.erase(),
            Event::Escape if self.aim.uses_keys() => self.aim.drop_keys(),
            Event::Escape => return Some(Screen::Home),
            Event::Undo => self.seek(self.undo_target()?, cx),
            Event::Redo => self.seek(self.redo_target()?, cx),
            Event::Hint => self.hint(cx),
            Event::PlayOn if matches!(self.activity, Activity::Warning(_)) => self.begin_turn(cx),
            Event::PlayOn => {}
            Event::Resign => self.commit(Action::Resign(self.resigner()?).into(), cx),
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

    pub(super) fn deadline(&self, settings: &Settings) -> Option<Instant> {
        let pause = if self.mode() == Mode::Watch { beat(settings.pace) } else { REPLY_PAUSE };
        matches!(self.activity, Activity::Chosen(_)).then(|| self.turn_began + pause)
    }

    pub(super) fn tick(&mut self, cx: &mut Context) {
        if let Activity::Chosen(step) = &self.activity
            && self.deadline(&cx.settings).is_some_and(|due| due <= cx.now.instant)
        {
            self.commit(step.clone(), cx);
        }
    }

    /// A new difficulty or style takes over at once, even in the middle of a search.
    pub(super) fn follow_settings(&mut self, cx: &mut Context) {
        let changed = self.seat_computers(cx.settings.computer);
        if changed && matches!(self.activity, Activity::Thinking(_) | Activity::Chosen(_)) {
            self.begin_turn(cx);
        }
    }

    /// Says whether that changed anything. A finished game keeps the players who played it.
    fn seat_computers(&mut self, wanted: Computer) -> bool {
        let mut changed = false;
        for player in [&mut self.record.first, &mut self.record.second] {
            if let Player::Computer(computer) = player
                && self.record.game.state().to_move().is_some()
            {
                changed |= std::mem::replace(computer, wanted) != wanted;
            }
        }
        self.record.aided |= changed && self.played() > 1;
        changed
    }

    fn place(&mut self, point: Point, cx: &mut Context) -> Result<(), Refusal> {
        if self.state().to_move().is_some() && self.person_to_move().is_none() {
            return Err(Refusal::NotYourTurn);
        }
        self.state().check(point).map_err(Refusal::Illegal)?;
        let before = self.state().clone();
        self.record.aided |= cx.settings.aids.threats || cx.settings.aids.warnings;
        if self.advance(self.timed(Action::Place(point), cx), cx) && !self.check(before, point, cx)
        {
            self.begin_turn(cx);
        }
        Ok(())
    }

    /// `action`, as decided on just now.
    fn timed(&self, action: Action, cx: &Context) -> Step {
        Step { action, took: Some(cx.now.instant.saturating_duration_since(self.turn_began)) }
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
            // A person's moves have been checked, so this one is the engine's.
            self.activity = Activity::EngineFailed;
            return false;
        }
        if let Action::Place(_) = action {
            cx.sound(Sound::Stone);
        }
        if let Some(outcome) = self.state().outcome() {
            let person_won = outcome.winner().is_some_and(|winner| self.is_person(winner));
            cx.sound(if person_won { Sound::Victory } else { Sound::End });
            self.rate(cx);
        }
        self.save(cx);
        true
    }

    fn seek(&mut self, moves: usize, cx: &mut Context) {
        self.record.game.seek(moves);
        self.record.aided = true;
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
        self.seat_computers(cx.settings.computer);
        let state = self.state();
        self.activity = match state.to_move().map(|colour| self.record.player(colour)) {
            Some(&Player::Computer(computer)) => {
                Activity::Thinking(Pending::start(state, computer, cx))
            }
            // Under Renju, every free point can be forbidden.
            Some(_) if state.size().points().all(|point| state.check(point).is_err()) => {
                Activity::Chosen(Action::Pass.into())
            }
            _ => Activity::Waiting,
        };
    }

    fn toggle_pause(&mut self, cx: &mut Context) {
        match self.activity {
            Activity::Paused => self.begin_turn(cx),
            Activity::Thinking(_) | Activity::Chosen(_) if self.mode() == Mode::Watch => {
                self.activity = Activity::Paused;
            }
            _ => {}
        }
    }

    fn hear(&mut self, reply: Reply, cx: &mut Context) {
        match &self.activity {
            Activity::Thinking(search) if search.awaits(&reply) => {
                let step = reply.action.map(|action| self.timed(action, cx));
                self.activity = step.map_or(Activity::EngineFailed, Activity::Chosen);
                self.tick(cx);
            }
            // The reply is to a position that has been left.
            _ => {}
        }
    }

    fn save(&self, cx: &mut Context) {
        cx.ask_disk(match self.played() {
            0 => Request::Discard(self.id),
            _ => Request::Save(self.id, Arc::new(self.record.clone())),
        });
    }
}
