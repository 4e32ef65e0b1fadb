//! Files and progress bars, as the commands share them.

use std::fs::File;
use std::io::{BufReader, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, ensure};
use gomoku_engine::internals::Weights;
use gomoku_lab::matches::FinishedGame;
use gomoku_lab::shard::{SearchedGame, ShardReader};
use gomoku_record::{ReadError, ReadHints, Source};
use gomoku_store::FileError;
use gomoku_store::user_files::{self, OutputFile};
use indicatif::{ProgressBar, ProgressStyle};

pub fn read_weights(path: &Path) -> anyhow::Result<Arc<Weights>> {
    let read = || anyhow::Ok(Arc::new(Weights::read(&std::fs::read(path)?)?));
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// A shard that games are being added to. Nothing else can add to it meanwhile.
pub struct Shard {
    file: File,
    path: PathBuf,
    /// How many games it had when it was opened.
    pub games: u64,
}

impl Shard {
    /// Opens or makes it, and drops a game that was cut off at its end.
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        let open = || {
            let mut file =
                File::options().read(true).write(true).create(true).truncate(false).open(path)?;
            file.try_lock()?;
            let mut reader = ShardReader::new(BufReader::new(&file));
            let games = reader.by_ref().try_fold(0, |count, game| game.map(|_| count + 1))?;
            file.set_len(reader.bytes_read())?;
            file.seek(SeekFrom::End(0))?;
            anyhow::Ok(Self { file, path: path.into(), games })
        };
        open().with_context(|| cannot_write(path))
    }

    pub fn add(&mut self, game: &SearchedGame) -> anyhow::Result<()> {
        self.file.write_all(&game.to_bytes()).with_context(|| cannot_write(&self.path))
    }
}

/// Matches take as long as self-play, so their games are worth learning from too.
#[derive(clap::Args)]
pub struct ShardFlag {
    /// Also add the games that our engine played on both sides, at its best, to this shard
    #[arg(long, value_name = "FILE")]
    shard: Option<PathBuf>,
}

/// Where a match's games go for training, or why they no longer do.
pub struct Keeper(anyhow::Result<Option<Shard>>);

impl ShardFlag {
    pub fn open(&self) -> anyhow::Result<Keeper> {
        Ok(Keeper(Ok(self.shard.as_deref().map(Shard::open).transpose()?)))
    }
}

impl Keeper {
    /// A fault does not end the match. It waits for `finish`.
    pub fn keep(&mut self, played: &FinishedGame) {
        if let Ok(Some(shard)) = &mut self.0
            && let Some(Err(error)) = played.searched().map(|game| shard.add(&game))
        {
            self.0 = Err(error);
        }
    }

    pub fn finish(self) -> anyhow::Result<()> {
        self.0.map(drop)
    }
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Writes a file whole or not at all.
pub fn save(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    user_files::write(path, bytes).with_context(|| cannot_write(path))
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
            if user_files::is_stream(path) {
                return Ok(());
            }
            drop(OutputFile::open(path)?);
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
    let second_game = user_files::read(path).and_then(|bytes| {
        let source = Source::new(bytes, ReadHints::for_path(path))?;
        let mut games = source.games();
        match (games.next(), games.next()) {
            (Some(Err(error)), None) => Err(error.into()),
            (_, second) => Ok(second.is_some()),
        }
    });
    matches!(
        second_game,
        Ok(true) | Err(FileError::Content(ReadError::TooLarge | ReadError::Newer(_)))
    )
}

/// A bar on standard error, which shows only on a terminal.
pub fn progress(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:24} {pos}/{len}  {eta} left  {msg}");
    ProgressBar::new(length).with_style(style.expect("the template is well formed"))
}
