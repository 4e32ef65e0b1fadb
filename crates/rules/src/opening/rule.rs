//! Each opening rule, as the list of what must be done before normal play.

use std::fmt;

use crate::Colour::{self, Black, White};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
pub enum OpeningRule {
    #[default]
    Free,
    Pro,
    LongPro,
    Swap,
    Swap1,
    Swap2,
    Rif,
    Yamaguchi,
    Soosyrv8,
    Taraguchi10,
}

/// A duty, and the colour of the player who has it. Until a choice is made, the first seat has Black.
pub type Stage = (Colour, Duty);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duty {
    /// The next stone, whichever colour that is.
    Place(Zone),
    /// A colour. If there are stages `instead`, the player may waive the choice and go on with those.
    Choose { waiver: Option<Waiver> },
    /// How many fifth moves are to be offered.
    Declare { most: u8 },
    /// Fifth moves, until there are so many, or else as many as were declared.
    Offer(Option<u8>),
    /// The fifth move, from among the offers.
    Pick,
}

/// What a player may do in place of choosing a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Waiver {
    TwoStones,
    TenOffers,
}

impl Waiver {
    pub(super) fn stages(self) -> &'static [Stage] {
        match self {
            Self::TwoStones => &[(White, ANYWHERE), (White, ANYWHERE), (Black, CHOOSE)],
            Self::TenOffers => &[(Black, Duty::Offer(Some(10))), (White, Duty::Pick)],
        }
    }
}

/// Where a stone may go. Steps are counted from the first stone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zone {
    Anywhere,
    /// On a board with an even number of lines, any of the four middle points.
    Centre,
    Within(usize),
    Beyond(usize),
}

const ANYWHERE: Duty = Duty::Place(Zone::Anywhere);
const CENTRE: Duty = Duty::Place(Zone::Centre);
const CHOOSE: Duty = Duty::Choose { waiver: None };

const fn within(steps: usize) -> Duty {
    Duty::Place(Zone::Within(steps))
}

const PRO: &[Stage] = &[(Black, CENTRE), (White, ANYWHERE), (Black, Duty::Place(Zone::Beyond(2)))];
const LONG_PRO: &[Stage] =
    &[(Black, CENTRE), (White, ANYWHERE), (Black, Duty::Place(Zone::Beyond(3)))];
const SWAP: &[Stage] = &[(Black, ANYWHERE), (Black, ANYWHERE), (Black, ANYWHERE), (White, CHOOSE)];
const SWAP1: &[Stage] = &[(Black, ANYWHERE), (White, CHOOSE)];
const SWAP2: &[Stage] = &[
    (Black, ANYWHERE),
    (Black, ANYWHERE),
    (Black, ANYWHERE),
    (White, Duty::Choose { waiver: Some(Waiver::TwoStones) }),
];
const RIF: &[Stage] = &[
    (Black, CENTRE),
    (Black, within(1)),
    (Black, within(2)),
    (White, CHOOSE),
    (White, ANYWHERE),
    (Black, Duty::Offer(Some(2))),
    (White, Duty::Pick),
];
const YAMAGUCHI: &[Stage] = &[
    (Black, CENTRE),
    (Black, within(1)),
    (Black, within(2)),
    // The rule sets no limit. The smallest board always has this many different fifth moves.
    (Black, Duty::Declare { most: 16 }),
    (White, CHOOSE),
    (White, ANYWHERE),
    (Black, Duty::Offer(None)),
    (White, Duty::Pick),
];
const SOOSYRV8: &[Stage] = &[
    (Black, CENTRE),
    (Black, within(1)),
    (Black, within(2)),
    (White, CHOOSE),
    (White, ANYWHERE),
    (White, Duty::Declare { most: 8 }),
    (Black, CHOOSE),
    (Black, Duty::Offer(None)),
    (White, Duty::Pick),
];
const TARAGUCHI10: &[Stage] = &[
    (Black, CENTRE),
    (White, CHOOSE),
    (White, within(1)),
    (Black, CHOOSE),
    (Black, within(2)),
    (White, CHOOSE),
    (White, within(3)),
    (Black, Duty::Choose { waiver: Some(Waiver::TenOffers) }),
    (Black, within(4)),
    (White, CHOOSE),
];

impl OpeningRule {
    pub const ALL: [Self; 10] = [
        Self::Free,
        Self::Pro,
        Self::LongPro,
        Self::Swap,
        Self::Swap1,
        Self::Swap2,
        Self::Rif,
        Self::Yamaguchi,
        Self::Soosyrv8,
        Self::Taraguchi10,
    ];

    pub(super) fn stages(self) -> &'static [Stage] {
        match self {
            Self::Free => &[],
            Self::Pro => PRO,
            Self::LongPro => LONG_PRO,
            Self::Swap => SWAP,
            Self::Swap1 => SWAP1,
            Self::Swap2 => SWAP2,
            Self::Rif => RIF,
            Self::Yamaguchi => YAMAGUCHI,
            Self::Soosyrv8 => SOOSYRV8,
            Self::Taraguchi10 => TARAGUCHI10,
        }
    }

    /// The rule that a file's words name, such as `Gomoku, swap 2`.
    pub fn named_in(text: &str) -> Option<Self> {
        // A name comes before any that is a part of it.
        const NAMES: [(&str, OpeningRule); 10] = [
            ("taraguchi", OpeningRule::Taraguchi10),
            ("soosyrv", OpeningRule::Soosyrv8),
            ("soosõrv", OpeningRule::Soosyrv8),
            ("yamaguchi", OpeningRule::Yamaguchi),
            ("rif", OpeningRule::Rif),
            ("swap2", OpeningRule::Swap2),
            ("swap1", OpeningRule::Swap1),
            ("swap", OpeningRule::Swap),
            ("longpro", OpeningRule::LongPro),
            ("pro", OpeningRule::Pro),
        ];
        let text = text.to_lowercase();
        let words: Vec<_> =
            text.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
        let is_named = |name: &str| {
            let is_word =
                |word: &&str| *word == name || word.trim_end_matches(char::is_numeric) == name;
            words.iter().any(is_word) || words.windows(2).any(|pair| pair.concat() == name)
        };
        NAMES.into_iter().find(|(name, _)| is_named(name)).map(|(_, rule)| rule)
    }

    /// Whether the players may change colours.
    pub fn has_choice(self) -> bool {
        has_choice(self.stages())
    }
}

pub(super) fn has_choice(stages: &[Stage]) -> bool {
    stages.iter().any(|(_, duty)| matches!(duty, Duty::Choose { .. }))
}

impl fmt::Display for OpeningRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Free => "free",
            Self::Pro => "Pro",
            Self::LongPro => "Long-Pro",
            Self::Swap => "Swap",
            Self::Swap1 => "Swap1",
            Self::Swap2 => "Swap2",
            Self::Rif => "RIF",
            Self::Yamaguchi => "Yamaguchi",
            Self::Soosyrv8 => "Soosyrv-8",
            Self::Taraguchi10 => "Taraguchi-10",
        })
    }
}
