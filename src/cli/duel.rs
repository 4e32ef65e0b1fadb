//! `gomoku-cli match`

use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{bail, ensure};
use gomoku_engine::Stop;
use gomoku_lab::matches::{
    self, Contestant, FinishedGame, Forfeit, ForfeitReason, MatchConditions, ScoreInterval, Sprt,
    SprtDecision, Tally, ThinkingTime, elo,
};
use gomoku_piskvork::ProcessError;
use gomoku_record::{ExportFormat, Exporter, Losses, Record};
use gomoku_rules::Seat;
use gomoku_store::user_files::is_stream;
use indicatif::ProgressBar;
use serde_json::json;

use super::conditions::{ConditionFlags, interrupt};
use super::contestant::{HELP, Settings};
use super::convert::warn_of_losses;
use super::files::{Force, ShardFlag, progress, save};
use super::{print_json, printable, tell};

/// Even if the process is killed, no more than this much of a match is lost.
const SAVE_EVERY: Duration = Duration::from_secs(30);

/// Play two levels, styles or outside engines against each other
///
/// The result is the first player's, with its 95% interval. A player that crashes, hangs or answers
/// nonsense forfeits that game only. Ctrl-C ends the match and keeps what has been played.
#[derive(clap::Args)]
#[command(after_help = format!("{HELP}

Examples:
  gomoku-cli match level=5 level=4 --games 200
  gomoku-cli match best engine=./pbrain-other --ms 200 --openings even.txt --jobs 2
  gomoku-cli match weights=new.bin best --nodes 5000 --sprt 0,20 --games 10000"))]
pub struct Match {
    /// The player whose result is given
    #[arg(value_parser = Settings::parse)]
    first: Settings,
    /// Its opponent
    #[arg(value_parser = Settings::parse)]
    second: Settings,
    /// Stop once the first player is shown to be HIGH Elo stronger, or only LOW
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true, value_parser = sprt)]
    sprt: Option<Sprt>,
    /// Where to save the games, as SGF if the name ends in .sgf [default: match-DATE-TIME.ron]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// Save no games
    #[arg(long, conflicts_with = "out")]
    no_save: bool,
    #[command(flatten)]
    shard: ShardFlag,
    /// Print JSON, for programs
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    conditions: ConditionFlags,
}

fn sprt(text: &str) -> anyhow::Result<Sprt> {
    let Some((low, high)) = text.split_once(',') else { bail!("expected two numbers, as 0,20") };
    let (low, high) = (low.trim().parse()?, high.trim().parse()?);
    ensure!(-1000.0 <= low && low < high && high <= 1000.0, "expected -1000 ≤ LOW < HIGH ≤ 1000");
    Ok(Sprt { low, high })
}

/// What a match has come to so far.
#[derive(Default)]
pub struct Standing {
    pub tally: Tally,
    forfeits: [usize; 2],
    /// Of whoever had the first seat, in half points.
    opener: usize,
    /// Each player's moves, and their time in all.
    thought: [(u32, Duration); 2],
    attacks: [u32; 2],
}

/// Plays a match behind a progress bar. `watch` sees each game, and may raise the stop.
pub fn hold(
    players: [&Contestant; 2],
    conditions: &MatchConditions,
    (bar, stop): (&ProgressBar, &Stop),
    mut watch: impl FnMut(&Standing, FinishedGame),
) -> anyhow::Result<Standing> {
    let (mut standing, mut absent) = (Standing::default(), None);
    matches::play(players, conditions, stop, |played| {
        match &played.forfeit {
            _ if stop.is_raised() && absent.is_some() => return,
            // A wrong path is a mistake in the command, not a lost match.
            Some(Forfeit {
                contestant: who,
                reason: why @ ForfeitReason::Process(ProcessError::Launch(_)),
            }) if standing.tally.games() == 0 => {
                absent = Some(format!("{}: {why}", players[*who].name));
                return stop.raise();
            }
            Some(Forfeit { contestant: who, reason: why }) => {
                let (number, name) = (played.number + 1, &players[*who].name);
                bar.suspend(|| tell(&format!("game {number}: {name} forfeits, as {why}")));
                standing.forfeits[*who] += 1;
            }
            None => {}
        }
        standing.tally.add(played.number, played.winner());
        standing.opener +=
            played.winning_seat().map_or(1, |seat| 2 * usize::from(seat == Seat::First));
        for ThinkingTime { contestant: who, took } in played.times() {
            let (moves, time) = standing.thought[who];
            standing.thought[who] = (moves.saturating_add(1), time + took);
        }
        played.attacks().into_iter().for_each(|who| standing.attacks[who] += 1);
        bar.set_message(standing.tally.to_string());
        bar.inc(1);
        watch(&standing, played);
    });
    absent.map_or(Ok(standing), |why| bail!(why))
}

impl Match {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let conditions = self.conditions.read()?;
        let players = [&self.first, &self.second].map(|p| p.contestant(self.conditions.limits));
        let path = (!self.no_save).then(|| self.out.clone().unwrap_or_else(fresh_name));
        let target = path.as_deref().and_then(ExportFormat::for_path).unwrap_or(ExportFormat::Ron);
        if let Some(path) = &path {
            let inputs = [self.first.files(), self.second.files(), self.conditions.files()];
            self.force.check(path, inputs.iter().flatten())?;
            ensure!(target.holds_several_games(), "{target} holds one game; use .ron or .sgf");
        }
        let keep = |games: &BTreeMap<usize, Record>| {
            let Some(path) = path.as_ref().filter(|_| !games.is_empty()) else {
                return Ok(Losses::new());
            };
            let mut bytes = Vec::new();
            let mut exporter = Exporter::new(target, &mut bytes)?;
            games.values().try_for_each(|game| exporter.add(game))?;
            let losses = exporter.finish()?;
            save(path, &bytes).map(|()| losses)
        };
        // What has gone into a pipe cannot be replaced by a later save.
        let saves_meanwhile = !path.as_deref().is_some_and(is_stream);

        let mut keeper = self.shard.open()?;
        let (bar, stop) = (progress(conditions.games as u64), interrupt()?);
        let (mut games, mut saved, mut decision) = (BTreeMap::new(), Instant::now(), None);
        let standing = hold(players.each_ref(), &conditions, (&bar, &stop), |standing, played| {
            keeper.keep(&played);
            games.extend(path.is_some().then_some((played.number, played.record)));
            decision = decision.or(self.sprt.and_then(|sprt| sprt.decide(&standing.tally)));
            if decision.is_some() {
                stop.raise();
            } else if saves_meanwhile && saved.elapsed() >= SAVE_EVERY {
                // The last save reports a fault that lasts.
                let _ = keep(&games);
                saved = Instant::now();
            }
        });
        bar.finish_and_clear();
        let kept = keep(&games);
        self.report(&players, &standing?, decision, out)?;
        warn_of_losses(target, &kept?);
        if let (Some(path), 1..) = (&path, games.len()) {
            tell(&format!("The games are in {}", path.display()));
        }
        keeper.finish()
    }

    fn report(
        &self,
        players: &[Contestant; 2],
        Standing { tally, forfeits, opener, thought, attacks }: &Standing,
        decision: Option<SprtDecision>,
        out: &mut impl Write,
    ) -> anyhow::Result<()> {
        let ms = thought.map(|(moves, time)| (time / moves.max(1)).as_secs_f64() * 1000.0);
        let attacking =
            [0, 1].map(|who| f64::from(attacks[who]) / f64::from(thought[who].0.max(1)));
        let opener = *opener as f64 / (2 * tally.games()).max(1) as f64;
        let verdict = match decision {
            Some(SprtDecision::Passed) => "passed",
            Some(SprtDecision::Failed) => "failed",
            None => "undecided",
        };
        if self.json {
            let ScoreInterval { low, high } = tally.interval();
            let sprt = self.sprt.map(|sprt| json!({ "llr": sprt.llr(tally), "verdict": verdict }));
            let report = json!({
                "players": [players[0].name, players[1].name],
                "games": tally.games(), "wins": tally.wins(), "draws": tally.draws(), "losses": tally.losses(),
                "score": tally.score(), "elo": elo(tally.score()), "elo_interval": [elo(low), elo(high)],
                "forfeits": forfeits, "ms_a_move": ms, "sprt": sprt, "opener_score": opener,
                "attacking_share": attacking,
            });
            return print_json(out, &report);
        }
        let [first, second] = players.each_ref().map(|player| printable(&player.name));
        writeln!(out, "{first} against {second}, {} games\n{tally}", tally.games())?;
        writeln!(out, "Time a move: {:.1} ms and {:.1} ms", ms[0], ms[1])?;
        let [one, other] = attacking.map(|share| 100.0 * share);
        writeln!(out, "Moves that make an open three or more: {one:.1}% and {other:.1}%")?;
        writeln!(out, "Whoever began scored {:.1}%", 100.0 * opener)?;
        if *forfeits != [0, 0] {
            writeln!(out, "Forfeits: {} and {}", forfeits[0], forfeits[1])?;
        }
        if let Some(sprt @ Sprt { low, high }) = self.sprt {
            let (ratio, bound) = (sprt.llr(tally), Sprt::BOUND);
            writeln!(out, "SPRT [{low}, {high}]: {verdict}, LLR {ratio:.2} of ±{bound:.2}")?;
        }
        Ok(())
    }
}

/// A name that no other match has taken.
fn fresh_name() -> PathBuf {
    let time = jiff::Timestamp::now().strftime("%Y%m%d-%H%M%S").to_string();
    format!("match-{time}-{}.ron", std::process::id()).into()
}
