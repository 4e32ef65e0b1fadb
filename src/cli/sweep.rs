//! `gomoku-cli sweep`

use std::io::Write;
use std::path::PathBuf;

use gomoku_lab::chart::{ScoreBar, ScoreChart};
use gomoku_store::user_files::is_stream;

use super::conditions::{ConditionFlags, interrupt};
use super::contestant::{HELP, Settings};
use super::duel::hold;
use super::files::{Force, progress, save};
use super::printable;

/// Play a match for each value of one setting, and chart the scores
///
/// Every value meets the same opponent in the same openings. Ctrl-C keeps what has been played.
#[derive(clap::Args)]
#[command(after_help = format!("{HELP}

Examples:
  gomoku-cli sweep defence 50,75,100,125,150 --nodes 5000 --chart defence.svg
  gomoku-cli sweep level 1,2,3,4,5 --against level=3"))]
pub struct Sweep {
    /// One of a player's settings
    setting: String,
    /// Its values, with commas between
    #[arg(required = true, value_delimiter = ',')]
    values: Vec<String>,
    /// The player whose setting is varied
    #[arg(long, default_value = "best", value_parser = Settings::parse)]
    player: Settings,
    /// Its opponent
    #[arg(long, value_name = "PLAYER", default_value = "best", value_parser = Settings::parse)]
    against: Settings,
    /// Where to draw the SVG bar chart
    #[arg(long, value_name = "FILE", default_value = "sweep.svg")]
    chart: PathBuf,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    conditions: ConditionFlags,
}

impl Sweep {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let (conditions, limits) = (self.conditions.read()?, self.conditions.limits);
        let player = |value: &String| {
            let mut settings = self.player.clone();
            settings.set(&self.setting, value)?;
            let inputs = [settings.files(), self.against.files(), self.conditions.files()];
            self.force.check(&self.chart, inputs.iter().flatten())?;
            Ok(settings.contestant(limits))
        };
        let players = self.values.iter().map(player).collect::<anyhow::Result<Vec<_>>>()?;
        let opponent = self.against.contestant(limits);

        let title = format!("Score by {}", self.setting);
        let subtitle = format!(
            "{} games a value against {}; {}, {}; the whiskers are 95% intervals",
            conditions.games, opponent.name, conditions.rule, conditions.size
        );
        let (bar, stop) = (progress((players.len() * conditions.games) as u64), interrupt()?);
        let mut bars = Vec::new();
        let draw = |bars: &[_]| {
            let chart =
                ScoreChart { title: &title, subtitle: &subtitle, setting: &self.setting, bars };
            save(&self.chart, chart.to_svg().as_bytes())
        };
        for (value, player) in self.values.iter().zip(&players) {
            let tally = hold([player, &opponent], &conditions, (&bar, &stop), |_, _| {})?.tally;
            let label = match tally.games() {
                0 => break,
                games if games < conditions.games => format!("{value} ({games} games)"),
                _ => value.clone(),
            };
            let setting = printable(&format!("{}={value}", self.setting));
            bar.suspend(|| writeln!(out, "{setting:<16} {tally}"))?;
            bars.push(ScoreBar { label, tally });
            // What has gone into a pipe cannot be replaced by a later chart.
            if !is_stream(&self.chart) {
                draw(&bars)?;
            }
        }
        bar.finish_and_clear();
        if is_stream(&self.chart) && !bars.is_empty() { draw(&bars) } else { Ok(()) }
    }
}
