//! `gomoku-cli calibrate`

use std::io::Write;

use gomoku_engine::internals::EngineParameters;
use gomoku_engine::splitmix64;
use gomoku_lab::calibration::{Band, Forecasts};
use gomoku_lab::selfplay;

use super::files::progress;

/// Compare the win chances that the engine shows with the results of its games against itself
#[derive(clap::Args)]
#[command(after_help = "Example:
  gomoku-cli calibrate --games 400 --nodes 20000")]
pub struct Calibrate {
    /// How many games to play
    #[arg(long, default_value_t = 400, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// Nodes a move
    #[arg(long, default_value_t = 20_000, value_parser = clap::value_parser!(u64).range(1..1 << 40))]
    nodes: u64,
    /// Picks the games
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

impl Calibrate {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let (parameters, bar, mut forecasts) =
            (EngineParameters::default(), progress(self.games), Forecasts::default());
        for number in bar.wrap_iter(0..self.games) {
            forecasts.add(&selfplay::play_without_random_moves(
                &parameters,
                self.nodes,
                splitmix64(!splitmix64(self.seed) ^ number),
            ));
        }
        bar.finish_and_clear();

        writeln!(out, "Positions  Shown  Scored")?;
        let bands = (5..10)
            .filter_map(|tenth| forecasts.band(tenth as f32 / 10.0..(tenth + 1) as f32 / 10.0));
        for Band { positions, shown, scored } in bands {
            writeln!(out, "{positions:>9} {:>5.1}% {:>6.1}%", 100.0 * shown, 100.0 * scored)?;
        }
        Ok(writeln!(
            out,
            "\nThe best fit has {} points of score to a unit of log-odds.",
            forecasts.best_scale()
        )?)
    }
}
