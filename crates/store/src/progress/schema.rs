//! The form in which `progress.ron` has the player's [`Progress`], and the conversions both ways.
//!
//! The names and the tuples here are on users' disks, so a change needs a new version.

use gomoku_coach::insight::{GameKey, OwnMistake, ReviewedGame};
use gomoku_coach::progress::{
    Attempt, AttemptKey, AttemptResult, ClockResets, KeptPuzzle, Progress, RatedGame, UnixMillis,
};
use gomoku_coach::puzzle::{Puzzle, PuzzleId, Theme};
use gomoku_coach::{Habit, course, position};
use gomoku_rules::{Action, Colour, Level, Opening, Point, parse_moves};
use serde::{Deserialize, Serialize};

pub const VERSION: u32 = 3;

/// What a file holds, once it has been checked.
#[derive(Deserialize)]
#[serde(try_from = "ProgressSchema")]
pub struct StoredProgress {
    pub progress: Progress,
    /// The version that the file has.
    pub version: u32,
}

/// A file of any version, field by field.
#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Progress", deny_unknown_fields)]
pub struct ProgressSchema {
    version: u32,
    #[serde(default)]
    rated: Vec<StoredRatedGame>,
    #[serde(default)]
    attempts: Vec<StoredAttempt>,
    /// The puzzles that are kept for practice, each with the time at which the player last got it
    /// wrong.
    #[serde(default)]
    kept: Vec<(UnixMillis, StoredPuzzle)>,
    /// The ids of the lessons that are done.
    #[serde(default)]
    lessons: Vec<String>,
    /// The ids of the lessons that were skipped.
    #[serde(default)]
    skipped: Vec<String>,
    #[serde(default)]
    reviewed: Vec<StoredReviewedGame>,
    #[serde(default)]
    best_run: usize,

    // Only version 1 has the last three fields.
    #[serde(default, skip_serializing)]
    lesson_done: bool,
    #[serde(default, skip_serializing)]
    solved: Vec<(PuzzleId, UnixMillis)>,
    #[serde(default, skip_serializing)]
    mistakes: Vec<Version1Mistake>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Game", deny_unknown_fields)]
struct StoredRatedGame {
    began: UnixMillis,
    ended: UnixMillis,
    level: Level,
    half_points: u8,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Attempt")]
struct StoredAttempt(
    UnixMillis,
    PuzzleId,
    AttemptResult,
    /// The puzzle's rating, if the attempt counted towards the player's.
    Option<i32>,
    /// Files before version 3 lack this.
    #[serde(default)]
    ClockResets,
);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Position")]
struct StoredPuzzle(
    Theme,
    /// The position, as [`position::write`] puts it.
    String,
    /// The moves of the solution, such as `h8i9`.
    String,
);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Reviewed", deny_unknown_fields)]
struct StoredReviewedGame {
    played: UnixMillis,
    #[serde(rename = "moves")]
    moves_hash: u64,
    name: String,
    colour: Colour,
    half_points: u8,
    level: Option<Level>,
    /// The opening's number, such as `D4`.
    opening: Option<String>,
    accuracy: u8,
    #[serde(rename = "lapses")]
    mistakes: Vec<(Option<Habit>, StoredPuzzle)>,
}

#[derive(Deserialize)]
#[serde(rename = "Mistake", deny_unknown_fields)]
struct Version1Mistake {
    made: UnixMillis,
    rule: String,
    size: usize,
    to_move: String,
    black: String,
    white: String,
    better: String,
}

impl From<&Progress> for ProgressSchema {
    fn from(progress: &Progress) -> Self {
        let mut file = Self {
            version: VERSION,
            lessons: progress.done_lessons.iter().cloned().collect(),
            skipped: progress.skipped_lessons.iter().cloned().collect(),
            best_run: progress.best_run,
            ..Self::default()
        };
        for (&began, &RatedGame { ended, level, half_points }) in &progress.rated_games {
            file.rated.push(StoredRatedGame { began, ended, level, half_points });
        }
        for (key, &Attempt { result, rating, clock_resets }) in &progress.attempts {
            file.attempts.push(StoredAttempt(key.at, key.puzzle, result, rating, clock_resets));
        }
        for KeptPuzzle { since, puzzle } in progress.kept.values() {
            file.kept.push((*since, StoredPuzzle::new(puzzle)));
        }
        for (key, game) in &progress.reviewed_games {
            file.reviewed.push(StoredReviewedGame::new(key, game));
        }
        file
    }
}

impl TryFrom<ProgressSchema> for StoredProgress {
    type Error = String;

    fn try_from(mut file: ProgressSchema) -> Result<Self, String> {
        file.upgrade_version_1();
        let mut progress = Progress { best_run: file.best_run, ..Progress::default() };
        progress.done_lessons.extend(file.lessons);
        progress.skipped_lessons.extend(file.skipped);
        for StoredRatedGame { began, ended, level, half_points } in file.rated {
            check_half_points(half_points)?;
            progress.rated_games.insert(began, RatedGame { ended, level, half_points });
        }
        for StoredAttempt(at, puzzle, result, rating, clock_resets) in file.attempts {
            let attempt = Attempt { result, rating, clock_resets };
            progress.attempts.insert(AttemptKey { at, puzzle }, attempt);
        }
        for (since, stored) in file.kept {
            let puzzle = stored.to_puzzle()?;
            progress.kept.insert(puzzle.id, KeptPuzzle { since, puzzle });
        }
        for stored in file.reviewed {
            let key = GameKey { played_at: stored.played, moves_hash: stored.moves_hash };
            progress.reviewed_games.insert(key, stored.into_game()?);
        }
        Ok(Self { progress, version: file.version })
    }
}

impl ProgressSchema {
    /// Moves what only version 1 has into the fields that later versions use for it.
    fn upgrade_version_1(&mut self) {
        if self.lesson_done {
            self.lessons.push(course::FIRST_LESSON.to_owned());
        }
        for (puzzle, at) in self.solved.drain(..) {
            self.attempts.push(StoredAttempt(at, puzzle, AttemptResult::Solved, None, 0));
        }
        for mistake in self.mistakes.drain(..) {
            let Version1Mistake { made, rule, size, to_move, black, white, better } = mistake;
            let position = format!("{rule} {size} {to_move} {black} {white}");
            self.kept.push((made, StoredPuzzle(Theme::OwnMistake, position, better)));
        }
    }
}

impl StoredPuzzle {
    fn new(puzzle: &Puzzle) -> Self {
        let solution = puzzle.line.iter().map(Point::to_string).collect();
        Self(puzzle.theme, position::write(&puzzle.state), solution)
    }

    fn to_puzzle(&self) -> Result<Puzzle, String> {
        let Self(theme, position, solution) = self;
        parse_puzzle(*theme, position, solution)
            .ok_or_else(|| format!("{position:?} is no position in which to play {solution:?}"))
    }
}

/// Returns `None` unless the solution has a move, and all its moves are legal.
fn parse_puzzle(theme: Theme, position: &str, solution: &str) -> Option<Puzzle> {
    let start = position::read(position).ok()?;
    let line = parse_moves(solution).ok()?;
    if line.is_empty() {
        return None;
    }
    let mut state = start.clone();
    for &point in &line {
        state.apply(Action::Place(point)).ok()?;
    }
    Some(Puzzle::new(theme, &start, line))
}

impl StoredReviewedGame {
    fn new(key: &GameKey, game: &ReviewedGame) -> Self {
        let mistakes = game.mistakes.iter();
        let mistakes = mistakes.map(|mistake| (mistake.habit, StoredPuzzle::new(&mistake.puzzle)));
        Self {
            played: key.played_at,
            moves_hash: key.moves_hash,
            name: game.name.clone(),
            colour: game.colour,
            half_points: game.half_points,
            level: game.level,
            opening: game.opening.map(|opening| opening.to_string()),
            accuracy: game.accuracy,
            mistakes: mistakes.collect(),
        }
    }

    fn into_game(self) -> Result<ReviewedGame, String> {
        let mut mistakes = Vec::new();
        for (habit, stored) in self.mistakes {
            mistakes.push(OwnMistake { habit, puzzle: stored.to_puzzle()? });
        }
        check_half_points(self.half_points)?;
        Ok(ReviewedGame {
            name: self.name,
            colour: self.colour,
            half_points: self.half_points,
            level: self.level,
            opening: self.opening.and_then(|number| Opening::from_number(&number)),
            accuracy: self.accuracy.min(100),
            mistakes,
        })
    }
}

fn check_half_points(count: u8) -> Result<(), String> {
    if count > 2 {
        return Err(format!("a game gives at most 2 half points, not {count}"));
    }
    Ok(())
}

#[test]
fn the_schema_changes_only_with_its_version() {
    gomoku_record::schema_check::assert_frozen!(
        "progress",
        VERSION,
        ProgressSchema,
        AttemptResult,
        Theme,
        Colour,
        Habit
    );
}
