//! Measures start-up, memory, the processor's use while idle, and the time from a click until its
//! stone shows. The same code measures Gomoku and Bovo, KDE's game of five in a row.

use std::fs;
use std::path::Path;
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Result, ensure};
use gomoku_bench::inputs;
use gomoku_bench::screen::{Pixel, Screen};
use tempfile::TempDir;

use crate::program::{BOARD_LINES, GOMOKU, Program, cli, report};

/// Where Debian puts Bovo.
const BOVO: &str = "/usr/games/bovo";
/// How many games the user has saved.
const SAVED_GAMES: usize = 20_000;
/// How often each program is started.
const STARTS: usize = 11;
/// How long an idle program is watched.
const IDLE_TIME: Duration = Duration::from_secs(5);

pub fn run() -> Result<()> {
    ensure!(Path::new(BOVO).exists(), "Bovo is missing (on Debian: apt install bovo)");
    let has_bus = std::env::var_os("DBUS_SESSION_BUS_ADDRESS").is_some();
    ensure!(has_bus, "Bovo needs a session bus: run this under dbus-run-session");

    let bench = Bench { screen: Screen::open()?, home: TempDir::new()? };
    inputs::own_games(SAVED_GAMES, bench.home.path())?;
    // A first search builds the library's index.
    let search = cli(bench.home.path(), &["library", "search"]).output()?;
    ensure!(search.status.success(), "{}", search.stderr.escape_ascii());

    bench.start_up()?;
    bench.idle_in_the_library()?;
    bench.play_both_computers()?;
    bench.fill_the_board()?;
    bench.click_while_the_top_level_thinks()
}

/// The screen, and the home folder that all the programs share.
struct Bench {
    screen: Screen,
    home: TempDir,
}

impl Bench {
    fn launch(&self, path: &str, arguments: &[&str]) -> Result<Program<'_>> {
        Program::start(&self.screen, self.home.path(), path, arguments)
    }

    fn start_up(&self) -> Result<()> {
        // These first starts only warm the caches.
        self.launch(GOMOKU, &[])?;
        self.launch(BOVO, &[])?;
        let mut ours = Vec::new();
        let mut theirs = Vec::new();
        for _ in 0..STARTS {
            ours.push(self.launch(GOMOKU, &[])?.start_up);
            theirs.push(self.launch(BOVO, &[])?.start_up);
        }
        report("Gomoku: start to window", ours);
        report("Bovo: start to window", theirs);
        Ok(())
    }

    fn idle_in_the_library(&self) -> Result<()> {
        let gomoku = self.launch(GOMOKU, &[])?;
        self.screen.press_with_control('l')?;
        report_idle("Gomoku, in the library", &gomoku)
    }

    /// Plays four moves far apart against each program's default level.
    fn play_both_computers(&self) -> Result<()> {
        let gomoku = self.launch(GOMOKU, &["--new", "computer"])?;
        let points = gomoku.board_points()?;
        let near_corners = [(1, 1), (1, 13), (13, 1), (13, 13)];
        let moves = near_corners.map(|(row, column)| points[row * BOARD_LINES + column]);
        self.play_the_computer("Gomoku", gomoku, &moves)?;

        let bovo = self.launch(BOVO, &[])?;
        let middle = bovo.middle();
        let offsets = [(-90, -90), (90, -90), (-90, 90), (90, 90)];
        let moves = offsets.map(|(right, down)| Pixel { x: middle.x + right, y: middle.y + down });
        self.play_the_computer("Bovo", bovo, &moves)
    }

    fn play_the_computer(&self, name: &str, program: Program, moves: &[Pixel]) -> Result<()> {
        sleep(Duration::from_millis(500));
        self.screen.press_with_control('n')?;
        let mut times = Vec::new();
        for &point in moves {
            // The computer answers meanwhile.
            sleep(Duration::from_millis(1500));
            times.push(program.click(point)?);
        }
        report(&format!("{name}: click to stone, default level"), times);
        report_idle(name, &program)
    }

    fn fill_the_board(&self) -> Result<()> {
        let gomoku = self.launch(GOMOKU, &["--new", "two-players"])?;
        let points = gomoku.board_points()?;
        // Only every other row is filled, so that nobody wins.
        let moves = points.chunks(BOARD_LINES).step_by(2).flatten();
        let times = moves.map(|&point| gomoku.click(point)).collect::<Result<_>>()?;
        report("Gomoku: click to stone, filling the board", times);
        Ok(())
    }

    fn click_while_the_top_level_thinks(&self) -> Result<()> {
        fs::write(self.home.path().join("settings.ron"), "(version: 1, level: 10)")?;
        let gomoku = self.launch(GOMOKU, &["--new", "computer"])?;
        // Each click sets the computer thinking, and is undone before the next.
        let middle_rows = &gomoku.board_points()?[90..130];
        report("Gomoku: click to stone, level 10 thinking", gomoku.click_and_undo(middle_rows)?);
        Ok(())
    }
}

/// Leaves the program alone, and prints what it uses meanwhile.
fn report_idle(name: &str, program: &Program) -> Result<()> {
    sleep(Duration::from_secs(2));
    let before = program.processor_time()?;
    sleep(IDLE_TIME);
    let time_used = program.processor_time()?.saturating_sub(before);
    let busy = time_used.div_duration_f64(IDLE_TIME);
    println!("{name}: CPU while idle: {:.2}%", 100.0 * busy);
    println!("{name}: peak resident memory: {:.1} MB", program.peak_megabytes()?);
    Ok(())
}
