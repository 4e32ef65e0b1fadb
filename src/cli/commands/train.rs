//! `gomoku-cli train`: fits the weights of the engine's evaluation to shards of searched games.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::ensure;
use gomoku_lab::chart::loss_chart;
use gomoku_lab::corpus::Corpus;
use gomoku_lab::train::{EpochLoss, Trained, TrainingPlan, train};

use crate::cli::files::{read_weights, save};
use crate::cli::flags::OverwriteFlag;
use crate::cli::output::progress_bar;

/// One game in 25 is held out of the training to measure the fit, so with fewer games there would
/// be no measure.
const MIN_GAMES: usize = 25;

/// Fit the engine's weights to games from `selfplay`
///
/// The same games and seed give the same weights. One game in 25 is held out to measure the fit.
#[derive(clap::Args)]
#[command(after_help = "Example:
  gomoku-cli train shard-1.bin shard-2.bin --out weights.bin")]
pub struct TrainArgs {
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
    /// The random seed, which decides the first weights and the order of the positions
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    overwrite: OverwriteFlag,
}

impl TrainArgs {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let corpus = Corpus::open(&self.shards)?;
        let games = corpus.game_count();
        ensure!(games >= MIN_GAMES, "training needs at least {MIN_GAMES} games, not {games}");
        self.check_outputs()?;

        let earlier_weights = self.from.as_deref().map(read_weights).transpose()?;
        let plan = TrainingPlan {
            earlier: earlier_weights.as_deref(),
            epochs: self.epochs.into(),
            seed: self.seed,
        };
        let bar = progress_bar((games * plan.epochs) as u64);
        let Trained { weights_file, mut losses } =
            train(&corpus, plan, |games_done| bar.inc(games_done as u64))?;
        bar.finish_and_clear();
        save(&self.out, &weights_file)?;

        writeln!(out, "{games} games, {} positions\n", corpus.position_count())?;
        // The chart needs each model's epochs together. The sort is stable, so they stay in order.
        losses.sort_by_key(|loss| loss.model);
        print_losses(&losses, out)?;
        if let Some(path) = &self.chart {
            save(path, loss_chart(&losses).as_bytes())?;
        }
        Ok(())
    }

    fn check_outputs(&self) -> anyhow::Result<()> {
        let inputs: Vec<_> = self.shards.iter().chain(&self.from).cloned().collect();
        if let Some(chart) = &self.chart {
            self.overwrite.check(chart, &inputs)?;
        }
        self.overwrite.check(&self.out, &inputs)
    }
}

fn print_losses(losses: &[EpochLoss], out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "Model   Epoch  Training loss  Held-out loss")?;
    for EpochLoss { model, number, training, held_out } in losses {
        writeln!(out, "{model:<7} {number:>5} {training:>14.4} {held_out:>14.4}")?;
    }
    Ok(())
}
