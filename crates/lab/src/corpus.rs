//! The games of many [shards](crate::shard), read a block at a time, so that they need not fit in
//! memory.
//!
//! A *shard* is a file of searched games. A *block* is a run of consecutive games in one shard.

use std::fs::File;
use std::io::{BufReader, Seek, SeekFrom};
use std::path::PathBuf;

use crate::shard::{SearchedGame, ShardError, ShardReader};

/// A block is small, so that a random handful of blocks has games from every part of every shard.
const GAMES_PER_BLOCK: usize = 50;

/// A shard of the corpus could not be read.
#[derive(Debug, thiserror::Error)]
#[error("cannot read {}", path.display())]
pub struct CorpusError {
    path: PathBuf,
    source: ShardError,
}

/// Where to find a run of games in one shard.
#[derive(Clone, Copy)]
pub(crate) struct GameBlock {
    /// The shard's index in the corpus.
    shard: usize,
    /// The byte of the shard at which the block starts.
    offset: u64,
    /// How many games of the corpus come before the block.
    pub(crate) games_before: usize,
    pub(crate) game_count: usize,
}

/// An index of the games that some shards had when it was opened. The shards may grow meanwhile.
pub struct Corpus {
    shards: Vec<PathBuf>,
    blocks: Vec<GameBlock>,
    game_count: usize,
    position_count: usize,
}

impl Corpus {
    /// Reads through the shards, and checks every game.
    pub fn open(shards: &[PathBuf]) -> Result<Self, CorpusError> {
        let mut corpus =
            Self { shards: shards.into(), blocks: Vec::new(), game_count: 0, position_count: 0 };
        for shard in 0..shards.len() {
            corpus.add_blocks_of(shard).map_err(|source| corpus.error_in(shard, source))?;
        }
        Ok(corpus)
    }

    fn add_blocks_of(&mut self, shard: usize) -> Result<(), ShardError> {
        let mut reader = self.reader_at(shard, 0)?;
        loop {
            let offset = reader.bytes_read();
            let mut block =
                GameBlock { shard, offset, games_before: self.game_count, game_count: 0 };
            for game in reader.by_ref().take(GAMES_PER_BLOCK) {
                self.position_count += game?.moves.len();
                block.game_count += 1;
            }
            self.game_count += block.game_count;
            self.blocks.push(block);
            if block.game_count < GAMES_PER_BLOCK {
                return Ok(());
            }
        }
    }

    /// The number of games.
    pub fn game_count(&self) -> usize {
        self.game_count
    }

    /// The number of positions that were searched, in all the games.
    pub fn position_count(&self) -> usize {
        self.position_count
    }

    /// Every game, in order. A block that cannot be read gives one error in place of its games.
    pub fn games(&self) -> impl Iterator<Item = Result<SearchedGame, CorpusError>> {
        self.blocks.iter().flat_map(|&block| match self.read(block) {
            Ok(games) => games.into_iter().map(Ok).collect(),
            Err(error) => vec![Err(error)],
        })
    }

    pub(crate) fn blocks(&self) -> &[GameBlock] {
        &self.blocks
    }

    pub(crate) fn read(&self, block: GameBlock) -> Result<Vec<SearchedGame>, CorpusError> {
        self.reader_at(block.shard, block.offset)
            .and_then(|reader| reader.take(block.game_count).collect())
            .map_err(|source| self.error_in(block.shard, source))
    }

    fn reader_at(
        &self,
        shard: usize,
        offset: u64,
    ) -> Result<ShardReader<BufReader<File>>, ShardError> {
        let mut file = File::open(&self.shards[shard])?;
        file.seek(SeekFrom::Start(offset))?;
        Ok(ShardReader::new(BufReader::new(file)))
    }

    fn error_in(&self, shard: usize, source: ShardError) -> CorpusError {
        CorpusError { path: self.shards[shard].clone(), source }
    }
}
