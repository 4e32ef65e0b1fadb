//! Files and progress bars, as the commands share them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use crate::engine::Weights;
use crate::lab::shard::{self, SearchedGame};
use crate::record::{Hints, ReadError, Source};
use crate::store::Problem;
use crate::store::outside::{self, Output};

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

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Writes a file whole or not at all.
pub fn save(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    outside::write(path, bytes).with_context(|| cannot_write(path))
}

#[derive(clap::Args)]
pub struct Force {
    /// Replace the output even if it is an input, or holds several games
    #[arg(long)]
    force: bool,
}

impl Force {
    /// Finds out before a job, not after it, that its result could not be saved at `path`, or would
    /// destroy what the command did not make.
    pub fn check<'a>(
        &self,
        path: &Path,
        inputs: impl IntoIterator<Item = &'a PathBuf>,
    ) -> anyhow::Result<()> {
        let check = || {
            if outside::is_stream(path) {
                return Ok(());
            }
            drop(Output::open(path)?);
            let is_same = |input| same_file::is_same_file(input, path).unwrap_or(false);
            let mut inputs = inputs.into_iter().filter(|input| input.is_file());
            ensure!(self.force || !inputs.any(is_same), "it is also an input; --force replaces it");
            ensure!(
                self.force || !is_collection(path),
                "it holds several games; --force replaces it"
            );
            Ok(())
        };
        check().with_context(|| cannot_write(path))
    }
}

/// A file that is too large or too new to be read may well be one.
fn is_collection(path: &Path) -> bool {
    let second_game = outside::read(path).and_then(|bytes| {
        let source = Source::new(bytes, Hints::for_path(path))?;
        let mut games = source.games();
        match (games.next(), games.next()) {
            (Some(Err(error)), None) => Err(error.into()),
            (_, second) => Ok(second.is_some()),
        }
    });
    matches!(
        second_game,
        Ok(true) | Err(Problem::Content(ReadError::TooLarge | ReadError::Newer(_)))
    )
}

/// A bar on standard error, which shows only on a terminal.
pub fn progress(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:24} {pos}/{len}  {eta} left  {msg}");
    ProgressBar::new(length).with_style(style.expect("the template is well formed"))
}
