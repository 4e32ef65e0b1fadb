//! What the player has achieved, and `progress.ron`, which keeps it.
//!
//! Progress only ever grows, so two windows' versions of it are merged and neither loses anything.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::versioned::{self, Loaded};
use super::{BadFile, Fault, Report, Subject, file};
use crate::coach::puzzle::{Puzzle, Theme};
use crate::coach::rating;
use crate::game::{Board, Colour, Level, Rule, Size, State, parse_moves};

/// Milliseconds since 1970.
pub type Moment = u64;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    /// By the moment at which each game began.
    pub rated: BTreeMap<Moment, Rated>,
    /// When each puzzle, by its id, was last solved.
    pub solved: BTreeMap<u64, Moment>,
    /// When each mistake was last made.
    pub mistakes: BTreeMap<u64, (Moment, Puzzle)>,
    pub lesson_done: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rated {
    pub ended: Moment,
    pub level: Level,
    /// 2 for a win, 1 for a draw.
    pub half_points: u8,
}

impl Progress {
    pub fn merge(&mut self, other: Self) {
        for (began, game) in other.rated {
            self.rated.entry(began).or_insert(game);
        }
        for (id, moment) in other.solved {
            let latest = self.solved.entry(id).or_default();
            *latest = moment.max(*latest);
        }
        for (id, mistake) in other.mistakes {
            if self.mistakes.get(&id).is_none_or(|known| known.0 < mistake.0) {
                self.mistakes.insert(id, mistake);
            }
        }
        self.lesson_done |= other.lesson_done;
    }

    /// The rating at the start, and after each rated game.
    pub fn ratings(&self) -> Vec<i32> {
        let mut games: Vec<_> = self.rated.values().collect();
        games.sort_by_key(|game| game.ended);
        let games = games.iter().map(|game| (game.level, f32::from(game.half_points) / 2.0));
        [rating::START].into_iter().chain(rating::history(games)).collect()
    }

    /// The mistakes that have not been put right since they were made, the latest first.
    pub fn open_mistakes(&self) -> Vec<&Puzzle> {
        let is_open = |(id, (made, _)): &(&u64, &(Moment, Puzzle))| {
            self.solved.get(id).is_none_or(|solved| solved < made)
        };
        let mut open: Vec<_> = self.mistakes.iter().filter(is_open).map(|(_, it)| it).collect();
        open.sort_by_key(|(made, _)| std::cmp::Reverse(*made));
        open.into_iter().map(|(_, puzzle)| puzzle).collect()
    }
}

pub(super) struct ProgressFile {
    path: PathBuf,
    pub unsaved: Option<Progress>,
    /// What was last reported.
    health: Result<(), Fault>,
    reported: Option<BadFile>,
}

impl ProgressFile {
    pub fn new(path: PathBuf) -> Self {
        Self { path, unsaved: None, health: Ok(()), reported: None }
    }

    /// Reads the file, and adds to it what is unsaved.
    pub fn sync(&mut self) -> Vec<Report> {
        let mut reports = Vec::new();
        let stored = match versioned::load::<Stored>(&self.path, VERSION) {
            Loaded::Read(stored) => Ok(stored.progress),
            Loaded::Missing => Ok(Progress::default()),
            Loaded::SetAside(file) => {
                reports.push(Report::ProgressSetAside(file));
                Ok(Progress::default())
            }
            Loaded::LeftAlone(file) => {
                if self.reported.replace(file.clone()).is_none_or(|known| known != file) {
                    reports.push(Report::ProgressUnread(file.clone()));
                }
                Err(io::Error::other(file))
            }
        };
        let saved = stored.and_then(|mut progress| {
            let before = progress.clone();
            progress.merge(self.unsaved.clone().unwrap_or_default());
            reports.push(Report::Progress(progress.clone()));
            if progress != before {
                file::write(&self.path, &versioned::write(&File::from(&progress)))?;
            }
            self.unsaved = None;
            Ok(())
        });
        // With nothing to add, a file that cannot be read is no reason to try again.
        self.unsaved.take_if(|unsaved| *unsaved == Progress::default());
        let health = if self.unsaved.is_some() { saved.map_err(Fault::from) } else { Ok(()) };
        if std::mem::replace(&mut self.health, health.clone()) != health {
            reports.push(Report::Saving(Subject::Progress, health));
        }
        reports
    }
}

// These names are on users' disks: a change to them needs a new version.

const VERSION: u32 = 1;

#[derive(Deserialize)]
#[serde(try_from = "File")]
struct Stored {
    progress: Progress,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Progress", deny_unknown_fields)]
struct File {
    version: u32,
    lesson_done: bool,
    rated: Vec<Game>,
    /// A puzzle's id, and the moment.
    solved: Vec<(u64, Moment)>,
    mistakes: Vec<Mistake>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Game {
    began: Moment,
    ended: Moment,
    level: usize,
    half_points: u8,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Mistake {
    made: Moment,
    rule: String,
    size: usize,
    to_move: String,
    black: String,
    white: String,
    better: String,
}

impl From<&Progress> for File {
    fn from(progress: &Progress) -> Self {
        let game = |(&began, &Rated { ended, level, half_points })| Game {
            began,
            ended,
            level: level.get(),
            half_points,
        };
        let mistake = |(made, Puzzle { state, solution, .. }): &(Moment, Puzzle)| {
            let [black, white] = Colour::BOTH.map(|colour| {
                let stones = state.board().stones().filter(|stone| stone.1 == colour);
                stones.map(|stone| stone.0.to_string()).collect()
            });
            let (rule, size) = (state.rule().to_string(), state.size().get());
            let (to_move, better) = (state.turn().to_string(), solution.to_string());
            Mistake { made: *made, rule, size, to_move, black, white, better }
        };
        Self {
            version: VERSION,
            lesson_done: progress.lesson_done,
            rated: progress.rated.iter().map(game).collect(),
            solved: progress.solved.clone().into_iter().collect(),
            mistakes: progress.mistakes.values().map(mistake).collect(),
        }
    }
}

impl TryFrom<File> for Stored {
    type Error = String;

    fn try_from(file: File) -> Result<Self, String> {
        let mut progress = Progress { lesson_done: file.lesson_done, ..Progress::default() };
        progress.solved.extend(file.solved);
        for Game { began, ended, level, half_points } in file.rated {
            let level = Level::new(level).map_err(|error| error.to_string())?;
            if half_points > 2 {
                return Err(format!("a game gives at most 2 half points, not {half_points}"));
            }
            progress.rated.insert(began, Rated { ended, level, half_points });
        }
        for (mistake, number) in file.mistakes.iter().zip(1..) {
            let puzzle = mistake.puzzle().ok_or(format!("mistake {number} is no position"))?;
            progress.mistakes.insert(puzzle.id(), (mistake.made, puzzle));
        }
        Ok(Self { progress })
    }
}

impl Mistake {
    fn puzzle(&self) -> Option<Puzzle> {
        let mut board = Board::new(Size::new(self.size).ok()?);
        for (colour, stones) in [(Colour::Black, &self.black), (Colour::White, &self.white)] {
            for point in parse_moves(stones).ok()? {
                board.is_free(point).then(|| board.set(point, Some(colour)))?;
            }
        }
        let rule = Rule::ALL.into_iter().find(|rule| rule.to_string() == self.rule)?;
        let to_move = Colour::BOTH.into_iter().find(|colour| colour.to_string() == self.to_move)?;
        let (state, solution) = (State::set_up(rule, board, to_move), self.better.parse().ok()?);
        state.check(solution).ok()?;
        Some(Puzzle { theme: Theme::OwnMistake, difficulty: 0, state, solution })
    }
}

#[test]
fn the_schema_changes_only_with_its_version() {
    crate::record::schema_check::assert_frozen!("progress", VERSION, File);
}
