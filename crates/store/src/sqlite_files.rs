//! Removing and replacing a SQLite database, with the two files that SQLite keeps beside it.

use std::path::{Path, PathBuf};
use std::{fs, io};

pub fn remove(path: &Path) -> io::Result<()> {
    with_side_files(path).iter().try_for_each(|file| unless_missing(fs::remove_file(file)))
}

/// Puts `new` in the place of a damaged database, and returns the name under which that is kept.
/// At no moment is there no file at `path`.
pub fn replace(path: &Path, new: &Path) -> io::Result<PathBuf> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let mut names = (1..).map(|number| path.with_file_name(format!("{stem}-damaged-{number}.db")));
    let aside = names.find(|name| !name.exists()).unwrap_or_default();
    fs::copy(path, &aside)?;
    for (from, to) in with_side_files(path).iter().zip(with_side_files(&aside)).skip(1) {
        unless_missing(fs::rename(from, to))?;
    }
    fs::rename(new, path).map(|()| aside)
}

fn with_side_files(path: &Path) -> [PathBuf; 3] {
    ["", "-wal", "-shm"].map(|ending| {
        let mut name = path.as_os_str().to_owned();
        name.push(ending);
        name.into()
    })
}

fn unless_missing(done: io::Result<()>) -> io::Result<()> {
    done.or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}
