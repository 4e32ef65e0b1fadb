//! `gomoku-cli train`

use std::io::Write;
use std::path::PathBuf;
use std::sync::mpsc;

use anyhow::{Context, ensure};

use super::files::{Force, progress, read_shards, save};
use crate::engine::Weights;
use crate::lab::chart;
use crate::lab::train::{Epoch, train};

/// Fit the engine's weights to games from `selfplay`
///
/// The same games and seed give the same weights. One game in 25 is held out to measure the fit.
#[derive(clap::Args)]
#[command(after_help = "Example:
  gomoku-cli train shard-1.bin shard-2.bin --out weights.bin")]
pub struct Train {
    /// Files that `selfplay` wrote
    #[arg(required = true)]
    shards: Vec<PathBuf>,
    /// Where to write the weights
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Go on from these weights [default: start afresh]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Draw the losses as an SVG chart
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    /// Passes over the games
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u16).range(1..))]
    epochs: u16,
    /// Picks the first weights, and the order of the positions
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    force: Force,
}

impl Train {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let games = read_shards(&self.shards)?;
        ensure!(games.len() >= 25, "training needs at least 25 games, not {}", games.len());
        let inputs = || self.shards.iter().chain(&self.from);
        self.chart
            .iter()
            .chain([&self.out])
            .try_for_each(|path| self.force.check(path, inputs()))?;

        let earlier = self.from.as_ref().map(|path| {
            let read = || anyhow::Ok(Weights::numbers(&std::fs::read(path)?)?.collect::<Vec<_>>());
            read().with_context(|| format!("cannot read {}", path.display()))
        });
        let earlier = earlier.transpose()?;

        let (bar, (sender, epochs)) = (progress(2 * u64::from(self.epochs)), mpsc::channel());
        let weights = train(&games, earlier.as_deref(), self.epochs.into(), self.seed, |epoch| {
            bar.inc(1);
            let _ = sender.send(epoch);
        });
        bar.finish_and_clear();
        save(&self.out, &weights)?;

        let positions: usize = games.iter().map(|game| game.turns.len()).sum();
        writeln!(out, "{} games, {positions} positions\n", games.len())?;
        writeln!(out, "Model   Epoch  Training loss  Held-out loss")?;
        let mut epochs: Vec<Epoch> = epochs.try_iter().collect();
        epochs.sort_by_key(|epoch| epoch.model);
        for Epoch { model, number, training, held_out } in &epochs {
            writeln!(out, "{model:<7} {number:>5} {training:>14.4} {held_out:>14.4}")?;
        }
        self.chart.map_or(Ok(()), |path| save(&path, chart::losses(&epochs).as_bytes()))
    }
}
