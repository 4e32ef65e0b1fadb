//! Kills the programs at random moments, and looks at what they leave. See `docs/performance.md`.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::Stdio;
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use gomoku_bench::inputs;
use gomoku_bench::screen::Screen;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::Value;
use tempfile::TempDir;

use crate::program::{GOMOKU, Program, cli};

/// How often a program is killed in each of play, study and an import.
const KILLS_EACH: usize = 70;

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

/// Where the app is when it is killed.
#[derive(Clone, Copy)]
enum Activity {
    Play,
    Study,
}

pub fn run() -> Result<()> {
    let screen = Screen::open()?;
    let mut random = StdRng::seed_from_u64(0);
    for (activity, name) in [(Activity::Play, "play"), (Activity::Study, "study")] {
        let mut lost = 0;
        for _ in 0..KILLS_EACH {
            lost += kill_at_the_board(&screen, activity, &mut random)?;
        }
        println!("{KILLS_EACH} kills in {name}: every file opens; {lost} lost the move in flight");
    }
    kill_imports(&mut random)
}

/// Kills the app just after a few clicks. Returns how many of the moves that were on the screen are
/// not on the disk.
fn kill_at_the_board(screen: &Screen, activity: Activity, random: &mut StdRng) -> Result<usize> {
    let home = TempDir::new()?;
    let file = home.path().join("game.txt");
    fs::write(&file, "h8 i9")?;
    let (arguments, moves_at_start) = match activity {
        Activity::Play => (vec!["--new", "two-players"], 0),
        Activity::Study => (vec![file.to_str().context("the path is not text")?], 2),
    };
    let gomoku = Program::start(screen, home.path(), GOMOKU, &arguments)?;
    sleep(Duration::from_millis(300));
    let clicks = random.random_range(2..=4);
    for &point in &gomoku.board_points()?[..clicks] {
        gomoku.click(point)?;
    }
    sleep(Duration::from_micros(random.random_range(0..8000)));
    // Dropping the program kills it.
    drop(gomoku);

    let shown = moves_at_start + clicks;
    let kept = search(home.path())?["games"][0]["moves"].as_array().context("no game")?.len();
    ensure!(kept == shown || kept + 1 == shown, "{shown} moves were shown, and {kept} kept");
    Ok(shown - kept)
}

/// Kills an import again and again, and checks that the library opens and never shrinks.
fn kill_imports(random: &mut StdRng) -> Result<()> {
    let home = TempDir::new()?;
    let mut out = BufWriter::new(File::create(home.path().join("games.rif"))?);
    inputs::database(200_000, &mut out)?;
    out.flush()?;

    let mut games_so_far = 0;
    for _ in 0..KILLS_EACH {
        let mut import =
            cli(home.path(), &["library", "import", "games.rif"]).stdout(Stdio::null()).spawn()?;
        sleep(Duration::from_millis(random.random_range(0..1500)));
        import.kill()?;
        import.wait()?;
        let count = search(home.path())?["count"].as_u64().context("no count")?;
        ensure!(count >= games_so_far, "the library shrank from {games_so_far} games to {count}");
        games_so_far = count;
    }
    println!(
        "{KILLS_EACH} kills in an import: the library opens, and grew to {games_so_far} games"
    );
    Ok(())
}
