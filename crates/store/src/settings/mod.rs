//! The player's settings. Their names are on users' disks, so a change needs a new version.

mod engines;
mod file;
mod language;
mod preset;

use std::num::NonZeroU16;
use std::time::Duration;

pub use engines::{Engines, KnownEngine, Role};
pub(super) use file::SettingsFile;
pub use file::UnusableSettings;
use gomoku_coach::insight::OwnNames;
use gomoku_rules::TimeControl;
use gomoku_rules::{Computer, Level, OpeningRule, Rule, Size, Style};
pub use language::Language;
pub use preset::Preset;
use serde::{Deserialize, Serialize};

const VERSION: u32 = 5;

/// Hands the list of settings to another macro. Each has a name, a type and a default. One that is
/// `shown` is bound to the property of that name in `ui/preferences.slint`.
#[macro_export]
macro_rules! with_settings {
    ($then:ident) => {
        $then! {
            hidden version: Version = Version;
            shown level: Level = Level::default();
            shown style: Style = Style::default();
            // Whether the top level thinks on the person's time.
            shown ponders: bool = false;
            shown colour: Side = Side::Black;
            shown rule: Rule = Rule::default();
            shown size: Size = Size::DEFAULT;
            shown sound: bool = true;
            shown motion: bool = true;
            shown theme: Appearance = Appearance::System;
            shown move_numbers: bool = false;
            shown speed: Pace = Pace::Normal;
            shown show_threats: bool = false;
            // Whether the coach warns of a losing move.
            shown warnings: bool = false;
            shown hint_steps: bool = false;
            // Whether the player has answered the offer of the three above.
            shown aids_offered: bool = false;
            shown opening_rule: OpeningRule = OpeningRule::Free;
            shown clock: Option<TimeControl> = None;
            hidden engines: Engines = Engines::default();
            // For an outside engine's move where there is no clock, and for its analysis.
            shown engine_seconds: NonZeroU16 = const { NonZeroU16::new(2).unwrap() };
            shown engine_threads: NonZeroU16 = NonZeroU16::MIN;
            shown engine_megabytes: NonZeroU16 = const { NonZeroU16::new(256).unwrap() };
            // How many of the best moves the built-in engine's analysis shows.
            shown analysis_lines: NonZeroU16 = const { NonZeroU16::new(3).unwrap() };
            shown language: Language = Language::System;
            // Whether a point has to be tapped twice.
            shown confirm_stones: bool = false;
            // What other players online see, and what games against the computer call the player.
            shown name: String = String::new();
            // The player's names in imported games, with semicolons between them.
            shown other_names: String = String::new();
            // The opening book that the computer plays from, by its number in `books.db`.
            shown book: Option<u32> = None;
            // An unfinished online game, which the menu leads back to.
            hidden online_seat: Option<OnlineSeat> = None;
            // Every host at which the player has had a seat, the latest last.
            hidden online_hosts: Vec<OnlineSeat> = Vec::new();
            hidden mutes_chat: bool = false;
            // As it was when the app last quit.
            hidden window: Option<WindowSize> = None;
        }
    };
}

macro_rules! declare {
    ($($_:ident $name:ident: $type:ty = $default:expr;)+) => {
        /// A field that a file leaves out has its default.
        #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct Settings { $(pub $name: $type),+ }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($name: $default),+ }
            }
        }

        impl Settings {
            /// These settings, with each change that leads from `old` to `new`.
            fn changed_as(self, old: &Self, new: &Self) -> Self {
                Self { $($name: if old.$name == new.$name { self.$name } else { new.$name.clone() }),+ }
            }
        }
    };
}

with_settings!(declare);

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
pub enum Side {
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
pub enum Pace {
    Slow,
    Normal,
    Fast,
}

impl Pace {
    /// The time between two moves.
    pub fn beat(self) -> Duration {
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
        Side,
        Rule,
        Appearance,
        Pace,
        OpeningRule,
        TimeControl,
        Role,
        Language,
        WindowSize
    );
}
