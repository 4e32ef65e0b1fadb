//! Reads and writes the user's own files. Each task has a thread of its own.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gomoku_app::task::{FileTask, Opened};
use gomoku_coach::puzzle::OwnProblems;
use gomoku_database::{BookStore, OpenedRenlib, RenlibFile};
use gomoku_engine::Stop;
use gomoku_library::StoredBook;
use gomoku_record::{ExportFormat, ExportedFile, ReadHints, Record, Source};
use gomoku_rules::Rule;
use gomoku_store::user_files::{self, PathKind};
use gomoku_store::{FileError, FileOrText, FileReader, IoError, ListedFile, lessons};

use crate::Runtime;

impl Runtime {
    pub(crate) fn start_file_task(&self, task: FileTask) {
        match task {
            FileTask::Open { origin, usual_rule, ticket } => {
                let books = BookStore::new(&self.folders);
                self.replier(ticket).spawn(move |stop| open(origin, usual_rule, &books, stop));
            }
            FileTask::ReadAround { contents, index, ticket } => {
                self.replier(ticket).spawn(move |stop| contents.load_around(index, stop));
            }
            FileTask::ReadProblems { path, usual_rule, ticket } => {
                self.replier(ticket).spawn(move |stop| read_problems(&path, usual_rule, stop));
            }
            FileTask::ReadLessons { ticket } => {
                let folder = self.folders.lessons();
                self.replier(ticket).spawn(move |_| lessons::read_all(&folder));
            }
            FileTask::Export { record, target, ticket } => self.replier(ticket).spawn(move |_| {
                let ExportedFile { bytes, losses } = record.export(target)?;
                Ok((bytes.into(), losses))
            }),
            FileTask::WriteBytes { path, bytes, ticket } => {
                self.replier(ticket).spawn(move |_| Ok(user_files::write(&path, &bytes)?));
            }
            FileTask::WriteGames { path, games, ticket } => {
                self.replier(ticket).spawn(move |_| write_games(&path, &games));
            }
            FileTask::Inspect { path, fallback, ticket } => {
                self.replier(ticket).spawn(move |_| inspect(&path, fallback));
            }
        }
    }
}

/// Reads a file or pasted text, as a book or as a list of games.
fn open(
    origin: FileOrText,
    usual_rule: Rule,
    books: &BookStore,
    stop: &Stop,
) -> Result<Opened, FileError> {
    let FileReader { mut contents, source } = FileReader::open(origin, usual_rule)?;

    // A file of RenLib, a program for opening books, is stored as a book. If that fails, it opens
    // as any other file does.
    if let Some(bytes) = source.as_renlib()
        && let Some(path) = contents.path.as_deref()
    {
        // With no `rule`, Renju is assumed.
        let file = RenlibFile { bytes, path, encoding: contents.encoding, rule: None };
        // Only an import also makes a game of the file, which would lead to the book.
        let imported_as = None;
        if let Ok(Some(OpenedRenlib { metadata, book, warnings })) =
            books.open_renlib(&file, imported_as)
        {
            // A RenLib file holds a single tree, which counts as its first game.
            let game_number = 1;
            contents.add_warnings(game_number, warnings);
            return Ok(Opened::Book { metadata, book, contents });
        }
    }

    // A file with one tree opens as a book if the user has made a book of it before.
    let ListedFile { games, contents } = FileReader { contents, source }.list(stop)?;
    if contents.path.is_some()
        && games.len() == 1
        && let Some(record) = games.get(&0)
        && let Ok(Some(StoredBook { metadata, book })) = books.find_by_tree(record)
    {
        return Ok(Opened::Book { metadata, book, contents });
    }
    Ok(Opened::Games { games, contents })
}

/// Makes a problem of each game in a file. `usual_rule` is assumed for a game that names no rule.
fn read_problems(path: &Path, usual_rule: Rule, stop: &Stop) -> Result<OwnProblems, FileError> {
    let hints = ReadHints { usual_rule: Some(usual_rule), ..ReadHints::for_path(path) };
    let source = Source::new(user_files::read(path)?, hints)?;

    // The games are read one at a time, as they are needed. Their errors and warnings are collected
    // on the way.
    let mut errors = Vec::new();
    let mut warnings = 0;
    let mut assumed_rule = None;
    let mut has_game = false;
    let games = source.games().filter_map(|result| match result {
        Ok(found) => {
            has_game = true;
            warnings += found.warnings.len();
            if found.record.rule_is_assumed {
                assumed_rule = Some(found.record.game.start().rule());
            }
            Some(found.record)
        }
        Err(error) => {
            errors.push(error);
            None
        }
    });
    let problems = OwnProblems::of(games, stop).ok_or(FileError::TooManyProblems)?;

    if !problems.puzzles.is_empty() {
        let left_out = problems.left_out + errors.len();
        return Ok(OwnProblems { left_out, warnings, assumed_rule, ..problems });
    }
    // No problem was found. If no game could be read either, the first error says why.
    match errors.into_iter().next() {
        Some(error) if !has_game => Err(error.into()),
        _ => Err(FileError::NoProblems),
    }
}

fn write_games(path: &Path, games: &[Arc<Record>]) -> Result<(), IoError> {
    let bytes = gomoku_record::export_all(games, ExportFormat::Ron).map_err(io::Error::other)?;
    user_files::write(path, &bytes)?;
    Ok(())
}

/// Says what is at `path` or, if nothing is, at `fallback`.
fn inspect(path: &Path, fallback: Option<PathBuf>) -> Result<PathKind, IoError> {
    let found = user_files::inspect(path)?;
    match (found, fallback) {
        (PathKind::Vacant(_), Some(fallback)) => user_files::inspect(&fallback),
        (found, _) => Ok(found),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn problems_come_with_what_was_assumed_and_left_out() {
        let file = tempfile::NamedTempFile::new().unwrap();
        // The first problem has an unknown field, `by`, and the second too small a board. This
        // format is Renju by custom.
        let text =
            r#"{"puzzles": [{"stones": "H8A1I8A3J8A5", "side": 1, "by": "Ann"}, {"size": 6}]}"#;
        std::fs::write(&file, text).unwrap();

        let found = read_problems(file.path(), Rule::Standard, &Stop::default()).unwrap();

        assert_eq!(found.puzzles.len(), 1);
        assert_eq!(found.left_out, 1);
        assert_eq!(found.warnings, 1);
        assert_eq!(found.assumed_rule, Some(Rule::Renju));
    }
}
