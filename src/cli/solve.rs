//! `gomoku-cli solve`

use std::io::Write;
use std::time::Duration;

use gomoku_engine::{Limits, SolverResult, WinBy, solve};
use gomoku_record::diagram;
use serde_json::json;

use super::analyze::{names, side};
use super::conditions::interrupt;
use super::position::PositionFlags;
use super::{print_json, values};

/// Prove a forced win for the side to move, or that there is none
#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  gomoku-cli solve --moves h8a1i8a3i9o1j9o3
  gomoku-cli solve --kind vcf --rule renju --black "h8 i8 j8" --white "g8 h9" --to-move black"#)]
pub struct Solve {
    /// What each of the attacker's moves must be
    #[arg(long, value_enum, ignore_case = true, default_value_t = Kind::Vct)]
    kind: Kind,
    /// Milliseconds before the answer is "unknown" [default: 10000, unless --nodes is given]
    #[arg(long, value_parser = values::milliseconds)]
    ms: Option<Duration>,
    /// Nodes before the answer is "unknown"
    #[arg(long, value_parser = values::count::<{ usize::MAX }>)]
    nodes: Option<usize>,
    /// Print JSON, for programs
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// Continuous fours
    Vcf,
    /// Continuous threats: fours, and threes that threaten a win by fours
    Vct,
}

impl Solve {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let (state, to_move) = self.position.read()?;
        let (kind, means) = match self.kind {
            Kind::Vcf => (WinBy::Fours, "continuous fours"),
            Kind::Vct => (WinBy::Threats, "continuous threats"),
        };
        let move_time = self.ms.or(self.nodes.is_none().then_some(Duration::from_secs(10)));
        let limits = Limits { move_time, nodes: self.nodes.map(|n| n as u64), ..Limits::default() };
        let side = side(to_move);
        let (verdict, line, words) = match solve(&state, kind, &limits, &interrupt()?) {
            SolverResult::Win(line) => {
                let words = format!("{side} wins by {means}: {}", names(&line).join(" "));
                ("win", line, words)
            }
            SolverResult::NoWin => ("none", Vec::new(), format!("{side} has no win by {means}.")),
            SolverResult::Unknown => {
                let words =
                    format!("The search ended before it could tell if {side} wins by {means}.");
                ("unknown", Vec::new(), words)
            }
        };
        if self.json {
            return print_json(out, &json!({ "verdict": verdict, "line": names(&line) }));
        }
        let number = |point| line.iter().position(|&p| p == point).map(|i| (i + 1).to_string());
        Ok(writeln!(out, "{}\n{words}", diagram::text(state.board(), number))?)
    }
}
