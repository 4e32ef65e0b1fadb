//! A short test that finds where in the course a player should start.
//!
//! It sets a problem from each chapter in turn. Solving it at the first attempt passes the chapter.
//! The test ends at the first chapter in which the player fails [`CHANCES`] problems.

use std::sync::Arc;
use std::time::Instant;

use gomoku_coach::course::{Lesson, LessonStep, StepActivity, course};
use gomoku_coach::progress::{AttemptResult, Progress};
use gomoku_store::Settings;

use super::exercise::{Exercise, ExerciseEvent};
use super::lesson::add_step_marks;
use crate::context::Context;
use crate::cursor::Input;
use crate::pending::Reply;
use crate::scene::Scene;
use crate::screens::{Behaviour, Nav, Route};

/// How many problems of one chapter the player may try.
const CHANCES: usize = 2;

/// What the user does in the [`PlacementTest`].
#[derive(Clone, Copy, Debug)]
pub enum PlacementEvent {
    /// Goes to the next problem, or from the end of the test to the lesson that it recommends.
    Next,
    /// Plays out again what follows a wrong move.
    WatchRefutation,
}

/// The test, at one of its problems.
pub struct PlacementTest {
    pub chapters_passed: usize,
    /// How many problems the player has missed in the chapter that is being tested.
    misses: usize,
    /// The step of the course from which the problem is taken.
    pub step: &'static LessonStep,
    pub exercise: Exercise,
    pub is_over: bool,
}

fn chapters() -> impl Iterator<Item = &'static [Arc<Lesson>]> {
    course().chunk_by(|lesson, next| lesson.chapter == next.chapter)
}

impl PlacementTest {
    /// How many chapters are tested. The later ones, on the openings and on Renju, are knowledge
    /// that one problem cannot test.
    pub const CHAPTERS: usize = 6;

    pub(crate) fn start() -> Option<Self> {
        let chapters_passed = 0;
        let misses = 0;
        Self::at(chapters_passed, misses)
    }

    /// The test at the problem that follows these results, or `None` if they end it. The problem is
    /// the last step of the chapter's last lesson or, after a miss, of the lesson before that.
    fn at(chapters_passed: usize, misses: usize) -> Option<Self> {
        if chapters_passed == Self::CHAPTERS || misses == CHANCES {
            return None;
        }
        let chapter = chapters().nth(chapters_passed)?;
        let lesson = chapter.iter().rev().nth(misses)?;
        let step = lesson.steps.last()?;
        let StepActivity::Solve { problem, .. } = &step.activity else { return None };
        let exercise = Exercise::new(problem.clone());
        Some(Self { chapters_passed, misses, step, exercise, is_over: false })
    }

    /// The first lesson of the first chapter that has not been passed.
    pub fn recommended_lesson(&self) -> Option<&'static Arc<Lesson>> {
        chapters().nth(self.chapters_passed)?.first()
    }

    pub(crate) fn update(&mut self, event: PlacementEvent, cx: &mut Context) -> Option<Nav> {
        match event {
            PlacementEvent::Next if self.is_over => {
                let lesson = self.recommended_lesson()?;
                return Some(Nav::Replace(Route::Lesson(lesson.clone())));
            }
            PlacementEvent::Next => self.advance(cx),
            PlacementEvent::WatchRefutation => {
                self.exercise.update(ExerciseEvent::WatchRefutation, cx);
            }
        }
        None
    }

    fn advance(&mut self, cx: &mut Context) {
        if self.exercise.result == Some(AttemptResult::Solved) {
            self.chapters_passed += 1;
            self.misses = 0;
        } else {
            self.misses += 1;
        }
        match Self::at(self.chapters_passed, self.misses) {
            Some(next) => *self = next,
            None => self.finish(cx),
        }
    }

    fn finish(&mut self, cx: &mut Context) {
        let passed_lessons = chapters().take(self.chapters_passed).flatten();
        let skipped_lessons = passed_lessons.map(|lesson| lesson.id.clone()).collect();
        cx.save_progress(Progress { skipped_lessons, ..Progress::default() });
        self.is_over = true;
    }
}

impl Behaviour for PlacementTest {
    fn scene(&self, _: &Settings) -> Option<Scene<'_>> {
        let mut scene = self.exercise.scene();
        add_step_marks(&mut scene, self.step);
        Some(scene)
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Option<Nav> {
        let is_answered = self.is_over || self.exercise.result.is_some();
        if !is_answered {
            // A test allows no second attempt, so the exercise's shortcuts do not apply.
            self.exercise.input(input, cx);
        } else if matches!(input, Input::Enter) {
            return self.update(PlacementEvent::Next, cx);
        }
        None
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
