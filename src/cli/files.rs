//! Reads and writes whole files, with errors that name the file.

use std::path::Path;
use std::sync::Arc;

use anyhow::Context;
use gomoku_engine::internals::Weights;
use gomoku_store::user_files;

/// The context for an error in reading a file.
pub fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}

/// The context for an error in writing a file.
pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Writes a file whole or not at all.
pub fn save(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    user_files::write(path, bytes).with_context(|| cannot_write(path))
}

/// Reads the engine's weights from a file that `train` has written.
pub fn read_weights(path: &Path) -> anyhow::Result<Arc<Weights>> {
    let bytes = std::fs::read(path).with_context(|| cannot_read(path))?;
    let weights = Weights::read(&bytes).with_context(|| cannot_read(path))?;
    Ok(Arc::new(weights))
}
