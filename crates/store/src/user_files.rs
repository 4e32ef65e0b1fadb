//! The user's own files and folders, outside ours.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{self, Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use gomoku_record::{ReadError, ReadLimit};

use super::{FileError, IoError};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FolderEntry {
    pub path: PathBuf,
    pub is_folder: bool,
}

/// What there is at a path.
#[derive(Debug)]
pub enum PathKind {
    /// Folders come first, and hidden files are left out.
    Folder {
        path: PathBuf,
        entries: Vec<FolderEntry>,
    },
    File(PathBuf),
    /// Nothing yet, in a folder that exists.
    Vacant(PathBuf),
}

pub fn inspect(path: &Path) -> Result<PathKind, IoError> {
    let path = path::absolute(path)?;
    match fs::metadata(&path) {
        Ok(found) if found.is_dir() => {}
        Ok(_) => return Ok(PathKind::File(path)),
        Err(_) if path.parent().is_some_and(Path::is_dir) => return Ok(PathKind::Vacant(path)),
        Err(error) => return Err(error.into()),
    }
    // Going up from a path that ends in `..` would lead down.
    let has_dots = path.components().any(|part| part == path::Component::ParentDir);
    let folder = if has_dots { path.canonicalize()? } else { path };
    let shown = |entry: &fs::DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    let paths = fs::read_dir(&folder)?.flatten().filter(shown).map(|entry| entry.path());
    let mut entries: Vec<_> =
        paths.map(|path| FolderEntry { is_folder: path.is_dir(), path }).collect();
    entries
        .sort_by_cached_key(|entry| (!entry.is_folder, display_name(&entry.path).to_lowercase()));
    Ok(PathKind::Folder { path: folder, entries })
}

/// The last part of `path`, for a message or a list.
pub fn display_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into()
}

pub fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    let file = File::open(path).map_err(IoError::from)?;
    let (length, limit) =
        (file.metadata().map_err(IoError::from)?.len(), ReadLimit::File.get() as u64);
    if length > limit {
        return Err(ReadError::TooLarge.into());
    }
    // A pipe has no length to check beforehand.
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(limit + 1).read_to_end(&mut bytes).map_err(IoError::from)?;
    Ok(bytes)
}

/// Whether `path` is a pipe, a device or an open descriptor, which takes what is written as it
/// comes and must not be replaced.
pub fn is_stream(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"].iter().any(|it| path.starts_with(it))
        || fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// Where a result is being written.
pub enum OutputFile {
    /// It takes its place only when it is committed.
    File(AtomicWriteFile),
    Stream(File),
}

impl OutputFile {
    pub fn open(path: &Path) -> io::Result<Self> {
        if path.is_dir() {
            Err(io::ErrorKind::IsADirectory.into())
        } else if is_stream(path) {
            File::options().append(true).open(path).map(Self::Stream)
        } else {
            // A link is followed, not replaced.
            AtomicWriteFile::open(path.canonicalize().unwrap_or(path.into())).map(Self::File)
        }
    }

    pub fn writer(&mut self) -> &mut File {
        match self {
            Self::File(file) => file.as_file_mut(),
            Self::Stream(stream) => stream,
        }
    }

    pub fn commit(self) -> io::Result<()> {
        match self {
            Self::File(file) => file.commit(),
            Self::Stream(_) => Ok(()),
        }
    }
}

/// Replaces a file whole or not at all.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut output = OutputFile::open(path)?;
    output.writer().write_all(bytes)?;
    output.commit()
}
