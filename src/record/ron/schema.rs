//! Version 1 of the file, field by field. These names are on users' disks: add, but never change.
//!
//! An unknown field is refused, because skipping it could change the game or lose it on saving.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

/// What every version has in common.
#[derive(Deserialize)]
#[serde(rename = "Gomoku")]
pub struct Header {
    pub version: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Gomoku", deny_unknown_fields)]
pub struct File {
    pub version: u32,
    pub games: Vec<Game>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Game {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub title: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub started: Option<Timestamp>,
    pub first: Player,
    pub second: Player,
    pub rule: Rule,
    pub size: usize,
    pub steps: Vec<Step>,
    /// The step at which the game stands, from 1, if not at its end.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cursor: Option<usize>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Player {
    Person(String),
    Computer { level: usize, style: Style },
}

#[derive(Serialize, Deserialize)]
pub enum Style {
    Attacking,
    Balanced,
    Defending,
}

#[derive(Serialize, Deserialize)]
pub enum Rule {
    Freestyle,
    Standard,
    Renju,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub action: Action,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ms: Option<u64>,
}

#[derive(Serialize, Deserialize)]
pub enum Action {
    Place(String),
    Pass,
    Resign(Colour),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Colour {
    Black,
    White,
}

/// Converts both ways between an enum of the file and its namesake in the game.
macro_rules! namesakes {
    ($name:ident: $($variant:ident),+) => {
        impl From<crate::game::$name> for $name {
            fn from(value: crate::game::$name) -> Self {
                match value { $(crate::game::$name::$variant => Self::$variant),+ }
            }
        }

        impl From<$name> for crate::game::$name {
            fn from(value: $name) -> Self {
                match value { $($name::$variant => Self::$variant),+ }
            }
        }
    };
}

namesakes!(Style: Attacking, Balanced, Defending);
namesakes!(Rule: Freestyle, Standard, Renju);
namesakes!(Colour: Black, White);
