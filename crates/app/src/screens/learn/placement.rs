//! A short test that finds where in the course a player should start.

use std::sync::Arc;
use std::time::Instant;

use gomoku_coach::course::{Lesson, LessonStep, StepActivity, course};
use gomoku_coach::problem::Problem;
use gomoku_coach::progress::{AttemptResult, Progress};
use gomoku_store::Settings;

use super::lesson::annotate;
use super::{Event, Exercise};
use crate::context::Context;
use crate::cursor::Input;
use crate::pending::Reply;
use crate::scene::Scene;
use crate::screens::{Behaviour, Nav, Route};

/// So many problems of a chapter may be tried. Solving one passes it.
const CHANCES: usize = 2;

pub struct PlacementTest {
    /// How many chapters are passed, and how many problems of the next were not solved.
    pub passed: usize,
    misses: usize,
    pub step: &'static LessonStep,
    pub exercise: Exercise,
    pub is_over: bool,
}

fn chapters() -> impl Iterator<Item = &'static [Arc<Lesson>]> {
    course().chunk_by(|one, next| one.chapter == next.chapter)
}

/// The last problem of a chapter's last lesson, or after a miss that of the lesson before.
fn question(chapter: usize, misses: usize) -> Option<(&'static LessonStep, &'static Problem)> {
    let step = chapters().nth(chapter)?.iter().rev().take(CHANCES).nth(misses)?.steps.last()?;
    let StepActivity::Solve { problem, .. } = &step.activity else { return None };
    Some((step, problem))
}

impl PlacementTest {
    /// The openings and Renju are knowledge, which one problem cannot test.
    pub const CHAPTERS: usize = 6;

    pub(in super::super) fn start() -> Option<Self> {
        Self::asking(0, 0)
    }

    fn asking(passed: usize, misses: usize) -> Option<Self> {
        let (step, problem) = question(passed, misses).filter(|_| passed < Self::CHAPTERS)?;
        Some(Self {
            passed,
            misses,
            step,
            exercise: Exercise::new(problem.clone()),
            is_over: false,
        })
    }

    /// The first lesson that is not passed.
    pub fn lesson(&self) -> Option<&'static Arc<Lesson>> {
        chapters().nth(self.passed)?.first()
    }

    pub(in super::super) fn update(&mut self, event: Event, cx: &mut Context) -> Option<Nav> {
        match event {
            Event::Next if self.is_over => {
                return Some(Nav::Replace(Route::Lesson(self.lesson()?.clone())));
            }
            Event::Next => self.go_on(cx),
            Event::Watch | Event::Choose(_) => drop(self.exercise.update(event, cx)),
            _ => {}
        }
        None
    }

    fn go_on(&mut self, cx: &mut Context) {
        let is_solved = self.exercise.result == Some(AttemptResult::Solved);
        (self.passed, self.misses) =
            if is_solved { (self.passed + 1, 0) } else { (self.passed, self.misses + 1) };
        match Self::asking(self.passed, self.misses) {
            Some(next) => *self = next,
            None => {
                let skipped = chapters().take(self.passed).flatten().map(|it| it.id.clone());
                cx.save_progress(Progress {
                    skipped_lessons: skipped.collect(),
                    ..Progress::default()
                });
                self.is_over = true;
            }
        }
    }
}

impl Behaviour for PlacementTest {
    fn scene(&self, _: &Settings) -> Option<Scene<'_>> {
        Some(annotate(self.exercise.scene(), self.step))
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Option<Nav> {
        let is_answered = self.is_over || self.exercise.result.is_some();
        let event = match input {
            Input::Enter if is_answered => Event::Next,
            _ if is_answered => return None,
            _ => self.exercise.input(input, cx)?,
        };
        self.update(event, cx)
    }

    fn on_reply(&mut self, reply: Reply, cx: &mut Context) -> Option<Nav> {
        self.exercise.on_reply(reply, cx);
        None
    }

    fn deadline(&self, _: &Context) -> Option<Instant> {
        self.exercise.deadline()
    }

    fn tick(&mut self, cx: &mut Context) {
        self.exercise.tick(cx);
    }
}
