//! Times the app's start, and its first look at the library, by watching the pixels of its window.

use std::collections::HashSet;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use gomoku_bench::screen::{Screen, poll};
use x11rb::protocol::xproto::Rectangle;

use crate::{RUNS, print_times};

/// A picture that stays the same for this long is the final one.
const SETTLING_TIME: Duration = Duration::from_millis(600);
/// The thumbnails in the list of games are this many pixels left of the window's middle.
const THUMBNAILS_OFFSET: i16 = 400;

/// A home folder to start the app in.
pub struct Case<'a> {
    pub name: &'a str,
    pub home: &'a Path,
    pub has_games: bool,
}

#[derive(Clone)]
struct Times {
    start_to_window: Duration,
    key_to_library: Duration,
}

pub fn measure(cases: &[Case]) -> Result<()> {
    let screen = Screen::open()?;
    // The cases take turns, so that a change in the machine's load affects them all alike.
    let mut runs_by_case = vec![Vec::new(); cases.len()];
    for _ in 0..RUNS {
        for (case, runs) in cases.iter().zip(&mut runs_by_case) {
            runs.push(run_app(&screen, case)?);
            sleep(Duration::from_millis(100));
        }
    }
    for (Case { name, .. }, runs) in cases.iter().zip(runs_by_case) {
        let starts = runs.iter().map(|times| times.start_to_window).collect();
        print_times(&format!("{name}: start to window"), starts);
        let listings = runs.iter().map(|times| times.key_to_library).collect();
        print_times(&format!("{name}: key to library"), listings);
    }
    Ok(())
}

fn run_app(screen: &Screen, case: &Case) -> Result<Times> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gomoku"));
    command.env("GOMOKU_HOME", case.home).env_remove("WAYLAND_DISPLAY").stderr(Stdio::null());
    let start = Instant::now();
    let mut app = command.spawn()?;
    let times = watch(screen, start, case);
    app.kill()?;
    app.wait()?;
    times
}

/// Times the app that was launched at `start`: until it is drawn, and then its library.
fn watch(screen: &Screen, start: Instant, case: &Case) -> Result<Times> {
    let window = screen.next_window()?;
    let middle_row = Rectangle { y: window.y + window.height as i16 / 2, height: 1, ..window };
    let start_to_window = poll("a picture", || {
        let colours: HashSet<_> = screen.pixels(middle_row)?.into_iter().collect();
        // A window that is not yet drawn has no more than a flat colour or two.
        let is_drawn = colours.len() > 2;
        Ok(is_drawn.then_some(start.elapsed()))
    })?;
    sleep(SETTLING_TIME);
    let key_to_library = open_library(screen, window, case)?;
    Ok(Times { start_to_window, key_to_library })
}

/// Presses Ctrl+L, and returns the time until the picture changed for the last time.
fn open_library(screen: &Screen, window: Rectangle, case: &Case) -> Result<Duration> {
    let x = window.x + window.width as i16 / 2 - THUMBNAILS_OFFSET;
    let thumbnails_column = Rectangle { x, width: 1, ..window };
    let mut pixels = screen.pixels(thumbnails_column)?;

    let pressed = Instant::now();
    screen.press_with_control('l')?;
    let mut last_change = Duration::ZERO;
    while pressed.elapsed() < last_change + SETTLING_TIME {
        let new_pixels = screen.pixels(thumbnails_column)?;
        if new_pixels != pixels {
            pixels = new_pixels;
            last_change = pressed.elapsed();
        }
        sleep(Duration::from_millis(2));
    }

    let shows_boards = pixels.iter().filter(|&&pixel| is_wood(pixel)).count() > 100;
    ensure!(!last_change.is_zero() && shows_boards == case.has_games, "the library did not show");
    Ok(last_change)
}

/// A board's wood is far more red than blue, unlike anything else in the list.
fn is_wood(pixel: u32) -> bool {
    let red = pixel >> 16;
    let blue = pixel & 0xff;
    red.saturating_sub(blue) > 80
}
