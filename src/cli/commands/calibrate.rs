//! `gomoku-cli calibrate`: checks that a side which the engine gives a chance of 70% does score
//! 70%.

use std::io::Write;

use gomoku_engine::internals::EngineParameters;
use gomoku_engine::splitmix64;
use gomoku_lab::calibration::{Band, Forecasts};
use gomoku_lab::selfplay;

use crate::cli::output::progress_bar;
use crate::cli::values;

/// Compare the win chances that the engine shows with the results of its games against itself
#[derive(clap::Args)]
#[command(after_help = "Example:
  gomoku-cli calibrate --games 400 --nodes 20000")]
pub struct CalibrateArgs {
    /// How many games to play
    #[arg(long, default_value_t = 400, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// How many nodes to search for each move
    #[arg(long, default_value_t = 20_000, value_parser = values::nodes())]
    nodes: u64,
    /// The random seed, which decides the games
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

impl CalibrateArgs {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let forecasts = self.play_games();

        // The chances are those of the side that leads, so the table starts at 50%. It has a row
        // for each tenth from there up.
        writeln!(out, "Positions  Shown  Scored")?;
        for tenth in 5..10 {
            let chances = tenth as f32 / 10.0..(tenth + 1) as f32 / 10.0;
            if let Some(Band { positions, shown, scored }) = forecasts.band(chances) {
                writeln!(out, "{positions:>9} {:>5.1}% {:>6.1}%", 100.0 * shown, 100.0 * scored)?;
            }
        }
        let scale = forecasts.best_scale();
        writeln!(out, "\nThe best fit has {scale} points of score to a unit of log-odds.")?;
        Ok(())
    }

    /// Plays the games, and collects the chance that was forecast in each position with its result.
    fn play_games(&self) -> Forecasts {
        let parameters = EngineParameters::default();
        // The bits are flipped, so that these are not the games that `selfplay` makes of the same
        // seed.
        let base_seed = !splitmix64(self.seed);
        let bar = progress_bar(self.games);
        let mut forecasts = Forecasts::default();
        for number in 0..self.games {
            let seed = splitmix64(base_seed ^ number);
            forecasts.add(&selfplay::play_without_random_moves(&parameters, self.nodes, seed));
            bar.inc(1);
        }
        bar.finish_and_clear();
        forecasts
    }
}
