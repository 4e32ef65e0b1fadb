//! `gomoku-cli analyze`

use std::io::Write;
use std::time::Duration;

use anyhow::{Context, bail};
use gomoku_engine::{Engine, Limits, Line, Odds, Score, SearchGoal, SearchRequest, SearchResult};
use gomoku_record::diagram;
use gomoku_rules::{ActionError, Colour, Point, State, parse_moves};
use serde_json::json;

use super::conditions::{LimitFlags, interrupt};
use super::position::PositionFlags;
use super::print_json;
use super::values::count;

/// Find the best moves in a position
///
/// With no limit given it thinks for a second. Ctrl-C ends the search, and shows what it has found.
#[derive(clap::Args)]
#[command(
    after_help = "A score is for the side to move: 256 times the log-odds of winning, or +M7 for a
five within 7 plies, or -M8 for the opponent's.

Examples:
  gomoku-cli analyze --moves h8i9g7 --lines 3
  gomoku-cli analyze --moves h8i9g7 --rule renju --candidates --ms 5000
  gomoku-cli analyze game.ron --after 12 --json"
)]
pub struct Analyze {
    /// How many of the best moves to give a line for
    #[arg(long, default_value_t = 1, value_parser = count::<484>)]
    lines: usize,
    /// Score every move worth a look, and draw the scores on the board
    #[arg(long)]
    candidates: bool,
    /// Try every legal point, and show which hold (+) and which are proved to lose (x)
    #[arg(long, conflicts_with_all = ["candidates", "balance"])]
    defences: bool,
    /// Find the moves that leave the position most nearly even
    #[arg(long, conflicts_with = "candidates")]
    balance: bool,
    /// Points not to consider for the first move, as "h8 i9"
    #[arg(long, value_name = "POINTS", default_value = "", hide_default_value = true)]
    leave_out: String,
    /// Threads to search with
    #[arg(long, default_value_t = 1, value_parser = count::<{ Engine::MAX_THREADS }>)]
    threads: usize,
    /// Mebibytes for the table of searched positions
    #[arg(long, value_name = "MIB", default_value_t = 64, value_parser = count::<{ 1 << 20 }>)]
    memory: usize,
    /// Print JSON, for programs
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

fn verdict(score: Option<Score>) -> &'static str {
    match score {
        Some(Score::WinIn(_)) => "win",
        Some(Score::LossIn(_)) => "loss",
        _ => "unknown",
    }
}

pub fn names(points: &[Point]) -> Vec<String> {
    points.iter().map(Point::to_string).collect()
}

impl Analyze {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let (state, to_move) = self.position.read()?;
        let request = SearchRequest {
            lines: if self.candidates { usize::MAX } else { self.lines },
            threads: self.threads,
            thorough: true,
            goal: match (self.defences, self.balance) {
                (true, _) => SearchGoal::Defences,
                (_, true) => SearchGoal::Balance(0),
                _ => SearchGoal::Best,
            },
            ..SearchRequest::new(
                self.limits.given().unwrap_or(Limits::move_time(Duration::from_secs(1))),
            )
        };
        let left_out = parse_moves(&self.leave_out).context("--leave-out")?;
        if let Some(point) = left_out.iter().find(|&&point| !state.size().contains(point)) {
            bail!("--leave-out: {}", ActionError::OffBoard(*point, state.size()));
        }
        let request = request.leaving_out(left_out);
        let mut engine = Engine::new(self.memory.saturating_mul(1 << 20));
        let analysis = engine.analyse(&state, &request, &interrupt()?, |_| {});
        if self.json {
            report(&analysis, out)
        } else {
            self.describe(&state, to_move, &analysis, out)
        }
    }

    fn describe(
        &self,
        state: &State,
        to_move: Colour,
        analysis @ SearchResult { lines, depth, nodes, elapsed, .. }: &SearchResult,
        out: &mut impl Write,
    ) -> anyhow::Result<()> {
        let label = |point| {
            let rank = lines.iter().position(|line| line.moves[0] == point)?;
            Some(match lines[rank].score {
                Score::LossIn(_) if self.defences => "x".into(),
                _ if self.defences => "+".into(),
                _ if !self.candidates => (rank + 1).to_string(),
                Score::Value(value) => Score::Value(value.clamp(-999, 999)).to_string(),
                decided => decided.to_string(),
            })
        };
        writeln!(out, "{}", diagram::text(state.board(), label))?;
        let (side, seconds) = (side(to_move), elapsed.as_secs_f64());
        writeln!(out, "{side} to move. Depth {depth}, {nodes} nodes, {seconds:.2} s.\n")?;
        let Some(odds) = analysis.odds() else {
            return Ok(writeln!(out, "Every free point is forbidden or left out.")?);
        };
        writeln!(out, "     Score  Chance  Line")?;
        for (line, rank) in lines.iter().zip(1..=self.lines) {
            let chance = 100.0 * line.score.chance();
            writeln!(out, "{rank:>3} {:>6} {chance:>6.0}%  {line}", line.score)?;
        }
        let [win, draw, loss] = [odds.win, odds.draw, odds.loss].map(|chance| 100.0 * chance);
        Ok(writeln!(out, "\nWin {win:.0}%, draw {draw:.0}%, loss {loss:.0}%")?)
    }
}

/// A colour, with its letter on the text board.
pub fn side(colour: Colour) -> &'static str {
    match colour {
        Colour::Black => "Black (X)",
        Colour::White => "White (O)",
    }
}

fn report(analysis: &SearchResult, out: &mut impl Write) -> anyhow::Result<()> {
    let entry = |Line { score, moves }: &Line| {
        let (value, plies) = match *score {
            Score::Value(value) => (Some(value), None),
            Score::WinIn(plies) | Score::LossIn(plies) => (None, Some(plies)),
        };
        json!({ "verdict": verdict(Some(*score)), "score": value, "plies": plies, "line": names(moves) })
    };
    let report = json!({
        "best": analysis.best_move().map(|point| point.to_string()),
        "verdict": verdict(analysis.score()),
        "line": analysis.lines.first().map(|line| names(&line.moves)).unwrap_or_default(),
        "nodes": analysis.nodes,
        "depth": analysis.depth,
        "odds": analysis.odds().map(|Odds { win, draw, loss }| json!({ "win": win, "draw": draw, "loss": loss })),
        "lines": analysis.lines.iter().map(entry).collect::<Vec<_>>(),
    });
    print_json(out, &report)
}
