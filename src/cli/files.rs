//! Files and progress bars, as the commands share them.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;
use atomic_write_file::AtomicWriteFile;
use indicatif::{ProgressBar, ProgressStyle};

use crate::engine::Weights;
use crate::lab::shard::{self, SearchedGame};

pub fn read_weights(path: &Path) -> anyhow::Result<Arc<Weights>> {
    let read = || anyhow::Ok(Arc::new(Weights::read(&std::fs::read(path)?)?));
    read().with_context(|| format!("cannot read {}", path.display()))
}

pub fn read_shards(paths: &[PathBuf]) -> anyhow::Result<Vec<SearchedGame>> {
    let mut games = Vec::new();
    for path in paths {
        let read = || anyhow::Ok(shard::read(&std::fs::read(path)?)?.0);
        games.extend(read().with_context(|| format!("cannot read {}", path.display()))?);
    }
    Ok(games)
}

/// Writes a file whole or not at all.
pub fn save(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let write = || {
        let mut file = open(path)?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Finds out before a long job, not after it, that its result could not be saved.
pub fn check_writable(path: &Path) -> anyhow::Result<()> {
    open(path)
        .and_then(AtomicWriteFile::discard)
        .with_context(|| format!("cannot write {}", path.display()))
}

/// A file that takes its place only when it is committed.
pub fn open(path: &Path) -> io::Result<AtomicWriteFile> {
    if path.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    // A link is followed, not replaced.
    AtomicWriteFile::open(path.canonicalize().unwrap_or(path.into()))
}

/// A bar on standard error, which shows only on a terminal.
pub fn progress(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:24} {pos}/{len}  {eta} left  {msg}");
    ProgressBar::new(length).with_style(style.expect("the template is well formed"))
}
