//! The player's settings. Their names are on users' disks, so a change needs a new version.

mod choices;
mod engines;
mod file;
mod language;
mod merge;
mod preset;

use std::num::NonZeroU16;
use std::time::Duration;

pub use choices::{Appearance, ColourChoice, OnlineSeat, PlaybackSpeed, WindowSize};
pub use engines::{EngineRole, KnownEngine, KnownEngines};
pub(crate) use file::SettingsFile;
pub use file::UnusableSettings;
use gomoku_coach::insight::OwnNames;
use gomoku_rules::{Computer, Level, OpeningRule, Rule, Size, Style, TimeControl};
pub use language::Language;
pub use preset::Preset;
use serde::{Deserialize, Serialize};

/// The version that is written, and the newest that is read.
const VERSION: u32 = 5;
/// The panel of analysis has room for this many lines.
const MAX_ANALYSIS_LINES: u16 = 8;

/// All that the player can set. A field that a file leaves out has its default.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The version of the file's format.
    pub version: SettingsVersion,
    /// How strongly the computer plays.
    pub level: Level,
    /// Whether the computer prefers to attack or to defend.
    pub style: Style,
    /// Whether the top level goes on thinking on the player's time.
    pub ponders: bool,
    /// The player's colour in a new game.
    pub colour: ColourChoice,
    /// The rule of a new game.
    pub rule: Rule,
    /// The board of a new game.
    pub size: Size,
    /// Whether sounds are played.
    pub sound: bool,
    /// Whether things on the screen are animated.
    pub motion: bool,
    /// Whether the window is light or dark.
    pub theme: Appearance,
    /// Whether each stone shows the number of its move.
    pub move_numbers: bool,
    /// The speed of a replay, and of a game between computers.
    pub speed: PlaybackSpeed,
    /// Whether the board marks fours and threes.
    pub show_threats: bool,
    /// Whether the coach warns of a losing move.
    pub warnings: bool,
    /// Whether a hint comes in steps, and not as the move at once.
    pub hint_steps: bool,
    /// Whether the player has answered the offer to turn on threats, warnings and hints in steps.
    pub aids_offered: bool,
    /// The opening rule of a new game.
    pub opening_rule: OpeningRule,
    /// The clock of a new game.
    pub clock: Option<TimeControl>,
    /// The outside engines that the user has added.
    pub engines: KnownEngines,
    /// The time that an outside engine gets to analyse, and to move in a game with no clock.
    pub engine_seconds: NonZeroU16,
    /// How many threads an engine may use.
    pub engine_threads: NonZeroU16,
    /// How much memory an engine may use.
    pub engine_megabytes: NonZeroU16,
    /// How many of the best moves the built-in engine's analysis shows.
    pub analysis_lines: NonZeroU16,
    /// The language of the app's texts.
    pub language: Language,
    /// Whether a point has to be tapped twice to place a stone.
    pub confirm_stones: bool,
    /// The player's name, as others see it online and as games against the computer have it.
    pub name: String,
    /// The player's names in imported games, with semicolons between them.
    pub other_names: String,
    /// The opening book that the computer plays from, by its id in `books.db`.
    pub book: Option<u32>,
    /// An unfinished online game, which the menu leads back to.
    pub online_seat: Option<OnlineSeat>,
    /// Every host at which the player has had a seat, the latest last.
    pub online_hosts: Vec<OnlineSeat>,
    /// Whether the chat of online games is hidden.
    pub mutes_chat: bool,
    /// The size that the window had when the app last quit.
    pub window: Option<WindowSize>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: SettingsVersion,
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
            engines: KnownEngines::default(),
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
    /// Returns the built-in opponent that the player has chosen.
    pub fn computer(&self) -> Computer {
        Computer { level: self.level, style: self.style }
    }

    /// Returns all the names under which the player appears in games.
    pub fn names(&self) -> OwnNames {
        OwnNames::new(&format!("{};{}", self.name, self.other_names))
    }

    /// Returns how many lines an analysis shows, which is no more than its panel has room for.
    pub fn lines(&self) -> usize {
        self.analysis_lines.get().min(MAX_ANALYSIS_LINES).into()
    }

    /// Returns [`engine_seconds`](Self::engine_seconds) as a duration.
    pub fn engine_time(&self) -> Duration {
        Duration::from_secs(self.engine_seconds.get().into())
    }
}

/// The `version` field of the settings. It reads any number, and writes the newest version.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "u32", into = "u32")]
pub struct SettingsVersion;

impl From<u32> for SettingsVersion {
    fn from(_: u32) -> Self {
        Self
    }
}

impl From<SettingsVersion> for u32 {
    fn from(_: SettingsVersion) -> Self {
        VERSION
    }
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
