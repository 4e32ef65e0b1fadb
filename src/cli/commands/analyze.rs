//! `gomoku-cli analyze`: searches a position, and shows the best moves on a text board or as JSON.
//!
//! A *line* is a first move with the play that the engine expects after it.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Context, bail};
use gomoku_engine::{Engine, Limits, Line, Score, SearchGoal, SearchRequest, SearchResult};
use gomoku_record::diagram;
use gomoku_rules::{ActionError, Point, State, parse_moves};
use serde_json::json;

use crate::cli::flags::{LimitFlags, PositionFlags};
use crate::cli::interrupt::stop_on_ctrl_c;
use crate::cli::output::{colour_with_letter, point_names, print_json};
use crate::cli::values::{self, MAX_POINTS};

/// How long the search takes if no limit is given.
const DEFAULT_TIME: Duration = Duration::from_secs(1);
const MEBIBYTE: usize = 1 << 20;
/// A point of the text board has room for a score up to this, with its sign.
const MAX_DRAWN_SCORE: i32 = 999;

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
pub struct AnalyzeArgs {
    /// How many of the best moves to give a line for
    #[arg(long, default_value_t = 1, value_parser = values::count::<MAX_POINTS>)]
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
    #[arg(long, default_value_t = 1, value_parser = values::count::<{ Engine::MAX_THREADS }>)]
    threads: usize,
    /// Mebibytes for the table of searched positions
    #[arg(long, value_name = "MIB", default_value_t = 64, value_parser = values::count::<{ 1 << 20 }>)]
    memory: usize,
    /// Print JSON, for programs
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

impl AnalyzeArgs {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let state = self.position.unfinished_state()?;
        let request = self.request(&state)?;
        let mut engine = Engine::new(self.memory.saturating_mul(MEBIBYTE));
        let result = engine.analyse(&state, &request, &stop_on_ctrl_c()?, |_| {});
        if self.json {
            return print_json(out, &result_as_json(&result));
        }
        self.print_text(&state, &result, out)?;
        Ok(())
    }

    fn request(&self, state: &State) -> anyhow::Result<SearchRequest> {
        let left_out = parse_moves(&self.leave_out).context("--leave-out")?;
        if let Some(&stray) = left_out.iter().find(|&&point| !state.size().contains(point)) {
            bail!("--leave-out: {}", ActionError::OffBoard(stray, state.size()));
        }
        let goal = if self.defences {
            SearchGoal::Defences
        } else if self.balance {
            // The moves whose scores are nearest to 0 leave the most even game.
            SearchGoal::Balance(0)
        } else {
            SearchGoal::Best
        };
        let limits = self.limits.given().unwrap_or(Limits::move_time(DEFAULT_TIME));
        let request = SearchRequest {
            lines: if self.candidates { usize::MAX } else { self.lines },
            threads: self.threads,
            // Even a forced move is searched, for the sake of its score.
            thorough: true,
            goal,
            ..SearchRequest::new(limits)
        };
        Ok(request.leaving_out(left_out))
    }

    fn print_text(
        &self,
        state: &State,
        result: &SearchResult,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let SearchResult { lines, depth, nodes, elapsed, .. } = result;
        writeln!(out, "{}", diagram::text(state.board(), |point| self.label(lines, point)))?;
        let mover = colour_with_letter(state.turn());
        let seconds = elapsed.as_secs_f64();
        writeln!(out, "{mover} to move. Depth {depth}, {nodes} nodes, {seconds:.2} s.\n")?;

        let Some(odds) = result.odds() else {
            return writeln!(out, "Every free point is forbidden or left out.");
        };
        writeln!(out, "     Score  Chance  Line")?;
        for (rank, line) in (1..=self.lines).zip(lines) {
            let chance = 100.0 * line.score.chance();
            writeln!(out, "{rank:>3} {:>6} {chance:>6.0}%  {line}", line.score)?;
        }
        let win = 100.0 * odds.win;
        let draw = 100.0 * odds.draw;
        let loss = 100.0 * odds.loss;
        writeln!(out, "\nWin {win:.0}%, draw {draw:.0}%, loss {loss:.0}%")
    }

    /// What the text board shows on a point, if one of the `lines` starts there: the line's rank,
    /// its score with `--candidates`, or whether it holds with `--defences`.
    fn label(&self, lines: &[Line], point: Point) -> Option<String> {
        let index = lines.iter().position(|line| line.moves[0] == point)?;
        let score = lines[index].score;
        if self.defences {
            let loses = matches!(score, Score::LossIn(_));
            return Some(if loses { "x" } else { "+" }.to_owned());
        }
        if !self.candidates {
            return Some((index + 1).to_string());
        }
        let drawn_score = match score {
            Score::Value(value) => Score::Value(value.clamp(-MAX_DRAWN_SCORE, MAX_DRAWN_SCORE)),
            decided => decided,
        };
        Some(drawn_score.to_string())
    }
}

fn result_as_json(result: &SearchResult) -> serde_json::Value {
    let best_line = result.lines.first().map_or(&[][..], |line| &line.moves);
    let odds =
        result.odds().map(|odds| json!({ "win": odds.win, "draw": odds.draw, "loss": odds.loss }));
    let lines: Vec<_> = result.lines.iter().map(line_as_json).collect();
    json!({
        "best": result.best_move().map(|point| point.to_string()),
        "verdict": verdict(result.score()),
        "line": point_names(best_line),
        "nodes": result.nodes,
        "depth": result.depth,
        "odds": odds,
        "lines": lines,
    })
}

fn line_as_json(line: &Line) -> serde_json::Value {
    // A line has either an estimate, or the number of plies to its proved end.
    let (estimate, plies) = match line.score {
        Score::Value(value) => (Some(value), None),
        Score::WinIn(plies) | Score::LossIn(plies) => (None, Some(plies)),
    };
    json!({
        "verdict": verdict(Some(line.score)),
        "score": estimate,
        "plies": plies,
        "line": point_names(&line.moves),
    })
}

fn verdict(score: Option<Score>) -> &'static str {
    match score {
        Some(Score::WinIn(_)) => "win",
        Some(Score::LossIn(_)) => "loss",
        Some(Score::Value(_)) | None => "unknown",
    }
}
