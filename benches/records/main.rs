//! The time and memory that `gomoku-cli info --json` takes on large files. See `docs/performance.md`.

mod inputs;

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::ensure;

const RUNS: usize = 3;

fn main() -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    let (input, output) = (folder.path().join("input"), folder.path().join("output"));
    println!("{:<22}{:>10}{:>14}{:>14}", "", "file", "median time", "peak memory");
    for (count, unit) in [(146_967, "nodes"), (20_000, "games"), (200_000, "games")] {
        let is_library = unit == "nodes";
        let mut file = BufWriter::new(File::create(&input)?);
        if is_library {
            inputs::library(count, &mut file)
        } else {
            inputs::database(count, &mut file)
        }?;
        file.flush()?;

        let mut runs = (0..RUNS).map(|_| run(&input, &output)).collect::<Result<Vec<_>, _>>()?;
        let games = fs::read_to_string(&output)?.matches("\"moves\"").count();
        ensure!(games == if is_library { 1 } else { count }, "{games} games were read");
        runs.sort();
        let peak = runs.iter().filter_map(|run| run.1).max();
        println!(
            "{:<22}{:>7.1} MB{:>11} ms{:>11} MB",
            format!("{}, {count} {unit}", if is_library { ".lib" } else { ".rif" }),
            fs::metadata(&input)?.len() as f64 / 1e6,
            runs[RUNS / 2].0.as_millis(),
            peak.map_or("?".into(), |kilobytes| (kilobytes / 1000).to_string()),
        );
    }
    Ok(())
}

/// The time from start to exit, and the peak memory in kB where the system shows it.
fn run(input: &Path, output: &Path) -> anyhow::Result<(Duration, Option<u64>)> {
    let (errors, mut peak) = (output.with_extension("errors"), None);
    let mut command = Command::new(env!("CARGO_BIN_EXE_gomoku-cli"));
    command.args(["info", "--json"]).arg(input);
    command.stdout(File::create(output)?).stderr(File::create(&errors)?);
    let (start, mut child) = (Instant::now(), command.spawn()?);
    while child.try_wait()?.is_none() {
        peak = peak.max(peak_memory(child.id()));
        std::thread::sleep(Duration::from_millis(1));
    }
    let (time, errors) = (start.elapsed(), fs::read_to_string(errors)?);
    ensure!(child.wait()?.success() && errors.is_empty(), "not all was read: {errors}");
    Ok((time, peak))
}

fn peak_memory(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
}
