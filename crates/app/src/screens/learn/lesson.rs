//! Going through a lesson. Each of its steps either shows a line of moves, at the learner's own
//! pace, or sets an exercise.

use std::sync::Arc;
use std::time::Instant;

use gomoku_coach::course::{self, Lesson, LessonStep, StepActivity};
use gomoku_coach::progress::Progress;
use gomoku_engine::forbidden_points;
use gomoku_rules::{Action, Colour, Game, State};
use gomoku_store::Settings;

use super::exercise::{Exercise, ExerciseEvent, ExerciseStage, Shortcut};
use super::practice::PracticePlan;
use crate::context::Context;
use crate::cursor::Input;
use crate::effect::Sound;
use crate::pending::Reply;
use crate::scene::{Marks, Scene};
use crate::screens::{Behaviour, Nav, Route};

/// What the user does on the [`LessonScreen`].
#[derive(Clone, Copy, Debug)]
pub enum LessonEvent {
    /// Goes to the next step, to the end of the lesson, or from there to its sequel.
    Next,
    Previous,
    /// Shows the next move of the step's line.
    NextMove,
    /// Takes the last move that is shown off the board.
    PreviousMove,
    /// Starts the step afresh, before the first move of its line.
    RestartStep,
    /// Opens the puzzles that go with the lesson.
    Practise,
    Exercise(ExerciseEvent),
}

/// What a step puts on the board.
pub enum LessonBoard {
    /// A line to watch, which is shown as far as the game's cursor.
    Line(Box<Game>),
    Exercise(Box<Exercise>),
}

/// What follows a lesson that is done.
pub enum LessonSequel {
    /// A game against the lowest level, with all the coach's help.
    CoachedGame,
    Lesson(Arc<Lesson>),
}

/// A lesson, at one of its steps.
pub struct LessonScreen {
    pub lesson: Arc<Lesson>,
    pub step_index: usize,
    pub board: LessonBoard,
    /// Whether the lesson is done. Its last step then stays on the board.
    pub is_over: bool,
}

impl LessonBoard {
    fn new(step: &LessonStep) -> Self {
        match &step.activity {
            StepActivity::Solve { problem, .. } => {
                Self::Exercise(Box::new(Exercise::new(problem.clone())))
            }
            StepActivity::Watch { start, line } => {
                let mut game = Game::new(start.clone());
                for &point in line {
                    // This cannot fail: a lesson with an illegal line is refused when it is read.
                    let _ = game.play(Action::Place(point));
                }
                game.seek(0);
                Self::Line(Box::new(game))
            }
        }
    }

    /// Whether it is a line with a move that has not been shown yet.
    pub fn has_move_to_show(&self) -> bool {
        matches!(self, Self::Line(game) if game.future().next().is_some())
    }
}

impl LessonScreen {
    pub(crate) fn start(lesson: Arc<Lesson>) -> Self {
        let board = LessonBoard::new(&lesson.steps[0]);
        Self { lesson, step_index: 0, board, is_over: false }
    }

    pub fn step(&self) -> &LessonStep {
        &self.lesson.steps[self.step_index]
    }

    /// The first lesson leads into a game, and any other built-in one to the next.
    pub fn sequel(&self) -> Option<LessonSequel> {
        if self.lesson.id == course::FIRST_LESSON {
            return Some(LessonSequel::CoachedGame);
        }
        let course = course::course();
        let index = course.iter().position(|lesson| lesson.id == self.lesson.id)?;
        course.get(index + 1).cloned().map(LessonSequel::Lesson)
    }

    pub(crate) fn update(&mut self, event: LessonEvent, cx: &mut Context) -> Option<Nav> {
        match event {
            LessonEvent::Next if self.is_over => return Some(self.nav_to_sequel()),
            LessonEvent::Next => self.advance(cx),
            LessonEvent::Previous => self.go_to_step(self.step_index.saturating_sub(1)),
            LessonEvent::NextMove => {
                if let LessonBoard::Line(game) = &mut self.board
                    && game.redo()
                {
                    cx.sound(Sound::Stone);
                }
            }
            LessonEvent::PreviousMove => {
                if let LessonBoard::Line(game) = &mut self.board {
                    game.undo();
                }
            }
            LessonEvent::RestartStep => self.go_to_step(self.step_index),
            LessonEvent::Practise => {
                let plan = PracticePlan::Puzzles(self.lesson.theme);
                return Some(Nav::Replace(Route::Practice(plan)));
            }
            LessonEvent::Exercise(event) => {
                if let LessonBoard::Exercise(exercise) = &mut self.board {
                    exercise.update(event, cx);
                }
            }
        }
        None
    }

    fn nav_to_sequel(&self) -> Nav {
        match self.sequel() {
            Some(LessonSequel::CoachedGame) => Nav::Replace(Route::CoachedGame),
            Some(LessonSequel::Lesson(lesson)) => Nav::Replace(Route::Lesson(lesson)),
            None => Nav::Back,
        }
    }

    fn advance(&mut self, cx: &mut Context) {
        let next_index = self.step_index + 1;
        if next_index < self.lesson.steps.len() {
            self.go_to_step(next_index);
        } else {
            let done_lessons = [self.lesson.id.clone()].into();
            cx.save_progress(Progress { done_lessons, ..Progress::default() });
            self.is_over = true;
        }
    }

    fn go_to_step(&mut self, index: usize) {
        self.step_index = index;
        self.board = LessonBoard::new(self.step());
        self.is_over = false;
    }

    /// The coach shows the threats while it teaches, unless it is pointing out something else.
    fn shows_threats(&self) -> bool {
        let is_pointing = match &self.board {
            LessonBoard::Line(_) => false,
            LessonBoard::Exercise(exercise) => {
                let stage = &exercise.stage;
                matches!(
                    stage,
                    ExerciseStage::Wrong { .. }
                        | ExerciseStage::Revealed(..)
                        | ExerciseStage::Solved
                )
            }
        };
        !self.step().is_problem && !is_pointing
    }

    /// What a click or a key does while a line is shown.
    fn event_in_line(&self, input: Input) -> Option<LessonEvent> {
        match input {
            Input::Enter if !self.board.has_move_to_show() => Some(LessonEvent::Next),
            Input::Enter | Input::Press(_) | Input::Nudge { right: 1, .. } => {
                Some(LessonEvent::NextMove)
            }
            Input::Nudge { right: -1, .. } => Some(LessonEvent::PreviousMove),
            _ => None,
        }
    }
}

/// Draws a step's letters on the board, and Black's forbidden points while it is White's turn.
fn add_step_marks(scene: &mut Scene, step: &LessonStep) {
    const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    let marks = &mut scene.marks;
    for (index, &point) in step.marks.iter().enumerate().take(LETTERS.len()) {
        if !marks.ghosts.contains(&point) {
            marks.labels.push((point, &LETTERS[index..=index]));
            // A dot would hide the letter, which marks the point well enough.
            marks.targets.retain(|target| target.point != point);
        }
    }

    let state = scene.game.state();
    if state.to_move() == Some(Colour::White) && !marks.hides_fouls {
        let black_to_move = State::set_up(state.rule(), state.board().clone(), Colour::Black);
        let forbidden = forbidden_points(&black_to_move);
        // The coach may have marked a point that becomes forbidden only later in a line.
        marks.traps.retain(|trap| !forbidden.contains(trap));
        marks.traps.extend(forbidden);
    }
}

impl Behaviour for LessonScreen {
    fn scene(&self, _: &Settings) -> Option<Scene<'_>> {
        let mut scene = match &self.board {
            LessonBoard::Line(game) => Scene { game, cursor: None, marks: Marks::default() },
            LessonBoard::Exercise(exercise) => exercise.scene(),
        };
        let state = scene.game.state();
        if self.shows_threats() && state.to_move().is_some() {
            // The learner has the side that moves first, also in a line that is only watched.
            scene.marks.add_threats(state, self.step().start().turn());
            // Only the threat's stones are lit. The learner has to find the point that completes
            // it.
            scene.marks.targets.clear();
        }
        add_step_marks(&mut scene, self.step());
        Some(scene)
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Option<Nav> {
        let event = match &mut self.board {
            _ if self.is_over => matches!(input, Input::Enter).then_some(LessonEvent::Next)?,
            LessonBoard::Line(_) => self.event_in_line(input)?,
            LessonBoard::Exercise(exercise) => match exercise.input(input, cx)? {
                Shortcut::TryAgain => LessonEvent::Exercise(ExerciseEvent::TryAgain),
                Shortcut::Next => LessonEvent::Next,
            },
        };
        self.update(event, cx)
    }

    fn on_reply(&mut self, reply: Reply, cx: &mut Context) -> Option<Nav> {
        if let LessonBoard::Exercise(exercise) = &mut self.board {
            exercise.on_reply(reply, cx);
        }
        None
    }

    fn deadline(&self, _: &Context) -> Option<Instant> {
        match &self.board {
            LessonBoard::Line(_) => None,
            LessonBoard::Exercise(exercise) => exercise.deadline(),
        }
    }

    fn tick(&mut self, cx: &mut Context) {
        if let LessonBoard::Exercise(exercise) = &mut self.board {
            exercise.tick(cx);
        }
    }
}
