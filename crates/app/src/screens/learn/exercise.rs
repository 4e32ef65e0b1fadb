//! One problem being solved.

use std::time::Instant;

use gomoku_coach::problem::{Answer, Goal, Problem, Refutation};
use gomoku_coach::progress::AttemptResult;
use gomoku_rules::{Action, ActionError, Game, Point};

use super::Event;
use super::playback::Playback;
use crate::context::Context;
use crate::cursor::{Cursor, Input};
use crate::effect::Sound;
use crate::job;
use crate::pending::{Pending, Reply};
use crate::scene::{Marks, Scene};
use crate::task::SearchTask;

pub enum Stage {
    Open,
    /// This action is being checked.
    Checking(Action, Pending<Answer>),
    Revealing(Pending<Option<Point>>),
    Revealed(Point),
    Wrong(Box<Refutation>, Playback),
    Solved,
    Failed,
}

pub struct Exercise {
    pub problem: Problem,
    pub game: Game,
    pub stage: Stage,
    /// How it has gone so far. Only the first try can count as solved.
    pub result: Option<AttemptResult>,
    cursor: Cursor,
}

impl Exercise {
    pub(super) fn new(problem: Problem) -> Self {
        let game = Game::new(problem.state.clone());
        Self { game, problem, stage: Stage::Open, result: None, cursor: Cursor::default() }
    }

    pub fn is_solved(&self) -> bool {
        matches!(self.stage, Stage::Solved)
    }

    fn awaits_move(&self) -> bool {
        matches!(self.stage, Stage::Open | Stage::Revealing(_) | Stage::Revealed(_))
            && !matches!(self.problem.goal, Goal::Choose(_))
    }

    pub(super) fn scene(&self) -> Scene<'_> {
        let aiming = self.awaits_move().then(|| Marks::aiming(&self.cursor, self.game.state()));
        let mut marks = aiming.unwrap_or_default();
        if self.problem.goal == Goal::Foul && !self.is_solved() {
            // Either would give the point away.
            (marks.hides_fouls, marks.preview) = (true, None);
        }
        match &self.stage {
            &Stage::Revealed(point) => marks.ring = Some(point),
            Stage::Wrong(refutation, playback) => {
                refutation
                    .reason
                    .iter()
                    .for_each(|it| marks.add_reason(it, self.game.state(), false));
                playback.mark(&mut marks);
            }
            _ => {}
        }
        Scene { game: &self.game, cursor: Some(&self.cursor), marks }
    }

    /// Returns the button that Enter stands for, where there is no move to make.
    pub(super) fn input(&mut self, input: Input, cx: &mut Context) -> Option<Event> {
        match (input, &self.stage) {
            _ if self.awaits_move() || matches!(input, Input::Hover(_)) => {}
            (Input::Enter | Input::Press(_), Stage::Wrong(..) | Stage::Failed) => {
                return Some(Event::TryAgain);
            }
            (Input::Enter, Stage::Solved) => return Some(Event::Next),
            _ => return None,
        }
        let point = self.cursor.handle(input, self.game.state())?;
        match (self.game.state().check(point), &self.problem.goal) {
            (Ok(_), _) | (Err(ActionError::Forbidden(..)), Goal::Foul) => {
                self.check(Action::Place(point), cx)
            }
            (Err(why), _) => self.cursor.rejection = Some(why.into()),
        }
        None
    }

    fn check(&mut self, action: Action, cx: &mut Context) {
        let (problem, before) = (self.problem.clone(), self.game.state().clone());
        if matches!(action, Action::Place(_)) && self.game.play(action).is_ok() {
            cx.sound(Sound::Stone);
        }
        let task = |ticket| {
            SearchTask::JudgeAttempt(job::JudgeAttempt { problem, state: before, action }, ticket)
        };
        self.stage = Stage::Checking(action, cx.start(task));
    }

    /// Returns the mark, if the event has changed it.
    pub(super) fn update(&mut self, event: Event, cx: &mut Context) -> Option<AttemptResult> {
        match (event, &mut self.stage) {
            (Event::Watch, Stage::Wrong(_, playback)) => playback.restart(cx),
            (Event::Choose(colour), Stage::Open | Stage::Wrong(..)) => {
                self.check(Action::Choose(colour), cx)
            }
            (Event::TryAgain, _) => self.take_back(),
            (Event::Reveal, _) => {
                self.take_back();
                let (problem, state) = (self.problem.clone(), self.game.state().clone());
                self.stage = Stage::Revealing(cx.start(|ticket| {
                    SearchTask::RevealAnswer(job::RevealAnswer { problem, state }, ticket)
                }));
                return self.note(false);
            }
            _ => {}
        }
        None
    }

    /// Goes back to the player's last turn, or to the start once solved.
    fn take_back(&mut self) {
        let played = self.game.past().count();
        self.game.seek(if self.is_solved() { 0 } else { played - played % 2 });
        (self.stage, self.cursor) = (Stage::Open, Cursor::default());
    }

    fn note(&mut self, is_solved: bool) -> Option<AttemptResult> {
        let result = match (self.result, is_solved) {
            (None, true) => AttemptResult::Solved,
            (None, false) => AttemptResult::Failed,
            (Some(AttemptResult::Failed), true) => AttemptResult::SolvedOnRetry,
            _ => return None,
        };
        Some(*self.result.insert(result))
    }

    /// Returns the mark, if the reply has changed it.
    pub(super) fn on_reply(&mut self, reply: Reply, cx: &mut Context) -> Option<AttemptResult> {
        self.stage = match &self.stage {
            Stage::Revealing(pending) => {
                pending.accept(reply)?.ok().flatten().map_or(Stage::Failed, Stage::Revealed)
            }
            Stage::Checking(action, pending) => match pending.accept(reply)? {
                Ok(Answer::Refuted(refutation)) => {
                    let playback = Playback::new(refutation.line.clone(), cx);
                    Stage::Wrong(refutation.into(), playback)
                }
                Ok(Answer::Reply(point)) => {
                    self.game.play(Action::Place(point)).map_or(Stage::Failed, |()| Stage::Open)
                }
                Ok(Answer::Solved) => {
                    // The refusal of a foul shows why it is one.
                    let refusal = self.game.state().allows(*action).err();
                    self.cursor.rejection =
                        refusal.filter(|_| self.problem.goal == Goal::Foul).map(Into::into);
                    cx.sound(Sound::Victory);
                    Stage::Solved
                }
                Err(_) => Stage::Failed,
            },
            _ => return None,
        };
        matches!(self.stage, Stage::Wrong(..) | Stage::Solved)
            .then(|| self.note(self.is_solved()))?
    }

    pub(super) fn deadline(&self) -> Option<Instant> {
        let Stage::Wrong(_, playback) = &self.stage else { return None };
        playback.deadline()
    }

    pub(super) fn tick(&mut self, cx: &mut Context) {
        if let Stage::Wrong(_, playback) = &mut self.stage {
            playback.tick(cx);
        }
    }
}
