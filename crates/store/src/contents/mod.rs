//! A file or a pasted text that the user has opened to study.
//!
//! A file may hold more games than fit in memory. So every game gets a short summary for the list,
//! and only those near the one on show are loaded whole.

mod batch;
mod reader;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use batch::Batch;
use encoding_rs::Encoding;
use gomoku_engine::Stop;
use gomoku_record::{GameResult, LeftOut, ReadError, Record, Source, Warning};
use gomoku_rules::ByColour;
pub use reader::{FileOrText, FileReader, ListedFile};

use crate::user_files;

/// Beyond this many, issues are only counted.
const MAX_LISTED_ISSUES: usize = 50;

/// The games of a file that are in memory, by their indices in [`FileContents::games`].
pub type LoadedGames = BTreeMap<usize, Record>;

/// What a file holds, and what was wrong with it.
#[derive(Debug, Default)]
pub struct FileContents {
    /// The file's path. Pasted text has none.
    pub path: Option<PathBuf>,
    /// The encoding that the user chose, if they did not leave it to be detected.
    pub encoding: Option<&'static Encoding>,
    /// A summary of each game that could be read.
    pub games: Arc<[GameSummary]>,
    /// The first of the issues.
    pub issues: Vec<FileIssue>,
    /// How many issues there were in all.
    pub issue_count: usize,
    /// Whether something was left out. If not, the issues are only guesses for the user to check.
    pub is_incomplete: bool,
    /// The file's bytes, which are kept only if some games are not in memory.
    source: Option<Source>,
}

/// What a list shows of a game.
#[derive(Debug)]
pub struct GameSummary {
    /// The game's title, which may be empty.
    pub title: String,
    /// The players' names.
    pub players: ByColour<String>,
    /// The date, as the file has it.
    pub date: String,
    /// How many moves the main line has.
    pub moves: usize,
    /// How the game ended, if it has.
    pub result: Option<GameResult>,
}

/// Something that was wrong with one game of a file.
#[derive(Debug)]
pub struct FileIssue {
    /// The game's place in the file, from 1. Games that were left out count too.
    pub game_number: usize,
    /// What was wrong.
    pub kind: FileIssueKind,
}

/// What can be wrong with one game of a file.
#[derive(Debug)]
pub enum FileIssueKind {
    /// The game was read, with a guess or with a part missing.
    Warning(Warning),
    /// The game could not be read at all.
    GameLeftOut(ReadError),
}

impl FileContents {
    /// Returns the file's name, which is empty for pasted text.
    pub fn name(&self) -> String {
        self.path.as_deref().map(user_files::display_name).unwrap_or_default()
    }

    /// Returns the file's name without its extension, as a title for games that have no names.
    pub fn title(&self) -> String {
        let stem = self.path.as_ref().and_then(|path| path.file_stem());
        stem.unwrap_or_default().to_string_lossy().into()
    }

    /// Reads the game at `index` again, with its neighbours.
    pub fn load_around(&self, index: usize, stop: &Stop) -> LoadedGames {
        let Some(source) = &self.source else { return LoadedGames::new() };
        let mut batch = Batch::around(index, self.title());
        let readable_games = source.games().take_while(|_| !stop.is_raised()).flatten();
        for (index, parsed) in readable_games.take(batch.end_index()).enumerate() {
            batch.keep_if_near(index, parsed.record, parsed.format);
        }
        batch.into_games()
    }

    /// Notes the warnings that came of reading one game.
    pub fn add_warnings(&mut self, game_number: usize, warnings: Vec<Warning>) {
        for warning in warnings {
            self.add_issue(FileIssue { game_number, kind: FileIssueKind::Warning(warning) });
        }
    }

    fn add_issue(&mut self, issue: FileIssue) {
        let is_only_a_guess = matches!(
            issue.kind,
            FileIssueKind::Warning(Warning { left_out: LeftOut::Nothing, .. })
        );
        if !is_only_a_guess {
            self.is_incomplete = true;
        }
        self.issue_count += 1;
        if self.issues.len() < MAX_LISTED_ISSUES {
            self.issues.push(issue);
        }
    }
}

impl GameSummary {
    fn of(record: &Record) -> Self {
        Self {
            title: record.title.clone(),
            players: player_names(record),
            date: record.date(),
            moves: record.main_line().filter(|step| step.action.is_move()).count(),
            result: record.result(),
        }
    }
}

fn player_names(record: &Record) -> ByColour<String> {
    ByColour::from_fn(|colour| record.player(colour).to_string())
}
