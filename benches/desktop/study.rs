//! Opening a large tree of moves, as a study or as a book, and browsing it. See `docs/performance.md`.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use tempfile::TempDir;
use x11rb::protocol::xproto::Rectangle;

use crate::inputs;
use crate::measure::{GOMOKU, GRID_COLOUR, Running, report};
use crate::screen::{Screen, poll};

const OPENINGS: usize = 11;
const DESCENTS: usize = 6;
/// A key that has changed nothing by then has met the end of the line.
const PATIENCE: Duration = Duration::from_secs(1);
const LEFT: u32 = 0xff51;
const RIGHT: u32 = 0xff53;
const HOME: u32 = 0xff50;
const ENTER: u32 = 0xff0d;
const SHIFT: u32 = 0xffe1;

#[derive(Clone, Copy, PartialEq)]
pub enum Shown {
    Study,
    Book,
}

/// With no `file`, a RenLib library is generated.
pub fn run(shown: Shown, file: Option<String>) -> Result<()> {
    let (screen, home) = (&Screen::open()?, TempDir::new()?);
    let (path, shelf) = (home.path().join("large.lib"), home.path().join("books.db"));
    match file {
        Some(file) => fs::copy(file, &path).map(drop)?,
        None => {
            let mut out = BufWriter::new(File::create(&path)?);
            let moves = if shown == Shown::Book { 3_500_000 } else { 146_967 };
            inputs::library(moves, &mut out).and_then(|()| out.flush())?;
        }
    }
    // Only a RenLib file opens as a book.
    let name = if shown == Shown::Book { "large.lib" } else { "large.sgf" };
    if shown == Shown::Study {
        let mut convert = Command::new(env!("CARGO_BIN_EXE_gomoku-cli"));
        ensure!(convert.arg("convert").args([path, home.path().join(name)]).status()?.success());
    }

    let open = || {
        let gomoku = Running::start(screen, home.path(), GOMOKU, &[])?;
        screen.press_with_control('o')?;
        sleep(PATIENCE);
        name.chars().try_for_each(|letter| screen.press(&[letter.into()]))?;
        sleep(PATIENCE / 2);
        let (asked, (_, y)) = (Instant::now(), gomoku.middle());
        screen.press(&[ENTER])?;
        let column = Rectangle { x: gomoku.window.x + 200, y: y - 200, width: 2, height: 400 };
        poll("a board", || {
            let pixels = screen.pixels(column)?;
            Ok((pixels.iter().filter(|&&pixel| pixel == GRID_COLOUR).count() > 12).then_some(()))
        })?;
        anyhow::Ok((asked.elapsed(), gomoku))
    };
    let (mut times, mut peak) = (Vec::new(), 0.0_f64);
    for _ in (0..3).filter(|_| shown == Shown::Book) {
        fs::remove_file(&shelf).ok();
        let (time, gomoku) = open()?;
        peak = peak.max(gomoku.peak_bytes()?);
        times.push(time);
    }
    if shown == Shown::Book {
        report(&format!("Enter to a new book on the board, in {:.0} MB", peak / 1e6), times);
    }
    // The first only warms the caches.
    let times: Result<Vec<_>> = (0..=OPENINGS).map(|_| Ok(open()?.0)).collect();
    report("Enter to the tree on the board", times?.split_off(1));

    let (_, gomoku) = open()?;
    let (points, Rectangle { x, y, width, .. }) = (gomoku.grid()?, gomoku.window);
    // A row of pixels through each row of stones, and where the panel says which move this is.
    let board = |row: &[(i16, i16)]| Rectangle {
        x,
        y: row[0].1 + 8,
        width: (row[14].0 - x) as u16,
        height: 1,
    };
    let board: Vec<_> = points.chunks(15).map(board).collect();
    let y = y + if shown == Shown::Book { 108 } else { 130 };
    let heading = [Rectangle { x: x + width as i16 - 360, y, width: 200, height: 16 }];
    let (mut boards, mut panels) = (Vec::new(), Vec::new());
    let mut step = |key| {
        sleep(Duration::from_millis(150));
        let look = |areas: &[Rectangle]| {
            areas.iter().map(|&it| screen.pixels(it)).collect::<Result<Vec<_>>>()
        };
        let watched = [
            (&board[..], look(&board)?, &mut boards),
            (&heading[..], look(&heading)?, &mut panels),
        ];
        let mut since = Instant::now();
        screen.press(&[key])?;
        for (areas, before, times) in watched {
            poll("a move", || {
                Ok((look(areas)? != before || since.elapsed() > PATIENCE).then_some(()))
            })?;
            if since.elapsed() > PATIENCE {
                return anyhow::Ok(false);
            }
            times.push(std::mem::replace(&mut since, Instant::now()).elapsed());
        }
        Ok(true)
    };
    screen.press(&[HOME])?;
    for descent in 0..DESCENTS {
        while step(RIGHT)? {
            let sidesteps = if shown == Shown::Study { descent % 3 } else { 0 };
            (0..sidesteps).try_for_each(|_| screen.press(&[SHIFT, RIGHT]))?;
        }
        [LEFT, LEFT, LEFT, HOME].into_iter().try_for_each(|key| step(key).map(drop))?;
    }
    let whole = boards.iter().zip(&panels).map(|(board, panel)| *board + *panel).collect();
    for (what, times) in [("Key to board", boards), ("Board to panel", panels)] {
        let late = times.iter().filter(|time| time.as_secs_f32() > 1.0 / 60.0).count();
        report(&format!("{what} ({late} took more than a frame)"), times);
    }
    report("Both together", whole);
    println!("Peak resident memory: {:.1} MB", gomoku.peak_bytes()? / 1e6);

    if shown == Shown::Study {
        report("Click to a new, saved move", gomoku.click_and_undo(&points[..15])?);
        return Ok(());
    }
    let shelf = rusqlite::Connection::open(shelf)?;
    // It changes whenever the app commits.
    let version = || shelf.query_one("PRAGMA data_version", [], |row| row.get::<_, i64>(0));
    let edit = |&point| {
        screen.point_at(point)?;
        sleep(Duration::from_millis(150));
        let (before, since) = (version()?, Instant::now());
        screen.click()?;
        poll("the edit on the disk", || Ok((version()? != before).then(|| since.elapsed())))
    };
    report(
        "Click to a new move on the disk",
        points[..15].iter().map(edit).collect::<Result<_>>()?,
    );
    Ok(())
}
