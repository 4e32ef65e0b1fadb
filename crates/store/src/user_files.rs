//! Browses, reads and writes the user's own files: those that they open or export, anywhere on
//! their disk.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{self, Component, Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use gomoku_record::{ReadError, ReadLimit};

use crate::error::{FileError, IoError};
use crate::file;

/// Paths that name one of this process's open descriptors.
const DESCRIPTOR_PATHS: [&str; 4] = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"];

/// A file or a folder within a folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FolderEntry {
    /// The entry's absolute path.
    pub path: PathBuf,
    /// Whether the entry is a folder, or a link to one.
    pub is_folder: bool,
}

/// What there is at a path. Each variant has the path in its absolute form.
#[derive(Debug)]
pub enum PathKind {
    /// There is a folder.
    Folder {
        /// The folder's path.
        path: PathBuf,
        /// The folders in it and then the files, by name. Hidden ones are left out.
        entries: Vec<FolderEntry>,
    },
    /// There is a file.
    File(PathBuf),
    /// There is nothing, but the folder exists, so a file could be made.
    Vacant(PathBuf),
}

/// Finds out what there is at `path`.
pub fn inspect(path: &Path) -> Result<PathKind, IoError> {
    let path = path::absolute(path)?;
    match fs::metadata(&path) {
        Ok(metadata) if metadata.is_dir() => Ok(list_folder(path)?),
        Ok(_) => Ok(PathKind::File(path)),
        Err(_) if path.parent().is_some_and(Path::is_dir) => Ok(PathKind::Vacant(path)),
        Err(error) => Err(error.into()),
    }
}

fn list_folder(mut path: PathBuf) -> io::Result<PathKind> {
    // `Path::parent` only drops the last component, which for `..` would go down and not up. So any
    // `..` is resolved first.
    if path.components().any(|component| component == Component::ParentDir) {
        path = path.canonicalize()?;
    }
    let mut entries = Vec::new();
    for entry in fs::read_dir(&path)?.flatten() {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        if !is_hidden {
            let path = entry.path();
            entries.push(FolderEntry { is_folder: path.is_dir(), path });
        }
    }
    entries
        .sort_by_cached_key(|entry| (!entry.is_folder, display_name(&entry.path).to_lowercase()));
    Ok(PathKind::Folder { path, entries })
}

/// Returns the last part of `path`, for a message or a list.
pub fn display_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into()
}

/// Reads a file or a pipe, unless the file is too large to hold games.
pub fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    let limit = ReadLimit::File.get() as u64;
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    if length > limit {
        return Err(ReadError::TooLarge.into());
    }
    // A pipe has no length to check beforehand. One byte too many makes the parser refuse it.
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(limit + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Replaces a file whole or not at all, or writes to a [stream](is_stream).
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut output = OutputFile::open(path)?;
    output.writer().write_all(bytes)?;
    output.commit()
}

/// Whether `path` is a pipe, a device or an open descriptor, which takes what is written as it
/// comes and must not be replaced.
pub fn is_stream(path: &Path) -> bool {
    let is_descriptor = DESCRIPTOR_PATHS.iter().any(|prefix| path.starts_with(prefix));
    is_descriptor || fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// A destination that is written bit by bit.
pub enum OutputFile {
    /// A file, which takes the old one's place only when it is committed.
    File(AtomicWriteFile),
    /// A [stream](is_stream).
    Stream(File),
}

impl OutputFile {
    /// Begins to write to `path`, or to the file that it links to.
    pub fn open(path: &Path) -> io::Result<Self> {
        if path.is_dir() {
            Err(io::ErrorKind::IsADirectory.into())
        } else if is_stream(path) {
            Ok(Self::Stream(File::options().append(true).open(path)?))
        } else {
            Ok(Self::File(AtomicWriteFile::open(file::follow_links(path))?))
        }
    }

    /// Returns the handle to write to.
    pub fn writer(&mut self) -> &mut File {
        match self {
            Self::File(file) => file.as_file_mut(),
            Self::Stream(stream) => stream,
        }
    }

    /// Finishes the writing. A file that is dropped without this leaves the old one as it was.
    pub fn commit(self) -> io::Result<()> {
        match self {
            Self::File(file) => file.commit(),
            Self::Stream(_) => Ok(()),
        }
    }
}
