//! A line that appears on the board one stone at a time.

use std::time::{Duration, Instant};

use gomoku_rules::Point;

use crate::context::Context;
use crate::effect::Sound;
use crate::scene::Marks;

const BEAT: Duration = Duration::from_millis(900);

pub struct Playback {
    line: Vec<Point>,
    shown: usize,
    stepped: Instant,
}

impl Playback {
    pub fn new(line: Vec<Point>, cx: &Context) -> Self {
        Self { line, shown: 0, stepped: cx.now.instant }
    }

    pub fn restart(&mut self, cx: &Context) {
        (self.shown, self.stepped) = (0, cx.now.instant);
    }

    pub fn shown(&self) -> &[Point] {
        &self.line[..self.shown]
    }

    pub fn deadline(&self) -> Option<Instant> {
        (self.shown < self.line.len()).then(|| self.stepped + BEAT)
    }

    pub fn tick(&mut self, cx: &mut Context) {
        if self.deadline().is_some_and(|due| due <= cx.now.instant) {
            (self.shown, self.stepped) = (self.shown + 1, cx.now.instant);
            cx.sound(Sound::Stone);
        }
    }

    /// As stones that have not been played.
    pub fn mark(&self, marks: &mut Marks) {
        (marks.ghosts, marks.rings_last_ghost) = (self.shown().to_vec(), true);
    }
}
