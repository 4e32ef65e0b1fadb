//! Going through a lesson.

use std::sync::Arc;
use std::time::Instant;

use gomoku_coach::course::{self, Lesson, LessonStep, StepActivity};
use gomoku_coach::progress::Progress;
use gomoku_engine::forbidden_points;
use gomoku_rules::{Action, Colour, Game, State};
use gomoku_store::Settings;

use super::playback::Playback;
use super::{Event, Exercise, PracticePlan, Stage};
use crate::context::Context;
use crate::cursor::Input;
use crate::pending::Reply;
use crate::scene::{Marks, Scene};
use crate::screens::{Behaviour, Nav, Route};

pub enum Showing {
    /// The game's cursor follows the playback.
    Line(Box<Game>, Playback),
    Exercise(Box<Exercise>),
}

pub struct LessonScreen {
    pub lesson: Arc<Lesson>,
    pub place: usize,
    pub showing: Showing,
    /// The last step stays on the board.
    pub is_over: bool,
}

impl LessonScreen {
    pub(in super::super) fn at(lesson: Arc<Lesson>, place: usize, cx: &Context) -> Self {
        let showing = match &lesson.steps[place].activity {
            StepActivity::Solve { problem, .. } => {
                Showing::Exercise(Exercise::new(problem.clone()).into())
            }
            StepActivity::Watch { start, line } => {
                let mut game = Game::new(start.clone());
                line.iter().for_each(|&point| drop(game.play(Action::Place(point))));
                game.seek(0);
                Showing::Line(game.into(), Playback::new(line.clone(), cx))
            }
        };
        Self { lesson, place, showing, is_over: false }
    }

    pub fn step(&self) -> &LessonStep {
        &self.lesson.steps[self.place]
    }

    /// The first lesson leads into a game, and any other to the next.
    pub fn sequel(&self) -> Option<Route> {
        let mut later = course::course().iter().skip_while(|it| it.id != self.lesson.id).skip(1);
        let is_first = self.lesson.id == course::FIRST_LESSON;
        if is_first { Some(Route::CoachedGame) } else { later.next().cloned().map(Route::Lesson) }
    }

    pub(in super::super) fn update(&mut self, event: Event, cx: &mut Context) -> Option<Nav> {
        let at = |place| Self::at(self.lesson.clone(), place, cx);
        match (event, &mut self.showing) {
            (Event::Next, _) if self.is_over => {
                return Some(self.sequel().map_or(Nav::Back, Nav::Replace));
            }
            (Event::Next, _) if self.place + 1 == self.lesson.steps.len() => {
                cx.save_progress(Progress {
                    done_lessons: [self.lesson.id.clone()].into(),
                    ..Progress::default()
                });
                self.is_over = true;
            }
            (Event::Next, _) => *self = at(self.place + 1),
            (Event::Previous, _) => *self = at(self.place.saturating_sub(1)),
            (Event::Practise, _) => {
                return Some(Nav::Replace(Route::Practice(PracticePlan::Puzzles(
                    self.lesson.theme,
                ))));
            }
            (Event::Watch, Showing::Line(..)) => *self = at(self.place),
            (_, Showing::Exercise(exercise)) => drop(exercise.update(event, cx)),
            (_, Showing::Line(..)) => {}
        }
        None
    }
}

/// Adds what a step draws on its position.
pub(super) fn annotate<'a>(mut scene: Scene<'a>, step: &LessonStep) -> Scene<'a> {
    const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    let (state, marks) = (scene.game.state(), &mut scene.marks);
    let letters = (0..LETTERS.len()).map(|at| &LETTERS[at..=at]);
    marks.labels.extend(step.marks.iter().copied().zip(letters));
    marks.labels.retain(|label| !marks.ghosts.contains(&label.0));
    if state.to_move() == Some(Colour::White) && !marks.hides_fouls {
        let for_black = State::set_up(state.rule(), state.board().clone(), Colour::Black);
        marks.traps = forbidden_points(&for_black);
    }
    scene
}

impl Behaviour for LessonScreen {
    fn scene(&self, _: &Settings) -> Option<Scene<'_>> {
        let (mut scene, is_refuted) = match &self.showing {
            Showing::Line(game, _) => {
                (Scene { game, cursor: None, marks: Marks::default() }, false)
            }
            Showing::Exercise(it) => (it.scene(), matches!(it.stage, Stage::Wrong(..))),
        };
        let state = scene.game.state();
        if !self.step().is_problem && !is_refuted && state.to_move().is_some() {
            scene.marks.add_threats(state);
            // Finding the point is the learner's part.
            scene.marks.targets.clear();
        }
        Some(annotate(scene, self.step()))
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Option<Nav> {
        let event = match &mut self.showing {
            Showing::Exercise(exercise) if !self.is_over => exercise.input(input, cx),
            _ => matches!(input, Input::Enter).then_some(Event::Next),
        };
        self.update(event?, cx)
    }

    fn on_reply(&mut self, reply: Reply, cx: &mut Context) -> Option<Nav> {
        if let Showing::Exercise(exercise) = &mut self.showing {
            exercise.on_reply(reply, cx);
        }
        None
    }

    fn deadline(&self, _: &Context) -> Option<Instant> {
        match &self.showing {
            Showing::Line(_, playback) => playback.deadline(),
            Showing::Exercise(exercise) => exercise.deadline(),
        }
    }

    fn tick(&mut self, cx: &mut Context) {
        match &mut self.showing {
            Showing::Line(game, playback) => {
                playback.tick(cx);
                game.seek(playback.shown().len());
            }
            Showing::Exercise(exercise) => exercise.tick(cx),
        }
    }
}
