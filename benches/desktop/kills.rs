//! Kills the programs at random moments, and looks at what they leave. See `docs/performance.md`.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::Value;
use tempfile::TempDir;

use crate::inputs;
use crate::measure::{GOMOKU, Running};
use crate::screen::Screen;

const KILLS_EACH: usize = 70;

fn cli(home: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gomoku-cli"));
    command.env("GOMOKU_HOME", home).current_dir(home).args(arguments);
    command
}

/// What the library holds: every saved game and every imported one.
fn search(home: &Path) -> Result<Value> {
    let output = cli(home, &["library", "search", "--json"]).output()?;
    ensure!(
        output.status.success() && output.stderr.is_empty(),
        "{}",
        output.stderr.escape_ascii()
    );
    Ok(serde_json::from_slice(&output.stdout)?)
}

pub fn run() -> Result<()> {
    let (screen, mut random) = (&Screen::open()?, StdRng::seed_from_u64(0));
    for is_study in [false, true] {
        let mut missing = 0;
        for _ in 0..KILLS_EACH {
            missing += kill_at_the_board(screen, is_study, &mut random)?;
        }
        let what = if is_study { "study" } else { "play" };
        println!(
            "{KILLS_EACH} kills in {what}: every file opens; {missing} lost the move in flight"
        );
    }
    kill_imports(&mut random)
}

/// Returns how many of the moves that were on the screen are not on the disk.
fn kill_at_the_board(screen: &Screen, is_study: bool, random: &mut StdRng) -> Result<usize> {
    let home = TempDir::new()?;
    let file = home.path().join("game.txt");
    fs::write(&file, "h8 i9")?;
    let study = [file.to_str().context("the path is not text")?];
    let arguments: &[&str] = if is_study { &study } else { &["--new", "two-players"] };
    let gomoku = Running::start(screen, home.path(), GOMOKU, arguments)?;
    sleep(Duration::from_millis(300));
    let (points, clicks) = (gomoku.grid()?, random.random_range(2..=4));
    points[..clicks].iter().try_for_each(|&point| gomoku.click(point).map(drop))?;
    sleep(Duration::from_micros(random.random_range(0..8000)));
    drop(gomoku);

    let shown = clicks + if is_study { 2 } else { 0 };
    let kept = search(home.path())?["games"][0]["moves"].as_array().context("no game")?.len();
    ensure!(kept == shown || kept + 1 == shown, "{shown} moves were shown, and {kept} kept");
    Ok(shown - kept)
}

fn kill_imports(random: &mut StdRng) -> Result<()> {
    let (home, mut before) = (TempDir::new()?, 0);
    let mut out = BufWriter::new(File::create(home.path().join("games.rif"))?);
    inputs::database(200_000, &mut out).and_then(|()| out.flush())?;
    for _ in 0..KILLS_EACH {
        let mut import =
            cli(home.path(), &["library", "import", "games.rif"]).stdout(Stdio::null()).spawn()?;
        sleep(Duration::from_millis(random.random_range(0..1500)));
        import.kill().and_then(|()| import.wait())?;
        let count = search(home.path())?["count"].as_u64().context("no count")?;
        ensure!(count >= before, "the library shrank from {before} games to {count}");
        before = count;
    }
    println!("{KILLS_EACH} kills in an import: the library opens, and grew to {before} games");
    Ok(())
}
