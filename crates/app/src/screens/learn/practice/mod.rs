//! Solving a series of puzzles, which a [`PracticePlan`] chooses. Every attempt is saved in the
//! player's progress.

mod plan;

use std::sync::Arc;
use std::time::{Duration, Instant};

use gomoku_coach::course::Lesson;
use gomoku_coach::progress::{AttemptResult, KeptPuzzle, Progress, unix_millis};
use gomoku_coach::puzzle::{Puzzle, TeachersNote, Theme};
use gomoku_store::Settings;
pub use plan::PracticePlan;

use super::exercise::{Exercise, ExerciseEvent, Shortcut};
use crate::context::{Context, until_next_second};
use crate::cursor::Input;
use crate::pending::Reply;
use crate::scene::Scene;
use crate::screens::{Behaviour, Nav, Route};

const LENGTH_OF_RUN: Duration = Duration::from_secs(180);
/// How long a timed run shows whether a move was right, before it sets the next puzzle.
const PAUSE_IN_RUN: Duration = Duration::from_millis(900);

/// What the user does on the [`PracticeScreen`].
#[derive(Clone, Copy, Debug)]
pub enum PracticeEvent {
    /// Goes to the next puzzle, or leaves a practice that is over.
    Next,
    Previous,
    /// Starts another timed run.
    RunAgain,
    Exercise(ExerciseEvent),
}

/// A series of puzzles, at one of them.
pub struct PracticeScreen {
    pub plan: PracticePlan,
    /// In an endless plan, these are the puzzles that have been set so far.
    puzzles: Vec<Puzzle>,
    index: usize,
    pub exercise: Exercise,
    /// How many puzzles were solved at the first attempt.
    pub solved_count: usize,
    /// Whether the puzzles or the time have run out. The last puzzle then stays on the board.
    pub is_over: bool,
    began: Instant,
    /// When a timed run goes on to the next puzzle.
    advances_at: Option<Instant>,
}

fn exercise_for(puzzle: &Puzzle, plan: &PracticePlan, progress: &Progress) -> Exercise {
    let symmetry = plan.symmetry_for(puzzle, progress);
    Exercise::new(puzzle.problem().turned(symmetry))
}

fn first_unsolved(puzzles: &[Puzzle], progress: &Progress) -> Option<usize> {
    let solved = progress.solved();
    puzzles.iter().position(|puzzle| !solved.contains(&puzzle.id))
}

impl PracticeScreen {
    /// Returns `None` if the plan has no puzzle. A file of problems starts at the first that is
    /// unsolved.
    pub(crate) fn start(mut plan: PracticePlan, cx: &mut Context) -> Option<Self> {
        let puzzles = plan.take_first_puzzles(cx);
        let index = match plan {
            PracticePlan::File { .. } => first_unsolved(&puzzles, &cx.progress).unwrap_or(0),
            _ => 0,
        };
        let exercise = exercise_for(puzzles.get(index)?, &plan, &cx.progress);
        Some(Self {
            plan,
            puzzles,
            index,
            exercise,
            solved_count: 0,
            is_over: false,
            began: cx.now.instant,
            advances_at: None,
        })
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzles[self.index]
    }

    /// The puzzle's theme, unless that would give its solution away.
    pub fn shown_theme(&self) -> Option<Theme> {
        let theme = self.puzzle().theme;
        let was_chosen = matches!(self.plan, PracticePlan::Puzzles(Some(_)));
        let names_no_idea = matches!(theme, Theme::OwnMistake | Theme::Given);
        (was_chosen || names_no_idea || self.exercise.is_solved()).then_some(theme)
    }

    /// What the puzzle's file says of it, if it is from one.
    pub fn teachers_note(&self) -> Option<&TeachersNote> {
        let PracticePlan::File { problems, .. } = &self.plan else { return None };
        problems.notes.get(&self.puzzle().id)
    }

    /// Which puzzle is on the board, counted from 1.
    pub fn puzzle_number(&self) -> usize {
        self.index + 1
    }

    /// How many puzzles there are, unless the plan is endless.
    pub fn puzzle_count(&self) -> Option<usize> {
        (!self.plan.is_endless()).then_some(self.puzzles.len())
    }

    /// The time that is left, while a timed run is going on.
    pub fn time_left(&self, now: Instant) -> Option<Duration> {
        let is_running = self.plan.is_timed() && !self.is_over;
        is_running.then(|| (self.began + LENGTH_OF_RUN).saturating_duration_since(now))
    }

    /// The lesson that follows when the practice is over. Only today's puzzles lead on to one.
    pub fn next_lesson(&self, cx: &Context) -> Option<Arc<Lesson>> {
        match self.plan {
            PracticePlan::Today => cx.progress.next_lesson().cloned(),
            _ => None,
        }
    }

    pub(crate) fn update(&mut self, event: PracticeEvent, cx: &mut Context) -> Option<Nav> {
        match event {
            PracticeEvent::Next if self.is_over => return Some(self.nav_at_end(cx)),
            PracticeEvent::Next => self.go_to(self.index + 1, cx),
            PracticeEvent::RunAgain => {
                return Some(Nav::Replace(Route::Practice(PracticePlan::TimedRun)));
            }
            // A timed run allows no going back, no second attempt and no help.
            PracticeEvent::Previous | PracticeEvent::Exercise(_) if self.plan.is_timed() => {}
            PracticeEvent::Previous => self.go_to(self.index.saturating_sub(1), cx),
            PracticeEvent::Exercise(event) => {
                if let Some(result) = self.exercise.update(event, cx) {
                    self.record_attempt(result, cx);
                }
            }
        }
        None
    }

    fn nav_at_end(&self, cx: &Context) -> Nav {
        match self.next_lesson(cx) {
            Some(lesson) => Nav::Replace(Route::Lesson(lesson)),
            None => Nav::Back,
        }
    }

    /// Sets the puzzle at `index`, or ends the practice if the plan has no more.
    fn go_to(&mut self, index: usize, cx: &mut Context) {
        if index == self.puzzles.len()
            && let Some(puzzle) = self.plan.next_puzzle(&self.puzzles, self.solved_count, cx)
        {
            self.puzzles.push(puzzle);
        }
        let Some(puzzle) = self.puzzles.get(index) else {
            self.finish();
            return;
        };
        self.exercise = exercise_for(puzzle, &self.plan, &cx.progress);
        self.index = index;
        self.is_over = false;
        self.advances_at = None;
    }

    fn finish(&mut self) {
        self.is_over = true;
        self.advances_at = None;
    }

    fn record_attempt(&mut self, result: AttemptResult, cx: &mut Context) {
        if result == AttemptResult::Solved {
            self.solved_count += 1;
        }
        if self.plan.is_timed() {
            self.advances_at = Some(cx.now.instant + PAUSE_IN_RUN);
        }
        cx.save_progress(self.progress_from(result, cx));
    }

    /// What an attempt at the present puzzle adds to the player's progress.
    fn progress_from(&self, result: AttemptResult, cx: &Context) -> Progress {
        let puzzle = self.puzzle();
        let now = unix_millis(cx.now.wall);
        let is_rated = !self.plan.is_timed() && !cx.progress.has_tried(puzzle.id);
        let rating = if is_rated { puzzle.rating } else { None };
        let mut progress = cx.progress.new_attempt(now, puzzle.id, result, rating);

        if result == AttemptResult::Failed && matches!(self.plan, PracticePlan::File { .. }) {
            // A copy of the puzzle is kept, since its file may be gone by the time that it is set
            // again.
            progress.kept.insert(puzzle.id, KeptPuzzle { since: now, puzzle: puzzle.clone() });
        }
        if self.plan.is_timed() {
            progress.best_run = self.solved_count;
        }
        progress
    }
}

impl Behaviour for PracticeScreen {
    fn scene(&self, _: &Settings) -> Option<Scene<'_>> {
        let mut scene = self.exercise.scene();
        for (point, label) in self.teachers_note().iter().flat_map(|note| &note.labels) {
            if !scene.marks.ghosts.contains(point) {
                scene.marks.labels.push((*point, label));
            }
        }
        Some(scene)
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Option<Nav> {
        let shortcut = if self.is_over {
            matches!(input, Input::Enter).then_some(Shortcut::Next)
        } else {
            self.exercise.input(input, cx)
        };
        let event = match shortcut? {
            Shortcut::TryAgain => PracticeEvent::Exercise(ExerciseEvent::TryAgain),
            Shortcut::Next => PracticeEvent::Next,
        };
        self.update(event, cx)
    }

    fn on_reply(&mut self, reply: Reply, cx: &mut Context) -> Option<Nav> {
        let result = self.exercise.on_reply(reply, cx)?;
        if !self.is_over {
            self.record_attempt(result, cx);
        }
        None
    }

    fn deadline(&self, cx: &Context) -> Option<Instant> {
        let now = cx.now.instant;
        let next_second = self.time_left(now).map(|left| now + until_next_second(left));
        [self.exercise.deadline(), self.advances_at, next_second].into_iter().flatten().min()
    }

    fn tick(&mut self, cx: &mut Context) {
        self.exercise.tick(cx);
        if self.time_left(cx.now.instant) == Some(Duration::ZERO) {
            self.finish();
        } else if self.advances_at.is_some_and(|due| due <= cx.now.instant) {
            self.go_to(self.index + 1, cx);
        }
    }
}
