//! Finds and opens the files that an import reads.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use gomoku_library::ImportIssueKind;
use gomoku_record::{Format, ReadError, ReadHints, ReadLimit, Source};
use gomoku_store::FileError;

use crate::reporter::Reporter;

/// A file that may hold games.
pub struct ImportFile {
    pub path: PathBuf,
    pub length: u64,
    /// Whether the user chose this very file, and not only a folder above it.
    is_chosen: bool,
}

/// A path that has yet to be looked at.
struct Unvisited {
    path: PathBuf,
    is_chosen: bool,
}

/// Returns the files in and below `paths`, by name, and reports those that cannot be looked at.
pub fn find_all(paths: &[PathBuf], reporter: &mut Reporter) -> Vec<ImportFile> {
    let chosen = |path: &PathBuf| Unvisited { path: path.clone(), is_chosen: true };
    let mut stack: Vec<_> = paths.iter().rev().map(chosen).collect();
    let mut files = Vec::new();
    while !reporter.is_cancelled()
        && let Some(next) = stack.pop()
    {
        if let Err(error) = visit(&next, &mut files, &mut stack) {
            reporter.add_issue(&next.path, ImportIssueKind::LeftOut(error.into()));
        }
    }
    files
}

/// Adds a file to `files`, or what a folder holds to `stack`.
fn visit(
    Unvisited { path, is_chosen }: &Unvisited,
    files: &mut Vec<ImportFile>,
    stack: &mut Vec<Unvisited>,
) -> io::Result<()> {
    let metadata = fs::metadata(path)?;
    if metadata.is_file() {
        let length = metadata.len();
        files.push(ImportFile { path: path.clone(), length, is_chosen: *is_chosen });
    } else if metadata.is_dir() {
        // A link to a folder could lead in a circle, so only a chosen one is followed.
        if *is_chosen || !path.is_symlink() {
            let entries = visible_entries(path)?.into_iter().rev();
            stack.extend(entries.map(|path| Unvisited { path, is_chosen: false }));
        }
    } else if *is_chosen {
        // Reading a pipe or a device could wait for ever.
        return Err(io::Error::other("it is neither a file nor a folder"));
    }
    Ok(())
}

/// Returns what is in `folder` and not hidden, by name.
fn visible_entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_cached_key(fs::DirEntry::file_name);
    Ok(entries.iter().map(fs::DirEntry::path).collect())
}

impl ImportFile {
    /// Reads the file's bytes. An error says why the file is passed over.
    pub fn open(&self, hints: ReadHints) -> Result<Source, ImportIssueKind> {
        let hints = hints.with_path(&self.path);
        // A folder may be full of other files, which their names and first bytes rule out quickly.
        if !self.is_chosen {
            let head = self.read(Source::HEAD as u64).map_err(left_out)?;
            if !Source::may_hold_games(&self.path, &head) {
                return Err(ImportIssueKind::NoGame);
            }
        }
        let limit = ReadLimit::File.get() as u64;
        if self.length > limit {
            return Err(left_out(ReadError::TooLarge));
        }
        // The file may have grown since it was measured, which one byte past the limit would show.
        let bytes = self.read(limit + 1).map_err(left_out)?;

        // A text file or an archive in a folder need not be about games, so having none is no
        // fault.
        // `named` is the format that the file's extension stands for.
        let has_game_extension = hints.named.is_some_and(|format| format != Format::Zip);
        let should_have_games = self.is_chosen || has_game_extension;
        Source::new(bytes, hints).map_err(|error| match error {
            ReadError::NoGame | ReadError::Empty if !should_have_games => ImportIssueKind::NoGame,
            error => left_out(error),
        })
    }

    fn read(&self, max_bytes: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(self.length.min(max_bytes) as usize);
        File::open(&self.path)?.take(max_bytes).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

fn left_out(error: impl Into<FileError>) -> ImportIssueKind {
    ImportIssueKind::LeftOut(error.into())
}

/// Returns the path that a collection is named after: the one that is imported or, if there are
/// several, the folder that holds the first.
pub fn common_source(paths: &[PathBuf]) -> PathBuf {
    let first = paths.first().map_or(Path::new("."), PathBuf::as_path);
    let first = first.canonicalize().unwrap_or_else(|_| first.into());
    match first.parent() {
        Some(folder) if paths.len() > 1 => folder.into(),
        _ => first,
    }
}
