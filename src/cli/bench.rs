//! `gomoku-cli bench`

use std::io::Write;

use super::print_json;
use super::values::count;
use crate::lab::bench;

/// Time the search on fixed positions
///
/// The number of nodes is the same on every run and machine, and changes only with the search.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gomoku-cli bench
  gomoku-cli bench --json")]
pub struct Bench {
    /// Plies of depth
    #[arg(long, default_value_t = bench::DEPTH, value_parser = count::<99>)]
    depth: usize,
    /// Print JSON, for programs
    #[arg(long)]
    json: bool,
}

impl Bench {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let (nodes, time) = bench::run(self.depth);
        let speed = (nodes as f64 / time.as_secs_f64()) as u64;
        if self.json {
            // The search uses only the instructions that every processor has.
            let report =
                serde_json::json!({ "nodes": nodes, "nodes_per_second": speed, "simd": "scalar" });
            return print_json(out, &report);
        }
        Ok(writeln!(out, "{nodes} nodes, {speed} nodes a second")?)
    }
}
