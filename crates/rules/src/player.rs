//! Who fills a seat.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Player {
    /// A person, or a program known only by its name. The name may be empty.
    Person(String),
    Computer(Computer),
    /// An outside engine, by its name among the user's own. A game never holds a path.
    Engine(String),
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Person(name) | Self::Engine(name) => f.write_str(name),
            Self::Computer(Computer { level, style }) => {
                write!(f, "Computer (level {}, {style})", level.get())
            }
        }
    }
}

/// Our own engine as an opponent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Computer {
    pub level: Level,
    pub style: Style,
}

/// From 1, a first-time player's match, to 10, full strength.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
#[serde(try_from = "usize", into = "usize")]
pub struct Level(u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("levels run from {min} to {max}, not {number}", min = Level::MIN.0, max = Level::MAX.0)]
pub struct LevelError {
    pub number: usize,
}

impl Level {
    pub const MIN: Self = Self(1);
    pub const MAX: Self = Self(10);

    pub fn new(number: usize) -> Result<Self, LevelError> {
        if (Self::MIN.get()..=Self::MAX.get()).contains(&number) {
            Ok(Self(number as u8))
        } else {
            Err(LevelError { number })
        }
    }

    pub const fn get(self) -> usize {
        self.0 as usize
    }
}

impl TryFrom<usize> for Level {
    type Error = LevelError;

    fn try_from(number: usize) -> Result<Self, LevelError> {
        Self::new(number)
    }
}

impl From<Level> for usize {
    fn from(level: Level) -> Self {
        level.get()
    }
}

impl Default for Level {
    fn default() -> Self {
        Self(3)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Style {
    Attacking,
    #[default]
    Balanced,
    Defending,
}

impl Style {
    pub const ALL: [Self; 3] = [Self::Attacking, Self::Balanced, Self::Defending];
}

impl fmt::Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Attacking => "attacking",
            Self::Balanced => "balanced",
            Self::Defending => "defending",
        })
    }
}
