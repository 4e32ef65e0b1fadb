//! Adds games to a shard. A shard is a file of games in which each move has its search's score, and
//! from which `train` and `puzzles` learn.

use std::fs::File;
use std::io::{BufReader, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use gomoku_lab::matches::FinishedGame;
use gomoku_lab::shard::{SearchedGame, ShardReader};

use super::files::cannot_write;

/// A shard that games are being added to. It is locked, so no other process can add to it
/// meanwhile.
pub struct OpenShard {
    file: File,
    path: PathBuf,
    /// How many games it had when it was opened.
    pub earlier_games: u64,
}

impl OpenShard {
    /// Opens a shard, or makes a new one. If its last game was only partly written, that game is
    /// dropped.
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        Self::open_at_end(path).with_context(|| cannot_write(path))
    }

    fn open_at_end(path: &Path) -> anyhow::Result<Self> {
        let mut file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        file.try_lock()?;

        let mut reader = ShardReader::new(BufReader::new(&file));
        let mut earlier_games = 0;
        for game in &mut reader {
            game?;
            earlier_games += 1;
        }
        // This cuts off a last game that was only partly written.
        file.set_len(reader.bytes_read())?;
        file.seek(SeekFrom::End(0))?;
        Ok(Self { file, path: path.into(), earlier_games })
    }

    pub fn add(&mut self, game: &SearchedGame) -> anyhow::Result<()> {
        self.file.write_all(&game.to_bytes()).with_context(|| cannot_write(&self.path))
    }
}

/// The flag by which a match's games are kept for training too.
#[derive(clap::Args)]
pub struct ShardFlag {
    /// Also add the games that our engine played on both sides, at its best, to this shard
    #[arg(long, value_name = "FILE")]
    shard: Option<PathBuf>,
}

impl ShardFlag {
    pub fn open(&self) -> anyhow::Result<ShardRecorder> {
        let shard = self.shard.as_deref().map(OpenShard::open).transpose()?;
        Ok(ShardRecorder { shard, error: None })
    }
}

/// Adds a match's games to the shard that the user has named, if they have named one. A failure to
/// write does not end the match, but is reported after it.
pub struct ShardRecorder {
    shard: Option<OpenShard>,
    error: Option<anyhow::Error>,
}

impl ShardRecorder {
    /// Adds a game, if it is fit for training. After a failure, it adds no more.
    pub fn record(&mut self, game: &FinishedGame) {
        let Some(shard) = &mut self.shard else { return };
        let Some(searched) = game.searched() else { return };
        if let Err(error) = shard.add(&searched) {
            self.error = Some(error);
            self.shard = None;
        }
    }

    /// Reports the failure, if there was one.
    pub fn finish(self) -> anyhow::Result<()> {
        match self.error {
            Some(error) => Err(error),
            None => Ok(()),
        }
    }
}
