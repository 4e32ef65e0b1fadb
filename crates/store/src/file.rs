//! The basic operations on the app's own files: reading within a limit, writing that a crash cannot
//! leave half done, and taking turns with other windows.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use gomoku_record::ReadLimit;

/// Reads a whole file, unless it is larger than any that the app would write.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let limit = ReadLimit::File.get();
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit {
        let reason = format!("the limit is {}", ReadLimit::File);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, reason));
    }
    Ok(bytes)
}

/// Replaces the file at `path` whole or not at all, and waits until it is on the disk.
pub fn write(path: &Path, text: &str) -> io::Result<()> {
    let path = follow_links(path);
    create_parent(&path)?;
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(text.as_bytes())?;
    file.commit()
}

/// Returns the file that `path` leads to, so that it is replaced and a symbolic link to it is not.
pub fn follow_links(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.into())
}

/// Makes the folder that is to hold `path`, if it is missing.
pub fn create_parent(path: &Path) -> io::Result<()> {
    match path.parent() {
        Some(folder) => fs::create_dir_all(folder),
        None => Ok(()),
    }
}

/// Returns an unused name under which to keep a damaged file, such as `settings-damaged-1.ron`.
pub fn path_for_damaged(path: &Path, extension: &str) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let mut number = 1_u64;
    loop {
        let candidate = path.with_file_name(format!("{stem}-damaged-{number}.{extension}"));
        if !candidate.exists() {
            return candidate;
        }
        number += 1;
    }
}

/// Keeps other windows from writing to a folder until the lock is dropped.
pub struct FolderLock {
    /// The lock lasts while this file is open. It is `None` if no lock could be had.
    _file: Option<File>,
}

impl FolderLock {
    /// Waits for this window's turn. Where no lock can be had it goes ahead all the same, since
    /// saving without one is better than not saving.
    pub fn acquire(folder: &Path) -> Self {
        Self { _file: open_and_lock(folder).ok() }
    }
}

fn open_and_lock(folder: &Path) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    let path = folder.join(".lock");
    let file = File::options().create(true).write(true).truncate(false).open(path)?;
    file.lock()?;
    Ok(file)
}
