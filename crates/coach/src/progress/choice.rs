//! Chooses the puzzle, the theme or the lesson that the player gets next.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use gomoku_rules::Rule;
use rand::Rng;
use rand::seq::IndexedRandom;

use super::{AttemptResult, Progress};
use crate::course::{Lesson, course};
use crate::insight::{Insights, OwnNames};
use crate::puzzle::{Puzzle, PuzzleId, Theme, bank, built_in};

/// A puzzle is drawn at random from this many that suit the player best.
const SHORTLIST_LENGTH: usize = 6;
/// A puzzle under another rule than the player's counts as this much further from their rating.
const OTHER_RULE_PENALTY: u32 = 400;
/// A beginner's first puzzles are the easiest of these themes, in this order.
const BEGINNER_THEMES: [Theme; 5] =
    [Theme::Five, Theme::Five, Theme::OpenFour, Theme::OpenFour, Theme::OpenFour];

/// A theme's rate of failure counts only once it has this many attempts.
const MIN_JUDGED_ATTEMPTS: usize = 3;
/// That rate is taken from no more than this many of the latest attempts.
const MAX_JUDGED_ATTEMPTS: usize = 10;

/// The kind of puzzle that is wanted.
#[derive(Clone, Copy, Debug)]
pub struct PuzzleQuery {
    /// Its theme, or `None` for any.
    pub theme: Option<Theme>,
    /// About how hard it is to be.
    pub rating: i32,
    /// The rule that the player prefers.
    pub rule: Rule,
}

/// Whether the player has seen a puzzle. The least familiar sorts first, and an earlier field
/// outweighs a later one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Familiarity {
    /// Whether it has been chosen for this sitting already.
    is_taken: bool,
    was_tried: bool,
}

impl Progress {
    /// A built-in puzzle that fits the `query`, that the player has never tried, and that is not
    /// `taken` for this sitting already. Once no such puzzle is left, a tried one will do, and then
    /// a taken one.
    pub fn pick_puzzle(
        &self,
        query: PuzzleQuery,
        taken: &[PuzzleId],
        rng: &mut impl Rng,
    ) -> Option<&'static Puzzle> {
        let tried: HashSet<_> = self.attempts.keys().map(|key| key.puzzle).collect();
        let puzzles_seen = tried.len() + taken.iter().filter(|id| !tried.contains(id)).count();
        let beginner_theme = self.beginner_theme(puzzles_seen);
        let is_beginner = beginner_theme.is_some();

        let has_wanted_theme = |puzzle: &&Puzzle| match query.theme.or(beginner_theme) {
            Some(theme) => puzzle.theme == theme,
            // A trap turns on forbidden moves, which only Renju has.
            None => puzzle.theme != Theme::Trap || query.rule == Rule::Renju,
        };
        let familiarity = |puzzle: &Puzzle| Familiarity {
            is_taken: taken.contains(&puzzle.id),
            was_tried: tried.contains(&puzzle.id),
        };
        let mut candidates: Vec<_> = bank().iter().filter(has_wanted_theme).collect();
        let least_familiar = candidates.iter().map(|puzzle| familiarity(puzzle)).min()?;
        candidates.retain(|puzzle| familiarity(puzzle) == least_familiar);

        let is_other_rule = |puzzle: &Puzzle| puzzle.state.rule() != query.rule;
        if is_beginner {
            candidates.sort_by_key(|puzzle| (is_other_rule(puzzle), puzzle.rating));
        } else {
            candidates.sort_by_key(|puzzle| {
                let gap = puzzle.rating.map_or(0, |rating| rating.abs_diff(query.rating));
                if is_other_rule(puzzle) { gap + OTHER_RULE_PENALTY } else { gap }
            });
        }
        candidates.truncate(SHORTLIST_LENGTH);
        candidates.choose(rng).copied()
    }

    /// The theme of a beginner's next puzzle. It is `None` for a player who has seen enough
    /// puzzles, or whom the placement test has let skip lessons.
    fn beginner_theme(&self, puzzles_seen: usize) -> Option<Theme> {
        if self.skipped_lessons.is_empty() {
            BEGINNER_THEMES.get(puzzles_seen).copied()
        } else {
            None
        }
    }

    /// The theme that the player most needs to practise, if anything is known of that.
    pub fn weakest_theme(&self, names: &OwnNames) -> Option<Theme> {
        self.theme_of_costliest_habit(names)
            .or_else(|| self.most_failed_theme())
            .or_else(|| self.theme_of_furthest_lesson())
    }

    fn theme_of_costliest_habit(&self, names: &OwnNames) -> Option<Theme> {
        let insights = Insights::of(&self.own_games(names));
        // The habit that shows in the most losses comes first.
        let costliest = insights.habits.first()?;
        Some(costliest.habit.remedy().theme)
    }

    fn most_failed_theme(&self) -> Option<Theme> {
        let mut latest_results = BTreeMap::<Theme, Vec<AttemptResult>>::new();
        for (key, attempt) in self.attempts_in_order().into_iter().rev() {
            let Some(puzzle) = built_in(key.puzzle) else { continue };
            let results = latest_results.entry(puzzle.theme).or_default();
            if attempt.result != AttemptResult::SolvedOnRetry && results.len() < MAX_JUDGED_ATTEMPTS
            {
                results.push(attempt.result);
            }
        }
        latest_results.retain(|_, results| {
            results.len() >= MIN_JUDGED_ATTEMPTS && results.contains(&AttemptResult::Failed)
        });
        let failed_percent = |results: &[AttemptResult]| {
            let failures = results.iter().filter(|&&result| result == AttemptResult::Failed);
            100 * failures.count() / results.len()
        };
        let (theme, _) =
            latest_results.iter().max_by_key(|(_, results)| failed_percent(results))?;
        Some(*theme)
    }

    /// The theme of the last lesson in the course that is done and has one.
    fn theme_of_furthest_lesson(&self) -> Option<Theme> {
        let done = course().iter().filter(|lesson| self.done_lessons.contains(&lesson.id));
        done.rev().find_map(|lesson| lesson.theme)
    }

    /// The first built-in lesson that is neither done nor skipped.
    pub fn next_lesson(&self) -> Option<&'static Arc<Lesson>> {
        course().iter().find(|lesson| {
            !self.done_lessons.contains(&lesson.id) && !self.skipped_lessons.contains(&lesson.id)
        })
    }
}
