//! A program that is running in a window, and what can be measured of it from outside.

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use gomoku_bench::screen::{Pixel, Screen, wait_until};
use x11rb::protocol::xproto::Rectangle;

pub const GOMOKU: &str = env!("CARGO_BIN_EXE_gomoku");
/// The colour of the lines of our board.
pub const GRID_COLOUR: u32 = 0x5E3A1A;
pub const BOARD_LINES: usize = 15;

/// `gomoku-cli`, working in `home`.
pub fn cli(home: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gomoku-cli"));
    command.env("GOMOKU_HOME", home).current_dir(home).args(arguments);
    command
}

/// Prints the median and the worst of `times`.
pub fn report(what: &str, mut times: Vec<Duration>) {
    times.sort();
    let count = times.len();
    println!("{what}: median {:.1?}, worst {:.1?} of {count}", times[count / 2], times[count - 1]);
}

/// A process that is killed when this is dropped.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        if self.0.kill().is_ok() {
            let _ = self.0.wait();
        }
    }
}

/// A program whose window is on the screen. Dropping this kills the program.
pub struct Program<'a> {
    screen: &'a Screen,
    process: Process,
    pub window: Rectangle,
    /// The time from the launch until the window showed a picture.
    pub start_up: Duration,
}

impl<'a> Program<'a> {
    /// Launches the program at `path`, with all its files in `home`, and waits for its picture.
    pub fn start(screen: &'a Screen, home: &Path, path: &str, arguments: &[&str]) -> Result<Self> {
        // The last program's window needs a moment to go.
        sleep(Duration::from_millis(100));
        let mut command = Command::new(path);
        command.args(arguments).stderr(Stdio::null()).env_remove("WAYLAND_DISPLAY");
        for variable in ["GOMOKU_HOME", "HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"] {
            command.env(variable, home);
        }

        let launched = Instant::now();
        let process = Process(command.spawn()?);
        let window = screen.next_window().with_context(|| format!("cannot start {path}"))?;
        let middle_row = Rectangle { y: window.y + window.height as i16 / 2, height: 1, ..window };
        wait_until("a picture", || {
            let colours: HashSet<_> = screen.pixels(middle_row)?.into_iter().collect();
            // A window that is not yet drawn has no more than a flat colour or two.
            Ok(colours.len() > 2)
        })?;
        Ok(Self { screen, process, window, start_up: launched.elapsed() })
    }

    pub fn middle(&self) -> Pixel {
        let Rectangle { x, y, width, height } = self.window;
        Pixel { x: x + width as i16 / 2, y: y + height as i16 / 2 }
    }

    /// The points of our board, row by row, found from where its lines are drawn.
    pub fn board_points(&self) -> Result<Vec<Pixel>> {
        let pixels = self.screen.pixels(self.window)?;
        let width = usize::from(self.window.width);
        let height = usize::from(self.window.height);
        let has_grid_colour = |x: usize, y: usize| pixels[y * width + x] == GRID_COLOUR;
        // The board takes more than half of the window's height.
        let is_column = |x| (0..height).filter(|&y| has_grid_colour(x, y)).count() > height / 2;
        let is_row = |y| (0..width).filter(|&x| has_grid_colour(x, y)).count() > height / 2;
        // A line may be thicker than a pixel, and counts once.
        let columns: Vec<_> = (1..width).filter(|&x| is_column(x) && !is_column(x - 1)).collect();
        let rows: Vec<_> = (1..height).filter(|&y| is_row(y) && !is_row(y - 1)).collect();
        ensure!(
            columns.len() == BOARD_LINES && rows.len() == BOARD_LINES,
            "the window shows no 15x15 board"
        );

        let point = |x, y| Pixel { x: self.window.x + x as i16, y: self.window.y + y as i16 };
        Ok(rows.iter().flat_map(|&y| columns.iter().map(move |&x| point(x, y))).collect())
    }

    /// Clicks `point`, and returns the time until the screen changes around it.
    pub fn click(&self, point: Pixel) -> Result<Duration> {
        self.screen.point_at(point)?;
        // Meanwhile the last stone settles, and the preview of this one appears.
        sleep(Duration::from_millis(200));
        let patch = Rectangle { x: point.x - 8, y: point.y - 8, width: 16, height: 16 };
        let before = self.screen.pixels(patch)?;
        let clicked = Instant::now();
        self.screen.click()?;
        wait_until("a stone", || Ok(self.screen.pixels(patch)? != before))?;
        Ok(clicked.elapsed())
    }

    /// Times a click on each point, and takes each move back.
    pub fn click_and_undo(&self, points: &[Pixel]) -> Result<Vec<Duration>> {
        let mut times = Vec::new();
        for &point in points {
            times.push(self.click(point)?);
            self.screen.press_with_control('z')?;
        }
        Ok(times)
    }

    /// The processor time that all the program's threads have used.
    pub fn processor_time(&self) -> Result<Duration> {
        let mut total = Duration::ZERO;
        for thread in fs::read_dir(format!("/proc/{}/task", self.process.0.id()))? {
            let figures = fs::read_to_string(thread?.path().join("schedstat"))?;
            let nanoseconds = figures.split(' ').next().context("no figures")?;
            total += Duration::from_nanos(nanoseconds.parse()?);
        }
        Ok(total)
    }

    /// The most memory that the program has had resident, which Linux calls `VmHWM`.
    pub fn peak_megabytes(&self) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.0.id()))?;
        let kibibytes = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1);
        Ok(kibibytes.context("no VmHWM")?.parse::<f64>()? * 1024.0 / 1e6)
    }
}
