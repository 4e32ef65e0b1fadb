//! The usual kinds of game, so that nobody has to know their rules by heart.

use gomoku_rules::{OpeningRule, Rule, Size, TimeControl};

use super::Settings;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    Casual,
    GomokuTournament,
    RenjuTournament,
    Gomocup,
    Caro,
}

impl Preset {
    pub const ALL: [Self; 5] =
        [Self::Casual, Self::GomokuTournament, Self::RenjuTournament, Self::Gomocup, Self::Caro];

    /// The one that the settings amount to.
    pub fn of(settings: &Settings) -> Option<Self> {
        Self::ALL.into_iter().find(|preset| preset.apply(settings) == *settings)
    }

    pub fn apply(self, settings: &Settings) -> Settings {
        use OpeningRule::{Free, Swap2, Taraguchi10};
        let clock = |minutes, seconds| Some(TimeControl::minutes(minutes, seconds));
        let (rule, lines, opening_rule, clock) = match self {
            Self::Casual => (Rule::Freestyle, 15, Free, None),
            Self::GomokuTournament => (Rule::Standard, 15, Swap2, clock(15, 10)),
            Self::RenjuTournament => (Rule::Renju, 15, Taraguchi10, clock(30, 30)),
            Self::Gomocup => (Rule::Freestyle, 20, Free, clock(3, 0)),
            Self::Caro => (Rule::Caro, 15, Free, None),
        };
        let size = Size::new(lines).expect("the size is in range");
        Settings { rule, size, opening_rule, clock, ..settings.clone() }
    }
}
