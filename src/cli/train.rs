//! `gomoku-cli train`

use std::io::Write;
use std::path::PathBuf;

use anyhow::ensure;
use gomoku_lab::chart;
use gomoku_lab::corpus::Corpus;
use gomoku_lab::train::{EpochLoss, Trained, TrainingPlan, train};

use super::files::{Force, progress, read_weights, save};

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
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u16).range(1..))]
    epochs: u16,
    /// Picks the first weights, and the order of the positions
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    force: Force,
}

impl Train {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let corpus = Corpus::open(&self.shards)?;
        let games = corpus.game_count();
        let positions = corpus.position_count();
        ensure!(games >= 25, "training needs at least 25 games, not {games}");
        let inputs = || self.shards.iter().chain(&self.from);
        self.chart
            .iter()
            .chain([&self.out])
            .try_for_each(|path| self.force.check(path, inputs()))?;

        let earlier = self.from.as_deref().map(read_weights).transpose()?;
        let plan = TrainingPlan {
            earlier: earlier.as_deref(),
            epochs: self.epochs.into(),
            seed: self.seed,
        };
        let bar = progress((games * plan.epochs) as u64);
        let Trained { weights_file, losses: mut epochs } =
            train(&corpus, plan, |games| bar.inc(games as u64))?;
        bar.finish_and_clear();
        save(&self.out, &weights_file)?;

        writeln!(out, "{games} games, {positions} positions\n")?;
        writeln!(out, "Model   Epoch  Training loss  Held-out loss")?;
        epochs.sort_by_key(|epoch| epoch.model);
        for EpochLoss { model, number, training, held_out } in &epochs {
            writeln!(out, "{model:<7} {number:>5} {training:>14.4} {held_out:>14.4}")?;
        }
        self.chart.map_or(Ok(()), |path| save(&path, chart::loss_chart(&epochs).as_bytes()))
    }
}
