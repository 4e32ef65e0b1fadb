//! Opening a large library on the study board, and browsing it. See `docs/performance.md`.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::Result;
use tempfile::TempDir;
use x11rb::protocol::xproto::Rectangle;

use crate::inputs;
use crate::measure::{GOMOKU, GRID_COLOUR, Running, report};
use crate::screen::{Screen, poll};

const NAME: &str = "large.lib";
const NODES: usize = 146_967;
const OPENINGS: usize = 11;
const DESCENTS: usize = 6;
/// A key that has changed nothing by then has met the end of the line.
const PATIENCE: Duration = Duration::from_secs(1);
const LEFT: u32 = 0xff51;
const RIGHT: u32 = 0xff53;
const HOME: u32 = 0xff50;
const ENTER: u32 = 0xff0d;
const SHIFT: u32 = 0xffe1;

/// With no `file`, the library is generated.
pub fn run(file: Option<String>) -> Result<()> {
    let (screen, home) = (&Screen::open()?, TempDir::new()?);
    let path = home.path().join(NAME);
    match file {
        Some(file) => fs::copy(file, &path).map(drop)?,
        None => {
            let mut out = BufWriter::new(File::create(&path)?);
            inputs::library(NODES, &mut out).and_then(|()| out.flush())?;
        }
    }

    let open = || {
        let gomoku = Running::start(screen, home.path(), GOMOKU, &[])?;
        screen.press_with_control('o')?;
        sleep(PATIENCE);
        NAME.chars().try_for_each(|letter| screen.press(&[letter.into()]))?;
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
    // The first only warms the caches.
    let times: Result<Vec<_>> = (0..=OPENINGS).map(|_| Ok(open()?.0)).collect();
    report("Enter to the library on the board", times?.split_off(1));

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
    let heading = [Rectangle { x: x + width as i16 - 360, y: y + 130, width: 200, height: 16 }];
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
    for descent in 0..DESCENTS {
        while step(RIGHT)? {
            (0..descent % 3).try_for_each(|_| screen.press(&[SHIFT, RIGHT]))?;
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

    report("Click to a new, saved move", gomoku.click_and_undo(&points[..15])?);
    Ok(())
}
