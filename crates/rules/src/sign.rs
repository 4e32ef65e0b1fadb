//! What an annotator writes after a move. It is kept among a note's properties, as SGF has it.

use std::fmt;

use super::{Note, Property, PropertyValue};

const GOOD: &str = "TE";
const BAD: &str = "BM";
const INTERESTING: &str = "IT";
const DOUBTFUL: &str = "DO";

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Sign {
    Brilliant,
    Good,
    Interesting,
    Doubtful,
    Mistake,
    Blunder,
}

impl Sign {
    /// From the best to the worst.
    pub const ALL: [Self; 6] = [
        Self::Brilliant,
        Self::Good,
        Self::Interesting,
        Self::Doubtful,
        Self::Mistake,
        Self::Blunder,
    ];

    pub fn is_bad(self) -> bool {
        matches!(self, Self::Mistake | Self::Blunder)
    }

    /// What `old` becomes when `key` is typed after it. A third key takes the sign away.
    pub fn after_key(old: Option<Self>, key: char) -> Option<Self> {
        let text = format!("{}{key}", old.map(|it| it.to_string()).unwrap_or_default());
        Self::ALL.into_iter().find(|sign| sign.to_string() == text)
    }

    fn property(self) -> Property {
        let (name, value) = match self {
            Self::Brilliant => (GOOD, "2"),
            Self::Good => (GOOD, "1"),
            Self::Interesting => (INTERESTING, ""),
            Self::Doubtful => (DOUBTFUL, ""),
            Self::Mistake => (BAD, "1"),
            Self::Blunder => (BAD, "2"),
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
    /// Whether this property is a sign, or a part of one.
    pub fn is_sign(&self) -> bool {
        [GOOD, BAD, INTERESTING, DOUBTFUL].contains(&&*self.name)
    }

    /// Whether it has the value by which SGF says "very".
    fn is_emphatic(&self) -> bool {
        matches!(&self.values[..], [PropertyValue::Text(value)] if value.trim() == "2")
    }
}

impl Note {
    /// Of the move that led here.
    pub fn sign(&self) -> Option<Sign> {
        let mut parts = self.properties.iter().filter(|it| it.is_sign());
        let first = parts.next()?;
        // Older programs write `!?` and `?!` as both of their halves.
        Some(match (&*first.name, parts.next().map(|it| &*it.name)) {
            (GOOD, Some(BAD)) | (INTERESTING, _) => Sign::Interesting,
            (BAD, Some(GOOD)) | (DOUBTFUL, _) => Sign::Doubtful,
            (GOOD, _) if first.is_emphatic() => Sign::Brilliant,
            (GOOD, _) => Sign::Good,
            _ if first.is_emphatic() => Sign::Blunder,
            _ => Sign::Mistake,
        })
    }

    pub fn set_sign(&mut self, sign: Option<Sign>) {
        self.properties.retain(|it| !it.is_sign());
        self.properties.extend(sign.map(Sign::property));
    }
}
