//! One puzzle being solved.

use super::Event;
use crate::app::aim::{Aim, Input};
use crate::app::context::{Context, Sound, moment};
use crate::app::pending::{Pending, Reply};
use crate::app::scene::{Marks, Scene};
use crate::app::task::Task;
use crate::coach::puzzle::{Answer, Puzzle};
use crate::game::{Action, Game, Point};
use crate::store::Progress;

pub enum Stage {
    Open,
    /// The last move is being checked.
    Checking(Pending<Answer>),
    Revealing(Pending<Option<Point>>),
    Revealed(Point),
    /// The last move is met by this line, which wins by force if `loses`.
    Wrong {
        line: Vec<Point>,
        loses: bool,
    },
    Solved,
    Failed,
}

pub struct Exercise {
    pub puzzle: Puzzle,
    pub game: Game,
    pub stage: Stage,
    /// A puzzle whose answer was shown does not count as solved, and comes back.
    pub peeked: bool,
    aim: Aim,
}

impl Exercise {
    pub(super) fn new(puzzle: Puzzle) -> Self {
        let game = Game::new(puzzle.state.clone());
        Self { game, puzzle, stage: Stage::Open, peeked: false, aim: Aim::default() }
    }

    fn awaits_move(&self) -> bool {
        matches!(self.stage, Stage::Open | Stage::Revealing(_) | Stage::Revealed(_))
    }

    pub(super) fn scene(&self) -> Scene<'_> {
        let aiming = self.awaits_move().then(|| Marks::aiming(&self.aim, self.game.state()));
        let mut marks = aiming.unwrap_or_default();
        match &self.stage {
            &Stage::Revealed(point) => marks.ring = Some(point),
            Stage::Wrong { line, loses: true } => marks.add_line(line),
            Stage::Wrong { line, loses: false } => marks.ghosts.extend(line.first()),
            _ => {}
        }
        Scene { game: &self.game, aim: Some(&self.aim), marks }
    }

    /// Returns the button that Enter stands for, where there is no move to make.
    pub(super) fn input(&mut self, input: Input, cx: &mut Context) -> Option<Event> {
        match (input, &self.stage) {
            _ if self.awaits_move() || matches!(input, Input::Hover(_)) => {}
            (Input::Enter, Stage::Wrong { .. } | Stage::Failed) => return Some(Event::TryAgain),
            (Input::Enter, _) => return Some(Event::Next),
            _ => return None,
        }
        let (point, before) =
            (self.aim.handle(input, self.game.state())?, self.game.state().clone());
        self.game
            .play(Action::Place(point))
            .map_err(|why| self.aim.rebuff = Some(why.into()))
            .ok()?;
        cx.sound(Sound::Stone);
        self.stage = Stage::Checking(
            cx.start(|to| Task::JudgeAttempt(self.puzzle.clone(), before, point, to)),
        );
        None
    }

    /// Goes back to the player's last turn, or to the start once solved.
    pub(super) fn try_again(&mut self, reveals: bool, cx: &mut Context) {
        let played = self.game.past().count();
        self.game.seek(if matches!(self.stage, Stage::Solved) { 0 } else { played - played % 2 });
        (self.stage, self.aim) = (Stage::Open, Aim::default());
        if reveals {
            let task = |to| Task::RevealAnswer(self.puzzle.clone(), self.game.state().clone(), to);
            (self.stage, self.peeked) = (Stage::Revealing(cx.start(task)), true);
        }
    }

    pub(super) fn hear(&mut self, reply: &mut Reply, cx: &mut Context) -> Option<()> {
        self.stage = match &self.stage {
            Stage::Revealing(pending) => {
                pending.accept(reply)?.ok().flatten().map_or(Stage::Failed, Stage::Revealed)
            }
            Stage::Checking(pending) => match pending.accept(reply)? {
                Ok(Answer::Refuted { line, loses }) => Stage::Wrong { line, loses },
                Ok(Answer::Reply(point)) => {
                    self.game.play(Action::Place(point)).map_or(Stage::Failed, |()| Stage::Open)
                }
                Ok(Answer::Solved) => {
                    cx.sound(Sound::Victory);
                    if !self.peeked {
                        let solved = [(self.puzzle.id(), moment(cx.now.wall))].into();
                        cx.achieve(Progress { solved, ..Progress::default() });
                    }
                    Stage::Solved
                }
                _ => Stage::Failed,
            },
            _ => return None,
        };
        Some(())
    }
}
