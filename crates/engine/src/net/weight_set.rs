//! Which set of weights plays under which rule.

use gomoku_rules::{Colour, Rule};

/// One of the sets in a weights file. The two colours share a set, except under Renju.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum WeightSet {
    /// Both colours under freestyle.
    Freestyle,
    /// Both colours under the standard rule.
    Standard,
    /// Black under Renju.
    RenjuBlack,
    /// White under Renju.
    RenjuWhite,
    /// Both colours under either form of Caro.
    Caro,
}

impl WeightSet {
    /// Every set, in the order of the file.
    pub const ALL: [Self; 5] =
        [Self::Freestyle, Self::Standard, Self::RenjuBlack, Self::RenjuWhite, Self::Caro];

    /// The set that judges a position in which `colour` is to move.
    #[inline]
    pub fn of(rule: Rule, colour: Colour) -> Self {
        match (rule, colour) {
            (Rule::Freestyle, _) => Self::Freestyle,
            (Rule::Standard, _) => Self::Standard,
            (Rule::Renju, Colour::Black) => Self::RenjuBlack,
            (Rule::Renju, Colour::White) => Self::RenjuWhite,
            (Rule::Caro | Rule::CaroExact, _) => Self::Caro,
        }
    }
}
