//! Measures the time and the memory that `gomoku-cli info --json` takes on large files.
//!
//! The results are in `docs/performance.md`.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::ensure;
use gomoku_bench::inputs;

const RUNS: usize = 3;

const CASES: [Case; 3] = [
    Case::Library { nodes: 146_967 },
    Case::Database { games: 20_000 },
    Case::Database { games: 200_000 },
];

/// A file to be read.
#[derive(Clone, Copy)]
enum Case {
    Library { nodes: usize },
    Database { games: usize },
}

impl Case {
    fn write_to(self, path: &Path) -> io::Result<()> {
        let mut file = BufWriter::new(File::create(path)?);
        match self {
            Self::Library { nodes } => inputs::library(nodes, &mut file)?,
            Self::Database { games } => inputs::database(games, &mut file)?,
        }
        file.flush()
    }

    fn games(self) -> usize {
        match self {
            Self::Library { .. } => 1,
            Self::Database { games } => games,
        }
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Library { nodes } => f.pad(&format!(".lib, {nodes} nodes")),
            Self::Database { games } => f.pad(&format!(".rif, {games} games")),
        }
    }
}

fn main() -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    let input = folder.path().join("input");
    let output = folder.path().join("output");
    println!("{:<22}{:>10}{:>14}{:>14}", "", "file", "median time", "peak memory");
    for case in CASES {
        case.write_to(&input)?;
        let mut runs = Vec::new();
        for _ in 0..RUNS {
            runs.push(run(&input, &output)?);
        }
        // The output has one field `moves` for each game.
        let games = fs::read_to_string(&output)?.matches("\"moves\"").count();
        ensure!(games == case.games(), "{games} games were read");

        runs.sort_by_key(|run| run.time);
        let file_megabytes = fs::metadata(&input)?.len() as f64 / 1e6;
        let median_milliseconds = runs[RUNS / 2].time.as_millis();
        let peak_megabytes = match runs.iter().filter_map(|run| run.peak_kilobytes).max() {
            Some(kilobytes) => (kilobytes / 1000).to_string(),
            None => "?".into(),
        };
        println!(
            "{case:<22}{file_megabytes:>7.1} MB{median_milliseconds:>11} ms{peak_megabytes:>11} MB"
        );
    }
    Ok(())
}

struct Run {
    /// The time from the program's start to its exit.
    time: Duration,
    /// The most memory that it held, on a system that shows that.
    peak_kilobytes: Option<u64>,
}

/// Runs the program on the file `input`, and has it print to the file `output`.
fn run(input: &Path, output: &Path) -> anyhow::Result<Run> {
    let errors_path = output.with_extension("errors");
    let mut command = Command::new(env!("CARGO_BIN_EXE_gomoku-cli"));
    command.args(["info", "--json"]).arg(input);
    command.stdout(File::create(output)?).stderr(File::create(&errors_path)?);

    let start = Instant::now();
    let mut child = command.spawn()?;
    let mut peak_kilobytes = None;
    while child.try_wait()?.is_none() {
        peak_kilobytes = peak_kilobytes.max(peak_kilobytes_so_far(child.id()));
        std::thread::sleep(Duration::from_millis(1));
    }
    let time = start.elapsed();

    let errors = fs::read_to_string(errors_path)?;
    ensure!(child.wait()?.success() && errors.is_empty(), "not all was read: {errors}");
    Ok(Run { time, peak_kilobytes })
}

/// The most memory that a running process has held. Only Linux shows this, as its "high-water
/// mark".
fn peak_kilobytes_so_far(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let (_, after_label) = status.split_once("VmHWM:")?;
    after_label.split_whitespace().next()?.parse().ok()
}
