//! The files that an import reads.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use gomoku_record::{Format, ReadError, ReadHints, ReadLimit, Source};
use gomoku_store::{FileError, IoError};

pub struct Candidate {
    pub path: PathBuf,
    pub length: u64,
    /// The user named this very file, and not only a folder above it.
    chosen: bool,
}

/// The files in and below `paths`, by name. Within a folder, what is hidden is skipped, and links
/// to folders too, which could lead in a circle.
pub fn walk(paths: &[PathBuf]) -> impl Iterator<Item = Result<Candidate, (PathBuf, IoError)>> {
    let mut pending: Vec<_> = paths.iter().rev().map(|path| (path.clone(), true)).collect();
    std::iter::from_fn(move || {
        loop {
            let (path, chosen) = pending.pop()?;
            match visit(&path, chosen, &mut pending) {
                Ok(None) => {}
                Ok(Some(length)) => return Some(Ok(Candidate { path, length, chosen })),
                Err(error) => return Some(Err((path, error.into()))),
            }
        }
    })
}

/// The length of a file. What a folder holds goes to `pending`.
fn visit(path: &Path, chosen: bool, pending: &mut Vec<(PathBuf, bool)>) -> io::Result<Option<u64>> {
    let facts = fs::metadata(path)?;
    if facts.is_dir() && (chosen || !path.is_symlink()) {
        let mut entries = fs::read_dir(path)?.collect::<io::Result<Vec<_>>>()?;
        entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
        entries.sort_by_cached_key(fs::DirEntry::file_name);
        pending.extend(entries.iter().rev().map(|entry| (entry.path(), false)));
    } else if chosen && !facts.is_file() {
        // Reading a pipe or a device could wait for ever.
        return Err(io::Error::other("it is neither a file nor a folder"));
    }
    Ok(facts.is_file().then_some(facts.len()))
}

impl Candidate {
    /// `None` for a file in a folder that has neither the name nor the signature of a game.
    pub fn open(&self, hints: ReadHints) -> Result<Option<Source>, FileError> {
        let hints = hints.with_path(&self.path);
        if !self.chosen && !Source::may_hold_games(&self.path, &self.read(Source::HEAD as u64)?) {
            return Ok(None);
        }
        let limit = ReadLimit::File.get() as u64;
        if self.length > limit {
            return Err(ReadError::TooLarge.into());
        }
        let is_meant = self.chosen || hints.named.is_some_and(|named| named != Format::Zip);
        match Source::new(self.read(limit + 1)?, hints) {
            Err(ReadError::NoGame | ReadError::Empty) if !is_meant => Ok(None),
            source => Ok(Some(source?)),
        }
    }

    fn read(&self, most: u64) -> Result<Vec<u8>, IoError> {
        let mut bytes = Vec::with_capacity(self.length.min(most) as usize);
        File::open(&self.path)?.take(most).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

/// What a collection comes from: its file or folder, or the folder of its several files.
pub fn source(paths: &[PathBuf]) -> PathBuf {
    let path = paths.first().map_or(Path::new("."), PathBuf::as_path);
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    path.parent().filter(|_| paths.len() > 1).unwrap_or(&path).into()
}
