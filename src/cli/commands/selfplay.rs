//! `gomoku-cli selfplay`: fills a shard, which is a file of searched games to train the engine on.

use std::path::PathBuf;
use std::sync::Arc;

use gomoku_engine::internals::{EngineParameters, Weights};
use gomoku_engine::splitmix64;
use gomoku_lab::selfplay;
use gomoku_rules::Rule;

use crate::cli::files::read_weights;
use crate::cli::output::progress_bar;
use crate::cli::shard::OpenShard;
use crate::cli::values;

/// Play the engine against itself, and keep the searched games for `train`
///
/// The same seed gives the same games. Run again, it carries on where it was stopped. Shards made
/// with different seeds, on any number of machines, join by concatenation.
#[derive(clap::Args)]
#[command(after_help = "Example:
  gomoku-cli selfplay shard-1.bin --seed 1 --games 10000")]
pub struct SelfplayArgs {
    /// The shard (a file of games) to write, or to carry on with
    shard: PathBuf,
    /// How many games the shard is to hold
    #[arg(long, default_value_t = 1000)]
    games: u64,
    /// How many nodes to search for each move
    #[arg(long, default_value_t = 5000, value_parser = values::nodes())]
    nodes: u64,
    /// Play under this rule alone [default: all of them]
    #[arg(long, ignore_case = true, value_parser = values::rule())]
    rule: Option<Rule>,
    /// The random seed. Use a different one for each shard, or their games will be the same
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Play with weights that `train` wrote [default: the built-in ones]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Play with weights that know nothing, to learn from the start
    #[arg(long, conflicts_with = "weights")]
    blank: bool,
}

impl SelfplayArgs {
    pub fn run(self) -> anyhow::Result<()> {
        let weights = match &self.weights {
            Some(path) => read_weights(path)?,
            None if self.blank => Arc::new(Weights::blank()),
            None => Weights::built_in(),
        };
        let parameters = EngineParameters { weights, ..EngineParameters::default() };
        let mut shard = OpenShard::open(&self.shard)?;
        let bar = progress_bar(self.games).with_position(shard.earlier_games);
        for number in shard.earlier_games..self.games {
            // A game depends only on its number, so a run that carries on makes the same games.
            let seed = splitmix64(splitmix64(self.seed) ^ number);
            let game = selfplay::play(&parameters, self.rule, self.nodes, seed);
            shard.add(&game)?;
            bar.inc(1);
        }
        bar.finish_and_clear();
        Ok(())
    }
}
