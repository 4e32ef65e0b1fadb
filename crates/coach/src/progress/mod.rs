//! What the player has done, and what follows from it: their ratings, what to practise next, and
//! when a failed puzzle comes back.
//!
//! Progress only ever grows. Each addition, such as one attempt at a puzzle, is itself a small
//! [`Progress`], which is [merged](Progress::merge) into the whole. So two windows can add to one
//! file, and lose nothing.

mod choice;
mod schedule;

use std::collections::{BTreeMap, BTreeSet};

pub use choice::PuzzleQuery;
use gomoku_rules::Level;
use serde::{Deserialize, Serialize};

use crate::insight::{GameKey, OwnNames, ReviewedGame};
use crate::puzzle::{Puzzle, PuzzleId};
use crate::rating::{self, RatedResult};
pub use crate::time::{UnixMillis, unix_millis};

/// How often the computer's clock had been put back before an event. Events are in their true order
/// when sorted by this first, and then by their times.
pub type ClockResets = u32;

/// All that the player has done.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    /// The games against the computer that count towards the rating, by when each began.
    pub rated_games: BTreeMap<UnixMillis, RatedGame>,
    /// Every attempt at a puzzle.
    pub attempts: BTreeMap<AttemptKey, Attempt>,
    /// The positions to come back to that are neither built in nor part of a reviewed game.
    pub kept: BTreeMap<PuzzleId, KeptPuzzle>,
    /// The ids of the lessons that the player has finished.
    pub done_lessons: BTreeSet<String>,
    /// The ids of the lessons that the placement test let the player skip.
    pub skipped_lessons: BTreeSet<String>,
    /// The player's games that have been reviewed, the oldest first.
    pub reviewed_games: BTreeMap<GameKey, ReviewedGame>,
    /// The most puzzles solved in one timed run.
    pub best_run: usize,
}

/// A game against the computer that counts towards the rating.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RatedGame {
    /// When it ended.
    pub ended: UnixMillis,
    /// The computer's level.
    pub level: Level,
    /// The player's result: 2 for a win, 1 for a draw and 0 for a loss.
    pub half_points: u8,
}

/// Identifies an attempt. Keys sort by their times.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct AttemptKey {
    /// When the attempt was made.
    pub at: UnixMillis,
    /// The puzzle that was attempted.
    pub puzzle: PuzzleId,
}

/// One attempt at a puzzle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attempt {
    /// How it went.
    pub result: AttemptResult,
    /// The puzzle's rating, if the attempt counts towards the player's.
    pub rating: Option<i32>,
    /// How often the clock had been put back by then.
    pub clock_resets: ClockResets,
}

/// How an attempt went. The serialised names are in the file of a player's progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Mark")]
pub enum AttemptResult {
    /// The player solved it at the first try.
    Solved,
    /// The player made a wrong move, or looked at the answer.
    Failed,
    /// The player solved it straight after failing.
    #[serde(rename = "Mended")]
    SolvedOnRetry,
}

/// A position that the player is to come back to.
#[derive(Clone, Debug, PartialEq)]
pub struct KeptPuzzle {
    /// When the player last got it wrong.
    pub since: UnixMillis,
    /// The position, with its solution.
    pub puzzle: Puzzle,
}

impl Progress {
    /// Adds all that `other` holds.
    pub fn merge(&mut self, other: Self) {
        // A game is rated by its first result, even if it is taken back and played on.
        for (began, game) in other.rated_games {
            self.rated_games.entry(began).or_insert(game);
        }
        for (id, kept) in other.kept {
            if self.kept.get(&id).is_none_or(|known| known.since < kept.since) {
                self.kept.insert(id, kept);
            }
        }
        self.attempts.extend(other.attempts);
        self.done_lessons.extend(other.done_lessons);
        self.skipped_lessons.extend(other.skipped_lessons);
        self.reviewed_games.extend(other.reviewed_games);
        self.best_run = self.best_run.max(other.best_run);
    }

    /// The progress that consists of just one attempt made `now`, for [`merge`](Self::merge).
    /// `rating` is the puzzle's, if the attempt is to count towards the player's.
    pub fn new_attempt(
        &self,
        now: UnixMillis,
        puzzle: PuzzleId,
        result: AttemptResult,
        rating: Option<i32>,
    ) -> Self {
        let key = AttemptKey { at: now, puzzle };
        let attempt = Attempt { result, rating, clock_resets: self.clock_resets_at(now) };
        Self { attempts: BTreeMap::from([(key, attempt)]), ..Self::default() }
    }

    /// How often the clock has been put back by `now`. A time before that of the last attempt shows
    /// that the clock has been put back once more.
    fn clock_resets_at(&self, now: UnixMillis) -> ClockResets {
        let last = self.attempts.iter().max_by_key(|(key, attempt)| (attempt.clock_resets, key.at));
        let Some((key, attempt)) = last else { return 0 };
        if now < key.at { attempt.clock_resets.saturating_add(1) } else { attempt.clock_resets }
    }

    /// The attempts in the order in which they were made, whatever the clock said.
    fn attempts_in_order(&self) -> Vec<(&AttemptKey, &Attempt)> {
        let mut attempts: Vec<_> = self.attempts.iter().collect();
        attempts.sort_by_key(|(key, attempt)| (attempt.clock_resets, key.at));
        attempts
    }

    /// Whether the player has done nothing yet.
    pub fn is_blank(&self) -> bool {
        *self == Self::default()
    }

    /// The player's rating at the start, and after each rated game.
    pub fn ratings(&self) -> Vec<i32> {
        let mut games: Vec<_> = self.rated_games.values().collect();
        games.sort_by_key(|game| game.ended);
        let results = games
            .into_iter()
            .map(|game| RatedResult::against(game.level, f32::from(game.half_points) / 2.0));
        rating::history(rating::GAME_START, results)
    }

    /// The [`ratings`](Self::ratings), without the provisional ones at the start.
    pub fn settled_ratings(&self) -> Vec<i32> {
        self.ratings().into_iter().skip(rating::PROVISIONAL_GAMES).collect()
    }

    /// The player's present rating, even if it is provisional.
    pub fn rating(&self) -> i32 {
        self.ratings().pop().unwrap_or(rating::GAME_START)
    }

    /// The player's puzzle rating at the start, and after each attempt that counts.
    fn puzzle_ratings(&self) -> Vec<i32> {
        let bonus = rating::SKIPPED_LESSON_BONUS * self.skipped_lessons.len() as i32;
        let results = self.attempts_in_order().into_iter().filter_map(|(_, attempt)| {
            let score = if attempt.result == AttemptResult::Solved { 1.0 } else { 0.0 };
            Some(RatedResult { opponent: attempt.rating?, score, ceiling: None })
        });
        rating::history(rating::PUZZLE_START + bonus, results)
    }

    /// The player's present puzzle rating, even if it is provisional.
    pub fn puzzle_rating(&self) -> i32 {
        self.puzzle_ratings().pop().unwrap_or(rating::PUZZLE_START)
    }

    /// The player's present puzzle rating, unless it is provisional.
    pub fn settled_puzzle_rating(&self) -> Option<i32> {
        self.puzzle_ratings().into_iter().skip(rating::PROVISIONAL_GAMES).next_back()
    }

    /// The puzzles that the player has ever solved without a slip.
    pub fn solved(&self) -> BTreeSet<PuzzleId> {
        let attempts = self.attempts.iter();
        let solved = attempts.filter(|(_, attempt)| attempt.result == AttemptResult::Solved);
        solved.map(|(key, _)| key.puzzle).collect()
    }

    /// Whether the player has ever attempted a puzzle.
    pub fn has_tried(&self, puzzle: PuzzleId) -> bool {
        self.attempts.keys().any(|key| key.puzzle == puzzle)
    }

    /// The reviewed games that are the player's under these `names`, the oldest first.
    pub fn own_games(&self, names: &OwnNames) -> Vec<&ReviewedGame> {
        self.reviewed_games.values().filter(|game| game.belongs_to(names)).collect()
    }
}
