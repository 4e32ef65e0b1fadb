//! The player's settings, and the file that keeps them.

mod engines;
mod preset;
mod schema;

use std::io;
use std::path::PathBuf;

pub use engines::{Engines, KnownEngine, Role};
pub use preset::Preset;

use super::versioned::{self, Loaded};
use super::{BadFile, Problem, file};
use crate::game::{Computer, OpeningRule, Rule, Size, TimeControl};
use crate::record::ReadError;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub computer: Computer,
    pub side: Side,
    pub rule: Rule,
    pub size: Size,
    pub opening: OpeningRule,
    pub clock: Option<TimeControl>,
    pub sound: bool,
    pub motion: bool,
    pub appearance: Appearance,
    /// Whether stones show their move numbers.
    pub numbers: bool,
    pub pace: Pace,
    pub aids: Aids,
    pub engines: Engines,
    pub language: Language,
    /// Whether a point has to be tapped twice.
    pub confirm: bool,
    /// As it was when the app last quit.
    pub window: Option<WindowSize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    System,
    English,
    Chinese,
}

/// In logical pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WindowSize {
    Normal(u16, u16),
    Maximised,
}

/// The coach's help during play. Each is off until chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Aids {
    pub threats: bool,
    pub warnings: bool,
    pub hint_steps: bool,
    /// Whether the player has answered the offer of them.
    pub offered: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            computer: Computer::default(),
            side: Side::Black,
            rule: Rule::default(),
            size: Size::DEFAULT,
            opening: OpeningRule::Free,
            clock: None,
            sound: true,
            motion: true,
            appearance: Appearance::System,
            numbers: false,
            pace: Pace::Normal,
            aids: Aids::default(),
            engines: Engines::default(),
            language: Language::System,
            confirm: false,
            window: None,
        }
    }
}

impl Settings {
    /// These settings, with each change that leads from `old` to `new`.
    fn changed_as(self, old: &Self, new: &Self) -> Self {
        macro_rules! each {
            ($($field:ident),+) => {
                Self { $($field: if old.$field == new.$field { self.$field } else { new.$field.clone() }),+ }
            };
        }
        each!(
            computer, side, rule, size, opening, clock, sound, motion, appearance, numbers, pace,
            aids, engines, language, confirm, window
        )
    }
}

/// The person's colour against the computer. Under a rule with a swap, Black is the one who opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Black,
    White,
    Random,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Appearance {
    System,
    Light,
    Dark,
}

/// The speed of a game that plays itself: two computers, or a replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    Slow,
    Normal,
    Fast,
}

/// Why the defaults apply.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SettingsTrouble {
    /// The file was damaged, and now has this name.
    SetAside(BadFile),
    /// The file stays where it is, so changes last only until the app quits.
    LeftAlone(BadFile),
}

pub(super) struct SettingsFile {
    /// `None` where the file must not be replaced.
    path: Option<PathBuf>,
    /// This window's settings, as it last loaded or saved them.
    seen: Settings,
}

impl SettingsFile {
    pub fn load(path: PathBuf) -> (Self, Settings, Option<SettingsTrouble>) {
        let mut seen = Settings::default();
        let (path, trouble) = match versioned::load::<schema::Settings>(&path, schema::VERSION) {
            Loaded::Read(saved) => {
                seen = saved.into();
                (Some(path), None)
            }
            Loaded::Missing => (Some(path), None),
            Loaded::SetAside(file) => (Some(path), Some(SettingsTrouble::SetAside(file))),
            Loaded::LeftAlone(file) => (None, Some(SettingsTrouble::LeftAlone(file))),
        };
        (Self { path, seen: seen.clone() }, seen, trouble)
    }

    /// Writes only what this window has changed, as another may have changed the rest.
    pub fn save(&mut self, settings: &Settings) -> io::Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        let merged = match versioned::load::<schema::Settings>(path, schema::VERSION) {
            Loaded::Read(saved) => Settings::from(saved).changed_as(&self.seen, settings),
            Loaded::LeftAlone(BadFile {
                problem: Problem::Content(ReadError::Newer(_)), ..
            }) => {
                return Ok(());
            }
            _ => settings.clone(),
        };
        file::write(path, &versioned::write(&schema::Settings::from(&merged)))?;
        self.seen = settings.clone();
        Ok(())
    }
}
