//! `progress.ron`. These names are on users' disks: a change to them needs a new version.

use gomoku_coach::insight::{GameKey, OwnMistake, ReviewedGame};
use gomoku_coach::progress::{
    self, AttemptKey, AttemptResult, ClockResets, KeptPuzzle, Progress, RatedGame, UnixMillis,
};
use gomoku_coach::puzzle::{Puzzle, PuzzleId, Theme};
use gomoku_coach::{Habit, course, position};
use gomoku_rules::{Action, Level, Opening, Point, parse_moves};
use serde::{Deserialize, Serialize};

use crate::mirror::stored_enums;

pub const VERSION: u32 = 3;

#[derive(Deserialize)]
#[serde(try_from = "File")]
pub struct Stored {
    pub progress: Progress,
    pub version: u32,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Progress", deny_unknown_fields)]
pub struct File {
    version: u32,
    #[serde(default)]
    rated: Vec<Game>,
    #[serde(default)]
    attempts: Vec<Attempt>,
    #[serde(default)]
    kept: Vec<(UnixMillis, Position)>,
    #[serde(default)]
    lessons: Vec<String>,
    #[serde(default)]
    skipped: Vec<String>,
    #[serde(default)]
    reviewed: Vec<Reviewed>,
    #[serde(default)]
    best_run: usize,

    // Only version 1 has these three.
    #[serde(default, skip_serializing)]
    lesson_done: bool,
    #[serde(default, skip_serializing)]
    solved: Vec<(PuzzleId, UnixMillis)>,
    #[serde(default, skip_serializing)]
    mistakes: Vec<Mistake>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Game {
    began: UnixMillis,
    ended: UnixMillis,
    level: Level,
    half_points: u8,
}

/// When, which puzzle, how it went, the puzzle's rating if it counted, and the era, which came
/// with version 3.
#[derive(Serialize, Deserialize)]
struct Attempt(UnixMillis, PuzzleId, AttemptResult, Option<i32>, #[serde(default)] ClockResets);

/// The theme, the [position](position) and the solution.
#[derive(Serialize, Deserialize)]
struct Position(Theme, String, String);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Reviewed {
    played: UnixMillis,
    moves: u64,
    name: String,
    colour: Colour,
    half_points: u8,
    level: Option<Level>,
    opening: Option<String>,
    accuracy: u8,
    lapses: Vec<(Option<Habit>, Position)>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Mistake {
    made: UnixMillis,
    rule: String,
    size: usize,
    to_move: String,
    black: String,
    white: String,
    better: String,
}

stored_enums! {
    gomoku_rules::Colour { Black, White }
}

impl From<&Puzzle> for Position {
    fn from(Puzzle { theme, state, line, .. }: &Puzzle) -> Self {
        Self(*theme, position::write(state), line.iter().map(Point::to_string).collect())
    }
}

impl Position {
    fn puzzle(&self) -> Result<Puzzle, String> {
        let read = || {
            let (state, line) = (position::read(&self.1).ok()?, parse_moves(&self.2).ok()?);
            let mut end = state.clone();
            line.iter().try_for_each(|&point| end.apply(Action::Place(point))).ok()?;
            (!line.is_empty()).then(|| Puzzle::new(self.0, &state, line))
        };
        read().ok_or_else(|| format!("{:?} is no position in which to play {:?}", self.1, self.2))
    }
}

impl From<&Progress> for File {
    fn from(progress: &Progress) -> Self {
        let game = |(&began, &RatedGame { ended, level, half_points })| Game {
            began,
            ended,
            level,
            half_points,
        };
        let attempt = |(&AttemptKey { at, puzzle: id }, it): (_, &progress::Attempt)| {
            Attempt(at, id, it.result, it.rating, it.clock_resets)
        };
        let reviewed =
            |(&GameKey { played_at: played, moves_hash: moves }, game): (_, &ReviewedGame)| {
                Reviewed {
                    played,
                    moves,
                    name: game.name.clone(),
                    colour: game.colour.into(),
                    half_points: game.half_points,
                    level: game.level,
                    opening: game.opening.map(|it| it.to_string()),
                    accuracy: game.accuracy,
                    lapses: game
                        .mistakes
                        .iter()
                        .map(|OwnMistake { habit, puzzle }| (*habit, puzzle.into()))
                        .collect(),
                }
            };
        Self {
            version: VERSION,
            rated: progress.rated_games.iter().map(game).collect(),
            attempts: progress.attempts.iter().map(attempt).collect(),
            kept: progress
                .kept
                .values()
                .map(|KeptPuzzle { since, puzzle }| (*since, puzzle.into()))
                .collect(),
            lessons: progress.done_lessons.iter().cloned().collect(),
            skipped: progress.skipped_lessons.iter().cloned().collect(),
            reviewed: progress.reviewed_games.iter().map(reviewed).collect(),
            best_run: progress.best_run,
            ..Self::default()
        }
    }
}

fn half_points(count: u8) -> Result<u8, String> {
    (count <= 2).then_some(count).ok_or(format!("a game gives at most 2 half points, not {count}"))
}

impl File {
    /// Turns what version 1 has into what the present one has.
    fn upgrade(&mut self) {
        self.lessons.extend(self.lesson_done.then(|| course::FIRST_LESSON.to_owned()));
        self.attempts.extend(
            self.solved.drain(..).map(|(id, at)| Attempt(at, id, AttemptResult::Solved, None, 0)),
        );
        for Mistake { made, rule, size, to_move, black, white, better } in self.mistakes.drain(..) {
            let position = format!("{rule} {size} {to_move} {black} {white}");
            self.kept.push((made, Position(Theme::OwnMistake, position, better)));
        }
    }
}

impl TryFrom<File> for Stored {
    type Error = String;

    fn try_from(mut file: File) -> Result<Self, String> {
        file.upgrade();
        let mut progress = Progress { best_run: file.best_run, ..Progress::default() };
        progress.done_lessons.extend(file.lessons);
        progress.skipped_lessons.extend(file.skipped);
        for Game { began, ended, level, half_points: count } in file.rated {
            progress
                .rated_games
                .insert(began, RatedGame { ended, level, half_points: half_points(count)? });
        }
        for Attempt(at, id, result, rating, clock_resets) in file.attempts {
            progress.attempts.insert(
                AttemptKey { at, puzzle: id },
                progress::Attempt { result, rating, clock_resets },
            );
        }
        for (since, position) in file.kept {
            let puzzle = position.puzzle()?;
            progress.kept.insert(puzzle.id, KeptPuzzle { since, puzzle });
        }
        for game in file.reviewed {
            let lapses = game.lapses.iter().map(|(habit, position)| {
                Ok(OwnMistake { habit: *habit, puzzle: position.puzzle()? })
            });
            let digest = ReviewedGame {
                mistakes: lapses.collect::<Result<_, String>>()?,
                name: game.name,
                colour: game.colour.into(),
                half_points: half_points(game.half_points)?,
                level: game.level,
                opening: game.opening.and_then(|name| Opening::from_number(&name)),
                accuracy: game.accuracy.min(100),
            };
            progress
                .reviewed_games
                .insert(GameKey { played_at: game.played, moves_hash: game.moves }, digest);
        }
        Ok(Self { progress, version: file.version })
    }
}

#[test]
fn the_schema_changes_only_with_its_version() {
    gomoku_record::schema_check::assert_frozen!(
        "progress",
        VERSION,
        File,
        AttemptResult,
        Theme,
        Colour,
        Habit
    );
}
