//! `gomoku-cli match`: plays two players against each other, reports the result, and saves the
//! games.
//!
//! With `--sprt`, a sequential probability ratio test ends the match as soon as the games so far
//! tell which of two differences in strength is the true one.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{bail, ensure};
use gomoku_lab::matches::{Contestant, FinishedGame, Sprt, SprtDecision, elo};
use gomoku_record::{ExportFormat, Exporter, Losses, Record};
use gomoku_store::user_files::is_stream;
use serde_json::json;

use crate::cli::files::save;
use crate::cli::flags::{MatchFlags, OverwriteFlag, PLAYER_HELP, PlayerSettings};
use crate::cli::interrupt::stop_on_ctrl_c;
use crate::cli::output::{print_json, print_message, printable, progress_bar, warn_of_losses};
use crate::cli::shard::ShardFlag;
use crate::cli::standings::{MatchStandings, play_match};

/// Even if the process is killed, no more than this much of a match is lost.
const SAVE_INTERVAL: Duration = Duration::from_secs(30);

/// Play two levels, styles or outside engines against each other
///
/// The result is the first player's, with its 95% interval. A player that crashes, hangs or answers
/// nonsense forfeits that game only. Ctrl-C ends the match and keeps what has been played.
#[derive(clap::Args)]
#[command(after_help = format!("{PLAYER_HELP}

Examples:
  gomoku-cli match level=5 level=4 --games 200
  gomoku-cli match best engine=./pbrain-other --ms 200 --openings even.txt --jobs 2
  gomoku-cli match weights=new.bin best --nodes 5000 --sprt 0,20 --games 10000"))]
pub struct MatchArgs {
    /// The player whose result is given
    #[arg(value_parser = PlayerSettings::parse)]
    first: PlayerSettings,
    /// Its opponent
    #[arg(value_parser = PlayerSettings::parse)]
    second: PlayerSettings,
    /// Stop once the first player is shown to be HIGH Elo stronger, or only LOW
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true, value_parser = parse_sprt)]
    sprt: Option<Sprt>,
    /// Where to save the games, as SGF if the name ends in .sgf [default: match-DATE-TIME.ron]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    overwrite: OverwriteFlag,
    /// Save no games
    #[arg(long, conflicts_with = "out")]
    no_save: bool,
    #[command(flatten)]
    shard: ShardFlag,
    /// Print JSON, for programs
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    conditions: MatchFlags,
}

fn parse_sprt(text: &str) -> anyhow::Result<Sprt> {
    let Some((low, high)) = text.split_once(',') else { bail!("expected two numbers, as 0,20") };
    let low = low.trim().parse()?;
    let high = high.trim().parse()?;
    ensure!(-1000.0 <= low && low < high && high <= 1000.0, "expected -1000 ≤ LOW < HIGH ≤ 1000");
    Ok(Sprt { low, high })
}

impl MatchArgs {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let conditions = self.conditions.read()?;
        let first = self.first.contestant(self.conditions.limits);
        let second = self.second.contestant(self.conditions.limits);
        let players = [&first, &second];
        let mut games_file = if self.no_save { None } else { Some(self.games_file()?) };
        let mut shard = self.shard.open()?;
        let bar = progress_bar(conditions.games as u64);
        let stop = stop_on_ctrl_c()?;

        let mut decision = None;
        let standings = play_match(players, &conditions, &bar, &stop, |standings, game| {
            // The first decision stands, even if the games that were still running would change it.
            if decision.is_none() {
                decision = self.sprt.and_then(|sprt| sprt.decide(&standings.tally));
            }
            if decision.is_some() {
                stop.raise();
            }
            shard.record(&game);
            if let Some(file) = &mut games_file {
                file.add(game);
            }
        });
        bar.finish_and_clear();

        // The games are saved even if the match has failed, and the result is shown even if saving
        // has failed.
        let save_result = games_file.as_ref().map(MatchGamesFile::save);
        let report = MatchReport { players, standings: standings?, sprt: self.sprt, decision };
        if self.json {
            print_json(out, &report.to_json())?;
        } else {
            report.print_text(out)?;
        }
        if let (Some(file), Some(save_result)) = (&games_file, save_result) {
            let losses = save_result?;
            file.announce(&losses);
        }
        shard.finish()
    }

    /// The file for the games, once it is checked that they can be saved there.
    fn games_file(&self) -> anyhow::Result<MatchGamesFile> {
        let path = self.out.clone().unwrap_or_else(unused_file_name);
        let inputs =
            [self.first.input_files(), self.second.input_files(), self.conditions.input_files()];
        self.overwrite.check(&path, &inputs.concat())?;
        let format = ExportFormat::for_path(&path).unwrap_or(ExportFormat::Ron);
        ensure!(format.holds_several_games(), "{format} holds one game; use .ron or .sgf");
        Ok(MatchGamesFile { path, format, games: BTreeMap::new(), last_save: Instant::now() })
    }
}

/// A name that no other match has taken, as it has the time and the id of this process.
fn unused_file_name() -> PathBuf {
    let time = jiff::Timestamp::now().strftime("%Y%m%d-%H%M%S");
    format!("match-{time}-{}.ron", std::process::id()).into()
}

/// The games of a match, and the file that they are saved in.
struct MatchGamesFile {
    path: PathBuf,
    format: ExportFormat,
    /// The games by their numbers. With several jobs, they do not end in that order.
    games: BTreeMap<usize, Record>,
    /// When the games were last written, or else when the match began.
    last_save: Instant,
}

impl MatchGamesFile {
    /// Adds a game, and saves all games if it is time to.
    fn add(&mut self, game: FinishedGame) {
        self.games.insert(game.number, game.record);
        // What has gone into a pipe cannot be replaced, so a pipe gets only the final save.
        if self.last_save.elapsed() >= SAVE_INTERVAL && !is_stream(&self.path) {
            // If the failure lasts, the final save reports it.
            let _ = self.save();
            self.last_save = Instant::now();
        }
    }

    /// Writes the games, if there are any, and returns what the format could not hold.
    fn save(&self) -> anyhow::Result<Losses> {
        if self.games.is_empty() {
            return Ok(Losses::new());
        }
        let mut bytes = Vec::new();
        let mut exporter = Exporter::new(self.format, &mut bytes)?;
        for game in self.games.values() {
            exporter.add(game)?;
        }
        let losses = exporter.finish()?;
        save(&self.path, &bytes)?;
        Ok(losses)
    }

    /// Tells the user where the games have been saved, and warns of the `losses`, which are what
    /// the format could not hold.
    fn announce(&self, losses: &Losses) {
        warn_of_losses(self.format, losses);
        if !self.games.is_empty() {
            print_message(&format!("The games are in {}", self.path.display()));
        }
    }
}

/// All that is printed of a finished match.
struct MatchReport<'a> {
    players: [&'a Contestant; 2],
    standings: MatchStandings,
    sprt: Option<Sprt>,
    decision: Option<SprtDecision>,
}

impl MatchReport<'_> {
    fn sprt_verdict(&self) -> &'static str {
        match self.decision {
            Some(SprtDecision::Passed) => "passed",
            Some(SprtDecision::Failed) => "failed",
            None => "undecided",
        }
    }

    /// The report for programs. `llr` is the test's log-likelihood ratio.
    fn to_json(&self) -> serde_json::Value {
        let tally = &self.standings.tally;
        let interval = tally.interval();
        let [first, second] = &self.standings.players;
        let sprt =
            self.sprt.map(|sprt| json!({ "llr": sprt.llr(tally), "verdict": self.sprt_verdict() }));
        json!({
            "players": [self.players[0].name, self.players[1].name],
            "games": tally.games(),
            "wins": tally.wins(),
            "draws": tally.draws(),
            "losses": tally.losses(),
            "score": tally.score(),
            "elo": elo(tally.score()),
            "elo_interval": [elo(interval.low), elo(interval.high)],
            "forfeits": [first.forfeits, second.forfeits],
            "ms_a_move": [first.milliseconds_per_move(), second.milliseconds_per_move()],
            "sprt": sprt,
            "opener_score": self.standings.openers_score(),
            "attacking_share": [first.attacking_share(), second.attacking_share()],
        })
    }

    fn print_text(&self, out: &mut impl Write) -> io::Result<()> {
        let tally = &self.standings.tally;
        let first_name = printable(&self.players[0].name);
        let second_name = printable(&self.players[1].name);
        writeln!(out, "{first_name} against {second_name}, {} games", tally.games())?;
        writeln!(out, "{tally}")?;

        let [first, second] = &self.standings.players;
        writeln!(
            out,
            "Time a move: {:.1} ms and {:.1} ms",
            first.milliseconds_per_move(),
            second.milliseconds_per_move()
        )?;
        writeln!(
            out,
            "Moves that make an open three or more: {:.1}% and {:.1}%",
            100.0 * first.attacking_share(),
            100.0 * second.attacking_share()
        )?;
        writeln!(out, "Whoever began scored {:.1}%", 100.0 * self.standings.openers_score())?;
        if first.forfeits + second.forfeits > 0 {
            writeln!(out, "Forfeits: {} and {}", first.forfeits, second.forfeits)?;
        }
        if let Some(sprt @ Sprt { low, high }) = self.sprt {
            let verdict = self.sprt_verdict();
            let llr = sprt.llr(tally);
            writeln!(out, "SPRT [{low}, {high}]: {verdict}, LLR {llr:.2} of ±{:.2}", Sprt::BOUND)?;
        }
        Ok(())
    }
}
