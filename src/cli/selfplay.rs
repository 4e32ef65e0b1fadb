//! `gomoku-cli selfplay`

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context;

use super::files::{progress, read_weights};
use crate::engine::{Brain, Weights, mix};
use crate::lab::{selfplay, shard};

/// Play the engine against itself, and keep the searched games for `train`
///
/// The same seed gives the same games. Run again, it carries on where it was stopped. Shards made
/// with different seeds, on any number of machines, join by concatenation.
#[derive(clap::Args)]
#[command(after_help = "Example:
  gomoku-cli selfplay shard-1.bin --seed 1 --games 10000")]
pub struct SelfPlay {
    /// The shard to write, or to carry on with
    shard: PathBuf,
    /// How many games the shard is to hold
    #[arg(long, default_value_t = 1000)]
    games: u64,
    /// Nodes a move
    #[arg(long, default_value_t = 5000, value_parser = clap::value_parser!(u64).range(1..1 << 40))]
    nodes: u64,
    /// Give each shard its own
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Play with weights that `train` wrote [default: the built-in ones]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Play with weights that know nothing, to learn from the start
    #[arg(long, conflicts_with = "weights")]
    blank: bool,
}

impl SelfPlay {
    pub fn run(self) -> anyhow::Result<()> {
        let weights = match &self.weights {
            Some(path) => read_weights(path)?,
            None if self.blank => Arc::new(Weights::blank()),
            None => Weights::built_in(),
        };
        let brain = Brain { weights, ..Brain::default() };
        self.fill(&brain).with_context(|| format!("cannot write {}", self.shard.display()))
    }

    fn fill(&self, brain: &Brain) -> anyhow::Result<()> {
        let mut options = File::options();
        let mut file = options.read(true).write(true).create(true).open(&self.shard)?;
        file.try_lock()?;
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        let (games, end) = shard::read(&bytes)?;
        file.set_len(end as u64)?;
        file.seek(SeekFrom::End(0))?;

        let bar = progress(self.games).with_position(games.len() as u64);
        for number in games.len() as u64..self.games {
            let game = selfplay::play(brain, self.nodes, mix(mix(self.seed) ^ number));
            file.write_all(&game.to_bytes())?;
            bar.inc(1);
        }
        bar.finish_and_clear();
        Ok(())
    }
}
