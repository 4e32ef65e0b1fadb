//! A file or a pasted text, opened to be studied: a list of all its games, and a few of them whole.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use encoding_rs::Encoding;
use gomoku_engine::Stop;
use gomoku_record::{
    Format, GameResult, LeftOut, ParsedRecord, ReadError, ReadHints, ReadLimit, Record, Source,
    Warning,
};
use gomoku_rules::{ByColour, Colour, NodeId, Rule};

use super::{FileError, user_files};

/// This many games on either side of the one asked for are held in memory. The others are read
/// again when they are wanted.
const NEIGHBOURS: usize = 2000;
/// Beyond this many, flaws are only counted.
const FLAWS_LISTED: usize = 50;

/// Some of a file's games, by their places among them.
pub type LoadedGames = BTreeMap<usize, Record>;

/// What to open.
#[derive(Clone, Debug)]
pub enum FileOrText {
    /// With the encoding that the user chose, whatever the file seems to be in.
    File {
        path: PathBuf,
        encoding: Option<&'static Encoding>,
    },
    Text(String),
}

impl FileOrText {
    /// A file whose encoding is to be detected.
    pub fn file(path: PathBuf) -> Self {
        Self::File { path, encoding: None }
    }

    /// Empty for pasted text.
    pub fn name(&self) -> String {
        if let Self::File { path, .. } = self {
            user_files::display_name(path)
        } else {
            String::new()
        }
    }
}

/// What a file held, and what was wrong with it.
#[derive(Debug, Default)]
pub struct FileContents {
    /// Pasted text has none.
    pub path: Option<PathBuf>,
    /// The encoding that the user chose.
    pub encoding: Option<&'static Encoding>,
    pub games: Arc<[GameSummary]>,
    /// With the number of their game.
    pub issues: Vec<FileIssue>,
    pub issue_count: usize,
    /// Whether something was left out. If not, the flaws are only guesses to be checked.
    pub is_incomplete: bool,
    /// Kept only if some games are not in memory.
    source: Option<Source>,
}

#[derive(Debug)]
pub enum FileIssueKind {
    Warning(Warning),
    GameLeftOut(ReadError),
}

#[derive(Debug)]
pub struct GameSummary {
    pub title: String,
    pub players: ByColour<String>,
    pub date: String,
    pub moves: usize,
    pub verdict: Option<GameResult>,
}

impl FileContents {
    /// Reads the bytes, but no game yet. A game that names no rule will be judged by `rule`.
    fn fetch(origin: FileOrText, rule: Rule) -> Result<(Self, Source), FileError> {
        let hints = ReadHints { usual_rule: Some(rule), ..ReadHints::default() };
        Ok(match origin {
            FileOrText::File { path, encoding } => {
                let hints = ReadHints { encoding, ..hints.with_path(&path) };
                let source = Source::new(user_files::read(&path)?, hints)?;
                (Self { path: Some(path), encoding, ..Self::default() }, source)
            }
            FileOrText::Text(text) => (Self::default(), Source::new(text.into(), hints)?),
        })
    }

    /// Reads the games around `index` again.
    pub fn load_around(&self, index: usize, stop: &Stop) -> LoadedGames {
        let mut batch = Batch::around(index, self.title());
        if let Some(source) = &self.source {
            let games = source.games().take_while(|_| !stop.is_raised()).flatten().enumerate();
            for (place, found) in games.take(index + NEIGHBOURS + 1) {
                batch.offer(place, found.record, found.format);
            }
        }
        batch.games
    }

    /// Empty for pasted text.
    pub fn name(&self) -> String {
        self.path.as_deref().map(user_files::display_name).unwrap_or_default()
    }

    /// What a game with no names and no title is called.
    pub fn title(&self) -> String {
        self.path
            .iter()
            .filter_map(|path| path.file_stem())
            .map(|it| it.to_string_lossy())
            .collect()
    }

    /// Lists every game, and keeps the first ones. Fails only if no game can be read.
    fn list(mut self, source: Source, stop: &Stop) -> Result<(LoadedGames, Self), FileError> {
        let (mut batch, mut summaries) = (Batch::around(0, self.title()), Vec::new());
        self.visit_with_formats(&source, stop, |record, format| {
            summaries.push(GameSummary::of(&record));
            batch.offer(summaries.len() - 1, record, format);
        })?;
        let source = (batch.games.len() < summaries.len()).then_some(source);
        Ok((batch.games, Self { games: summaries.into(), source, ..self }))
    }

    /// Shows each game to `visit`, and keeps only the flaws.
    fn visit(
        &mut self,
        source: &Source,
        stop: &Stop,
        mut visit: impl FnMut(Record),
    ) -> Result<(), ReadError> {
        self.visit_with_formats(source, stop, |record, _| visit(record))
    }

    fn visit_with_formats(
        &mut self,
        source: &Source,
        stop: &Stop,
        mut visit: impl FnMut(Record, Format),
    ) -> Result<(), ReadError> {
        let mut has_game = false;
        for (game, number) in source.games().zip(1..).take_while(|_| !stop.is_raised()) {
            match game {
                Ok(ParsedRecord { record, format, warnings }) => {
                    self.add_warnings(number, warnings);
                    has_game = true;
                    visit(record, format);
                }
                Err(error) => self.add(number, FileIssueKind::GameLeftOut(error)),
            }
        }
        if has_game {
            return Ok(());
        }
        Err(match self.issues.drain(..).next() {
            Some(FileIssue { kind: FileIssueKind::GameLeftOut(error), .. }) => error,
            _ => ReadError::NoGame,
        })
    }

    pub fn add_warnings(&mut self, game: usize, warnings: Vec<Warning>) {
        warnings.into_iter().for_each(|it| self.add(game, FileIssueKind::Warning(it)));
    }

    fn add(&mut self, game: usize, flaw: FileIssueKind) {
        self.issue_count += 1;
        self.is_incomplete |=
            !matches!(flaw, FileIssueKind::Warning(Warning { left_out: LeftOut::Nothing, .. }));
        if self.issues.len() < FLAWS_LISTED {
            self.issues.push(FileIssue { game_number: game, kind: flaw });
        }
    }
}

/// One game of a file, with as many of its neighbours as there is room for.
struct Batch {
    wanted: usize,
    title: String,
    steps: usize,
    games: LoadedGames,
}

impl Batch {
    fn around(wanted: usize, title: String) -> Self {
        Self { wanted, title, steps: 0, games: LoadedGames::new() }
    }

    fn offer(&mut self, index: usize, mut record: Record, format: Format) {
        let is_near =
            index.abs_diff(self.wanted) <= NEIGHBOURS && self.steps <= ReadLimit::Steps.get();
        if !is_near && index != self.wanted {
            return;
        }
        if record.title.is_empty() && names(&record) == ByColour::default() {
            record.title = self.title.clone();
        }
        // An opening library is read from its root, and a game from its result.
        if format == Format::Lib {
            record.game.go_to(NodeId::ROOT);
        }
        self.steps += record.game.tree().walk().count();
        self.games.insert(index, record);
    }
}

fn names(record: &Record) -> ByColour<String> {
    ByColour::from_fn(|colour: Colour| record.player(colour).to_string())
}

impl GameSummary {
    fn of(record: &Record) -> Self {
        Self {
            title: record.title.clone(),
            players: names(record),
            date: record.date(),
            moves: record.main_line().filter(|step| step.action.is_move()).count(),
            verdict: record.result(),
        }
    }
}

/// Something that was wrong with one game of a file.
#[derive(Debug)]
pub struct FileIssue {
    pub game_number: usize,
    pub kind: FileIssueKind,
}

/// A file whose bytes have been read, and whose games have yet to be.
pub struct FileReader {
    pub contents: FileContents,
    pub source: Source,
}

/// A file whose games have all been listed.
pub struct ListedFile {
    pub games: LoadedGames,
    pub contents: FileContents,
}

impl FileReader {
    pub fn open(input: FileOrText, rule: Rule) -> Result<Self, FileError> {
        let (contents, source) = FileContents::fetch(input, rule)?;
        Ok(Self { contents, source })
    }

    pub fn list(self, stop: &Stop) -> Result<ListedFile, FileError> {
        let (games, contents) = self.contents.list(self.source, stop)?;
        Ok(ListedFile { games, contents })
    }

    pub fn for_each_game(
        mut self,
        stop: &Stop,
        visit: impl FnMut(Record),
    ) -> Result<FileContents, FileError> {
        self.contents.visit(&self.source, stop, visit)?;
        Ok(self.contents)
    }
}
