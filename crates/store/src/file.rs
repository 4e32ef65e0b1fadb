//! Reading within a limit, and writing that a crash cannot leave half done.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use gomoku_record::ReadLimit;

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let limit = ReadLimit::File.get() as u64;
    if File::open(path)?.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        let why = format!("the limit is {}", ReadLimit::File);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, why));
    }
    Ok(bytes)
}

/// What to replace, so as to write through a symbolic link and not over it.
pub fn target(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.into())
}

/// Replaces the file at `path` whole or not at all, and waits until it is on the disk.
pub fn write(path: &Path, text: &str) -> io::Result<()> {
    let path = target(path);
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(text.as_bytes())?;
    file.commit()
}

/// Keeps other windows from writing until it is dropped. Where no lock can be had, saving without
/// one is better than not saving.
pub fn lock(folder: &Path) -> Option<File> {
    fs::create_dir_all(folder).ok()?;
    let file = File::options().create(true).write(true).truncate(false).open(folder.join(".lock"));
    file.ok().filter(|file| file.lock().is_ok())
}
