//! The `--force` flag, and the check that keeps a command from overwriting its own input or a
//! collection of games.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use gomoku_record::{ReadError, ReadHints, Source};
use gomoku_store::FileError;
use gomoku_store::user_files::{self, OutputFile};

use crate::cli::files::cannot_write;

#[derive(clap::Args)]
pub struct OverwriteFlag {
    /// Replace the output even if it is an input, or holds several games
    #[arg(long)]
    force: bool,
}

impl OverwriteFlag {
    /// Fails if a result could not be saved at `output`, or would destroy one of the `inputs` or a
    /// collection of games. Call this before the work starts, so that none is wasted.
    pub fn check(&self, output: &Path, inputs: &[PathBuf]) -> anyhow::Result<()> {
        self.check_output(output, inputs).with_context(|| cannot_write(output))
    }

    fn check_output(&self, output: &Path, inputs: &[PathBuf]) -> anyhow::Result<()> {
        // A pipe or a terminal has nothing to lose, and must be opened only once.
        if user_files::is_stream(output) {
            return Ok(());
        }
        // This shows that the file can be written. It is left as it is, since nothing is committed.
        OutputFile::open(output)?;
        if self.force {
            return Ok(());
        }
        let is_output = |input: &PathBuf| {
            input.is_file() && same_file::is_same_file(input, output).unwrap_or(false)
        };
        ensure!(!inputs.iter().any(is_output), "it is also an input; --force replaces it");
        ensure!(!may_be_collection(output), "it holds several games; --force replaces it");
        Ok(())
    }
}

/// Whether a file holds several games, or is too large or too new for that to be known.
fn may_be_collection(path: &Path) -> bool {
    match has_several_games(path) {
        Ok(has_several) => has_several,
        Err(error) => {
            matches!(error, FileError::Content(ReadError::TooLarge | ReadError::Newer(_)))
        }
    }
}

fn has_several_games(path: &Path) -> Result<bool, FileError> {
    let source = Source::new(user_files::read(path)?, ReadHints::for_path(path))?;
    let mut games = source.games();
    let first = games.next();
    if games.next().is_some() {
        return Ok(true);
    }
    match first {
        Some(Err(error)) => Err(error.into()),
        Some(Ok(_)) | None => Ok(false),
    }
}
