//! Which puzzle or lesson the player gets next.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use gomoku_rules::Rule;
use rand::Rng;
use rand::seq::IndexedRandom;

use super::{AttemptResult, Progress};
use crate::course::{Lesson, course};
use crate::insight::{Insights, OwnNames};
use crate::puzzle::{Puzzle, PuzzleId, Theme, bank, built_in};

/// A puzzle is drawn from so many of those nearest to the rating.
const NEAREST: usize = 6;
/// A puzzle under another rule counts as this much further off.
const OTHER_RULE: u32 = 400;
/// A player who is new starts with the emptiest boards of these themes.
const FIRST_PUZZLES: [Theme; 5] =
    [Theme::Five, Theme::Five, Theme::OpenFour, Theme::OpenFour, Theme::OpenFour];
/// A theme is judged by the latest attempts at it, once there are enough.
const JUDGED_BY: std::ops::RangeInclusive<usize> = 3..=10;

/// The kind of puzzle that is wanted.
#[derive(Clone, Copy, Debug)]
pub struct PuzzleQuery {
    pub theme: Option<Theme>,
    pub rating: i32,
    pub rule: Rule,
}

impl Progress {
    /// A puzzle near `rating` that the player has not tried, and that is not `taken`. Once they have
    /// tried all, any will do.
    pub fn pick_puzzle(
        &self,
        PuzzleQuery { theme, rating, rule }: PuzzleQuery,
        taken: &[PuzzleId],
        rng: &mut impl Rng,
    ) -> Option<&'static Puzzle> {
        let tried: HashSet<_> = self.attempts.keys().map(|it| it.puzzle).collect();
        let met = tried.len() + taken.iter().filter(|id| !tried.contains(id)).count();
        let first = FIRST_PUZZLES.get(met).copied().filter(|_| self.skipped_lessons.is_empty());
        let is_new = first.is_some();
        let fits = |puzzle: &&Puzzle| match theme.or(first) {
            Some(theme) => puzzle.theme == theme,
            None => puzzle.theme != Theme::Trap || rule == Rule::Renju,
        };
        let distance = |puzzle: &&Puzzle| {
            let gap = puzzle.rating.map_or(0, |it| it.abs_diff(if is_new { 0 } else { rating }));
            let is_foreign = puzzle.state.rule() != rule;
            let is_seen = (taken.contains(&puzzle.id), tried.contains(&puzzle.id));
            (is_seen, is_new && is_foreign, gap + if is_foreign { OTHER_RULE } else { 0 })
        };
        let mut fitting: Vec<_> = bank().iter().filter(fits).collect();
        fitting.sort_by_cached_key(distance);
        let best = distance(fitting.first()?).0;
        fitting.retain(|it| distance(it).0 == best);
        fitting[..NEAREST.min(fitting.len())].choose(rng).copied()
    }

    /// That of the habit which costs most games, or else the one that is failed most often, or else
    /// that of the last lesson done.
    pub fn weakest_theme(&self, names: &OwnNames) -> Option<Theme> {
        let habit =
            Insights::of(&self.own_games(names)).habits.first().map(|it| it.habit.remedy().theme);
        let mut marks = BTreeMap::<Theme, Vec<bool>>::new();
        let latest_first = self.attempts_in_order().into_iter().rev();
        for (&crate::progress::AttemptKey { puzzle: id, .. }, attempt) in
            latest_first.filter(|it| it.1.result != AttemptResult::SolvedOnRetry)
        {
            if let Some(puzzle) = built_in(id) {
                marks
                    .entry(puzzle.theme)
                    .or_default()
                    .push(attempt.result == AttemptResult::Failed);
            }
        }
        let failures = marks.into_iter().filter_map(|(theme, mut marks)| {
            marks.truncate(*JUDGED_BY.end());
            let percent = 100 * marks.iter().filter(|&&failed| failed).count() / marks.len();
            (JUDGED_BY.contains(&marks.len()) && percent > 0).then_some((percent, theme))
        });
        let mut done = course().iter().rev().filter(|it| self.done_lessons.contains(&it.id));
        habit.or(failures.max().map(|it| it.1)).or_else(|| done.find_map(|it| it.theme))
    }

    /// The first that is neither done nor skipped.
    pub fn next_lesson(&self) -> Option<&'static Arc<Lesson>> {
        course().iter().find(|it| {
            !self.done_lessons.contains(&it.id) && !self.skipped_lessons.contains(&it.id)
        })
    }
}
