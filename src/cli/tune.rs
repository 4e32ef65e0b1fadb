//! `gomoku-cli tune`

use std::io::Write;

use super::conditions::{ConditionFlags, interrupt};
use super::files::progress;
use crate::engine::{Request, Tuning};
use crate::lab::tune::tune;

/// Fit the numbers that shape the search, and print them as a player for `match`
#[derive(clap::Args)]
#[command(after_help = "Example:
  gomoku-cli tune --games 10000 --nodes 20000 --jobs 2")]
pub struct Tune {
    #[command(flatten)]
    conditions: ConditionFlags,
}

impl Tune {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let (conditions, request) = (self.conditions.read()?, self.conditions.limits.or_default());
        let (bar, mut tuning) = (progress(conditions.games as u64), Tuning::default());
        tune(Request::new(request), &conditions, &interrupt()?, |games, latest| {
            bar.set_position(games as u64);
            tuning = latest;
        });
        bar.finish_and_clear();
        let settings =
            tuning.numbers().into_iter().map(|(name, value, _)| format!("{name}={value}"));
        Ok(writeln!(out, "{}", settings.collect::<Vec<_>>().join(","))?)
    }
}
