//! Removes and replaces a SQLite database, together with the two side files that SQLite keeps
//! beside it: its write-ahead log and its shared memory.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::file;

const SIDE_FILE_SUFFIXES: [&str; 2] = ["-wal", "-shm"];

/// Removes the database at `path`, if there is one.
pub fn remove(path: &Path) -> io::Result<()> {
    ignore_missing(fs::remove_file(path))?;
    for suffix in SIDE_FILE_SUFFIXES {
        ignore_missing(fs::remove_file(with_suffix(path, suffix)))?;
    }
    Ok(())
}

/// Puts the database `new` in the place of the damaged one at `path`, and returns the path under
/// which the damaged one is kept. There is a file at `path` throughout.
pub fn replace(path: &Path, new: &Path) -> io::Result<PathBuf> {
    let kept = file::path_for_damaged(path, "db");
    fs::copy(path, &kept)?;
    for suffix in SIDE_FILE_SUFFIXES {
        ignore_missing(fs::rename(with_suffix(path, suffix), with_suffix(&kept, suffix)))?;
    }
    fs::rename(new, path)?;
    Ok(kept)
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

fn ignore_missing(outcome: io::Result<()>) -> io::Result<()> {
    match outcome {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        other => other,
    }
}
