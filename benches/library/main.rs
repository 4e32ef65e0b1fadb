//! Importing, listing and searching large libraries, from outside. See `docs/performance.md`.

#[allow(dead_code)]
#[path = "../records/inputs.rs"]
mod inputs;
#[cfg(all(target_os = "linux", feature = "gui"))]
#[allow(dead_code)]
#[path = "../desktop/screen.rs"]
mod screen;
#[cfg(all(target_os = "linux", feature = "gui"))]
mod window;

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

const RUNS: usize = 11;
const SHOWN: usize = 20_000;
const SEARCHED: usize = 200_000;

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let [own, small, large] = ["own", "small", "large"].map(|name| folder.path().join(name));

    import(&small, SHOWN)?;
    search(&small, "list 20,000 imported games", &[], SHOWN)?;
    inputs::own_games(SHOWN, &own)?;
    println!("index 20,000 own files, once: {:.1?}", run(&own, &["search"])?.0);
    search(&own, "list 20,000 own games", &[], SHOWN)?;
    #[cfg(all(target_os = "linux", feature = "gui"))]
    window::measure(&[
        ("no games", &folder.path().join("empty")),
        ("20,000 imported games", &small),
        ("20,000 own games", &own),
    ])?;

    // Every generated game begins h8 h9 i9, so the first positions are the worst case.
    let lines = import(&large, SEARCHED)?;
    let deep = lines[SEARCHED / 2].split(' ').take(20).collect::<String>();
    let fifth = lines[SEARCHED / 2].split(' ').take(5).collect::<String>();
    search(&large, "list 200,000 games", &[], SEARCHED)?;
    search(&large, "the last page", &["--page", "4000"], SEARCHED)?;
    search(&large, "a player", &["--player", "juri 1234"], 1)?;
    search(&large, "position of 1 stone", &["--moves", "h8"], SEARCHED)?;
    search(&large, "position of 3 stones, turned", &["--moves", "g7g8h8"], SEARCHED)?;
    search(&large, "position of 5 stones", &["--moves", &fifth], 1)?;
    search(&large, "position of 20 stones", &["--moves", &deep], 1)?;
    let every = "--moves h8h9i9 --player juri --from 2020 --rule renju --result draw --opening D4";
    search(&large, "position and every filter", &Vec::from_iter(every.split(' ')), SEARCHED)?;
    println!("rebuild the index of 200,000 games: {:.1?}", run(&large, &["rebuild"])?.0);
    Ok(())
}

/// The time from start to exit, and what was printed.
fn run(home: &Path, arguments: &[&str]) -> Result<(Duration, String)> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gomoku-cli"));
    command.arg("library").args(arguments).env("GOMOKU_HOME", home);
    let start = Instant::now();
    let output = command.output()?;
    let (time, errors) = (start.elapsed(), String::from_utf8_lossy(&output.stderr));
    ensure!(output.status.success() && errors.is_empty(), "{arguments:?}: {errors}");
    Ok((time, String::from_utf8(output.stdout)?))
}

fn report(what: &str, mut times: Vec<Duration>) {
    times.sort();
    println!("{what}: median {:.1?}, worst {:.1?}", times[times.len() / 2], times[times.len() - 1]);
}

/// Returns the moves of each game.
fn import(home: &Path, games: usize) -> Result<Vec<String>> {
    let (file, mut text) = (home.with_extension("rif"), Vec::new());
    inputs::database(games, &mut text)?;
    fs::write(&file, &text)?;
    let (time, said) = run(home, &["import", file.to_str().context("not Unicode")?])?;
    ensure!(said.starts_with(&format!("{games} added")), "{said}");
    let megabytes = fs::metadata(home.join("library.db"))?.len() / 1_000_000;
    println!("import {games} games: {time:.1?}, {megabytes} MB");
    Ok(inputs::move_lists(&text))
}

fn search(home: &Path, what: &str, flags: &[&str], at_least: usize) -> Result<()> {
    let arguments = [&["search", "--json"], flags].concat();
    let runs = (0..RUNS).map(|_| run(home, &arguments)).collect::<Result<Vec<_>>>()?;
    let found: serde_json::Value = serde_json::from_str(&runs[0].1)?;
    let count = found["count"].as_u64().context("no count")?;
    ensure!(count >= at_least as u64, "{what}: only {count} games");
    report(&format!("{what} ({count} found)"), runs.iter().map(|run| run.0).collect());
    Ok(())
}
