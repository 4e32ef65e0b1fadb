//! Which puzzles a practice sets.
//!
//! A puzzle that the player has got wrong comes back after a while, and is then said to be *due*.

use gomoku_coach::progress::{AttemptResult, Progress, PuzzleQuery, unix_millis};
use gomoku_coach::puzzle::{OwnProblems, Puzzle, Theme};
use gomoku_coach::{Habit, insight, rating};
use gomoku_rules::Symmetry;

use crate::context::Context;

// Today's puzzles take about five minutes, which leaves five for a lesson.
const MOST_DUE_TODAY: usize = 4;
const ON_WEAKEST_THEME_TODAY: usize = 2;
const FEWEST_TODAY: usize = 4;

/// Each puzzle that is solved in a timed run makes the next one harder by this many rating points.
const RATING_STEP_IN_RUN: i32 = 60;

/// Where a practice gets its puzzles.
pub enum PracticePlan {
    /// Puzzles near the player's rating, without end, on one theme or on all.
    Puzzles(Option<Theme>),
    /// A few puzzles that are due, and a few on the player's weakest theme.
    Today,
    /// All the puzzles that are due.
    Due,
    /// The positions from the player's own games in which they showed this habit.
    Examples(Habit),
    /// Ever harder puzzles, until the time is up.
    TimedRun,
    /// The problems in one of the user's files.
    File { name: String, problems: OwnProblems },
}

impl PracticePlan {
    /// Whether the plan picks one puzzle after another, so that their number is not known.
    pub fn is_endless(&self) -> bool {
        matches!(self, Self::Puzzles(_) | Self::TimedRun)
    }

    pub fn is_timed(&self) -> bool {
        matches!(self, Self::TimedRun)
    }

    /// The puzzles that are known at the start. A file's puzzles are moved out of the plan.
    pub(super) fn take_first_puzzles(&mut self, cx: &mut Context) -> Vec<Puzzle> {
        match self {
            Self::Puzzles(_) | Self::TimedRun => {
                let solved_count = 0;
                Vec::from_iter(self.next_puzzle(&[], solved_count, cx))
            }
            Self::Today => todays_puzzles(cx),
            Self::Due => due_puzzles(cx),
            Self::Examples(habit) => {
                let games = cx.progress.own_games(&cx.settings.names());
                insight::examples(&games, *habit).into_iter().cloned().collect()
            }
            Self::File { problems, .. } => std::mem::take(&mut problems.puzzles),
        }
    }

    /// The puzzle that follows `earlier` in an endless plan. Any other plan has none.
    pub(super) fn next_puzzle(
        &self,
        earlier: &[Puzzle],
        solved_count: usize,
        cx: &mut Context,
    ) -> Option<Puzzle> {
        match self {
            Self::Puzzles(theme) => pick_at_players_level(*theme, earlier, cx),
            Self::TimedRun => {
                let rating = rating::PUZZLE_START + RATING_STEP_IN_RUN * solved_count as i32;
                pick(PuzzleQuery { theme: None, rating, rule: cx.settings.rule }, earlier, cx)
            }
            Self::Today | Self::Due | Self::Examples(_) | Self::File { .. } => None,
        }
    }

    /// How the board is turned for `puzzle`. A puzzle that comes back is turned another way each
    /// time, so that remembering its picture is no help.
    pub(super) fn symmetry_for(&self, puzzle: &Puzzle, progress: &Progress) -> Symmetry {
        let keeps_its_picture = matches!(self, Self::Examples(_) | Self::File { .. });
        let turns = if keeps_its_picture { 0 } else { times_seen(puzzle, progress) };
        Symmetry::all().cycle().nth(turns).expect("a cycle has no end")
    }
}

fn times_seen(puzzle: &Puzzle, progress: &Progress) -> usize {
    let first_attempts = progress.attempts.iter().filter(|(key, attempt)| {
        key.puzzle == puzzle.id && attempt.result != AttemptResult::SolvedOnRetry
    });
    let was_seen_in_game = puzzle.theme == Theme::OwnMistake;
    first_attempts.count() + usize::from(was_seen_in_game)
}

fn due_puzzles(cx: &Context) -> Vec<Puzzle> {
    cx.progress.due_puzzles(&cx.settings.names(), unix_millis(cx.now.wall))
}

fn todays_puzzles(cx: &mut Context) -> Vec<Puzzle> {
    let mut puzzles = due_puzzles(cx);
    puzzles.truncate(MOST_DUE_TODAY);

    let weakest_theme = cx.progress.weakest_theme(&cx.settings.names());
    for _ in 0..ON_WEAKEST_THEME_TODAY {
        if let Some(puzzle) = pick_at_players_level(weakest_theme, &puzzles, cx) {
            puzzles.push(puzzle);
        }
    }
    while puzzles.len() < FEWEST_TODAY
        && let Some(puzzle) = pick_at_players_level(None, &puzzles, cx)
    {
        puzzles.push(puzzle);
    }
    puzzles
}

fn pick_at_players_level(
    theme: Option<Theme>,
    earlier: &[Puzzle],
    cx: &mut Context,
) -> Option<Puzzle> {
    let query = PuzzleQuery { theme, rating: cx.progress.puzzle_rating(), rule: cx.settings.rule };
    pick(query, earlier, cx)
}

/// Picks a built-in puzzle that fits `query` and is not among `earlier`.
fn pick(query: PuzzleQuery, earlier: &[Puzzle], cx: &mut Context) -> Option<Puzzle> {
    let taken: Vec<_> = earlier.iter().map(|puzzle| puzzle.id).collect();
    cx.progress.pick_puzzle(query, &taken, &mut cx.rng).cloned()
}
