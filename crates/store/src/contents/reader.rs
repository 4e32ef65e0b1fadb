//! Goes through the games of a file or a pasted text, and notes what is wrong with them.

use std::path::PathBuf;

use encoding_rs::Encoding;
use gomoku_engine::Stop;
use gomoku_record::{Format, ParsedRecord, ReadError, ReadHints, Record, Source};
use gomoku_rules::Rule;

use super::batch::Batch;
use super::{FileContents, FileIssue, FileIssueKind, GameSummary, LoadedGames};
use crate::error::FileError;
use crate::user_files;

/// What the user wants to open.
#[derive(Clone, Debug)]
pub enum FileOrText {
    /// A file on the disk.
    File {
        /// The file's path.
        path: PathBuf,
        /// The encoding that the user chose, which overrides the one that is detected.
        encoding: Option<&'static Encoding>,
    },
    /// Text from the clipboard.
    Text(String),
}

impl FileOrText {
    /// A file whose encoding is to be detected.
    pub fn file(path: PathBuf) -> Self {
        Self::File { path, encoding: None }
    }

    /// Returns the file's name, which is empty for pasted text.
    pub fn name(&self) -> String {
        match self {
            Self::File { path, .. } => user_files::display_name(path),
            Self::Text(_) => String::new(),
        }
    }
}

/// A file whose bytes have been read, and whose games have yet to be.
pub struct FileReader {
    /// What is known of the file so far.
    pub contents: FileContents,
    /// The file's bytes.
    pub source: Source,
}

/// A file whose games have all been listed.
pub struct ListedFile {
    /// The first games, whole.
    pub games: LoadedGames,
    /// The summaries of all the games, and the issues.
    pub contents: FileContents,
}

impl FileReader {
    /// Reads the bytes. A game that names no rule will be judged by `usual_rule`.
    pub fn open(input: FileOrText, usual_rule: Rule) -> Result<Self, FileError> {
        let hints = ReadHints { usual_rule: Some(usual_rule), ..ReadHints::default() };
        match input {
            FileOrText::File { path, encoding } => {
                let hints = ReadHints { encoding, ..hints.with_path(&path) };
                let source = Source::new(user_files::read(&path)?, hints)?;
                let contents =
                    FileContents { path: Some(path), encoding, ..FileContents::default() };
                Ok(Self { contents, source })
            }
            FileOrText::Text(text) => {
                let source = Source::new(text.into(), hints)?;
                Ok(Self { contents: FileContents::default(), source })
            }
        }
    }

    /// Summarises every game, and keeps the first ones whole. Fails only if no game can be read.
    pub fn list(mut self, stop: &Stop) -> Result<ListedFile, FileError> {
        let mut batch = Batch::around(0, self.contents.title());
        let mut summaries = Vec::new();
        self.read_games(stop, |record, format| {
            let index = summaries.len();
            summaries.push(GameSummary::of(&record));
            batch.keep_if_near(index, record, format);
        })?;

        let games = batch.into_games();
        let mut contents = self.contents;
        if games.len() < summaries.len() {
            contents.source = Some(self.source);
        }
        contents.games = summaries.into();
        Ok(ListedFile { games, contents })
    }

    /// Hands each game to `visit`, and returns contents that have only the issues. Fails only if no
    /// game can be read.
    pub fn for_each_game(
        mut self,
        stop: &Stop,
        mut visit: impl FnMut(Record),
    ) -> Result<FileContents, FileError> {
        self.read_games(stop, |record, _| visit(record))?;
        Ok(self.contents)
    }

    /// Hands each readable game to `visit`, and notes every warning and error as an issue.
    fn read_games(
        &mut self,
        stop: &Stop,
        mut visit: impl FnMut(Record, Format),
    ) -> Result<(), ReadError> {
        let mut has_game = false;
        for (game, game_number) in self.source.games().zip(1..) {
            if stop.is_raised() {
                break;
            }
            match game {
                Ok(ParsedRecord { record, format, warnings }) => {
                    has_game = true;
                    self.contents.add_warnings(game_number, warnings);
                    visit(record, format);
                }
                Err(error) => {
                    let kind = FileIssueKind::GameLeftOut(error);
                    self.contents.add_issue(FileIssue { game_number, kind });
                }
            }
        }
        if has_game { Ok(()) } else { Err(self.why_no_game()) }
    }

    /// The error to show when no game could be read: that of the first, if the file has one.
    fn why_no_game(&self) -> ReadError {
        match self.contents.issues.first() {
            Some(FileIssue { kind: FileIssueKind::GameLeftOut(error), .. }) => error.clone(),
            _ => ReadError::NoGame,
        }
    }
}
