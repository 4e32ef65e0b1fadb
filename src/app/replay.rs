//! Stepping through a game. Nothing here changes the saved one.

use std::time::Instant;

use super::context::beat;
use super::play::Play;
use super::{Context, Screen, Sound};
use crate::record::Record;
use crate::store::Settings;

#[derive(Clone, Copy, Debug)]
pub enum Event {
    /// Shows the position after this many moves, or the last.
    Seek(usize),
    ToggleAutoplay,
    PlayOn,
}

/// The screen to go back to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Home,
    Library,
}

pub struct Replay {
    /// Its cursor is the position shown.
    record: Record,
    /// Where the game stood. Moves beyond that were taken back, and are no part of it.
    length: usize,
    /// During autoplay, when it last stepped.
    stepped: Option<Instant>,
    origin: Origin,
}

impl Replay {
    pub(super) fn new(record: Record, origin: Origin) -> Self {
        Self { length: record.game.past().count(), record, stepped: None, origin }
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn length(&self) -> usize {
        self.length
    }

    pub fn is_playing(&self) -> bool {
        self.stepped.is_some()
    }

    pub fn origin(&self) -> Origin {
        self.origin
    }

    fn shown(&self) -> usize {
        self.record.game.past().count()
    }

    pub(super) fn update(&mut self, event: Event, cx: &mut Context) -> Option<Screen> {
        let was_playing = self.stepped.take().is_some();
        match event {
            Event::Seek(moves) => self.seek(moves, cx),
            Event::ToggleAutoplay if was_playing => {}
            Event::ToggleAutoplay => {
                if self.shown() == self.length {
                    self.seek(0, cx);
                }
                self.step(cx);
            }
            Event::PlayOn => return Play::branch(&self.record, cx).map(Screen::Play),
        }
        None
    }

    pub(super) fn deadline(&self, settings: &Settings) -> Option<Instant> {
        Some(self.stepped? + beat(settings.pace))
    }

    pub(super) fn tick(&mut self, cx: &mut Context) {
        if self.deadline(&cx.settings).is_some_and(|due| due <= cx.now.instant) {
            self.step(cx);
        }
    }

    fn step(&mut self, cx: &mut Context) {
        self.seek(self.shown() + 1, cx);
        self.stepped = (self.shown() < self.length).then_some(cx.now.instant);
    }

    fn seek(&mut self, moves: usize, cx: &mut Context) {
        let before = self.shown();
        self.record.game.seek(moves.min(self.length));
        if self.shown() == before + 1 && self.record.game.state().last_stone().is_some() {
            cx.sound(Sound::Stone);
        }
    }
}
