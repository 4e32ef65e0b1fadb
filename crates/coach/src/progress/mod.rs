//! What the player has done, and what follows from it: ratings, and what to practise next.
//!
//! Progress only ever grows, so two windows' versions of it are merged and neither loses anything.

mod choice;
mod schedule;

use std::collections::{BTreeMap, BTreeSet};
use std::time::SystemTime;

pub use choice::PuzzleQuery;
use gomoku_rules::Level;
use serde::{Deserialize, Serialize};

use super::insight::{GameKey, OwnNames, ReviewedGame};
use super::puzzle::{Puzzle, PuzzleId};
use super::rating;

/// Milliseconds since 1970.
pub type UnixMillis = u64;

/// How often the date had been put back. With a moment, it gives the true order of events.
pub type ClockResets = u32;

pub fn unix_millis(time: SystemTime) -> UnixMillis {
    time.duration_since(SystemTime::UNIX_EPOCH).map_or(0, |since| since.as_millis() as UnixMillis)
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    /// By the moment at which each game began.
    pub rated_games: BTreeMap<UnixMillis, RatedGame>,
    pub attempts: BTreeMap<AttemptKey, Attempt>,
    /// The positions to come back to that are neither built in nor in a digest, and since when.
    pub kept: BTreeMap<PuzzleId, KeptPuzzle>,
    /// By their ids: the lessons that were done, and those that the placement test let the player skip.
    pub done_lessons: BTreeSet<String>,
    pub skipped_lessons: BTreeSet<String>,
    pub reviewed_games: BTreeMap<GameKey, ReviewedGame>,
    /// The most puzzles solved in one timed run.
    pub best_run: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RatedGame {
    pub ended: UnixMillis,
    pub level: Level,
    /// 2 for a win, 1 for a draw.
    pub half_points: u8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attempt {
    pub result: AttemptResult,
    /// The puzzle's, if the attempt counts towards the player's.
    pub rating: Option<i32>,
    pub clock_resets: ClockResets,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Mark")]
pub enum AttemptResult {
    Solved,
    /// A wrong move, or a look at the answer.
    Failed,
    /// Solved straight after failing.
    #[serde(rename = "Mended")]
    SolvedOnRetry,
}

/// When an attempt was made, and at which puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct AttemptKey {
    pub at: UnixMillis,
    pub puzzle: PuzzleId,
}

/// A position that the player is to come back to.
#[derive(Clone, Debug, PartialEq)]
pub struct KeptPuzzle {
    pub since: UnixMillis,
    pub puzzle: Puzzle,
}

impl Progress {
    pub fn merge(&mut self, other: Self) {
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

    /// The oldest first, whatever their dates.
    fn attempts_in_order(&self) -> Vec<(&AttemptKey, &Attempt)> {
        let mut attempts: Vec<_> = self.attempts.iter().collect();
        attempts.sort_by_key(|(_, attempt)| attempt.clock_resets);
        attempts
    }

    /// What an attempt that is made `now` adds.
    pub fn new_attempt(
        &self,
        now: UnixMillis,
        id: PuzzleId,
        result: AttemptResult,
        rating: Option<i32>,
    ) -> Self {
        let last = self
            .attempts
            .iter()
            .map(|(&crate::progress::AttemptKey { at, .. }, attempt)| (attempt.clock_resets, at))
            .max();
        let clock_resets =
            last.map_or(0, |(clock_resets, at)| clock_resets.saturating_add((now < at).into()));
        Self {
            attempts: [(
                AttemptKey { at: now, puzzle: id },
                Attempt { result, rating, clock_resets },
            )]
            .into(),
            ..Self::default()
        }
    }

    /// Whether the player has done nothing yet.
    pub fn is_blank(&self) -> bool {
        *self == Self::default()
    }

    /// The rating at the start, and after each rated game.
    pub fn ratings(&self) -> Vec<i32> {
        let mut games: Vec<_> = self.rated_games.values().collect();
        games.sort_by_key(|game| game.ended);
        let result =
            |game: &&RatedGame| (rating::of_level(game.level), f32::from(game.half_points) / 2.0);
        rating::history(rating::START, games.iter().map(result))
    }

    /// The ratings that are no longer provisional.
    pub fn settled_ratings(&self) -> Vec<i32> {
        self.ratings().into_iter().skip(rating::PROVISIONAL_GAMES).collect()
    }

    pub fn suggested_level(&self) -> Level {
        rating::suggested_level(self.ratings().pop().unwrap_or(rating::START))
    }

    fn puzzle_ratings(&self) -> Vec<i32> {
        let start =
            rating::PUZZLE_START + rating::FOR_A_SKIPPED_LESSON * self.skipped_lessons.len() as i32;
        let result =
            |it: &Attempt| Some((it.rating?, f32::from(it.result == AttemptResult::Solved)));
        rating::history(start, self.attempts_in_order().into_iter().filter_map(|it| result(it.1)))
    }

    pub fn puzzle_rating(&self) -> i32 {
        self.puzzle_ratings().pop().unwrap_or(rating::PUZZLE_START)
    }

    /// Once it is no longer provisional.
    pub fn settled_puzzle_rating(&self) -> Option<i32> {
        self.puzzle_ratings().into_iter().skip(rating::PROVISIONAL_GAMES).next_back()
    }

    pub fn solved(&self) -> BTreeSet<PuzzleId> {
        let solved = self.attempts.iter().filter(|it| it.1.result == AttemptResult::Solved);
        solved.map(|(&crate::progress::AttemptKey { puzzle: id, .. }, _)| id).collect()
    }

    pub fn has_tried(&self, id: PuzzleId) -> bool {
        self.attempts.keys().any(|it| it.puzzle == id)
    }

    /// The oldest first.
    pub fn own_games(&self, names: &OwnNames) -> Vec<&ReviewedGame> {
        self.reviewed_games.values().filter(|game| names.own(game)).collect()
    }
}
