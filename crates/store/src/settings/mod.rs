//! The player's settings. Their names are on users' disks, so a change needs a new version.

mod engines;
mod file;
mod language;
mod preset;

use std::num::NonZeroU16;
use std::time::Duration;

pub use engines::{EngineRole, Engines, KnownEngine};
pub(super) use file::SettingsFile;
pub use file::UnusableSettings;
use gomoku_coach::insight::OwnNames;
use gomoku_rules::TimeControl;
use gomoku_rules::{Computer, Level, OpeningRule, Rule, Size, Style};
pub use language::Language;
pub use preset::Preset;
use serde::{Deserialize, Serialize};

const VERSION: u32 = 5;

/// A field that a file leaves out has its default.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub version: Version,
    pub level: Level,
    pub style: Style,
    /// Whether the top level thinks on the person's time.
    pub ponders: bool,
    pub colour: ColourChoice,
    pub rule: Rule,
    pub size: Size,
    pub sound: bool,
    pub motion: bool,
    pub theme: Appearance,
    pub move_numbers: bool,
    pub speed: PlaybackSpeed,
    pub show_threats: bool,
    /// Whether the coach warns of a losing move.
    pub warnings: bool,
    pub hint_steps: bool,
    /// Whether the player has answered the offer of the three above.
    pub aids_offered: bool,
    pub opening_rule: OpeningRule,
    pub clock: Option<TimeControl>,
    pub engines: Engines,
    /// For an outside engine's move where there is no clock, and for its analysis.
    pub engine_seconds: NonZeroU16,
    pub engine_threads: NonZeroU16,
    pub engine_megabytes: NonZeroU16,
    /// How many of the best moves the built-in engine's analysis shows.
    pub analysis_lines: NonZeroU16,
    pub language: Language,
    /// Whether a point has to be tapped twice.
    pub confirm_stones: bool,
    /// What other players online see, and what games against the computer call the player.
    pub name: String,
    /// The player's names in imported games, with semicolons between them.
    pub other_names: String,
    /// The opening book that the computer plays from, by its number in `books.db`.
    pub book: Option<u32>,
    /// An unfinished online game, which the menu leads back to.
    pub online_seat: Option<OnlineSeat>,
    /// Every host at which the player has had a seat, the latest last.
    pub online_hosts: Vec<OnlineSeat>,
    pub mutes_chat: bool,
    /// As it was when the app last quit.
    pub window: Option<WindowSize>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: Version,
            level: Level::default(),
            style: Style::default(),
            ponders: false,
            colour: ColourChoice::Black,
            rule: Rule::default(),
            size: Size::DEFAULT,
            sound: true,
            motion: true,
            theme: Appearance::System,
            move_numbers: false,
            speed: PlaybackSpeed::Normal,
            show_threats: false,
            warnings: false,
            hint_steps: false,
            aids_offered: false,
            opening_rule: OpeningRule::Free,
            clock: None,
            engines: Engines::default(),
            engine_seconds: const { NonZeroU16::new(2).unwrap() },
            engine_threads: NonZeroU16::MIN,
            engine_megabytes: const { NonZeroU16::new(256).unwrap() },
            analysis_lines: const { NonZeroU16::new(3).unwrap() },
            language: Language::System,
            confirm_stones: false,
            name: String::new(),
            other_names: String::new(),
            book: None,
            online_seat: None,
            online_hosts: Vec::new(),
            mutes_chat: false,
            window: None,
        }
    }
}

impl Settings {
    /// These settings, with each change that leads from `old` to `new`.
    fn changed_as(self, old: &Self, new: &Self) -> Self {
        fn pick<T: Clone + PartialEq>(own: T, old: &T, new: &T) -> T {
            if old == new { own } else { new.clone() }
        }
        Self {
            version: pick(self.version, &old.version, &new.version),
            level: pick(self.level, &old.level, &new.level),
            style: pick(self.style, &old.style, &new.style),
            ponders: pick(self.ponders, &old.ponders, &new.ponders),
            colour: pick(self.colour, &old.colour, &new.colour),
            rule: pick(self.rule, &old.rule, &new.rule),
            size: pick(self.size, &old.size, &new.size),
            sound: pick(self.sound, &old.sound, &new.sound),
            motion: pick(self.motion, &old.motion, &new.motion),
            theme: pick(self.theme, &old.theme, &new.theme),
            move_numbers: pick(self.move_numbers, &old.move_numbers, &new.move_numbers),
            speed: pick(self.speed, &old.speed, &new.speed),
            show_threats: pick(self.show_threats, &old.show_threats, &new.show_threats),
            warnings: pick(self.warnings, &old.warnings, &new.warnings),
            hint_steps: pick(self.hint_steps, &old.hint_steps, &new.hint_steps),
            aids_offered: pick(self.aids_offered, &old.aids_offered, &new.aids_offered),
            opening_rule: pick(self.opening_rule, &old.opening_rule, &new.opening_rule),
            clock: pick(self.clock, &old.clock, &new.clock),
            engines: pick(self.engines, &old.engines, &new.engines),
            engine_seconds: pick(self.engine_seconds, &old.engine_seconds, &new.engine_seconds),
            engine_threads: pick(self.engine_threads, &old.engine_threads, &new.engine_threads),
            engine_megabytes: pick(
                self.engine_megabytes,
                &old.engine_megabytes,
                &new.engine_megabytes,
            ),
            analysis_lines: pick(self.analysis_lines, &old.analysis_lines, &new.analysis_lines),
            language: pick(self.language, &old.language, &new.language),
            confirm_stones: pick(self.confirm_stones, &old.confirm_stones, &new.confirm_stones),
            name: pick(self.name, &old.name, &new.name),
            other_names: pick(self.other_names, &old.other_names, &new.other_names),
            book: pick(self.book, &old.book, &new.book),
            online_seat: pick(self.online_seat, &old.online_seat, &new.online_seat),
            online_hosts: pick(self.online_hosts, &old.online_hosts, &new.online_hosts),
            mutes_chat: pick(self.mutes_chat, &old.mutes_chat, &new.mutes_chat),
            window: pick(self.window, &old.window, &new.window),
        }
    }
}

impl Settings {
    pub fn computer(&self) -> Computer {
        Computer { level: self.level, style: self.style }
    }

    pub fn names(&self) -> OwnNames {
        OwnNames::new(&format!("{};{}", self.name, self.other_names))
    }

    /// No more than the panel has room for.
    pub fn lines(&self) -> usize {
        self.analysis_lines.get().min(8).into()
    }

    pub fn engine_time(&self) -> Duration {
        Duration::from_secs(self.engine_seconds.get().into())
    }
}

/// Whichever version was read, the present one is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "u32", into = "u32")]
pub struct Version;

impl From<u32> for Version {
    fn from(_: u32) -> Self {
        Self
    }
}

impl From<Version> for u32 {
    fn from(_: Version) -> Self {
        VERSION
    }
}

/// The person's colour against the computer. Under a rule with a swap, Black is the one who opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Side")]
pub enum ColourChoice {
    Black,
    White,
    Random,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Appearance {
    System,
    Light,
    Dark,
}

/// The speed of a game that plays itself: two computers, or a replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Pace")]
pub enum PlaybackSpeed {
    Slow,
    Normal,
    Fast,
}

impl PlaybackSpeed {
    /// The time between two moves.
    pub fn time_between_moves(self) -> Duration {
        Duration::from_millis(match self {
            Self::Slow => 2000,
            Self::Normal => 900,
            Self::Fast => 250,
        })
    }
}

/// A link to a host or to a game there, and the token by which that host knows the player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OnlineSeat {
    pub link: String,
    pub token: String,
    pub is_own_host: bool,
}

/// In logical pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WindowSize {
    Normal(u16, u16),
    Maximised,
}

#[test]
fn the_schema_changes_only_with_its_version() {
    gomoku_record::schema_check::assert_frozen!(
        "settings",
        VERSION,
        Settings,
        Style,
        ColourChoice,
        Rule,
        Appearance,
        PlaybackSpeed,
        OpeningRule,
        TimeControl,
        EngineRole,
        Language,
        WindowSize
    );
}
