//! A run of puzzles.

use std::time::{Duration, Instant};

use gomoku_coach::progress::{AttemptResult, KeptPuzzle, Progress, PuzzleQuery, unix_millis};
use gomoku_coach::puzzle::{OwnProblems, Puzzle, Theme};
use gomoku_coach::{Habit, insight, rating};
use gomoku_rules::Symmetry;
use gomoku_store::Settings;

use super::{Event, Exercise};
use crate::context::{Context, until_next_second};
use crate::cursor::Input;
use crate::pending::Reply;
use crate::scene::Scene;
use crate::screens::{Behaviour, Nav, Route};

/// Today's puzzles take about five minutes, and leave five for a lesson: no more than these that are
/// due, these on the weakest theme, and others to make up the least number.
const DUE_TODAY: usize = 4;
const WEAK_TODAY: usize = 2;
const LEAST_TODAY: usize = 4;

const RUN: Duration = Duration::from_secs(180);
/// Each puzzle solved in a timed run makes the next this much harder.
const RUN_STEP: i32 = 60;
/// A timed run shows a verdict for this long.
const RUN_PAUSE: Duration = Duration::from_millis(900);

/// Where the puzzles come from.
pub enum PracticePlan {
    /// Near the player's rating, without end, on one theme or on all.
    Puzzles(Option<Theme>),
    Today,
    Due,
    /// The positions in which the player showed this habit.
    Examples(Habit),
    Run,
    /// With the file's name.
    File(String, OwnProblems),
}

pub struct PracticeScreen {
    pub plan: PracticePlan,
    /// Of a plan without end, those that have been set so far.
    puzzles: Vec<Puzzle>,
    index: usize,
    pub exercise: Exercise,
    /// How many were solved at the first try.
    pub solved: usize,
    pub is_over: bool,
    began: Instant,
    /// When a timed run goes on to the next puzzle.
    moves_on: Option<Instant>,
}

impl PracticePlan {
    pub fn is_endless(&self) -> bool {
        matches!(self, Self::Puzzles(_) | Self::Run)
    }

    /// The puzzles that are known at the start.
    fn puzzles(&mut self, cx: &mut Context) -> Vec<Puzzle> {
        let (names, now) = (cx.settings.names(), unix_millis(cx.now.wall));
        let mut puzzles = Vec::new();
        match self {
            Self::Puzzles(_) | Self::Run => self.extend(&mut puzzles, 0, cx),
            Self::Due => puzzles = cx.progress.due_puzzles(&names, now),
            Self::Today => {
                puzzles.extend(cx.progress.due_puzzles(&names, now).into_iter().take(DUE_TODAY));
                let weak = Self::Puzzles(cx.progress.weakest_theme(&names));
                (0..WEAK_TODAY).for_each(|_| weak.extend(&mut puzzles, 0, cx));
                (puzzles.len()..LEAST_TODAY)
                    .for_each(|_| Self::Puzzles(None).extend(&mut puzzles, 0, cx));
            }
            Self::Examples(habit) => {
                let games = cx.progress.own_games(&names);
                puzzles.extend(insight::examples(&games, *habit).into_iter().cloned());
            }
            Self::File(_, problems) => puzzles = std::mem::take(&mut problems.puzzles),
        }
        puzzles
    }

    /// Adds a puzzle, if the plan is endless.
    fn extend(&self, puzzles: &mut Vec<Puzzle>, solved: usize, cx: &mut Context) {
        let (theme, rating) = match *self {
            Self::Puzzles(theme) => (theme, cx.progress.puzzle_rating()),
            Self::Run => (None, rating::PUZZLE_START + RUN_STEP * solved as i32),
            _ => return,
        };
        let taken: Vec<_> = puzzles.iter().map(|puzzle| puzzle.id).collect();
        let query = PuzzleQuery { theme, rating, rule: cx.settings.rule };
        puzzles.extend(cx.progress.pick_puzzle(query, &taken, &mut cx.rng).cloned());
    }

    /// A puzzle that comes back is turned another way each time, so that its picture is no help.
    fn pose(&self, puzzle: &Puzzle, progress: &Progress) -> Exercise {
        let tries = progress
            .attempts
            .iter()
            .filter(|it| it.0.puzzle == puzzle.id && it.1.result != AttemptResult::SolvedOnRetry);
        let showings = tries.count() + usize::from(puzzle.theme == Theme::OwnMistake);
        let turns = if matches!(self, Self::Examples(_) | Self::File(..)) { 0 } else { showings };
        let symmetry = Symmetry::all().cycle().nth(turns).expect("the cycle has no end");
        Exercise::new(puzzle.problem().turned(symmetry))
    }
}

impl PracticeScreen {
    /// `None` if the plan has no puzzle.
    pub(in super::super) fn start(mut plan: PracticePlan, cx: &mut Context) -> Option<Self> {
        let (puzzles, solved) = (plan.puzzles(cx), cx.progress.solved());
        let first_open = puzzles.iter().position(|puzzle| !solved.contains(&puzzle.id));
        let index = first_open.filter(|_| matches!(plan, PracticePlan::File(..))).unwrap_or(0);
        let (exercise, began) = (plan.pose(puzzles.get(index)?, &cx.progress), cx.now.instant);
        Some(Self {
            plan,
            puzzles,
            index,
            exercise,
            solved: 0,
            is_over: false,
            began,
            moves_on: None,
        })
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzles[self.index]
    }

    /// Which puzzle this is, from 1, and of how many so far.
    pub fn place(&self) -> (usize, usize) {
        (self.index + 1, self.puzzles.len())
    }

    /// Of a timed run that is going on.
    pub fn time_left(&self, now: Instant) -> Option<Duration> {
        let is_timed = matches!(self.plan, PracticePlan::Run) && !self.is_over;
        is_timed.then(|| (self.began + RUN).saturating_duration_since(now))
    }

    pub(in super::super) fn update(&mut self, event: Event, cx: &mut Context) -> Option<Nav> {
        match (event, &self.plan) {
            (Event::Next, PracticePlan::Today) if self.is_over => {
                let lesson = cx.progress.next_lesson().cloned();
                return Some(lesson.map_or(Nav::Back, |it| Nav::Replace(Route::Lesson(it))));
            }
            (Event::TryAgain, PracticePlan::Run) if self.is_over => {
                return Some(Nav::Replace(Route::Practice(PracticePlan::Run)));
            }
            (Event::Next, _) if self.is_over => return Some(Nav::Back),
            (Event::Next, _) => self.go_to(self.index + 1, cx),
            (_, PracticePlan::Run) => {}
            (Event::Previous, _) => self.go_to(self.index.saturating_sub(1), cx),
            _ => {
                self.exercise.update(event, cx).into_iter().for_each(|result| self.log(result, cx))
            }
        }
        None
    }

    fn go_to(&mut self, index: usize, cx: &mut Context) {
        if index == self.puzzles.len() {
            self.plan.extend(&mut self.puzzles, self.solved, cx);
        }
        (self.is_over, self.moves_on) = (index == self.puzzles.len(), None);
        if let Some(puzzle) = self.puzzles.get(index) {
            (self.index, self.exercise) = (index, self.plan.pose(puzzle, &cx.progress));
        }
    }

    fn log(&mut self, result: AttemptResult, cx: &mut Context) {
        let (puzzle, now, is_run) =
            (self.puzzle(), unix_millis(cx.now.wall), matches!(self.plan, PracticePlan::Run));
        let rating = puzzle.rating.filter(|_| !is_run && !cx.progress.has_tried(puzzle.id));
        let mut news = cx.progress.new_attempt(now, puzzle.id, result, rating);
        if result == AttemptResult::Failed && matches!(self.plan, PracticePlan::File(..)) {
            news.kept.insert(puzzle.id, KeptPuzzle { since: now, puzzle: puzzle.clone() });
        }
        self.solved += usize::from(result == AttemptResult::Solved);
        if is_run {
            (news.best_run, self.moves_on) = (self.solved, Some(cx.now.instant + RUN_PAUSE));
        }
        cx.save_progress(news);
    }
}

impl Behaviour for PracticeScreen {
    fn scene(&self, _: &Settings) -> Option<Scene<'_>> {
        Some(self.exercise.scene())
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Option<Nav> {
        let event = match input {
            Input::Enter if self.is_over => Event::Next,
            _ if self.is_over => return None,
            _ => self.exercise.input(input, cx)?,
        };
        self.update(event, cx)
    }

    fn on_reply(&mut self, reply: Reply, cx: &mut Context) -> Option<Nav> {
        let result = self.exercise.on_reply(reply, cx).filter(|_| !self.is_over)?;
        self.log(result, cx);
        None
    }

    fn deadline(&self, cx: &Context) -> Option<Instant> {
        let second =
            self.time_left(cx.now.instant).map(|it| cx.now.instant + until_next_second(it));
        [self.exercise.deadline(), self.moves_on, second].into_iter().flatten().min()
    }

    fn tick(&mut self, cx: &mut Context) {
        self.exercise.tick(cx);
        if self.time_left(cx.now.instant) == Some(Duration::ZERO) {
            (self.is_over, self.moves_on) = (true, None);
        } else if self.moves_on.is_some_and(|due| due <= cx.now.instant) {
            self.go_to(self.index + 1, cx);
        }
    }
}
