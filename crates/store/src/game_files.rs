//! Lists and reads the `.ron` files in one of the app's folders. Nothing here changes a file, so
//! any thread may call it.

use std::cmp::Reverse;
use std::ffi::OsString;
use std::fs::{self, DirEntry};
use std::io;
use std::path::Path;
use std::time::SystemTime;

use gomoku_record::{ReadError, Record};

use crate::error::{BadFile, FileError};
use crate::file;

/// A file as a listing of its folder shows it. Two are equal if the file has not changed between.
#[derive(PartialEq, Eq, Hash)]
pub struct FileStamp {
    /// The file's name, without its folder.
    pub name: OsString,
    /// When the file was last written.
    pub changed: SystemTime,
    /// The file's length in bytes.
    pub length: u64,
}

/// Lists the `.ron` files in `folder`, the last to be changed first. A missing folder has none.
pub fn list(folder: &Path) -> Result<Vec<FileStamp>, BadFile> {
    let entries = match fs::read_dir(folder) {
        Ok(entries) => entries,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        Err(error) => return Err(BadFile::new(folder, error)),
    };
    let mut files: Vec<_> = entries.flatten().filter_map(|entry| stamp_if_ron(&entry)).collect();
    files.sort_unstable_by_key(|file| Reverse(file.changed));
    Ok(files)
}

fn stamp_if_ron(entry: &DirEntry) -> Option<FileStamp> {
    let name = entry.file_name();
    if !Path::new(&name).extension()?.eq_ignore_ascii_case("ron") {
        return None;
    }
    // The entry's own metadata is quicker to get, but does not follow a link.
    let is_link = entry.file_type().ok()?.is_symlink();
    let metadata =
        if is_link { fs::metadata(entry.path()).ok()? } else { entry.metadata().ok()? };
    if !metadata.is_file() {
        return None;
    }
    let changed = metadata.modified().unwrap_or(SystemTime::UNIX_EPOCH);
    Some(FileStamp { name, changed, length: metadata.len() })
}

/// Reads the one game in a saved game's file.
pub fn read(path: &Path) -> Result<Record, BadFile> {
    Ok(read_with_bytes(path)?.record)
}

/// A saved game, and the bytes that it was read from.
pub(crate) struct RecordWithBytes {
    pub record: Record,
    pub bytes: Vec<u8>,
}

/// Like [`read`], but also returns the file's bytes.
pub(crate) fn read_with_bytes(path: &Path) -> Result<RecordWithBytes, BadFile> {
    let bytes = file::read(path).map_err(|error| BadFile::new(path, error))?;
    let record = parse_only_game(&bytes).map_err(|error| BadFile::new(path, error))?;
    Ok(RecordWithBytes { record, bytes })
}

fn parse_only_game(bytes: &[u8]) -> Result<Record, FileError> {
    let mut records = gomoku_record::read_own_format(bytes)?;
    // Saving one game of several would drop the others.
    if records.len() > 1 {
        return Err(FileError::SeveralGames);
    }
    Ok(records.pop().ok_or(ReadError::Empty)?)
}
