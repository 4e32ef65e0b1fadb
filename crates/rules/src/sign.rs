//! The sign that an annotator writes after a move, such as `!` or `?!`.
//!
//! A [`Note`] keeps its sign among its SGF properties, so that it survives a trip through a file.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Note, Property, PropertyValue};

// The names of SGF's properties that judge a move.
const GOOD: &str = "TE";
const BAD: &str = "BM";
const INTERESTING: &str = "IT";
const DOUBTFUL: &str = "DO";

// The values by which SGF says how good or bad a move is.
const SOMEWHAT: &str = "1";
const VERY: &str = "2";

/// An annotator's opinion of a move. It displays as it is written after the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sign {
    /// `!!`
    Brilliant,
    /// `!`
    Good,
    /// `!?`
    Interesting,
    /// `?!`
    Doubtful,
    /// `?`
    Mistake,
    /// `??`
    Blunder,
}

impl Sign {
    /// Every sign, from the best to the worst.
    pub const ALL: [Self; 6] = [
        Self::Brilliant,
        Self::Good,
        Self::Interesting,
        Self::Doubtful,
        Self::Mistake,
        Self::Blunder,
    ];

    /// Whether this sign is `?` or `??`.
    pub fn is_bad(self) -> bool {
        matches!(self, Self::Mistake | Self::Blunder)
    }

    /// The sign that `old` becomes when `key`, a `!` or a `?`, is typed after it. No sign has three
    /// characters, so a third key gives `None`, which takes the sign away.
    pub fn after_key(old: Option<Self>, key: char) -> Option<Self> {
        let mut typed = old.map(|sign| sign.to_string()).unwrap_or_default();
        typed.push(key);
        Self::ALL.into_iter().find(|sign| sign.to_string() == typed)
    }

    fn to_property(self) -> Property {
        let (name, value) = match self {
            Self::Brilliant => (GOOD, VERY),
            Self::Good => (GOOD, SOMEWHAT),
            Self::Interesting => (INTERESTING, ""),
            Self::Doubtful => (DOUBTFUL, ""),
            Self::Mistake => (BAD, SOMEWHAT),
            Self::Blunder => (BAD, VERY),
        };
        Property { name: name.into(), values: vec![PropertyValue::Text(value.into())] }
    }
}

impl fmt::Display for Sign {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Brilliant => "!!",
            Self::Good => "!",
            Self::Interesting => "!?",
            Self::Doubtful => "?!",
            Self::Mistake => "?",
            Self::Blunder => "??",
        })
    }
}

impl Property {
    /// Whether this property is a [`Sign`], or one half of a sign.
    pub fn is_sign(&self) -> bool {
        [GOOD, BAD, INTERESTING, DOUBTFUL].contains(&self.name.as_str())
    }

    fn says_very(&self) -> bool {
        matches!(self.values.as_slice(), [PropertyValue::Text(value)] if value.trim() == VERY)
    }
}

impl Note {
    /// The sign of the move that led to this position.
    pub fn sign(&self) -> Option<Sign> {
        let mut signs = self.properties.iter().filter(|property| property.is_sign());
        let first = signs.next()?;
        let second_name = signs.next().map(|property| property.name.as_str());
        // Older programs write `!?` and `?!` as two properties, one for `!` and one for `?`.
        let sign = match (first.name.as_str(), second_name) {
            (INTERESTING, _) | (GOOD, Some(BAD)) => Sign::Interesting,
            (DOUBTFUL, _) | (BAD, Some(GOOD)) => Sign::Doubtful,
            (GOOD, _) if first.says_very() => Sign::Brilliant,
            (GOOD, _) => Sign::Good,
            (BAD, _) if first.says_very() => Sign::Blunder,
            _ => Sign::Mistake,
        };
        Some(sign)
    }

    /// Replaces the sign of the move that led to this position, or takes it away.
    pub fn set_sign(&mut self, sign: Option<Sign>) {
        self.properties.retain(|property| !property.is_sign());
        if let Some(sign) = sign {
            self.properties.push(sign.to_property());
        }
    }
}
