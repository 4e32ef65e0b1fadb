//! `gomoku-cli bench`: measures the engine's speed, and prints the node count that identifies its
//! search.

use std::io::Write;

use gomoku_engine::internals::Simd;
use gomoku_lab::bench::{self, BenchResult};
use serde_json::json;

use crate::cli::output::print_json;
use crate::cli::values::{self, MAX_DEPTH};

/// Time the search on fixed positions
///
/// The number of nodes is the same on every run and machine, and changes only with the search.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gomoku-cli bench
  GOMOKU_SIMD=scalar gomoku-cli bench --json")]
pub struct BenchArgs {
    /// How many plies deep to search
    #[arg(long, default_value_t = bench::DEFAULT_DEPTH, value_parser = values::count::<MAX_DEPTH>)]
    depth: usize,
    /// Time the network alone, on each kind of vector instructions that this processor has
    #[arg(long, conflicts_with_all = ["depth", "json"])]
    network: bool,
    /// Print JSON, for programs
    #[arg(long)]
    json: bool,
}

impl BenchArgs {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        if self.network {
            for simd in Simd::available() {
                let nanoseconds = bench::network_nanoseconds(simd);
                writeln!(out, "{:<7} {nanoseconds:>6.1} ns a position", simd.name())?;
            }
            return Ok(());
        }
        let BenchResult { nodes, elapsed } = bench::run(self.depth);
        let speed = (nodes as f64 / elapsed.as_secs_f64()) as u64;
        let simd = Simd::in_use().name();
        if self.json {
            return print_json(
                out,
                &json!({ "nodes": nodes, "nodes_per_second": speed, "simd": simd }),
            );
        }
        writeln!(out, "{nodes} nodes, {speed} nodes a second, {simd}")?;
        Ok(())
    }
}
