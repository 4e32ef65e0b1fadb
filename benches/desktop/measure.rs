//! Both programs are measured from outside, by the same code.

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use x11rb::protocol::xproto::Rectangle;

use crate::inputs;
use crate::screen::{Screen, poll};

pub const GOMOKU: &str = env!("CARGO_BIN_EXE_gomoku");
/// Where Debian puts it.
const BOVO: &str = "/usr/games/bovo";
pub const GRID_COLOUR: u32 = 0x5E3A1A;
const GAMES: usize = 20_000;
const STARTS: usize = 11;
const IDLE: Duration = Duration::from_secs(5);

type Position = (i16, i16);

pub fn run() -> Result<()> {
    ensure!(Path::new(BOVO).exists(), "Bovo is missing (on Debian: apt install bovo)");
    let bus = std::env::var_os("DBUS_SESSION_BUS_ADDRESS");
    ensure!(bus.is_some(), "Bovo needs a session bus: run this under dbus-run-session");
    let (screen, home) = (&Screen::open()?, TempDir::new()?);
    let launch =
        |program, arguments: &[&str]| Running::start(screen, home.path(), program, arguments);

    inputs::own_games(GAMES, home.path())?;
    let mut index = Command::new(env!("CARGO_BIN_EXE_gomoku-cli"));
    let index = index.args(["library", "search"]).env("GOMOKU_HOME", home.path()).output()?;
    ensure!(index.status.success(), "{}", index.stderr.escape_ascii());

    let mut starts = [Vec::new(), Vec::new()];
    // The first round only warms the caches.
    for round in 0..=STARTS {
        for (program, times) in [GOMOKU, BOVO].into_iter().zip(&mut starts) {
            times.extend(Some(launch(program, &[])?.start_up).filter(|_| round > 0));
        }
    }
    let [ours, theirs] = starts;
    report("Gomoku: start to window", ours);
    report("Bovo: start to window", theirs);

    let gomoku = launch(GOMOKU, &[])?;
    screen.press_with_control('l')?;
    gomoku.rest("Gomoku, in the library")?;
    drop(gomoku);

    let gomoku = launch(GOMOKU, &["--new", "computer"])?;
    let points = gomoku.grid()?;
    gomoku.play_the_computer("Gomoku", &[16, 28, 196, 208].map(|index| points[index]))?;
    let bovo = launch(BOVO, &[])?;
    let (x, y) = bovo.middle();
    let apart = [(-90, -90), (90, -90), (-90, 90), (90, 90)];
    bovo.play_the_computer("Bovo", &apart.map(|(right, down)| (x + right, y + down)))?;

    // Every other row, so that nobody wins.
    let rows = points.chunks(15).step_by(2).flatten();
    let gomoku = launch(GOMOKU, &["--new", "two-players"])?;
    let clicks = rows.map(|&point| gomoku.click(point)).collect::<Result<_>>()?;
    report("Gomoku: click to stone, filling the board", clicks);
    drop(gomoku);

    fs::write(home.path().join("settings.ron"), "(version: 1, level: 10)")?;
    let gomoku = launch(GOMOKU, &["--new", "computer"])?;
    let clicks = gomoku.click_and_undo(&points[90..130])?;
    report("Gomoku: click to stone, level 10 thinking", clicks);
    Ok(())
}

pub fn report(what: &str, mut times: Vec<Duration>) {
    times.sort();
    let (count, median, worst) = (times.len(), times[times.len() / 2], times[times.len() - 1]);
    println!("{what}: median {median:.1?}, worst {worst:.1?} of {count}");
}

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub struct Running<'a> {
    screen: &'a Screen,
    process: Process,
    pub window: Rectangle,
    /// From the launch until the window shows a picture.
    pub start_up: Duration,
}

impl<'a> Running<'a> {
    pub fn start(
        screen: &'a Screen,
        home: &Path,
        program: &str,
        arguments: &[&str],
    ) -> Result<Self> {
        // Time for the last window to go.
        sleep(Duration::from_millis(100));
        let mut command = Command::new(program);
        command.args(arguments).stderr(Stdio::null()).env_remove("WAYLAND_DISPLAY");
        command.envs(
            ["GOMOKU_HOME", "HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"].map(|name| (name, home)),
        );

        let start = Instant::now();
        let process = Process(command.spawn()?);
        let window = screen.next_window().with_context(|| format!("cannot start {program}"))?;
        let row = Rectangle { y: window.y + window.height as i16 / 2, height: 1, ..window };
        poll("a picture", || {
            let colours: HashSet<_> = screen.pixels(row)?.into_iter().collect();
            Ok((colours.len() > 2).then_some(()))
        })?;
        Ok(Self { screen, process, window, start_up: start.elapsed() })
    }

    pub fn middle(&self) -> Position {
        let Rectangle { x, y, width, height } = self.window;
        (x + width as i16 / 2, y + height as i16 / 2)
    }

    /// Our board's points, row by row, found from its lines.
    pub fn grid(&self) -> Result<Vec<Position>> {
        let pixels = self.screen.pixels(self.window)?;
        let (width, height) = (usize::from(self.window.width), usize::from(self.window.height));
        let lines = |count, stride, length, step| {
            let is_line = |at: usize| {
                let along = pixels[at * stride..].iter().step_by(step).take(length);
                along.filter(|&&pixel| pixel == GRID_COLOUR).count() > height / 2
            };
            (1..count).filter(|&at| is_line(at) && !is_line(at - 1)).collect::<Vec<_>>()
        };
        let (columns, rows) = (lines(width, 1, height, width), lines(height, width, width, 1));
        ensure!(columns.len() == 15 && rows.len() == 15, "the window shows no 15x15 board");
        let point = |x, y| (self.window.x + x as i16, self.window.y + y as i16);
        Ok(rows.iter().flat_map(|&y| columns.iter().map(move |&x| point(x, y))).collect())
    }

    /// The time from a click until the screen changes around it.
    pub fn click(&self, (x, y): Position) -> Result<Duration> {
        self.screen.point_at((x, y))?;
        // The last stone settles, and the preview of this one appears.
        sleep(Duration::from_millis(200));
        let patch = Rectangle { x: x - 8, y: y - 8, width: 16, height: 16 };
        let before = self.screen.pixels(patch)?;
        let start = Instant::now();
        self.screen.click()?;
        poll("a stone", || Ok((self.screen.pixels(patch)? != before).then(|| start.elapsed())))
    }

    pub fn click_and_undo(&self, points: &[Position]) -> Result<Vec<Duration>> {
        let once = |&point| {
            let time = self.click(point)?;
            self.screen.press_with_control('z')?;
            Ok(time)
        };
        points.iter().map(once).collect()
    }

    fn play_the_computer(self, name: &str, points: &[Position]) -> Result<()> {
        sleep(Duration::from_millis(500));
        self.screen.press_with_control('n')?;
        let mut clicks = Vec::new();
        for &point in points {
            sleep(Duration::from_millis(1500));
            clicks.push(self.click(point)?);
        }
        report(&format!("{name}: click to stone, default level"), clicks);
        self.rest(name)
    }

    fn rest(&self, name: &str) -> Result<()> {
        sleep(Duration::from_secs(2));
        let before = self.cpu_time()?;
        sleep(IDLE);
        let busy = self.cpu_time()?.saturating_sub(before).div_duration_f64(IDLE);
        println!("{name}: CPU while idle: {:.2}%", 100.0 * busy);
        println!("{name}: peak resident memory: {:.1} MB", self.peak_bytes()? / 1e6);
        Ok(())
    }

    /// Of all threads, to the nanosecond.
    fn cpu_time(&self) -> Result<Duration> {
        let mut total = Duration::ZERO;
        for thread in fs::read_dir(format!("/proc/{}/task", self.process.0.id()))? {
            let figures = fs::read_to_string(thread?.path().join("schedstat"))?;
            total +=
                Duration::from_nanos(figures.split(' ').next().context("no figures")?.parse()?);
        }
        Ok(total)
    }

    pub fn peak_bytes(&self) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.0.id()))?;
        let kibibytes = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1);
        Ok(kibibytes.context("no VmHWM")?.parse::<f64>()? * 1024.0)
    }
}
