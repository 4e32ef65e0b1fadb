//! `gomoku-cli tune`

use std::io::Write;

use gomoku_engine::SearchRequest;
use gomoku_lab::tune::tune;

use super::conditions::{ConditionFlags, interrupt};
use super::contestant::Settings;
use super::files::{ShardFlag, progress};

/// Fit the numbers that shape the search, and print them as a player for `match`
#[derive(clap::Args)]
#[command(after_help = "Example:
  gomoku-cli tune --games 10000 --nodes 20000 --jobs 2")]
pub struct Tune {
    /// The numbers to start from, as an earlier run printed them
    #[arg(long, value_name = "PLAYER", default_value = "best", value_parser = Settings::parse)]
    from: Settings,
    #[command(flatten)]
    shard: ShardFlag,
    #[command(flatten)]
    conditions: ConditionFlags,
}

impl Tune {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let (conditions, request) = (self.conditions.read()?, self.conditions.limits.or_default());
        let (bar, mut keeper) = (progress(conditions.games as u64), self.shard.open()?);
        let mut tuning = tune(
            &self.from.parameters,
            SearchRequest::new(request),
            &conditions,
            &interrupt()?,
            |game| {
                keeper.keep(game);
                bar.inc(1);
            },
        );
        bar.finish_and_clear();
        let settings =
            tuning.numbers().into_iter().map(|number| format!("{}={}", number.name, number.value));
        writeln!(out, "{}", settings.collect::<Vec<_>>().join(","))?;
        keeper.finish()
    }
}
