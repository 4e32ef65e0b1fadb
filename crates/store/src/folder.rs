//! Looking into the folder of saved games without changing it, which any thread may do.

use std::cmp::Reverse;
use std::ffi::OsString;
use std::fs::{self, DirEntry};
use std::io;
use std::path::Path;
use std::time::SystemTime;

use gomoku_record::{ReadError, Record};

use super::{BadFile, FileError, IoError, file};

#[derive(PartialEq, Eq, Hash)]
pub struct GameFile {
    pub name: OsString,
    pub changed: SystemTime,
    pub length: u64,
}

/// The last to be changed comes first.
pub fn files(folder: &Path) -> Result<Vec<GameFile>, BadFile> {
    let mut files: Vec<_> = match fs::read_dir(folder) {
        Ok(entries) => entries.flatten().filter_map(|entry| describe(&entry)).collect(),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        Err(error) => return Err(BadFile::new(folder, IoError::from(error))),
    };
    files.sort_unstable_by_key(|file| Reverse(file.changed));
    Ok(files)
}

fn describe(entry: &DirEntry) -> Option<GameFile> {
    let name = entry.file_name();
    Path::new(&name).extension().filter(|it| it.eq_ignore_ascii_case("ron"))?;
    let is_link = entry.file_type().ok()?.is_symlink();
    let facts = if is_link { fs::metadata(entry.path()) } else { entry.metadata() }.ok()?;
    let changed = facts.modified().unwrap_or(SystemTime::UNIX_EPOCH);
    facts.is_file().then_some(GameFile { name, changed, length: facts.len() })
}

/// A file's one game, and the bytes that it was read from.
pub fn read(path: &Path) -> Result<(Record, Vec<u8>), BadFile> {
    let read = || {
        let bytes = file::read(path).map_err(IoError::from)?;
        let mut records = gomoku_record::read_own_format(&bytes)?;
        let record = records.pop().ok_or(ReadError::Empty)?;
        // Saving one game of several would drop the others.
        if records.is_empty() { Ok((record, bytes)) } else { Err(FileError::SeveralGames) }
    };
    read().map_err(|problem| BadFile::new(path, problem))
}
