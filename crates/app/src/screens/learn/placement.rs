//! A short test that finds where in the course a player should start.
//!
//! It sets a problem from each chapter in turn. Solving it at the first attempt passes the chapter.
//! The test ends at the first chapter in which the player fails [`CHANCES`] problems.

use std::sync::Arc;
use std::time::Instant;

use gomoku_coach::course::{self, Lesson, StepActivity, course};
use gomoku_coach::problem::{Method, Problem};
use gomoku_coach::progress::{AttemptResult, Progress};
use gomoku_store::Settings;

use super::exercise::{Exercise, ExerciseEvent};
use crate::context::Context;
use crate::cursor::Input;
use crate::pending::Reply;
use crate::scene::Scene;
use crate::screens::{Behaviour, Nav, Route};

/// How many problems of one chapter the player may try.
const CHANCES: usize = 2;

/// The problems of each chapter that is tested, as a lesson's id and an index among that lesson's
/// problems. Each asks for a win or for a defence, which takes none of the course's terms to
/// understand. The later chapters, on the openings and on Renju, are knowledge that one problem
/// cannot test.
const PROBLEMS: &[[(&str, usize); CHANCES]] = &[
    [("threes", 1), ("split-threes", 1)],
    [("which-end", 0), ("which-end", 1)],
    [("four-three", 1), ("stop-the-fork", 1)],
    [("win-by-fours", 2), ("stop-the-fours", 1)],
    [("win-by-threats", 2), ("defend-with-fours", 1)],
    [("quiet-moves", 0), ("quiet-moves", 1)],
];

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
    /// How many problems have been answered or passed over.
    pub problems_set: usize,
    pub exercise: Exercise,
    pub is_over: bool,
}

fn chapters() -> impl Iterator<Item = &'static [Arc<Lesson>]> {
    course().chunk_by(|lesson, next| lesson.chapter == next.chapter)
}

/// The problem that follows these results, or `None` if they end the test.
fn next_problem(chapters_passed: usize, misses: usize) -> Option<Problem> {
    let &(lesson_id, index) = PROBLEMS.get(chapters_passed)?.get(misses)?;
    let lesson = course::find(lesson_id)?;
    let step = lesson.steps.iter().filter(|step| step.is_problem).nth(index)?;
    let StepActivity::Solve { problem, .. } = &step.activity else { return None };
    // The test has taught no idea, so any way to the goal will do.
    Some(Problem { method: Method::Any, ..problem.clone() })
}

impl PlacementTest {
    /// How many chapters are tested.
    pub const CHAPTERS: usize = PROBLEMS.len();

    pub(crate) fn start() -> Option<Self> {
        let chapters_passed = 0;
        let misses = 0;
        let exercise = Exercise::new(next_problem(chapters_passed, misses)?);
        Some(Self { chapters_passed, misses, problems_set: 0, exercise, is_over: false })
    }

    /// The names of the chapters that have been passed, untranslated.
    pub fn passed_chapters(&self) -> impl Iterator<Item = &'static str> {
        chapters().take(self.chapters_passed).map(|lessons| lessons[0].chapter.as_str())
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
        self.problems_set += 1;
        if self.exercise.result == Some(AttemptResult::Solved) {
            self.chapters_passed += 1;
            self.misses = 0;
        } else {
            self.misses += 1;
        }
        match next_problem(self.chapters_passed, self.misses) {
            Some(problem) => self.exercise = Exercise::new(problem),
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
        Some(self.exercise.scene())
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

#[cfg(test)]
mod tests {
    use gomoku_coach::problem::Goal;

    use super::*;

    #[test]
    fn each_problem_is_from_its_chapter_and_asks_for_a_win_or_a_defence() {
        for (index, (problems, lessons)) in PROBLEMS.iter().zip(chapters()).enumerate() {
            for (misses, (lesson_id, _)) in problems.iter().enumerate() {
                assert!(lessons.iter().any(|lesson| lesson.id == *lesson_id), "{lesson_id}");
                let goal = next_problem(index, misses).unwrap().goal;
                assert!(matches!(goal, Goal::WinIn(_) | Goal::Win(_) | Goal::Hold(_)), "{goal:?}");
            }
        }
    }
}
