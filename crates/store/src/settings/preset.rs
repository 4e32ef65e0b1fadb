//! The usual kinds of game, so that nobody has to know their rules by heart.

use gomoku_rules::{OpeningRule, Rule, Size, TimeControl};

use super::Settings;

/// A rule, a board, an opening rule and a clock that are chosen together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    /// Freestyle, with no clock.
    Casual,
    /// Exactly five, with the Swap2 opening and a clock.
    GomokuTournament,
    /// Renju, with the Taraguchi-10 opening and a clock.
    RenjuTournament,
    /// Freestyle on the large board of the engines' tournament, with a short clock.
    Gomocup,
    /// Caro, with no clock.
    Caro,
}

impl Preset {
    /// Every preset, in the order of their declaration.
    pub const ALL: [Self; 5] =
        [Self::Casual, Self::GomokuTournament, Self::RenjuTournament, Self::Gomocup, Self::Caro];

    /// Returns the preset that `settings` amount to, if any.
    pub fn of(settings: &Settings) -> Option<Self> {
        Self::ALL.into_iter().find(|preset| preset.apply(settings) == *settings)
    }

    /// Returns `settings` with this preset's rule, board, opening rule and clock.
    pub fn apply(self, settings: &Settings) -> Settings {
        let casual = Settings {
            rule: Rule::Freestyle,
            size: Size::DEFAULT,
            opening_rule: OpeningRule::Free,
            clock: None,
            ..settings.clone()
        };
        match self {
            Self::Casual => casual,
            Self::GomokuTournament => Settings {
                rule: Rule::Standard,
                opening_rule: OpeningRule::Swap2,
                clock: Some(TimeControl::minutes(15, 10)),
                ..casual
            },
            Self::RenjuTournament => Settings {
                rule: Rule::Renju,
                opening_rule: OpeningRule::Taraguchi10,
                clock: Some(TimeControl::minutes(30, 30)),
                ..casual
            },
            Self::Gomocup => Settings {
                size: Size::new(20).expect("a board may have 20 lines"),
                clock: Some(TimeControl::minutes(3, 0)),
                ..casual
            },
            Self::Caro => Settings { rule: Rule::Caro, ..casual },
        }
    }
}
