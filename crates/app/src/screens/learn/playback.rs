//! A line of moves that appears on the board one stone at a time.

use std::time::{Duration, Instant};

use gomoku_rules::Point;

use crate::context::Context;
use crate::effect::Sound;
use crate::scene::Marks;

const PAUSE_BETWEEN_STONES: Duration = Duration::from_millis(900);

/// A line, and how much of it has appeared. It advances when its owner calls `tick`.
pub struct Playback {
    line: Vec<Point>,
    stones_shown: usize,
    pause_began: Instant,
}

impl Playback {
    pub(super) fn new(line: Vec<Point>, cx: &Context) -> Self {
        Self { line, stones_shown: 0, pause_began: cx.now.instant }
    }

    /// Whether the whole line has appeared.
    pub fn is_finished(&self) -> bool {
        self.stones_shown == self.line.len()
    }

    pub(super) fn restart(&mut self, cx: &Context) {
        self.stones_shown = 0;
        self.pause_began = cx.now.instant;
    }

    /// When the next stone is due, if one is left.
    pub(super) fn deadline(&self) -> Option<Instant> {
        (!self.is_finished()).then(|| self.pause_began + PAUSE_BETWEEN_STONES)
    }

    pub(super) fn tick(&mut self, cx: &mut Context) {
        if self.deadline().is_some_and(|due| due <= cx.now.instant) {
            self.stones_shown += 1;
            self.pause_began = cx.now.instant;
            cx.sound(Sound::Stone);
        }
    }

    /// Draws what has appeared as ghosts: stones that are shown, but have not been played.
    pub(super) fn draw_as_ghosts(&self, marks: &mut Marks) {
        marks.ghosts = self.line[..self.stones_shown].to_vec();
        marks.rings_last_ghost = true;
    }
}
