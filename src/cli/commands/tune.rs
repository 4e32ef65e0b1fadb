//! `gomoku-cli tune`: fits the search's margins and other numbers by playing games. It is built
//! only with the feature `tune`.

use std::io::Write;

use gomoku_engine::SearchRequest;
use gomoku_lab::tune::tune;

use crate::cli::flags::{MatchFlags, PlayerSettings};
use crate::cli::interrupt::stop_on_ctrl_c;
use crate::cli::output::progress_bar;
use crate::cli::shard::ShardFlag;

/// Fit the numbers that shape the search, and print them as a player for `match`
#[derive(clap::Args)]
#[command(after_help = "Example:
  gomoku-cli tune --games 10000 --nodes 20000 --jobs 2")]
pub struct TuneArgs {
    /// The numbers to start from, as an earlier run printed them
    #[arg(long, value_name = "PLAYER", default_value = "best", value_parser = PlayerSettings::parse)]
    from: PlayerSettings,
    #[command(flatten)]
    shard: ShardFlag,
    #[command(flatten)]
    conditions: MatchFlags,
}

impl TuneArgs {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let conditions = self.conditions.read()?;
        let request = SearchRequest::new(self.conditions.limits.or_match_default());
        let bar = progress_bar(conditions.games as u64);
        let mut shard = self.shard.open()?;
        let stop = stop_on_ctrl_c()?;

        let mut tuning = tune(&self.from.parameters, request, &conditions, &stop, |game| {
            shard.record(game);
            bar.inc(1);
        });
        bar.finish_and_clear();

        let numbers = tuning.numbers().into_iter();
        let settings: Vec<_> =
            numbers.map(|number| format!("{}={}", number.name, number.value)).collect();
        writeln!(out, "{}", settings.join(","))?;
        shard.finish()
    }
}
