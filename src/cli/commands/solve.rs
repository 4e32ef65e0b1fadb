//! `gomoku-cli solve`: asks the solver for a forced win.

use std::io::Write;
use std::time::Duration;

use gomoku_engine::{Limits, SolverResult, WinBy, solve_and_shorten};
use gomoku_record::diagram;
use gomoku_rules::Colour;
use serde_json::json;

use crate::cli::flags::PositionFlags;
use crate::cli::interrupt::stop_on_ctrl_c;
use crate::cli::output::{colour_with_letter, point_names, print_json};
use crate::cli::values;

const DEFAULT_TIME: Duration = Duration::from_secs(10);
/// The nodes for making a win shorter, once one is proved.
const SHORTENING_NODES: u64 = 1_000_000;

/// Prove a forced win for the side to move, or that there is none
#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  gomoku-cli solve --moves h8a1i8a3i9o1j9o3
  gomoku-cli solve --kind vcf --rule renju --black "h8 i8 j8" --white "g8 h9" --to-move black"#)]
pub struct SolveArgs {
    /// What each of the attacker's moves must be
    #[arg(long, value_enum, ignore_case = true, default_value_t = AttackKind::Vct)]
    kind: AttackKind,
    /// Milliseconds before the answer is "unknown" [default: 10000, unless --nodes is given]
    #[arg(long, value_parser = values::milliseconds)]
    ms: Option<Duration>,
    /// Nodes before the answer is "unknown"
    #[arg(long, value_parser = values::any_count)]
    nodes: Option<usize>,
    /// Print JSON, for programs
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum AttackKind {
    /// Continuous fours
    Vcf,
    /// Continuous threats: fours, and threes that threaten a win by fours
    Vct,
}

impl SolveArgs {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let state = self.position.unfinished_state()?;
        let win_by = match self.kind {
            AttackKind::Vcf => WinBy::Fours,
            AttackKind::Vct => WinBy::Threats,
        };
        let stop = stop_on_ctrl_c()?;
        let result = solve_and_shorten(&state, win_by, &self.limits(), SHORTENING_NODES, &stop);
        let line = match &result {
            SolverResult::Win(line) => line.as_slice(),
            SolverResult::NoWin | SolverResult::Unknown => &[],
        };
        if self.json {
            return print_json(
                out,
                &json!({ "verdict": verdict(&result), "line": point_names(line) }),
            );
        }

        let move_number = |point| {
            let index = line.iter().position(|&played| played == point)?;
            Some((index + 1).to_string())
        };
        writeln!(out, "{}", diagram::text(state.board(), move_number))?;
        writeln!(out, "{}", describe(&result, state.turn(), win_by))?;
        Ok(())
    }

    fn limits(&self) -> Limits {
        if self.ms.is_none() && self.nodes.is_none() {
            return Limits::move_time(DEFAULT_TIME);
        }
        let nodes = self.nodes.map(|nodes| nodes as u64);
        Limits { move_time: self.ms, nodes, ..Limits::default() }
    }
}

fn verdict(result: &SolverResult) -> &'static str {
    match result {
        SolverResult::Win(_) => "win",
        SolverResult::NoWin => "none",
        SolverResult::Unknown => "unknown",
    }
}

fn describe(result: &SolverResult, attacker: Colour, win_by: WinBy) -> String {
    let attacker = colour_with_letter(attacker);
    let means = match win_by {
        WinBy::Fours => "continuous fours",
        WinBy::Threats => "continuous threats",
    };
    match result {
        SolverResult::Win(line) => {
            format!("{attacker} wins by {means}: {}", point_names(line).join(" "))
        }
        SolverResult::NoWin => format!("{attacker} has no win by {means}."),
        SolverResult::Unknown => {
            format!("The search ended before it could tell if {attacker} wins by {means}.")
        }
    }
}
