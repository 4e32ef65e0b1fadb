//! `settings.ron`, version 1. These names are on users' disks: never change one.

use serde::{Deserialize, Serialize};

use crate::game::{self, Computer, Level, Size};
use crate::record::{Cause, Place, ReadError};
use crate::store::{self, mirror};

const VERSION: u32 = 1;

/// A field that is left out has its default.
#[derive(Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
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
}

/// What every version has.
#[derive(Deserialize)]
#[serde(rename = "Settings")]
struct Header {
    version: u32,
}

macro_rules! stored_enums {
    ($($module:ident::$name:ident { $($variant:ident),+ })+) => {$(
        #[derive(Serialize, Deserialize)]
        enum $name { $($variant),+ }
        mirror!($name, $module::$name { $($variant),+ });
    )+};
}

stored_enums! {
    game::Style { Attacking, Balanced, Defending }
    game::Rule { Freestyle, Standard, Renju }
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
        }
    }
}

pub fn write(settings: &store::Settings) -> String {
    let style = ron::ser::PrettyConfig::new().struct_names(true).new_line("\n");
    let text = ron::ser::to_string_pretty(&Settings::from(settings), style);
    text.expect("the schema has only plain values") + "\n"
}

pub fn read(bytes: &[u8]) -> Result<store::Settings, ReadError> {
    let damaged = |place, cause| ReadError::Damaged { place, cause };
    let text = str::from_utf8(bytes)
        .map_err(|error| damaged(Place::Byte(error.valid_up_to() + 1), Cause::Encoding))?
        .trim_start_matches('\u{feff}');
    if text.trim().is_empty() {
        return Err(ReadError::Empty);
    }
    if let Ok(Header { version }) = ron::from_str(text)
        && version > VERSION
    {
        return Err(ReadError::Newer(version));
    }
    let saved: Settings = ron::from_str(text).map_err(|error| {
        let place = Place::Text { line: error.span.start.line, column: error.span.start.col };
        damaged(place, Cause::Syntax(error.code.to_string()))
    })?;
    Ok(store::Settings {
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
    })
}
