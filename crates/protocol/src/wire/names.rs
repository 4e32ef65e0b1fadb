//! The names under which rules, colours, results and the like are sent.

use gomoku_record::GameResult;
use gomoku_rules::{Colour, FoulKind, OpeningRule, Rule, Waiver};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Wire;

/// A type with a few values, each of which is sent as a name.
pub trait Named: Copy + 'static {
    /// Every value of the type.
    const VALUES: &[Self];

    /// Returns the name under which this value is sent.
    fn wire_name(self) -> &'static str;

    /// Returns the value that is sent under this name.
    fn from_wire_name(name: &str) -> Option<Self> {
        Self::VALUES.iter().copied().find(|value| value.wire_name() == name)
    }
}

impl Named for Rule {
    const VALUES: &[Self] = &Self::ALL;

    fn wire_name(self) -> &'static str {
        match self {
            Self::Freestyle => "freestyle",
            Self::Standard => "standard",
            Self::Renju => "renju",
            Self::Caro => "caro",
            Self::CaroExact => "caro-exact",
        }
    }
}

impl Named for OpeningRule {
    const VALUES: &[Self] = &Self::ALL;

    fn wire_name(self) -> &'static str {
        match self {
            Self::Free => "free",
            Self::Pro => "pro",
            Self::LongPro => "long-pro",
            Self::Swap => "swap",
            Self::Swap1 => "swap1",
            Self::Swap2 => "swap2",
            Self::Rif => "rif",
            Self::Yamaguchi => "yamaguchi",
            Self::Soosyrv8 => "soosyrv8",
            Self::Taraguchi10 => "taraguchi10",
        }
    }
}

impl Named for Colour {
    const VALUES: &[Self] = &Self::BOTH;

    fn wire_name(self) -> &'static str {
        match self {
            Self::Black => "black",
            Self::White => "white",
        }
    }
}

impl Named for GameResult {
    const VALUES: &[Self] = &[Self::Win(Colour::Black), Self::Win(Colour::White), Self::Draw];

    fn wire_name(self) -> &'static str {
        match self {
            Self::Win(winner) => winner.wire_name(),
            Self::Draw => "draw",
        }
    }
}

impl Named for FoulKind {
    const VALUES: &[Self] = &[Self::Overline, Self::DoubleFour, Self::DoubleThree];

    fn wire_name(self) -> &'static str {
        match self {
            Self::Overline => "overline",
            Self::DoubleFour => "double-four",
            Self::DoubleThree => "double-three",
        }
    }
}

impl Named for Waiver {
    const VALUES: &[Self] = &[Self::TwoStones, Self::TenOffers];

    fn wire_name(self) -> &'static str {
        match self {
            Self::TwoStones => "stones",
            Self::TenOffers => "offers",
        }
    }
}

/// A value that serde writes and reads as its name.
pub struct Name<T>(T);

impl<T: Named> Wire for T {
    type Form = Name<T>;

    fn to_wire(&self) -> Name<T> {
        Name(*self)
    }

    fn from_wire(Name(value): Name<T>) -> Self {
        value
    }
}

impl<T: Named> Serialize for Name<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.0.wire_name())
    }
}

impl<'de, T: Named> Deserialize<'de> for Name<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        T::from_wire_name(&name).map(Self).ok_or_else(|| {
            let quote = |value: &T| format!("`{}`", value.wire_name());
            let known = T::VALUES.iter().map(quote).collect::<Vec<_>>().join(", ");
            Error::custom(format_args!("unknown variant `{name}`, expected one of {known}"))
        })
    }
}
