//! Opens a large tree of moves, as a study or as a book, and browses it with the keys.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use gomoku_bench::inputs;
use gomoku_bench::screen::{Pixel, Screen, key, wait_until};
use tempfile::TempDir;
use x11rb::protocol::xproto::Rectangle;

use crate::program::{BOARD_LINES, GOMOKU, GRID_COLOUR, Program, cli, report};

/// How often the file is opened.
const TIMES_OPENED: usize = 11;
/// How often a line is followed from the start to its end.
const DESCENTS: usize = 6;
/// A key that has changed nothing after this long has met the end of the line.
const KEY_TIMEOUT: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq)]
pub enum OpenAs {
    Study,
    Book,
}

/// Measures the RenLib library in `file` or, with none, a generated one.
pub fn run(open_as: OpenAs, file: Option<String>) -> Result<()> {
    let bench = Bench { screen: Screen::open()?, home: TempDir::new()?, open_as };
    bench.write_tree(file)?;
    if open_as == OpenAs::Book {
        bench.time_making_the_book()?;
    }
    bench.time_opening()?;

    let (gomoku, _) = bench.open()?;
    let points = gomoku.board_points()?;
    bench.time_browsing(&gomoku, &points)?;
    println!("Peak resident memory: {:.1} MB", gomoku.peak_megabytes()?);
    let top_row = &points[..BOARD_LINES];
    match open_as {
        OpenAs::Study => report("Click to a new, saved move", gomoku.click_and_undo(top_row)?),
        OpenAs::Book => bench.time_saving_edits(top_row)?,
    }
    Ok(())
}

struct Bench {
    screen: Screen,
    home: TempDir,
    open_as: OpenAs,
}

impl Bench {
    /// The name of the file to open. Only a RenLib file opens as a book.
    fn file_name(&self) -> &'static str {
        match self.open_as {
            OpenAs::Book => "large.lib",
            OpenAs::Study => "large.sgf",
        }
    }

    /// Puts a copy of `file`, or a generated library, into the home folder, in the format to open.
    fn write_tree(&self, file: Option<String>) -> Result<()> {
        let library = self.home.path().join("large.lib");
        if let Some(file) = file {
            fs::copy(file, library)?;
        } else {
            let moves = if self.open_as == OpenAs::Book { 3_500_000 } else { 146_967 };
            generate_library(moves, &library)?;
        }
        if self.open_as == OpenAs::Study {
            let status = cli(self.home.path(), &["convert", "large.lib", "large.sgf"]).status()?;
            ensure!(status.success(), "the library cannot be converted");
        }
        Ok(())
    }

    /// Starts the app and opens the file. Also returns the time from Enter until a board is shown.
    fn open(&self) -> Result<(Program<'_>, Duration)> {
        let gomoku = Program::start(&self.screen, self.home.path(), GOMOKU, &[])?;
        self.screen.press_with_control('o')?;
        sleep(Duration::from_secs(1));
        for letter in self.file_name().chars() {
            self.screen.press(&[letter.into()])?;
        }
        sleep(Duration::from_millis(500));

        let entered = Instant::now();
        self.screen.press(&[key::ENTER])?;
        // This strip runs down the board, and so crosses many of its lines.
        let strip = Rectangle {
            x: gomoku.window.x + 200,
            y: gomoku.middle().y - 200,
            width: 2,
            height: 400,
        };
        wait_until("a board", || {
            let pixels = self.screen.pixels(strip)?;
            Ok(pixels.iter().filter(|&&pixel| pixel == GRID_COLOUR).count() > 12)
        })?;
        Ok((gomoku, entered.elapsed()))
    }

    /// Times the first opening of a RenLib file, which makes it into a book.
    fn time_making_the_book(&self) -> Result<()> {
        let books = self.home.path().join("books.db");
        let mut times = Vec::new();
        let mut peak = 0.0_f64;
        for _ in 0..3 {
            if books.exists() {
                fs::remove_file(&books)?;
            }
            let (gomoku, time) = self.open()?;
            peak = peak.max(gomoku.peak_megabytes()?);
            times.push(time);
        }
        report(&format!("Enter to a new book on the board, in {peak:.0} MB"), times);
        Ok(())
    }

    fn time_opening(&self) -> Result<()> {
        // This first time only warms the caches.
        self.open()?;
        let mut times = Vec::new();
        for _ in 0..TIMES_OPENED {
            let (_, time) = self.open()?;
            times.push(time);
        }
        report("Enter to the tree on the board", times);
        Ok(())
    }

    fn time_browsing(&self, gomoku: &Program, points: &[Pixel]) -> Result<()> {
        let mut browser = Browser::new(&self.screen, gomoku.window, points, self.open_as);
        self.screen.press(&[key::HOME])?;
        for descent in 0..DESCENTS {
            // Shift+Right steps sideways to another variation, so that a study's descents differ.
            let sidesteps = if self.open_as == OpenAs::Study { descent % 3 } else { 0 };
            while browser.press_and_time(key::RIGHT)? {
                for _ in 0..sidesteps {
                    self.screen.press(&[key::SHIFT, key::RIGHT])?;
                }
            }
            for key in [key::LEFT, key::LEFT, key::LEFT, key::HOME] {
                browser.press_and_time(key)?;
            }
        }
        browser.report();
        Ok(())
    }

    fn time_saving_edits(&self, points: &[Pixel]) -> Result<()> {
        let books = rusqlite::Connection::open(self.home.path().join("books.db"))?;
        // This number changes whenever the app commits.
        let data_version =
            || books.query_one("PRAGMA data_version", [], |row| row.get::<_, i64>(0));
        let mut times = Vec::new();
        for &point in points {
            self.screen.point_at(point)?;
            sleep(Duration::from_millis(150));
            let before = data_version()?;
            let clicked = Instant::now();
            self.screen.click()?;
            wait_until("the edit on the disk", || Ok(data_version()? != before))?;
            times.push(clicked.elapsed());
        }
        report("Click to a new move on the disk", times);
        Ok(())
    }
}

fn generate_library(moves: usize, path: &Path) -> Result<()> {
    let mut out = BufWriter::new(File::create(path)?);
    inputs::library(moves, &mut out)?;
    out.flush()?;
    Ok(())
}

/// Presses keys, and times how soon the board and then the panel change.
struct Browser<'a> {
    screen: &'a Screen,
    /// A strip of pixels through the stones on each horizontal line of the board.
    board: Vec<Rectangle>,
    /// Where the panel says which move this is.
    heading: Rectangle,
    key_to_board: Vec<Duration>,
    board_to_panel: Vec<Duration>,
}

impl<'a> Browser<'a> {
    fn new(screen: &'a Screen, window: Rectangle, points: &[Pixel], open_as: OpenAs) -> Self {
        let through_stones = |row: &[Pixel]| Rectangle {
            x: window.x,
            y: row[0].y + 8,
            width: (row[BOARD_LINES - 1].x - window.x) as u16,
            height: 1,
        };
        let heading = Rectangle {
            x: window.x + window.width as i16 - 360,
            y: window.y + if open_as == OpenAs::Book { 108 } else { 130 },
            width: 200,
            height: 16,
        };
        Self {
            screen,
            board: points.chunks(BOARD_LINES).map(through_stones).collect(),
            heading,
            key_to_board: Vec::new(),
            board_to_panel: Vec::new(),
        }
    }

    /// Presses `key`, and notes both times. Returns `false` if the board or the panel stays the
    /// same.
    fn press_and_time(&mut self, key: u32) -> Result<bool> {
        sleep(Duration::from_millis(150));
        let board_before = self.pixels_of(&self.board)?;
        let heading_before = self.pixels_of(&[self.heading])?;

        let pressed = Instant::now();
        self.screen.press(&[key])?;
        let Some(time) = self.time_change(&self.board, &board_before, pressed)? else {
            return Ok(false);
        };
        self.key_to_board.push(time);
        let Some(time) = self.time_change(&[self.heading], &heading_before, Instant::now())? else {
            return Ok(false);
        };
        self.board_to_panel.push(time);
        Ok(true)
    }

    fn pixels_of(&self, areas: &[Rectangle]) -> Result<Vec<Vec<u32>>> {
        areas.iter().map(|&area| self.screen.pixels(area)).collect()
    }

    /// The time from `since` until `areas` differ from `before`, unless that is past the timeout.
    fn time_change(
        &self,
        areas: &[Rectangle],
        before: &[Vec<u32>],
        since: Instant,
    ) -> Result<Option<Duration>> {
        wait_until("a move", || {
            Ok(self.pixels_of(areas)? != before || since.elapsed() > KEY_TIMEOUT)
        })?;
        let time = since.elapsed();
        Ok((time <= KEY_TIMEOUT).then_some(time))
    }

    fn report(self) {
        let pairs = self.key_to_board.iter().zip(&self.board_to_panel);
        let together = pairs.map(|(board, panel)| *board + *panel).collect();
        report_with_late_frames("Key to board", self.key_to_board);
        report_with_late_frames("Board to panel", self.board_to_panel);
        report("Both together", together);
    }
}

fn report_with_late_frames(what: &str, times: Vec<Duration>) {
    let late = times.iter().filter(|time| time.as_secs_f32() > 1.0 / 60.0).count();
    report(&format!("{what} ({late} took more than a frame)"), times);
}
