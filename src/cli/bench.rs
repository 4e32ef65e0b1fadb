//! `gomoku-cli bench`

use std::io::Write;

use gomoku_engine::internals::Simd;
use gomoku_lab::bench;

use super::print_json;
use super::values::count;

/// Time the search on fixed positions
///
/// The number of nodes is the same on every run and machine, and changes only with the search.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gomoku-cli bench
  GOMOKU_SIMD=scalar gomoku-cli bench --json")]
pub struct Bench {
    /// Plies of depth
    #[arg(long, default_value_t = bench::DEFAULT_DEPTH, value_parser = count::<99>)]
    depth: usize,
    /// Time the network alone, on each kind of vector instructions that this processor has
    #[arg(long, conflicts_with_all = ["depth", "json"])]
    network: bool,
    /// Print JSON, for programs
    #[arg(long)]
    json: bool,
}

impl Bench {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        if self.network {
            return Simd::available().try_for_each(|simd| {
                Ok(writeln!(
                    out,
                    "{:<7} {:>6.1} ns a position",
                    simd.name(),
                    bench::network_nanoseconds(simd)
                )?)
            });
        }
        let bench::BenchResult { nodes, elapsed } = bench::run(self.depth);
        let (speed, simd) = ((nodes as f64 / elapsed.as_secs_f64()) as u64, Simd::in_use().name());
        if self.json {
            let report =
                serde_json::json!({ "nodes": nodes, "nodes_per_second": speed, "simd": simd });
            return print_json(out, &report);
        }
        Ok(writeln!(out, "{nodes} nodes, {speed} nodes a second, {simd}")?)
    }
}
