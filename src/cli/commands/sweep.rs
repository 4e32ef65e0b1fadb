//! `gomoku-cli sweep`: shows how one of a player's settings affects its strength.

use std::io::Write;
use std::path::PathBuf;

use gomoku_lab::chart::{ScoreBar, ScoreChart};
use gomoku_lab::matches::{Contestant, MatchConditions};
use gomoku_store::user_files::is_stream;

use crate::cli::files::save;
use crate::cli::flags::{MatchFlags, OverwriteFlag, PLAYER_HELP, PlayerSettings};
use crate::cli::interrupt::stop_on_ctrl_c;
use crate::cli::output::{printable, progress_bar};
use crate::cli::standings::play_match;

/// Play a match for each value of one setting, and chart the scores
///
/// Every value meets the same opponent in the same openings. Ctrl-C keeps what has been played.
#[derive(clap::Args)]
#[command(after_help = format!("{PLAYER_HELP}

Examples:
  gomoku-cli sweep defence 50,75,100,125,150 --nodes 5000 --chart defence.svg
  gomoku-cli sweep level 1,2,3,4,5 --against level=3"))]
pub struct SweepArgs {
    /// One of a player's settings
    setting: String,
    /// Its values, with commas between
    #[arg(required = true, value_delimiter = ',')]
    values: Vec<String>,
    /// The player whose setting is varied
    #[arg(long, default_value = "best", value_parser = PlayerSettings::parse)]
    player: PlayerSettings,
    /// Its opponent
    #[arg(long, value_name = "PLAYER", default_value = "best", value_parser = PlayerSettings::parse)]
    against: PlayerSettings,
    /// Where to draw the SVG bar chart
    #[arg(long, value_name = "FILE", default_value = "sweep.svg")]
    chart: PathBuf,
    #[command(flatten)]
    overwrite: OverwriteFlag,
    #[command(flatten)]
    conditions: MatchFlags,
}

impl SweepArgs {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let conditions = self.conditions.read()?;
        // Every value is checked before the first match, so that a wrong one wastes no time.
        let players = self.values.iter().map(|value| self.player_with(value));
        let players: Vec<_> = players.collect::<anyhow::Result<_>>()?;
        let opponent = self.against.contestant(self.conditions.limits);
        let progress = progress_bar((players.len() * conditions.games) as u64);
        let stop = stop_on_ctrl_c()?;

        // A chart in a file is drawn again after each match. A pipe can take only one chart, so it
        // gets the final one.
        let chart_is_stream = is_stream(&self.chart);
        let mut score_bars = Vec::new();
        for (value, player) in self.values.iter().zip(&players) {
            let standings =
                play_match([player, &opponent], &conditions, &progress, &stop, |_, _| {})?;
            let tally = standings.tally;
            // Ctrl-C has come before this match had any result.
            if tally.games() == 0 {
                break;
            }
            let setting = printable(&format!("{}={value}", self.setting));
            progress.suspend(|| writeln!(out, "{setting:<16} {tally}"))?;

            let was_cut_short = tally.games() < conditions.games;
            let label = if was_cut_short {
                format!("{value} ({} games)", tally.games())
            } else {
                value.clone()
            };
            score_bars.push(ScoreBar { label, tally });
            if !chart_is_stream {
                self.save_chart(&score_bars, &opponent, &conditions)?;
            }
        }
        progress.finish_and_clear();
        if chart_is_stream && !score_bars.is_empty() {
            self.save_chart(&score_bars, &opponent, &conditions)?;
        }
        Ok(())
    }

    /// The player whose setting has this `value`. The value may name a file, so this also checks
    /// that the chart would overwrite no file that the match needs.
    fn player_with(&self, value: &str) -> anyhow::Result<Contestant> {
        let mut settings = self.player.clone();
        settings.set(&self.setting, value)?;
        let inputs =
            [settings.input_files(), self.against.input_files(), self.conditions.input_files()];
        self.overwrite.check(&self.chart, &inputs.concat())?;
        Ok(settings.contestant(self.conditions.limits))
    }

    fn save_chart(
        &self,
        bars: &[ScoreBar],
        opponent: &Contestant,
        conditions: &MatchConditions,
    ) -> anyhow::Result<()> {
        let title = format!("Score by {}", self.setting);
        let subtitle = format!(
            "{} games a value against {}; {}, {}; the whiskers are 95% intervals",
            conditions.games, opponent.name, conditions.rule, conditions.size
        );
        let chart = ScoreChart { title: &title, subtitle: &subtitle, setting: &self.setting, bars };
        save(&self.chart, chart.to_svg().as_bytes())
    }
}
