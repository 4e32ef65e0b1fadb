//! Times importing, listing and searching large libraries, by running the programs as a user would.
//! `docs/performance.md` has the results.

#[cfg(all(target_os = "linux", feature = "gui"))]
mod window;

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use gomoku_bench::inputs;

/// Each short measurement is made this many times.
const RUNS: usize = 11;
const GAMES_IN_SMALL_LIBRARY: usize = 20_000;
const GAMES_IN_LARGE_LIBRARY: usize = 200_000;

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    measure_small_libraries(folder.path())?;
    measure_large_library(&folder.path().join("large"))
}

/// Compares a library of imported games with one of the player's own files.
fn measure_small_libraries(folder: &Path) -> Result<()> {
    const GAMES: usize = GAMES_IN_SMALL_LIBRARY;

    let imported_home = folder.join("small");
    measure_import(&imported_home, GAMES)?;
    measure_search(&imported_home, "list 20,000 imported games", "", GAMES)?;

    let own_home = folder.join("own");
    inputs::own_games(GAMES, &own_home)?;
    println!("index 20,000 own files, once: {:.1?}", run_cli(&own_home, &["search"])?.time);
    measure_search(&own_home, "list 20,000 own games", "", GAMES)?;

    #[cfg(all(target_os = "linux", feature = "gui"))]
    window::measure(&[
        window::Case { name: "no games", home: &folder.join("empty"), has_games: false },
        window::Case { name: "20,000 imported games", home: &imported_home, has_games: true },
        window::Case { name: "20,000 own games", home: &own_home, has_games: true },
    ])?;
    Ok(())
}

fn measure_large_library(home: &Path) -> Result<()> {
    const GAMES: usize = GAMES_IN_LARGE_LIBRARY;

    let move_lists = measure_import(home, GAMES)?;
    let position_of_one_game = |stones: usize| {
        let moves: String = move_lists[GAMES / 2].split(' ').take(stones).collect();
        format!("--moves {moves}")
    };
    measure_search(home, "list 200,000 games", "", GAMES)?;
    measure_search(home, "the last page", "--page 4000", GAMES)?;
    measure_search_with(home, "a player", &["--player", "juri 1234"], 1)?;
    // Every generated game begins h8 h9 i9, so the first positions are the worst case.
    measure_search(home, "position of 1 stone", "--moves h8", GAMES)?;
    measure_search(home, "position of 3 stones, turned", "--moves g7g8h8", GAMES)?;
    measure_search(home, "position of 5 stones", &position_of_one_game(5), 1)?;
    measure_search(home, "position of 20 stones", &position_of_one_game(20), 1)?;
    let every_filter =
        "--moves h8h9i9 --player juri --from 2020 --rule renju --result draw --opening D4";
    measure_search(home, "position and every filter", every_filter, GAMES)?;

    println!("rebuild the index of 200,000 games: {:.1?}", run_cli(home, &["rebuild"])?.time);
    Ok(())
}

/// Generates a database of games and imports it. Returns the moves of each game.
fn measure_import(home: &Path, games: usize) -> Result<Vec<String>> {
    let mut database = Vec::new();
    inputs::database(games, &mut database)?;
    let path = home.with_extension("rif");
    fs::write(&path, &database)?;

    let run = run_cli(home, &["import", path.to_str().context("the path is not Unicode")?])?;
    ensure!(run.output.starts_with(&format!("{games} added")), "{}", run.output);
    let megabytes = fs::metadata(home.join("library.db"))?.len() / 1_000_000;
    println!("import {games} games: {:.1?}, {megabytes} MB", run.time);
    Ok(inputs::move_lists(&database))
}

/// Times a search whose `flags` are parted by spaces. It must find at least `min_games`.
fn measure_search(home: &Path, name: &str, flags: &str, min_games: usize) -> Result<()> {
    let flags: Vec<_> = flags.split_whitespace().collect();
    measure_search_with(home, name, &flags, min_games)
}

fn measure_search_with(home: &Path, name: &str, flags: &[&str], min_games: usize) -> Result<()> {
    let arguments = [&["search", "--json"], flags].concat();
    let runs: Vec<_> = (0..RUNS).map(|_| run_cli(home, &arguments)).collect::<Result<_>>()?;

    let found: serde_json::Value = serde_json::from_str(&runs[0].output)?;
    let count = found["count"].as_u64().context("the output has no count")?;
    ensure!(count >= min_games as u64, "{name}: only {count} games");
    print_times(&format!("{name} ({count} found)"), runs.iter().map(|run| run.time).collect());
    Ok(())
}

struct CliRun {
    /// The time from the program's start to its exit.
    time: Duration,
    output: String,
}

/// Runs `gomoku-cli library`, which must succeed with no warning.
fn run_cli(home: &Path, arguments: &[&str]) -> Result<CliRun> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gomoku-cli"));
    command.arg("library").args(arguments).env("GOMOKU_HOME", home);
    let start = Instant::now();
    let output = command.output()?;
    let time = start.elapsed();

    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success() && errors.is_empty(), "{arguments:?}: {errors}");
    Ok(CliRun { time, output: String::from_utf8(output.stdout)? })
}

fn print_times(name: &str, mut times: Vec<Duration>) {
    times.sort();
    let median = times[times.len() / 2];
    let worst = times[times.len() - 1];
    println!("{name}: median {median:.1?}, worst {worst:.1?}");
}
