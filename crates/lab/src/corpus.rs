//! The games of many shards, read a block at a time, so that they need not fit in memory.

use std::fs::File;
use std::io::{BufReader, Seek, SeekFrom};
use std::path::PathBuf;

use super::shard::{SearchedGame, ShardError, ShardReader};

/// Small enough that a pool of blocks has games from every part of every shard.
const BLOCK_GAMES: usize = 50;

#[derive(Debug, thiserror::Error)]
#[error("cannot read {}", path.display())]
pub struct CorpusError {
    path: PathBuf,
    source: ShardError,
}

/// A run of games in one shard.
#[derive(Clone, Copy)]
pub struct Block {
    shard: usize,
    start: u64,
    /// How many games of the corpus come before it.
    pub first: usize,
    pub games: usize,
}

/// The games that the shards had when it was opened. They may grow meanwhile.
pub struct Corpus {
    shards: Vec<PathBuf>,
    blocks: Vec<Block>,
    positions: usize,
}

impl Corpus {
    /// Checks every game.
    pub fn open(shards: &[PathBuf]) -> Result<Self, CorpusError> {
        let mut corpus = Self { shards: shards.into(), blocks: Vec::new(), positions: 0 };
        for shard in 0..shards.len() {
            corpus.index(shard).map_err(|source| corpus.error(shard, source))?;
        }
        Ok(corpus)
    }

    fn index(&mut self, shard: usize) -> Result<(), ShardError> {
        let mut reader = self.reader(shard, 0)?;
        loop {
            let mut block = Block { shard, start: reader.end, first: self.game_count(), games: 0 };
            for game in reader.by_ref().take(BLOCK_GAMES) {
                self.positions += game?.turns.len();
                block.games += 1;
            }
            self.blocks.push(block);
            if block.games < BLOCK_GAMES {
                return Ok(());
            }
        }
    }

    fn reader(&self, shard: usize, start: u64) -> Result<ShardReader<BufReader<File>>, ShardError> {
        let mut file = File::open(&self.shards[shard])?;
        file.seek(SeekFrom::Start(start))?;
        Ok(ShardReader::new(BufReader::new(file)))
    }

    fn error(&self, shard: usize, source: ShardError) -> CorpusError {
        CorpusError { path: self.shards[shard].clone(), source }
    }

    pub fn game_count(&self) -> usize {
        self.blocks.last().map_or(0, |last| last.first + last.games)
    }

    pub fn position_count(&self) -> usize {
        self.positions
    }

    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    pub fn read(&self, block: Block) -> Result<Vec<SearchedGame>, CorpusError> {
        let games = self.reader(block.shard, block.start);
        let games = games.and_then(|games| games.take(block.games).collect());
        games.map_err(|source| self.error(block.shard, source))
    }

    /// Every game, in order.
    pub fn games(&self) -> impl Iterator<Item = Result<SearchedGame, CorpusError>> {
        self.blocks.iter().flat_map(|&block| match self.read(block) {
            Ok(games) => games.into_iter().map(Ok).collect(),
            Err(error) => vec![Err(error)],
        })
    }
}
