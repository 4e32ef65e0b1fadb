//! `settings.ron`, field by field. These names are on users' disks: a change needs a new version.

use std::num::NonZeroU16;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::game::{self, Computer, Level, Size};
use crate::record::ron::Clock;
use crate::store;
use crate::store::mirror::stored_enums;

pub const VERSION: u32 = 1;

/// A field that is left out has its default.
#[derive(Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    version: u32,
    #[serde(deserialize_with = "level")]
    level: usize,
    style: Style,
    colour: Side,
    rule: Rule,
    #[serde(deserialize_with = "size")]
    size: usize,
    sound: bool,
    motion: bool,
    theme: Appearance,
    move_numbers: bool,
    speed: Pace,
    show_threats: bool,
    warnings: bool,
    hint_steps: bool,
    aids_offered: bool,
    opening_rule: OpeningRule,
    clock: Option<Clock>,
    /// Each with its name, its path and its roles.
    engines: Vec<(String, String, Vec<Role>)>,
    engine_seconds: NonZeroU16,
    language: Language,
    confirm_stones: bool,
    window: Option<WindowSize>,
}

#[derive(Serialize, Deserialize)]
enum WindowSize {
    Normal(u16, u16),
    Maximised,
}

stored_enums! {
    game::Style { Attacking, Balanced, Defending }
    game::Rule { Freestyle, Standard, Renju, Caro, CaroExact }
    game::OpeningRule { Free, Pro, LongPro, Swap, Swap1, Swap2, Rif, Yamaguchi, Soosyrv8, Taraguchi10 }
    store::Role { Opponent, First, Second, Analyst }
    store::Language { System, English, Chinese }
    store::Side { Black, White, Random }
    store::Appearance { System, Light, Dark }
    store::Pace { Slow, Normal, Fast }
}

// Checked while parsing, so that an error has its line and column.
fn level<'de, D: serde::Deserializer<'de>>(from: D) -> Result<usize, D::Error> {
    Level::new(usize::deserialize(from)?).map(Level::get).map_err(serde::de::Error::custom)
}

fn size<'de, D: serde::Deserializer<'de>>(from: D) -> Result<usize, D::Error> {
    Size::new(usize::deserialize(from)?).map(Size::get).map_err(serde::de::Error::custom)
}

impl Default for Settings {
    fn default() -> Self {
        (&store::Settings::default()).into()
    }
}

impl From<&store::Settings> for Settings {
    fn from(settings: &store::Settings) -> Self {
        let engines = &settings.engines;
        let describe = |engine: &store::KnownEngine| {
            let roles =
                store::Role::ALL.into_iter().filter(|&it| engines.in_role(it) == Some(engine));
            (engine.name.clone(), engine.path.clone(), roles.map(Role::from).collect())
        };
        let seconds = engines.move_time.as_secs().try_into().unwrap_or(u16::MAX);
        Self {
            version: VERSION,
            level: settings.computer.level.get(),
            style: settings.computer.style.into(),
            colour: settings.side.into(),
            rule: settings.rule.into(),
            size: settings.size.get(),
            sound: settings.sound,
            motion: settings.motion,
            theme: settings.appearance.into(),
            move_numbers: settings.numbers,
            speed: settings.pace.into(),
            show_threats: settings.aids.threats,
            warnings: settings.aids.warnings,
            hint_steps: settings.aids.hint_steps,
            aids_offered: settings.aids.offered,
            opening_rule: settings.opening.into(),
            clock: settings.clock.map(Clock::from),
            engines: engines.known.iter().map(describe).collect(),
            engine_seconds: NonZeroU16::new(seconds).unwrap_or(NonZeroU16::MIN),
            language: settings.language.into(),
            confirm_stones: settings.confirm,
            window: settings.window.map(|size| match size {
                store::WindowSize::Normal(width, height) => WindowSize::Normal(width, height),
                store::WindowSize::Maximised => WindowSize::Maximised,
            }),
        }
    }
}

impl From<Settings> for store::Settings {
    fn from(saved: Settings) -> Self {
        let move_time = Duration::from_secs(saved.engine_seconds.get().into());
        let mut engines = store::Engines { move_time, ..Default::default() };
        for (name, path, roles) in saved.engines {
            let name = Some(engines.add(&name, path));
            for role in roles {
                engines.cast[store::Role::from(role) as usize] = name.clone();
            }
        }
        Self {
            engines,
            language: saved.language.into(),
            confirm: saved.confirm_stones,
            window: saved.window.map(|size| match size {
                WindowSize::Normal(width, height) => store::WindowSize::Normal(width, height),
                WindowSize::Maximised => store::WindowSize::Maximised,
            }),
            opening: saved.opening_rule.into(),
            clock: saved.clock.map(Into::into),
            computer: Computer {
                level: Level::new(saved.level).expect("checked while parsing"),
                style: saved.style.into(),
            },
            side: saved.colour.into(),
            rule: saved.rule.into(),
            size: Size::new(saved.size).expect("checked while parsing"),
            sound: saved.sound,
            motion: saved.motion,
            appearance: saved.theme.into(),
            numbers: saved.move_numbers,
            pace: saved.speed.into(),
            aids: store::Aids {
                threats: saved.show_threats,
                warnings: saved.warnings,
                hint_steps: saved.hint_steps,
                offered: saved.aids_offered,
            },
        }
    }
}

#[test]
fn the_schema_changes_only_with_its_version() {
    crate::record::schema_check::assert_frozen!(
        "settings",
        VERSION,
        Settings,
        Style,
        Side,
        Rule,
        Appearance,
        Pace,
        OpeningRule,
        Clock,
        Role,
        Language,
        WindowSize
    );
}
