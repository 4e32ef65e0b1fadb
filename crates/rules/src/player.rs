//! Who sits at the board, as a game records it: a person, the built-in engine, or an outside one.

use std::fmt;

use serde::{Deserialize, Serialize};

/// One of a game's two players. It displays as the player's name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Player {
    /// A person, or a program known only by its name. The name may be empty.
    Person(String),
    /// The built-in engine.
    Computer(Computer),
    /// An outside engine, by the name that the user gave it. A game never holds a program's path.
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

/// The built-in engine as an opponent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Computer {
    /// How strongly it plays.
    pub level: Level,
    /// Which moves it prefers.
    pub style: Style,
}

/// The built-in engine's strength: from 1, a first-time player's match, to 10, full strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "usize", into = "usize")]
pub struct Level(u8);

/// A number that is outside the range of levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("levels run from {min} to {max}, not {number}", min = Level::MIN.0, max = Level::MAX.0)]
pub struct LevelError {
    /// The number that was asked for.
    pub number: usize,
}

impl Level {
    /// The weakest level.
    pub const MIN: Self = Self(1);
    /// Full strength.
    pub const MAX: Self = Self(10);

    /// Fails unless `number` is from [`MIN`](Self::MIN) to [`MAX`](Self::MAX).
    pub fn new(number: usize) -> Result<Self, LevelError> {
        if (Self::MIN.get()..=Self::MAX.get()).contains(&number) {
            Ok(Self(number as u8))
        } else {
            Err(LevelError { number })
        }
    }

    /// The level's number.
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

/// Which moves the built-in engine prefers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Style {
    /// It prefers making its own threats.
    Attacking,
    /// It has no preference.
    #[default]
    Balanced,
    /// It prefers spoiling its opponent's rows.
    Defending,
}

impl Style {
    /// Every style.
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
