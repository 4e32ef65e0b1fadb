//! The app's start, and its first look at the library, by the pixels of its window.

use std::collections::HashSet;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use x11rb::protocol::xproto::Rectangle;

use crate::screen::{Screen, poll};
use crate::{RUNS, report};

/// A picture that stays for this long is the final one.
const STILL: Duration = Duration::from_millis(600);
/// From the middle of the window to the thumbnails of the list.
const THUMBNAILS: i16 = -400;

/// The first home is the empty one.
pub fn measure(homes: &[(&str, &Path)]) -> Result<()> {
    let screen = Screen::open()?;
    let mut times = vec![Vec::new(); homes.len()];
    for _ in 0..RUNS {
        for (index, (_, home)) in homes.iter().enumerate() {
            let mut command = Command::new(env!("CARGO_BIN_EXE_gomoku"));
            command.env("GOMOKU_HOME", home).env_remove("WAYLAND_DISPLAY").stderr(Stdio::null());
            let (start, mut app) = (Instant::now(), command.spawn()?);
            let seen = watch(&screen, start, index > 0);
            app.kill().and_then(|()| app.wait())?;
            times[index].push(seen?);
            sleep(Duration::from_millis(100));
        }
    }
    for ((name, _), times) in homes.iter().zip(times) {
        report(&format!("{name}: start to window"), times.iter().map(|it| it.0).collect());
        report(&format!("{name}: key to library"), times.iter().map(|it| it.1).collect());
    }
    Ok(())
}

fn watch(screen: &Screen, start: Instant, has_games: bool) -> Result<(Duration, Duration)> {
    let window = screen.next_window()?;
    let row = Rectangle { y: window.y + window.height as i16 / 2, height: 1, ..window };
    let start_up = poll("a picture", || {
        let colours: HashSet<_> = screen.pixels(row)?.into_iter().collect();
        Ok((colours.len() > 2).then(|| start.elapsed()))
    })?;
    sleep(STILL);

    let column =
        Rectangle { x: window.x + window.width as i16 / 2 + THUMBNAILS, width: 1, ..window };
    let mut picture = screen.pixels(column)?;
    let (pressed, mut changed) = (Instant::now(), Duration::ZERO);
    screen.press_with_control('l')?;
    while pressed.elapsed() < changed + STILL {
        let now = screen.pixels(column)?;
        if now != picture {
            (picture, changed) = (now, pressed.elapsed());
        }
        sleep(Duration::from_millis(2));
    }
    let is_wood = |pixel: &&u32| (*pixel >> 16).saturating_sub(*pixel & 0xff) > 80;
    let is_listed = picture.iter().filter(is_wood).count() > 100;
    ensure!(!changed.is_zero() && is_listed == has_games, "the library did not show");
    Ok((start_up, changed))
}
